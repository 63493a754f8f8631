//! Checks a polygon exactly, by a sweep over its corners in order of x, then y (Shamos and Hoey).
//!
//! The sweep keeps the edges that it is passing, from low to high. Edges that cross are neighbours there before they
//! do. And if none cross, the holes are where they belong exactly when, going up, edges enter and leave the polygon
//! by turns.

use alloc::vec::Vec;
use core::cmp::Ordering;

use smallvec::SmallVec;

use super::Outline;
use crate::broad::Tree;
use crate::error::Error;
use crate::exact::{Intersection, crossing_point, intersect_segments, orient2d};
use crate::math::{Vec2, sort_by};
use crate::shape::Edge;

/// An edge as the sweep meets it.
#[derive(Clone, Copy)]
struct Span {
    first: Vec2,
    last: Vec2,
    has_inside_above: bool,
    number: u32,
    ring: u32,
}

/// A point as a key to sort by, with the edge that leaves it and the edge that reaches it.
type Corner = (u128, [u32; 2]);

struct SweepLine<'a> {
    spans: &'a [Span],
    active: SmallVec<[u32; 32]>,
    t_junctions: Vec<(u32, Vec2)>,
    /// Held back, as edges that cross further on would be the cause.
    misplaced_hole: Option<Error>,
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

/// Returns the corners that lie within an edge of another ring, each after that edge's number.
pub(super) fn sweep(outline: &Outline, edges: &[Edge]) -> Result<Vec<(u32, Vec2)>, Error> {
    let spans = edges.iter().map(|edge| {
        let ([a, b], number) = (edge.ends, edge.number);
        let (first, last) = if a.precedes(b) { (a, b) } else { (b, a) };
        Span { first, last, has_inside_above: first == a, number, ring: outline.ring_of(number as usize) as u32 }
    });
    let spans: SmallVec<[Span; 16]> = spans.collect();

    let mut corners: SmallVec<[Corner; 16]> = SmallVec::with_capacity(spans.len());
    for ring in spans.chunk_by(|a, b| a.ring == b.ring) {
        let (start, end) = (corners.len(), corners.len() + ring.len());
        let before = |at: usize| if at == start { end - 1 } else { at - 1 };
        let key = |point: Vec2| u128::from(sort_key(point.x)) << 64 | u128::from(sort_key(point.y));
        corners.extend((start..end).map(|at| (key(edges[at].ends[0]), [at as u32, before(at) as u32])));
    }
    corners.sort_unstable_by_key(|corner| corner.0);

    let mut sweep = SweepLine { spans: &spans, active: SmallVec::new(), t_junctions: Vec::new(), misplaced_hole: None };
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
    sort_by(&mut sweep.t_junctions, |a, b| a.0.cmp(&b.0));
    sweep.misplaced_hole.map_or(Ok(sweep.t_junctions), Err)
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

    fn crossing(&self, a: u32, b: u32, at: Vec2) -> Error {
        let (a, b) = (self.span(a).number as usize, self.span(b).number as usize);
        Error::SelfCrossing { edges: [a.min(b), a.max(b)], at: at.into() }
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
    fn pass(&mut self, point: Vec2, visits: &[Corner]) -> Result<(), Error> {
        let height = |edge: u32| match self.span(edge) {
            span if span.last == point => Ordering::Equal,
            span => orient2d(span.first, span.last, point),
        };
        let low = self.active.partition_point(|&edge| height(edge).is_gt());
        let high = low + self.active[low..].iter().take_while(|&&edge| height(edge).is_eq()).count();

        let mut onward: SmallVec<[u32; 8]> = SmallVec::new();
        onward.extend(self.active[low..high].iter().copied().filter(|&edge| self.span(edge).last != point));
        if onward.len() + visits.len() > 1 {
            self.check_meeting(point, &onward, visits)?;
        }
        onward.extend(visits.iter().flat_map(|visit| visit.1).filter(|&edge| self.span(edge).first == point));
        let fan = |&a: &u32, &b: &u32| orient2d(point, self.span(b).last, self.span(a).last);
        sort_by(&mut onward, fan);
        if let Some(pair) = onward.windows(2).find(|pair| fan(&pair[0], &pair[1]).is_eq()) {
            return Err(self.crossing(pair[0], pair[1], point));
        }

        if onward.len() == high - low {
            self.active[low..high].copy_from_slice(&onward);
        } else {
            self.active.drain(low..high);
            self.active.insert_from_slice(low, &onward);
        }
        let out_of_turn = (low..).zip(&onward).any(|(at, &edge)| self.span(edge).has_inside_above != (at % 2 == 0));
        if out_of_turn && self.misplaced_hole.is_none() {
            let ring = onward.iter().map(|&edge| self.span(edge).ring as usize).max().unwrap_or(0);
            self.misplaced_hole = Some(Error::HoleOutside { hole: ring.saturating_sub(1), at: point.into() });
        }
        self.check_neighbours(low)?;
        if onward.is_empty() { Ok(()) } else { self.check_neighbours(low + onward.len()) }
    }

    /// Several rings may meet at a point, each once, and at most one of them within an edge.
    #[cold]
    fn check_meeting(&mut self, point: Vec2, through: &[u32], visits: &[Corner]) -> Result<(), Error> {
        if let [a, b, ..] = *through {
            return Err(self.crossing(a, b, point));
        }
        let mut present: Vec<u32> = through.iter().copied().chain(visits.iter().map(|visit| visit.1[0])).collect();
        present.sort_unstable();
        if let Some(pair) = present.windows(2).find(|pair| self.span(pair[0]).ring == self.span(pair[1]).ring) {
            return Err(self.crossing(pair[0], pair[1], point));
        }
        self.t_junctions.extend(through.iter().map(|&edge| (self.spans[edge as usize].number, point)));
        Ok(())
    }

    /// Checks the passing edge at `upper` against the one below it.
    fn check_neighbours(&self, upper: usize) -> Result<(), Error> {
        let Some(&[a, b]) = upper.checked_sub(1).and_then(|lower| self.active.get(lower..=upper)) else {
            return Ok(());
        };
        let ends = |edge: u32| [self.span(edge).first, self.span(edge).last];
        let (below, above) = (ends(a), ends(b));
        let is_clear = below[0].y.max(below[1].y) <= above[0].y.min(above[1].y) || below[1] == above[1];
        if !is_clear && intersect_segments(below, above) == Some(Intersection::Proper) {
            return Err(self.crossing(a, b, crossing_point(below[0], below, above[0], above)));
        }
        Ok(())
    }
}
