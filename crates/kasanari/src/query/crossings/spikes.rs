//! Where a spike runs through the area of its polygon, it is no outline. Whether a crossing is on such a part is
//! exact: its position along the spike is compared with the cuts that end the parts.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Crossing;
use crate::exact::{Cut, Scanline, cmp_by_squares, cross_sign, cut_line_gap, cut_point_gap};
use crate::math::Vec2;
use crate::shape::{Core, SidedPiece, Sides};

/// What an edge is met by, at one point.
#[derive(Clone, Copy)]
pub(super) enum Meeting {
    /// A plain edge, which may be a point.
    Edge([Vec2; 2]),
    /// The line that is this far to the right of another, which is not parallel.
    OffsetLine([Vec2; 2], f64),
    /// A circle, where the edge enters it or else leaves it.
    Circle { center: Vec2, radius: f64, enters: bool },
}

impl Meeting {
    /// Compares the position of a cut with that of the meeting.
    fn cmp_cut(self, line: Scanline, cut @ Cut { through: w, across: [u, v], .. }: Cut) -> Ordering {
        let [p, q] = line.direction;
        let reversed_if = |reverses: bool, order: Ordering| if reverses { order.reverse() } else { order };
        match self {
            Self::Edge(edge) => line.cuts(edge).map_or(Ordering::Equal, |[first, last]| {
                // In line, it meets the edge with the end that is within it.
                line.order(cut, if first.cmp_point(p).is_gt() { last } else { first })
            }),
            Self::OffsetLine(other @ [a, b], offset) => {
                let heads_left = cross_sign(other, line.direction).is_gt();
                let right = reversed_if(heads_left, line.order(cut, line.cut_by(Scanline::of(other))));
                let beyond = cmp_by_squares(right, offset, || cut_line_gap::exact([p, q, u, v, w, a, b], [offset]));
                reversed_if(heads_left, beyond)
            }
            Self::Circle { center, radius, enters } => {
                let is_on_far_half = reversed_if(enters, line.order(cut, line.cut_at(center))).is_lt();
                let gap = cut_point_gap::exact([p, q, u, v, w, center], [radius]);
                reversed_if(enters, if is_on_far_half { Ordering::Less } else { gap })
            }
        }
    }
}

pub(super) fn is_partly_inside(core: Core, edge: [Vec2; 2]) -> bool {
    matches!(core, Core::Outline(outline) if outline.spike(edge).is_some_and(|spike| spike.is_partly_inside))
}

/// The parts of an edge that are outline, as positions on a line that is parallel to it and heads the same way.
fn outline_parts(core: Core, edge: [Vec2; 2], line: Scanline) -> Vec<SidedPiece> {
    let (Core::Outline(outline), true) = (core, is_partly_inside(core, edge)) else {
        let cuts = edge.map(|end| line.cut_at(end));
        return [SidedPiece { cuts, ends: cuts.map(|cut| line.point(cut)), sides: Sides::default() }].into();
    };
    outline.pieces_of(edge).into_iter().filter(|piece| !piece.sides.has_area()).collect()
}

/// Whether a meeting with an edge of a core counts. Where the boundary passes as well, that reports it.
pub(super) fn is_on_outline(core: Core, edge: [Vec2; 2], meeting: Meeting) -> bool {
    let line = Scanline::of(edge);
    let is_within = |cut: Cut, side: Ordering| match meeting.cmp_cut(line, cut) {
        Ordering::Equal => cut.is_vertex && edge.contains(&cut.through),
        order => order == side,
    };
    let holds = |it: &SidedPiece| is_within(it.cuts[0], Ordering::Less) && is_within(it.cuts[1], Ordering::Greater);
    !is_partly_inside(core, edge) || outline_parts(core, edge, line).iter().any(holds)
}

/// Reports what is outline of the stretch that an edge of each core shares. The second may be pushed out to get there.
pub(super) fn each_shared_part([a, b]: [Core; 2], edges: [[Vec2; 2]; 2], report: &mut dyn FnMut(Crossing<f64>)) {
    let (own, [c, d]) = (Vec2::sorted(edges[0]), edges[1]);
    let (line, mut other) = (Scanline::of(own), [c, d]);
    if line.order(line.cut_at(c), line.cut_at(d)).is_gt() {
        other.reverse();
    }
    let (own, other) = (outline_parts(a, own, line), outline_parts(b, other, line));
    let (mut own, mut other) = (&own[..], &other[..]);
    while let ([p, ..], [q, ..]) = (own, other) {
        let later = if line.order(p.cuts[0], q.cuts[0]).is_ge() { p } else { q };
        let is_own_sooner = line.order(p.cuts[1], q.cuts[1]).is_le();
        let sooner = if is_own_sooner { p } else { q };
        // One that is shorter than a rounding is a stretch all the same.
        if line.order(later.cuts[0], sooner.cuts[1]).is_lt() {
            let [from, to] = Vec2::sorted([later.ends[0], sooner.ends[1]]);
            report(Crossing::Stretch { from, to });
        }
        (own, other) = if is_own_sooner { (&own[1..], other) } else { (own, &other[1..]) };
    }
}
