//! Checks the edges of a polygon exactly, by a sweep over its corners in order of x, then y (Shamos and Hoey).
//!
//! The sweep keeps the edges that it is passing, from low to high. Edges that cross are neighbours there before they
//! do. And if none cross, the winding number is only ever 0 or 1 exactly when, going up, edges enter and leave the
//! polygon by turns.

use core::cmp::Ordering;

use smallvec::SmallVec;

use crate::broad::Tree;
use crate::exact::{Intersection, crossing_point, intersect_segments, orient2d};
use crate::math::{Vec2, sort_by};
use crate::shape::Edge;

/// A place where edges cross, run along each other, or have the area on the wrong side.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    /// The numbers of two edges there, the lower first.
    pub edges: [u32; 2],
    pub at: Vec2,
    /// Whether they cross at a point that ends neither.
    pub is_proper: bool,
}

impl Fault {
    pub fn new([a, b]: [u32; 2], at: Vec2, is_proper: bool) -> Self {
        Self { edges: [a.min(b), a.max(b)], at, is_proper }
    }
}

/// An edge as the sweep meets it.
#[derive(Clone, Copy)]
struct Span {
    first: Vec2,
    last: Vec2,
    has_inside_above: bool,
    number: u32,
}

/// A point as a key to sort by, with the edge that leaves it and the edge that reaches it.
type Corner = (u128, [u32; 2]);

struct SweepLine<'a> {
    spans: &'a [Span],
    active: SmallVec<[u32; 32]>,
    /// Whether edges have met other than where one joins the next.
    has_met: bool,
    /// Where edges were out of turn, and whether others meet there. Held back, as a crossing may be the cause.
    out_of_turn: Option<(Fault, bool)>,
}

/// Whether the edges of one ring, in order, are found to meet only where they join. It gives up where the boxes of
/// many meet; in most outlines few do, and it is then several times quicker than the sweep.
pub(super) fn is_plainly_simple(tree: &Tree<f64>, edges: &[Edge]) -> bool {
    let mut before = edges[edges.len() - 1].ends[0];
    for &Edge { ends: [corner, after], .. } in edges {
        if orient2d(before, corner, after).is_eq() && before.precedes(corner) != corner.precedes(after) {
            return false;
        }
        before = corner;
    }
    // The last edge joins the first.
    tree.all_distant_pairs(8 * edges.len() + 32, |first, second| {
        second - first + 1 == edges.len() || intersect_segments(edges[first].ends, edges[second].ends).is_none()
    })
}

/// `joints` pairs the position of each edge with that of one that ends at its start. Returns whether any edges touch.
pub(super) fn sweep(edges: &[Edge], joints: &mut dyn Iterator<Item = [u32; 2]>) -> Result<bool, Fault> {
    let spans = edges.iter().map(|&Edge { ends: [a, b], number }| {
        let [first, last] = Vec2::sorted([a, b]);
        Span { first, last, has_inside_above: first == a, number }
    });
    let spans: SmallVec<[Span; 16]> = spans.collect();

    let key = |point: Vec2| u128::from(sort_key(point.x)) << 64 | u128::from(sort_key(point.y));
    let mut corners: SmallVec<[Corner; 16]> = SmallVec::with_capacity(spans.len());
    corners.extend(joints.map(|joint| (key(edges[joint[0] as usize].ends[0]), joint)));
    corners.sort_unstable_by_key(|corner| corner.0);

    let mut sweep = SweepLine { spans: &spans, active: SmallVec::new(), has_met: false, out_of_turn: None };
    for visits in corners.chunk_by(|a, b| a.0 == b.0) {
        let point = edges[visits[0].1[0] as usize].ends[0];
        match sweep.plain_corner(point, visits) {
            Some((at, next)) => {
                sweep.active[at] = next;
                sweep.check_neighbours(at)?;
                sweep.check_neighbours(at + 1)?;
            }
            None => sweep.pass(point, visits)?,
        }
    }
    sweep.out_of_turn.map_or(Ok(sweep.has_met), |(fault, _)| Err(fault))
}

/// An integer in the same order as the float, with both zeros alike.
fn sort_key(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}

impl SweepLine<'_> {
    fn span(&self, edge: u32) -> &Span {
        &self.spans[edge as usize]
    }

    fn fault(&self, a: u32, b: u32, at: Vec2, is_proper: bool) -> Fault {
        Fault::new([self.span(a).number, self.span(b).number], at, is_proper)
    }

    /// Where one edge just goes on as another, with no third edge there: its place among those passing, and the other.
    fn plain_corner(&self, point: Vec2, visits: &[Corner]) -> Option<(usize, u32)> {
        let &[(_, [leaving, reaching])] = visits else { return None };
        let heads_right = self.span(leaving).has_inside_above;
        if heads_right != self.span(reaching).has_inside_above || self.active.len() > 64 {
            return None;
        }
        let (ending, next) = if heads_right { (reaching, leaving) } else { (leaving, reaching) };
        let at = self.active.iter().position(|&edge| edge == ending)?;
        let is_off = |at: usize| {
            self.active.get(at).is_none_or(|&edge| orient2d(self.span(edge).first, self.span(edge).last, point).is_ne())
        };
        (is_off(at.wrapping_sub(1)) && is_off(at + 1)).then_some((at, next))
    }

    /// Passes one point, given the corners that lie there.
    fn pass(&mut self, point: Vec2, visits: &[Corner]) -> Result<(), Fault> {
        let height = |edge: u32| match self.span(edge) {
            span if span.last == point => Ordering::Equal,
            span => orient2d(span.first, span.last, point),
        };
        let low = self.active.partition_point(|&edge| height(edge).is_gt());
        let high = low + self.active[low..].iter().take_while(|&&edge| height(edge).is_eq()).count();

        let mut onward: SmallVec<[u32; 8]> = SmallVec::new();
        onward.extend(self.active[low..high].iter().copied().filter(|&edge| self.span(edge).last != point));
        if let [a, b, ..] = *onward {
            return Err(self.fault(a, b, point, true));
        }
        let other = onward.first().copied().or(visits.get(1).map(|visit| visit.1[0]));
        self.has_met |= other.is_some();
        let was_in_turn = other.is_none() || self.are_in_turn(low..high);
        onward.extend(visits.iter().flat_map(|visit| visit.1).filter(|&edge| self.span(edge).first == point));
        let fan = |&a: &u32, &b: &u32| orient2d(point, self.span(b).last, self.span(a).last);
        sort_by(&mut onward, fan);
        if let Some(pair) = onward.windows(2).find(|pair| fan(&pair[0], &pair[1]).is_eq()) {
            return Err(self.fault(pair[0], pair[1], point, false));
        }

        if onward.len() == high - low {
            self.active[low..high].copy_from_slice(&onward);
        } else {
            self.active.drain(low..high);
            self.active.insert_from_slice(low, &onward);
        }
        if !(was_in_turn && self.are_in_turn(low..low + onward.len()))
            && self.out_of_turn.is_none_or(|(_, is_at_meeting)| other.is_some() && !is_at_meeting)
        {
            let [leaving, reaching] = visits[0].1;
            self.out_of_turn = Some((self.fault(leaving, other.unwrap_or(reaching), point, false), other.is_some()));
        }
        self.check_neighbours(low)?;
        if onward.is_empty() { Ok(()) } else { self.check_neighbours(low + onward.len()) }
    }

    fn are_in_turn(&self, mut positions: core::ops::Range<usize>) -> bool {
        positions.all(|at| self.span(self.active[at]).has_inside_above == (at % 2 == 0))
    }

    /// Checks the passing edge at `upper` against the one below it.
    fn check_neighbours(&self, upper: usize) -> Result<(), Fault> {
        let Some(&[a, b]) = upper.checked_sub(1).and_then(|lower| self.active.get(lower..=upper)) else {
            return Ok(());
        };
        let ends = |edge: u32| [self.span(edge).first, self.span(edge).last];
        let (below, above) = (ends(a), ends(b));
        let is_clear = below[0].y.max(below[1].y) <= above[0].y.min(above[1].y) || below[1] == above[1];
        if !is_clear && intersect_segments(below, above) == Some(Intersection::Proper) {
            return Err(self.fault(a, b, crossing_point(below[0], below, above[0], above), true));
        }
        Ok(())
    }
}
