//! The sweep of a polygon that touches or crosses itself. Its edges do not say where its area is, so where two edges
//! only graze each other, the even-odd rule does.

use super::driver::ShapeCast;
use crate::composite::{Piece, line_crosses_path};
use crate::exact::{Intersection, Scanline, cross_sign, intersect_segments};
use crate::kernel::segment_segment::common_point;
use crate::kernel::{CastInput, CastOutcome, Feature, RawHit, cast};
use crate::math::{Aabb, Vec2};
use crate::shape::{Core, Edge};

impl ShapeCast<'_> {
    /// The hit of an edge of the shape on a piece of `target` that has neither area nor radius.
    pub(super) fn hit_flat_piece(&self, own: Piece, other: Piece, target: Core) -> Option<RawHit> {
        let edge = |piece: Piece| Edge { ends: piece.core.first_edge(), number: piece.edge.unwrap_or(0) };
        let (e, f, motion) = (edge(own), edge(other), [Vec2::ZERO, self.direction]);
        let counts_grazes = match [e, f].map(|edge| cross_sign(motion, edge.ends)) {
            [own, other] if own.is_eq() && other.is_eq() => return None,
            [own, _] if own.is_eq() => pierces(e, self.direction, target, f).then_some(true)?,
            [_, other] if other.is_eq() => pierces(f, -self.direction, self.shape.core, e).then_some(true)?,
            // Edges that start along each other part, unless either moves into the other's area.
            [own, _] if cross_sign(e.ends, f.ends).is_eq() && intersect_segments(e.ends, f.ends).is_some() => {
                let ahead = if own.is_lt() { e } else { e.reversed() };
                let ends = [ahead.ends[0], f.ends[0], f.ends[1]].into_iter().filter(|&end| end != ahead.ends[1]);
                let on_both = |&end: &Vec2| [e, f].iter().all(|edge| edge.bounds().meets(Aabb::at(end)));
                let is_rising = ahead.ends[0].precedes(ahead.ends[1]);
                let origin = ends.filter(on_both).reduce(|a, b| if a.precedes(b) == is_rising { a } else { b })?;
                let sides = |core: Core| match core {
                    Core::Outline(outline) if outline.is_closed => {
                        outline.sides_at(Scanline { origin, direction: ahead.ends })
                    }
                    _ => Default::default(),
                };
                (sides(self.shape.core).right || sides(target).left).then_some(false)?
            }
            // Edges can cross at the start with no overlap, where the area is pinched to a point. Any move ends that.
            [_, other] if intersect_segments(e.ends, f.ends) == Some(Intersection::Proper) => {
                let normal = (f.ends[1] - f.ends[0]).right().unit()? * -f64::from(other as i8) + Vec2::ZERO;
                let point = common_point(e.ends, f.ends, Intersection::Proper);
                return Some(RawHit { t: 0.0, normal, point, feature: Feature::edge(0), separation: 0.0 });
            }
            _ => false,
        };
        match cast::cast(&CastInput { counts_grazes, ..self.input(0.0) }, &own.core, &other.core) {
            CastOutcome::Hit(hit) => Some(hit),
            CastOutcome::Miss | CastOutcome::Behind => None,
        }
    }
}

/// Whether an edge that moves along itself, past an edge of a core, goes into its area or across its path.
fn pierces(Edge { ends: [a, b], .. }: Edge, direction: Vec2, core: Core, edge: Edge) -> bool {
    let tip = if a.precedes(b) == Vec2::ZERO.precedes(direction) { b } else { a };
    let line = Scanline { origin: tip, direction: [Vec2::ZERO, direction] };
    let Some([cut, _]) = line.cuts(edge.ends).filter(|cuts| cuts[0].cmp_point(tip).is_le()) else { return false };
    let area = edge.bounds().union(Aabb::at(tip));
    matches!(core, Core::Outline(outline) if outline.is_closed && outline.sides_after(line, cut, area).is_inside())
        || (a != b || cut.cmp_point(tip).is_lt()) && line_crosses_path(line, core, edge)
}
