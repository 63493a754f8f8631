//! The shortest move that takes a shape out of another, of which one at least is concave.
//!
//! The moves that leave an overlap are the Minkowski difference. The shortest way out is on its boundary: the nearest
//! point of one [`BoundaryPiece`], or a crossing of two. The pieces within some radius are listed, and those candidates
//! are tried, shortest first. If all are blocked, the radius grows. So the work depends on how much overlaps, and not
//! on the size of the shapes.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use smallvec::SmallVec;

use super::boundary::{BoundaryPiece, DirectedEdge, Sides};
use crate::composite::{Composite, Location, Region};
use crate::exact::RadiusSum;
use crate::kernel::point_segment::SegmentDistance;
use crate::math::{Aabb, Float, LEAST_SQUARE, Vec2, sort_by};
use crate::rounding::point_tolerance;
use crate::shape::{Core, Edge, View};

/// The search gives up after this much `work`: some tens of milliseconds.
const MAX_WORK: usize = 3_000_000;

/// It looks no farther than this many pieces of the boundary, as its time grows with up to their square.
const MAX_PIECES: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Depenetration<'a> {
    pub mover: View<'a>,
    pub obstacle: View<'a>,
    /// The size of a rounding of the mover's coordinates.
    pub rounding: f64,
    /// No move is shorter than this.
    pub least: f64,
    /// How much farther to look at first.
    pub step: f64,
}

/// An edge of the mover, one of the obstacle, and the sum of their radii.
type EdgePair = ([Vec2; 2], [Vec2; 2], f64);

/// One round of the search: what lies within its radius.
#[derive(Default)]
struct Round {
    /// Each with its box, and its nearest point.
    pieces: SmallVec<[(Aabb, Vec2, BoundaryPiece); 8]>,
    /// Those that have blocked a move come first.
    edge_pairs: SmallVec<[EdgePair; 8]>,
    /// Depths below this may be errors of the search itself.
    tolerance: f64,
    /// Moves, each with the direction that leads away from its pieces by one unit.
    candidates: SmallVec<[[Vec2; 2]; 16]>,
    /// The bits of their lengths, which sort as the lengths do, and their positions.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// The pairs of edges tested so far, 16 for each pair of pieces, and `test_work` for each exact test.
    work: usize,
    test_work: usize,
    /// Whether an exact test has failed.
    has_failed: bool,
}

impl Depenetration<'_> {
    /// Offers moves to `accept`, which rounds and tests them exactly, and returns what it makes of the shortest.
    pub fn run<R>(self, accept: &mut dyn FnMut(Vec2) -> Option<R>) -> Option<R> {
        let mut result = None;
        self.search(&mut |offset| {
            result = accept(offset);
            result.is_some()
        });
        result
    }

    fn search(self, accept: &mut dyn FnMut(Vec2) -> bool) {
        // An exact test moves a copy of the mover.
        let test_work = 256 + if let Core::Outline(outline) = self.mover.core { 8 * outline.edges.len() } else { 0 };
        let mut round = Round { queue: Vec::with_capacity(32).into(), test_work, ..Round::default() };
        let (mut done, mut step, mut retreats) =
            (0.999 * self.least - 8.0 * self.rounding, self.step.max(self.rounding), 0);
        let mut last_count = usize::MAX;
        while done < 1e19 {
            let radius = done.max(self.least) + step;
            let Some(reached) = self.gather(&mut round, radius) else {
                (step, retreats) = (step / 8.0, retreats + 1);
                if retreats > 4 || step == 0.0 {
                    return;
                }
                continue;
            };
            let is_too_much = round.list_candidates(done, reached).is_none();
            if is_too_much || round.try_candidates(&self, reached, accept) || reached < radius || round.work > MAX_WORK
            {
                return;
            }
            // Each round pairs all its pieces again, so rounds that find few more must be few.
            let (count, before) = (round.pieces.len(), core::mem::replace(&mut last_count, round.pieces.len()));
            (done, step) = (
                radius,
                step * if count == before {
                    16.0
                } else if count < 16 {
                    4.0
                } else {
                    2.0
                },
            );
        }
    }

    /// Whether, after a move, the middle of one of a few edges of either shape is well inside the other.
    fn is_buried(&self, offset: Vec2, rounding: f64, work: &mut usize) -> bool {
        [(self.mover, self.obstacle, offset), (self.obstacle, self.mover, -offset)].into_iter().any(
            |(inner, outer, shift)| {
                let (Core::Outline(inner), Core::Outline(outer)) = (inner.core, outer.core) else { return false };
                let edges = inner.edges.iter().step_by(inner.edges.len() / 32 + 1).filter(|_| outer.is_closed);
                edges.map(|Edge { ends: [a, b], .. }| a + (b - a) * 0.5 + shift).any(|point| {
                    *work += 4;
                    outer.locate(point) == Location::INSIDE
                        && (outer.nearest_edge(point).1 - point).length() > 1e4 * rounding
                })
            },
        )
    }

    /// Lists what lies within `radius`, or a smaller one if that is too much, and returns which. `None` if it is far
    /// too much.
    fn gather(&self, round: &mut Round, radius: f64) -> Option<f64> {
        let (Self { mover, obstacle, .. }, mut pairs_left) = (*self, 64 * MAX_PIECES);
        round.pieces.clear();
        round.edge_pairs.clear();
        let [mut own_sides, mut other_sides]: [Sides; 2] = Default::default();
        let radii = mover.radius + obstacle.radius;
        let within = RadiusSum::of(radii + radius + self.rounding, 0.0);
        mover.core.any_pair(obstacle.core, &within, &mut |[a, b], _| {
            pairs_left = usize::saturating_sub(pairs_left, 1);
            let extent = a.core.bounds().union(b.core.bounds()).half_perimeter() + radii;
            round.tolerance = round.tolerance.max(point_tolerance(extent));
            if a.edge.is_some() || own_sides.is_empty() {
                DirectedEdge::list(mover.core, a, &mut own_sides);
            }
            DirectedEdge::list(obstacle.core, b, &mut other_sides);
            for (own, other) in own_sides.iter().flat_map(|own| other_sides.iter().map(move |other| (own, other))) {
                BoundaryPiece::each([own, other], radii, round.tolerance + self.rounding, |piece| {
                    let nearest = piece.nearest();
                    if nearest.length() <= radius {
                        round.pieces.push((piece.bounds(), nearest, piece));
                    }
                });
                round.edge_pairs.push((own.edge, other.edge, radii));
            }
            pairs_left == 0
        });
        if pairs_left == 0 {
            return None;
        }
        if round.pieces.len() <= MAX_PIECES {
            return Some(radius);
        }
        let mut lengths: Vec<u64> = round.pieces.iter().map(|piece| piece.1.length().to_bits()).collect();
        lengths.sort_unstable();
        let reached = f64::from_bits(lengths[MAX_PIECES]);
        round.pieces.retain(|piece| piece.1.length() < reached);
        Some(reached.next_down())
    }
}

impl Round {
    /// Those with a length in this range; `None` if they are too many.
    fn list_candidates(&mut self, shortest: f64, longest: f64) -> Option<()> {
        let Self { pieces, candidates, queue, tolerance, work, .. } = self;
        let mut offer = |offset: Vec2, away: &dyn Fn() -> Vec2| {
            let length = offset.length();
            if length >= shortest && length <= longest {
                queue.push(Reverse((length.to_bits(), candidates.len())));
                candidates.push([offset, away()]);
            }
        };
        // The order must not depend on that in which a tree gave the edges.
        sort_by(pieces, |a, b| {
            let by_normal = || a.2.outward_at(a.1).order(&b.2.outward_at(b.1));
            a.0.min.order(&b.0.min).then_with(|| a.0.max.order(&b.0.max)).then_with(by_normal)
        });
        pieces.dedup_by(|a, b| a.2 == b.2);
        for (at, &(bounds, nearest, piece)) in pieces.iter().enumerate() {
            offer(nearest, &|| piece.outward_at(nearest));
            let bounds = bounds.grown(2.0 * *tolerance);
            let later = pieces[at + 1..].iter().take_while(|other| other.0.min.x <= bounds.max.x);
            for &(_, _, other) in later.filter(|other| other.0.meets(bounds)) {
                *work = Some(*work + 16).filter(|&work| work <= MAX_WORK)?;
                for point in piece.crossings(other, *tolerance) {
                    offer(point, &|| piece.away_from_both(other, point));
                }
            }
        }
        Some(())
    }

    /// Returns whether one was accepted. Those past `longest` wait for the next round, which may have shorter ones.
    fn try_candidates(&mut self, pair: &Depenetration, longest: f64, accept: &mut dyn FnMut(Vec2) -> bool) -> bool {
        let mut last = None;
        while let Some(&Reverse((length, at))) = self.queue.peek()
            && length <= longest.to_bits()
            && self.work <= MAX_WORK
        {
            self.queue.pop();
            let [offset, away] = self.candidates[at];
            if last.replace([offset, away]) == Some([offset, away]) || self.is_blocked(offset) {
                continue;
            }
            // Edges on a grid often overlap with no crossing. Once tests begin to fail, it pays to look for that.
            if self.has_failed && pair.is_buried(offset, pair.rounding + self.tolerance, &mut self.work) {
                continue;
            }
            let nudge = away * (pair.rounding + self.tolerance);
            // Out of a narrow wedge a nudge is long, so it waits its turn among the other moves.
            let count = if away == Vec2::ZERO || away.dot(away) > 4.0 { 1 } else { 4 };
            let (now, later) = [0.0, 0.125, 1.0, 4.0].split_at(count);
            self.work += count * self.test_work;
            if now.iter().any(|&times| accept(offset + nudge * times)) {
                return true;
            }
            self.has_failed = true;
            for nudged in later.iter().filter(|_| away != Vec2::ZERO).map(|&times| offset + nudge * times) {
                self.queue.push(Reverse((nudged.length().to_bits(), self.candidates.len())));
                self.candidates.push([nudged, Vec2::ZERO]);
            }
        }
        if self.queue.is_empty() {
            self.candidates.clear();
        }
        false
    }

    /// Whether two edges overlap by more than the tolerance after a move: a quick filter before the exact test.
    fn is_blocked(&mut self, offset: Vec2) -> bool {
        let tolerance = 4.0 * self.tolerance;
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
            let heights = [(b - a).cross(c - a), (b - a).cross(d - a)];
            heights[0].fast_max(heights[1]).fast_min(-heights[0].fast_min(heights[1]))
                > 2.0 * tolerance * (b - a).max_norm() + LEAST_SQUARE
        };
        let blocks = |&(own, other, radii): &EdgePair| {
            // Seen from one of the ends, large coordinates cost no digits.
            let (own, other) = (own.map(|end| end - other[0] + offset), [Vec2::ZERO, other[1] - other[0]]);
            let is_near = |point: Vec2, edge: [Vec2; 2]| {
                SegmentDistance::new(edge).square_to(point) + LEAST_SQUARE < (radii - tolerance) * (radii - tolerance)
            };
            (straddles(own, other) & straddles(other, own))
                || radii > tolerance && (is_near(own[0], other) || own[0] != own[1] && is_near(other[0], own))
        };
        // Moves of like length are often blocked by the same pair, so that moves towards the front.
        let blocker = self.edge_pairs.iter().position(blocks);
        self.work += blocker.unwrap_or(self.edge_pairs.len());
        if let Some(at) = blocker {
            self.edge_pairs.swap(at, at.min(7));
            self.edge_pairs.swap(at.min(7), at.min(7) / 2);
        }
        blocker.is_some()
    }
}
