//! The even-odd rule: where the area of a polygon lies, however its edges touch and cross.
//!
//! A point is inside if a ray from it crosses an odd number of edges. On an edge that says nothing, so the question is
//! asked of the points just to the left and just to the right of a line: a symbolic perturbation.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Outline;
use crate::broad::SearchFilter;
use crate::exact::{Cut, Scanline, cross_sign, orient2d};
use crate::math::{Aabb, Vec2, sort_by};

/// What lies at a short piece of a directed line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sides {
    /// Whether there is area on its left.
    pub left: bool,
    pub right: bool,
    pub is_on_edge: bool,
}

impl Sides {
    /// Those of an edge of a simple polygon.
    pub const LEFT: Self = Self { left: true, right: false, is_on_edge: true };

    pub fn is_inside(self) -> bool {
        self.left && self.right
    }

    pub fn has_area(self) -> bool {
        self.left || self.right
    }

    /// Moves on past an edge that meets the line.
    pub fn pass(&mut self, line: Scanline, [a, b]: [Vec2; 2]) {
        let (a, b) = (line.side(a), line.side(b));
        self.left ^= a.is_gt() != b.is_gt();
        self.right ^= a.is_lt() != b.is_lt();
    }
}

impl Outline {
    fn each_edge_in(&self, area: Aabb, visit: &mut dyn FnMut([Vec2; 2])) {
        self.tree.any_item(area, SearchFilter::All, |at| {
            visit(self.edges.get(at as usize).ends);
            false
        });
    }

    /// The sides of a line just after its origin.
    pub fn sides_at(&self, Scanline { origin, direction }: Scanline) -> Sides {
        // The count starts just above the x axis, and turns left from there past the edges that meet at the origin.
        let is_past_half = |[a, b]: [Vec2; 2]| (b.y, a.x) < (a.y, b.x);
        let mut sides = Sides::default();
        self.each_edge_in(Aabb { min: origin, max: Vec2::new(f64::INFINITY, origin.y) }, &mut |[a, b]| {
            let side = orient2d(a, b, origin);
            if side.is_ne() || !Aabb::between(a, b).meets(Aabb::at(origin)) {
                let rises = b.y > origin.y;
                let crosses = (a.y > origin.y) != rises && side.is_gt() == rises;
                (sides.left, sides.right) = (sides.left ^ crosses, sides.right ^ crosses);
                return;
            }
            for ray in [[origin, a], [origin, b]].into_iter().filter(|ray| ray[1] != origin) {
                let angle = is_past_half(ray).cmp(&is_past_half(direction)).then_with(|| cross_sign(direction, ray));
                sides.left ^= angle.is_le();
                sides.right ^= angle.is_lt();
                sides.is_on_edge |= angle.is_eq();
            }
        });
        sides
    }

    /// The sides of a line just after a cut. `area` holds the line from its origin to there.
    pub fn sides_after(&self, line: Scanline, cut: Cut, area: Aabb) -> Sides {
        if cut.is_vertex {
            return self.sides_at(Scanline { origin: cut.through, ..line });
        }
        let mut sides = Sides { is_on_edge: false, ..self.sides_at(line) };
        self.each_edge_in(area, &mut |edge| {
            let Some([first, last]) = line.cuts(edge).filter(|cuts| line.order(cuts[0], cut).is_le()) else { return };
            sides.is_on_edge |= line.order(cut, last).is_lt();
            if first.cmp_point(line.origin).is_lt() {
                sides.pass(line, edge);
            }
        });
        sides
    }

    /// The pieces of a segment with length, in order, cut wherever the area beside it changes. Their ends are rounded.
    pub fn pieces_of(&self, segment @ [from, to]: [Vec2; 2]) -> Vec<([Vec2; 2], Sides)> {
        let (line, bounds, mut cuts) = (Scanline::of(segment), Aabb::between(from, to), Vec::new());
        self.each_edge_in(bounds, &mut |edge| {
            let is_within = |cut: &Cut| (cut.cmp_point(from), cut.cmp_point(to)) == (Ordering::Less, Ordering::Greater);
            cuts.extend(line.cuts(edge).map(|cuts| cuts[0]).filter(is_within).map(|cut| (cut, edge)));
        });
        sort_by(&mut cuts, |a, b| line.order(a.0, b.0));
        let (mut pieces, mut start, mut sides) = (Vec::new(), from, self.sides_at(line));
        for meeting in cuts.chunk_by(|a, b| line.order(a.0, b.0).is_eq()) {
            let before = sides;
            meeting.iter().for_each(|&(_, edge)| sides.pass(line, edge));
            if sides != before {
                let end = bounds.clamp(line.point(meeting[0].0));
                pieces.push(([core::mem::replace(&mut start, end), end], before));
            }
        }
        pieces.push(([start, to], sides));
        pieces
    }
}
