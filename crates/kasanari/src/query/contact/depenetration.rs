//! The shortest move that takes a shape out of many obstacles together.
//!
//! That move is the nearest point of a part of the [`BoundaryPiece`], or a crossing of two parts. The parts within some radius
//! are listed, and their candidates tried, shortest first; if all are blocked, the radius grows. So the work depends on
//! the tangle and not on the size of the shapes.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use smallvec::SmallVec;

use super::boundary::{BoundaryPiece, Side};
use crate::math::{Aabb, Float, Vec2};
use crate::query::nearest::square_to_edge;
use crate::query::pieces::each_piece_pair;
use crate::shape::{Core, View};

/// The search gives up after this much `work`: some tens of milliseconds.
const MOST_WORK: usize = 3_000_000;

/// Visits the obstacles that meet an area.
pub type Obstacles<'a, 'b> = &'b dyn Fn(Aabb<f64>, &mut dyn FnMut(View<'a, f64>));

#[derive(Clone, Copy)]
pub struct Depenetration<'a, 'b> {
    pub mover: View<'b, f64>,
    pub obstacles: Obstacles<'a, 'b>,
    /// The size of a rounding of the mover's coordinates.
    pub rounding: f64,
    /// No move is shorter than this.
    pub least: f64,
    /// How much farther to look at first.
    pub step: f64,
    /// The search looks no farther than this many parts of the rim. Its time grows with up to their square.
    pub max_pieces: usize,
}

/// An edge of the mover, one of an obstacle, and their reach.
type EdgePair = ([Vec2; 2], [Vec2; 2], f64);

/// What lies within the radius.
#[derive(Default)]
struct Round {
    /// Each with its box, and its nearest point.
    rims: SmallVec<[(Aabb<f64>, Vec2, BoundaryPiece); 8]>,
    /// Those that have blocked a move come first.
    edge_pairs: SmallVec<[EdgePair; 8]>,
    /// Depths below this may be errors of the search itself.
    noise: f64,
    /// Moves, each with the direction that leads away from its rims by one unit.
    candidates: SmallVec<[[Vec2; 2]; 16]>,
    /// The bits of their lengths, which sort as the lengths do, and their positions.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// The pairs of edges tested so far, and 16 for each pair of rims.
    work: usize,
}

impl Depenetration<'_, '_> {
    /// Offers moves to `accept`, which rounds and tests them exactly, and returns what it makes of the shortest.
    pub fn search<R>(self, mut accept: impl FnMut(Vec2) -> Option<R>) -> Option<R> {
        let mut round = Round { queue: Vec::with_capacity(32).into(), ..Round::default() };
        let (mut done, mut step, mut retreats) =
            (0.999 * self.least - 8.0 * self.rounding, self.step.max(self.rounding), 0);
        while done < 1e19 {
            let radius = done.max(self.least) + step;
            let Some(reached) = self.gather(&mut round, radius) else {
                (step, retreats) = (step / 8.0, retreats + 1);
                if retreats > 4 || step == 0.0 {
                    return None;
                }
                continue;
            };
            round.list_candidates(done, reached)?;
            let result = round.try_candidates(self.rounding, &mut accept);
            if result.is_some() || reached < radius || round.work > MOST_WORK {
                return result;
            }
            (done, step) = (radius, step * if round.rims.len() < 16 { 4.0 } else { 2.0 });
        }
        None
    }

    /// Lists what lies within `radius`, or a smaller one if that is too much, and returns which. `None` if it is far
    /// too much.
    fn gather(&self, round: &mut Round, radius: f64) -> Option<f64> {
        let (mover, mut pairs_left) = (self.mover, 64 * self.max_pieces);
        round.rims.clear();
        round.edge_pairs.clear();
        let (mut own_sides, mut other_sides) = (SmallVec::<[Side; 8]>::new(), SmallVec::<[Side; 8]>::new());
        (self.obstacles)(mover.bounds().grown(radius + self.rounding), &mut |obstacle| {
            let (radii, stands_alone) = (mover.radius + obstacle.radius, !mover.has_area() && !obstacle.has_area());
            let has_outline = matches!((mover.core, obstacle.core), (Core::Outline(_), _) | (_, Core::Outline(_)));
            each_piece_pair([mover.core, obstacle.core], Vec2::ZERO, radii + radius + self.rounding, &mut |[a, b]| {
                if pairs_left == 0 {
                    return;
                }
                pairs_left -= 1;
                let extent = a.core.bounds().union(b.core.bounds()).half_perimeter() + radii;
                round.noise = round.noise.max(8.0 * f64::EPSILON * extent);
                if a.edge.is_some() || own_sides.is_empty() {
                    own_sides.clear();
                    Side::each(mover.core, a, stands_alone, |side| own_sides.push(side));
                }
                other_sides.clear();
                Side::each(obstacle.core, b, stands_alone, |side| other_sides.push(side));
                for (own, other) in own_sides.iter().flat_map(|own| other_sides.iter().map(move |other| (own, other))) {
                    BoundaryPiece::each(own, other, radii, round.noise + self.rounding, |rim| {
                        let nearest = rim.nearest();
                        round.rims.extend((nearest.length() <= radius).then(|| (rim.bounds(), nearest, rim)));
                    });
                    round.edge_pairs.extend(has_outline.then_some((own.edge, other.edge, radii)));
                }
            });
        });
        if pairs_left == 0 {
            return None;
        }
        if round.rims.len() <= self.max_pieces {
            return Some(radius);
        }
        let reached =
            round.rims.select_nth_unstable_by_key(self.max_pieces, |rim| rim.1.length().to_bits()).1.1.length();
        round.rims.retain(|rim| rim.1.length() < reached);
        Some(reached.next_down())
    }
}

impl Round {
    /// Those with a length in this range; `None` if they are too many.
    fn list_candidates(&mut self, shortest: f64, longest: f64) -> Option<()> {
        let Self { rims, candidates, queue, noise, work, .. } = self;
        let mut offer = |offset: Vec2, away: &dyn Fn() -> Vec2| {
            let length = offset.length();
            if length >= shortest && length <= longest {
                queue.push(Reverse((length.to_bits(), candidates.len())));
                candidates.push([offset, away()]);
            }
        };
        // The order must not depend on that in which a tree gave the obstacles.
        rims.sort_unstable_by(|a, b| {
            a.0.min
                .order(&b.0.min)
                .then_with(|| a.0.max.order(&b.0.max))
                .then_with(|| a.2.outward_at(a.1).order(&b.2.outward_at(b.1)))
        });
        for (at, &(bounds, nearest, rim)) in rims.iter().enumerate() {
            offer(nearest, &|| rim.outward_at(nearest));
            let bounds = bounds.grown(2.0 * *noise);
            let later = rims[at + 1..].iter().take_while(|other| other.0.min.x <= bounds.max.x);
            for &(_, _, other) in later.filter(|other| other.0.meets(bounds)) {
                *work = Some(*work + 16).filter(|&work| work <= MOST_WORK)?;
                for point in rim.crossings(other, *noise) {
                    offer(point, &|| {
                        let (m, n) = (rim.outward_at(point), other.outward_at(point));
                        (m + n) * (1.0 / (1.0 + m.dot(n)).max(1e-3))
                    });
                }
            }
        }
        Some(())
    }

    fn try_candidates<R>(&mut self, rounding: f64, accept: &mut impl FnMut(Vec2) -> Option<R>) -> Option<R> {
        let mut last = None;
        while let Some(Reverse((_, at))) = self.queue.pop().filter(|_| self.work <= MOST_WORK) {
            let [offset, away] = self.candidates[at];
            if last.replace([offset, away]) == Some([offset, away]) || self.is_blocked(offset) {
                continue;
            }
            let nudge = away * (rounding + self.noise);
            // Out of a narrow wedge a nudge is long, so it waits its turn among the other moves.
            let count = if away == Vec2::ZERO || away.dot(away) > 4.0 { 1 } else { 4 };
            let (now, later) = [0.0, 0.125, 1.0, 4.0].split_at(count);
            if let Some(result) = now.iter().find_map(|&times| accept(offset + nudge * times)) {
                return Some(result);
            }
            for nudged in later.iter().filter(|_| away != Vec2::ZERO).map(|&times| offset + nudge * times) {
                self.queue.push(Reverse((nudged.length().to_bits(), self.candidates.len())));
                self.candidates.push([nudged, Vec2::ZERO]);
            }
        }
        self.candidates.clear();
        None
    }

    /// Whether two edges overlap by more than the noise after a move: a quicker test than the exact one.
    fn is_blocked(&mut self, offset: Vec2) -> bool {
        let noise = 4.0 * self.noise;
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
            let heights = [(b - a).cross(c - a), (b - a).cross(d - a)];
            heights[0].fast_max(heights[1]).fast_min(-heights[0].fast_min(heights[1]))
                > 2.0 * noise * (b - a).max_norm() + 1e-290
        };
        let blocks = |&(own, other, radii): &EdgePair| {
            // Seen from one of the ends, large coordinates cost no digits.
            let (own, other) = (own.map(|end| end - other[0] + offset), [Vec2::ZERO, other[1] - other[0]]);
            let is_near =
                |point: Vec2, edge: [Vec2; 2]| square_to_edge(point, edge) + 1e-270 < (radii - noise) * (radii - noise);
            (straddles(own, other) & straddles(other, own))
                || radii > noise && (is_near(own[0], other) || own[0] != own[1] && is_near(other[0], own))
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
