//! The even-odd rule: where the area of a polygon lies, however its edges touch and cross.
//!
//! A point is inside if a ray from it crosses an odd number of edges. On an edge that says nothing, so the question is
//! asked of the points just to the left and just to the right of a line: a symbolic perturbation.
//!
//! A ray may cross very many edges. None is cast where the edges at the point already say which side is inside.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Outline;
use crate::broad::SearchFilter;
use crate::exact::{Cut, Scanline, cross_sign, intersect_segments, orient2d};
use crate::math::{Aabb, Vec2, sort_by};
use crate::rounding::cut_error;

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

/// A part of a segment along which the area beside it does not change.
pub(crate) struct SidedPiece {
    pub cuts: [Cut; 2],
    /// Where those are, rounded.
    pub ends: [Vec2; 2],
    pub sides: Sides,
}

/// The edges around a point, as rays from it. A count starts just above the x axis, and turns left past them.
struct Star {
    direction: [Vec2; 2],
    /// The sides of `direction`, if the count starts outside.
    sides: Sides,
    /// The first ray of the boundary that the count comes to, and whether its edge runs that way.
    first: Option<([Vec2; 2], bool)>,
    is_on_bare_spike: bool,
}

/// Compares the angles of two directions, from just above the x axis.
fn cmp_angles(a: [Vec2; 2], b: [Vec2; 2]) -> Ordering {
    let is_past_half = |[a, b]: [Vec2; 2]| (b.y, a.x) < (a.y, b.x);
    is_past_half(a).cmp(&is_past_half(b)).then_with(|| cross_sign(b, a))
}

impl Star {
    fn new(direction: [Vec2; 2]) -> Self {
        Self { direction, sides: Sides::default(), first: None, is_on_bare_spike: false }
    }

    /// Adds an edge through the point, which may be one of its ends.
    fn add(&mut self, outline: &Outline, [a, b]: [Vec2; 2], point: Option<Vec2>) {
        let spike = outline.spike([a, b]);
        self.is_on_bare_spike |= spike.is_some_and(|spike| !spike.is_partly_inside);
        for (ray, is_forward) in [([a, b], true), ([b, a], false)].into_iter().filter(|ray| Some(ray.0[1]) != point) {
            let angle = cmp_angles(ray, self.direction);
            self.sides.left ^= angle.is_le();
            self.sides.right ^= angle.is_lt();
            self.sides.is_on_edge |= angle.is_eq();
            if spike.is_none() && self.first.is_none_or(|(first, _)| cmp_angles(ray, first).is_lt()) {
                self.first = Some((ray, is_forward));
            }
        }
    }

    /// Whether the count starts inside, if the edges show it.
    fn starts_inside(&self, outline: &Outline) -> Option<bool> {
        match self.first {
            Some((_, is_forward)) => outline.is_oriented.then_some(!is_forward),
            None => self.is_on_bare_spike.then_some(false),
        }
    }

    fn sides(&self, starts_inside: bool) -> Sides {
        Sides { left: self.sides.left ^ starts_inside, right: self.sides.right ^ starts_inside, ..self.sides }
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
    pub fn sides_at(&self, line: Scanline) -> Sides {
        self.sides_given(line, None)
    }

    /// Likewise, where it may be `known` whether the origin is inside, should it be off the boundary.
    fn sides_given(&self, Scanline { origin, direction }: Scanline, known: Option<bool>) -> Sides {
        let mut star = Star::new(direction);
        self.each_edge_in(Aabb::at(origin), &mut |edge| {
            if intersect_segments(edge, [origin; 2]).is_some() {
                star.add(self, edge, Some(origin));
            }
        });
        let known = star.starts_inside(self).or(known.filter(|_| star.first.is_none()));
        star.sides(known.unwrap_or_else(|| self.crosses_odd(origin)))
    }

    /// Whether the ray from just above a point along the x axis crosses an odd number of the edges that miss the point.
    fn crosses_odd(&self, point: Vec2) -> bool {
        let mut is_odd = false;
        self.each_edge_in(Aabb { min: point, max: Vec2::new(f64::INFINITY, point.y) }, &mut |[a, b]| {
            let rises = b.y > point.y;
            is_odd ^= (a.y > point.y) != rises && orient2d(a, b, point) as i8 == if rises { 1 } else { -1 };
        });
        is_odd
    }

    /// The sides of a line just after a cut. `area` holds the line from its origin to there.
    pub fn sides_after(&self, line: Scanline, cut: Cut, area: Aabb) -> Sides {
        let (mut star, mut vertex) = (Star::new(line.direction), cut.is_vertex.then_some(cut.through));
        if vertex.is_none() {
            let near = Aabb::at(area.clamp(line.point(cut))).grown(cut_error(area));
            self.each_edge_in(near, &mut |edge| {
                let Some(cuts) = line.cuts(edge) else { return };
                let orders = cuts.map(|it| line.order(it, cut));
                let end = cuts.iter().zip(orders).find(|(it, order)| it.is_vertex && order.is_eq());
                vertex = vertex.or(end.map(|(end, _)| end.through));
                if orders[0].is_le() && orders[1].is_ge() {
                    star.add(self, edge, None);
                }
            });
        }
        if let Some(origin) = vertex {
            return self.sides_at(Scanline { origin, ..line });
        }
        if let Some(starts_inside) = star.starts_inside(self) {
            return star.sides(starts_inside);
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

    /// The pieces of a segment with length, in order.
    pub fn pieces_of(&self, segment: [Vec2; 2]) -> Vec<SidedPiece> {
        self.pieces_given(segment, None)
    }

    /// Likewise, where it may be `known` whether its start is inside, should that be off the boundary.
    pub(super) fn pieces_given(&self, segment @ [from, to]: [Vec2; 2], known: Option<bool>) -> Vec<SidedPiece> {
        let (line, bounds, mut cuts) = (Scanline::of(segment), Aabb::between(from, to), Vec::new());
        self.each_edge_in(bounds, &mut |edge| {
            let is_within = |cut: &Cut| (cut.cmp_point(from), cut.cmp_point(to)) == (Ordering::Less, Ordering::Greater);
            cuts.extend(line.cuts(edge).map(|cuts| cuts[0]).filter(is_within).map(|cut| (cut, edge)));
        });
        sort_by(&mut cuts, |a, b| line.order(a.0, b.0));
        let (mut pieces, mut start, mut sides) = (Vec::new(), line.cut_at(from), self.sides_given(line, known));
        let mut end_piece = |end: Cut, sides: Sides| {
            let cuts = [core::mem::replace(&mut start, end), end];
            pieces.push(SidedPiece { cuts, ends: cuts.map(|cut| bounds.clamp(line.point(cut))), sides });
        };
        for meeting in cuts.chunk_by(|a, b| line.order(a.0, b.0).is_eq()) {
            let before = sides;
            meeting.iter().for_each(|&(_, edge)| sides.pass(line, edge));
            if sides != before {
                end_piece(meeting[0].0, before);
            }
        }
        end_piece(line.cut_at(to), sides);
        pieces
    }
}
