//! Where a ray leaves a shape, and where it comes back to a concave one that it started on.

use alloc::vec::Vec;

use super::driver::{ShapeCast, ShapeHit};
use crate::composite::{Composite, Location, MovingBox, Region};
use crate::exact::{Cut, Scanline};
use crate::kernel::RawHit;
use crate::kernel::cast as kernel;
use crate::math::{Aabb, Vec2, sort_by};
use crate::query::relate::intersects_dyn;
use crate::shape::ConvexCore::{Point, Segment};
use crate::shape::{Core, Edge, Outline, Sides, View};

/// Which crossing of a shape's boundary is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    Out,
    BackIn,
}

/// These are for a ray, whose shape is a point.
impl ShapeCast<'_> {
    #[inline(never)]
    pub(super) fn first_passing(&self, target: &View, passing: Passing) -> Option<ShapeHit> {
        let (edge, hit) = match (target.core.convex(), target.core, passing) {
            (Some(core), _, Passing::Out) => (None, kernel::exit(&self.input(target.radius), self.origin(), core)?),
            (None, Core::Outline(polygon), _) if polygon.is_simple => self.passing_polygon(polygon, passing)?,
            (None, Core::Outline(outline), _) => self.passing_edges(outline, passing)?,
            // A ray never comes back to a convex shape.
            (Some(_), _, Passing::BackIn) | (None, Core::Convex(_), _) => return None,
        };
        Some(ShapeHit::on(*target, edge, hit))
    }

    fn origin(&self) -> Vec2 {
        self.shape.core.any_point()
    }

    fn starts_on(&self, edge: Edge) -> bool {
        intersects_dyn(self.shape, Segment(edge.ends).without_radius())
    }

    /// Where it meets an edge that it does not start on.
    fn enters(&self, edge: Edge) -> Option<RawHit> {
        self.hit_piece(&Point(self.origin()), None, &Segment(edge.ends), 0.0).filter(|_| !self.starts_on(edge))
    }

    fn leaves(&self, edge: Edge) -> Option<RawHit> {
        kernel::exit(&self.input(0.0), self.origin(), Segment(edge.ends))
    }

    /// At a vertex, the ray passes the boundary only if the outside lies beyond it.
    fn passing_polygon(&self, polygon: &Outline, passing: Passing) -> Option<(Option<u32>, RawHit)> {
        let outward = if passing == Passing::Out { self.direction } else { -self.direction };
        let path = MovingBox { facing: -outward, ..MovingBox::new(Aabb::at(self.origin()), 0.0, self.direction) };
        let (edge, hit) = polygon.first_hit(&path, self.max_t, |edge| {
            let beyond = polygon.locate_past_vertex(edge, self.origin(), [Vec2::ZERO, outward]);
            let hit = if passing == Passing::Out { self.leaves(edge) } else { self.enters(edge) }?;
            beyond.is_none_or(|beyond| beyond == Location::OUTSIDE).then_some((hit.t, hit))
        })?;
        Some((Some(edge.number), hit))
    }

    /// For edges that do not say where the inside is. The ray's stretches on them are joined where they meet, or where
    /// area lies between them.
    fn passing_edges(&self, outline: &Outline, passing: Passing) -> Option<(Option<u32>, RawHit)> {
        let line = Scanline { origin: self.origin(), direction: [Vec2::ZERO, self.direction] };
        let mut stretches: Vec<([Cut; 2], Edge)> = Vec::new();
        outline.search_path(&MovingBox::new(Aabb::at(line.origin), 0.0, self.direction), self.max_t, &mut |edge| {
            if self.starts_on(edge) || self.enters(edge).is_some() {
                stretches.extend(line.cuts(edge.ends).map(|cuts| (cuts, edge)));
            }
            self.max_t
        });
        // Where a spike crosses the boundary, the normal is that of the boundary.
        let rank = |edge: Edge| (outline.spike(edge.ends).is_some(), edge.number);
        sort_by(&mut stretches, |a, b| line.order(a.0[0], b.0[0]).then_with(|| rank(a.1).cmp(&rank(b.1))));
        let mut sides = if outline.is_closed { outline.sides_at(line) } else { Sides::default() };
        let mut last: Option<(Cut, Edge)> = None;
        for ([start, end], edge) in stretches {
            if !sides.has_area() && last.is_some_and(|(last, _)| line.order(start, last).is_gt()) {
                if passing == Passing::Out {
                    break;
                }
                return Some((Some(edge.number), self.enters(edge)?));
            }
            if outline.is_closed && start.cmp_point(line.origin).is_lt() {
                sides.pass(line, edge.ends);
            }
            last = last.filter(|&(last, _)| line.order(last, end).is_ge()).or(Some((end, edge)));
        }
        let (_, edge) = last.filter(|_| passing == Passing::Out && !sides.has_area())?;
        Some((Some(edge.number), self.leaves(edge)?))
    }
}
