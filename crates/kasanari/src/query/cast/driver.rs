//! The cast of any shape at any other, which rays and sweeps share.
//!
//! Two convex cores go straight to the kernel. Otherwise each piece of the moving shape is cast at each piece of the
//! target along its path, and the earliest hit wins.

use crate::broad::PathProbe;
use crate::composite::{Composite, Location, MovingBox, Piece, Region, edge_number};
use crate::exact::{RadiusSum, cross_sign};
use crate::kernel::cast as kernel;
use crate::kernel::{ANY_NORMAL, CastInput, CastOutcome, RawHit, Relation, clears_along_axis};
use crate::math::Vec2;
use crate::query::common_point::{common_point, overlap_point};
use crate::query::contact;
use crate::query::relate::relate_dyn;
use crate::rounding::box_margin;
use crate::shape::{ConvexCore, Core, Edge, View};

/// A shape that at time `t` has moved by `direction · t`, for `t` from 0 to `max_t`, which may be infinite.
#[derive(Clone, Copy)]
pub(crate) struct ShapeCast<'a> {
    pub shape: View<'a>,
    pub direction: Vec2,
    pub max_t: f64,
    /// Whether touching is a hit.
    pub counts_grazes: bool,
}

/// A hit on a whole shape, before it is rounded to the shapes' type. The point is on the surface.
#[derive(Clone, Copy)]
pub(crate) struct ShapeHit {
    pub t: f64,
    pub normal: Vec2,
    pub point: Vec2,
    pub edge: Option<usize>,
    pub started_inside: bool,
    /// As for a [`RawHit`], or zero if it is not known.
    pub separation: f64,
}

impl ShapeHit {
    /// From a hit on a piece of the target's core, which is this edge or else all of it.
    #[inline(always)]
    pub fn on(target: View, edge: Option<u32>, RawHit { t, normal, point, feature, separation }: RawHit) -> Self {
        let edge = edge_number(target.core, edge, Some(feature), point);
        let point = if target.radius == 0.0 { point } else { point + normal * target.radius };
        Self { t, normal, point, edge, started_inside: false, separation }
    }
}

impl ShapeCast<'_> {
    #[inline]
    pub(super) fn input(&self, target_radius: f64) -> CastInput {
        let Self { shape, direction, max_t, counts_grazes } = *self;
        let radii = RadiusSum::of(shape.radius, target_radius);
        CastInput { direction, max_t, radii, counts_grazes, counts_end: counts_grazes }
    }

    /// What `finish` makes of the first hit. The direction is not zero.
    #[inline(always)]
    pub fn first_hit<R>(&self, target: &View, finish: impl Fn(ShapeHit) -> R) -> Option<R> {
        let (Core::Convex(own), Core::Convex(core)) = (&self.shape.core, &target.core) else {
            return self.first_hit_with_outline(target).map(finish);
        };
        match kernel::cast(&self.input(target.radius), own, core) {
            CastOutcome::Miss => None,
            CastOutcome::Behind => self.hit_at_start(target).map(finish),
            CastOutcome::Hit(hit) => Some(finish(ShapeHit::on(core.with_radius(target.radius), None, hit))),
        }
    }

    /// The hit, if any, that the relation at the start makes.
    #[inline(never)]
    pub fn hit_at_start(&self, target: &View) -> Option<ShapeHit> {
        let inside = overlap_point(&self.shape, target);
        let relation = inside.map_or_else(|| relate_dyn(self.shape, *target), |_| Relation::Overlapping);
        let (normal, point, edge, started_inside) = match relation {
            Relation::Overlapping => {
                let point = inside.unwrap_or_else(|| common_point(self.shape, *target));
                ((-self.direction).unit().unwrap_or(ANY_NORMAL), point, None, true)
            }
            Relation::Touching if self.counts_grazes => {
                let contact = contact::of_any::<f64>(&self.shape, target, Relation::Touching);
                // What has no area has two sides: show the one that the shape comes from.
                let is_reversed = !target.has_area() && contact.normal.dot(self.direction) > 0.0;
                let normal = if is_reversed { Vec2::ZERO - contact.normal } else { contact.normal };
                (normal, contact.points[0].on_b, contact.edge_b, false)
            }
            Relation::Touching | Relation::Apart => return None,
        };
        Some(ShapeHit { t: 0.0, normal, point, edge, started_inside, separation: 0.0 })
    }

    #[inline(never)]
    fn first_hit_with_outline(&self, target: &View) -> Option<ShapeHit> {
        let (own, other) = (self.shape.core.simplified(), target.core.simplified());
        // The tree finds a ray's edge of a large convex shape sooner than a pass over all of them.
        let is_ray_at_large =
            self.counts_grazes && matches!((own, other), (Core::Convex(ConvexCore::Point(_)), Core::Outline(_)));
        if let (Some(own), Some(core), false) = (own.convex(), other.convex(), is_ray_at_large) {
            return match kernel::cast(&self.input(target.radius), &own, &core) {
                CastOutcome::Miss => None,
                CastOutcome::Behind => self.hit_at_start(target),
                CastOutcome::Hit(hit) => Some(ShapeHit::on(*target, None, hit)),
            };
        }
        if let Some(hit) = self.hit_at_start(target) {
            return Some(hit);
        }
        // The pieces of the moving shape that can be met are those that the target passes over, going the other way.
        let margin = self.input(target.radius).radii.upper_bound();
        let back = MovingBox::new(other.bounds(), margin + box_margin(other.bounds().max_norm()), -self.direction);
        let (mut first, mut limit): (Option<(Option<u32>, RawHit)>, f64) = (None, self.max_t);
        let is_unoriented =
            !self.counts_grazes && margin == 0.0 && matches!(own, Core::Outline(it) if it.is_non_simple());
        own.search_path(&back, limit, &mut |piece| {
            let path = MovingBox::new(piece.core.bounds(), margin, self.direction);
            let cast = |other: Piece| {
                let hit = match is_unoriented && !other.core.has_area() {
                    true => self.hit_flat_piece(piece, other, target.core),
                    false => self.hit_piece(&piece.core, piece.edge, &other.core, target.radius),
                };
                hit.map(|hit| (hit.t, hit))
            };
            if let Some((Piece { edge, .. }, hit)) = other.first_hit(&path, limit, cast)
                && first.is_none_or(|(its, earliest)| (hit.t, edge) < (earliest.t, its))
            {
                (first, limit) = (Some((edge, hit)), PathProbe::just_after(hit.t).min(limit));
            }
            limit
        });
        // What separates two pieces need not separate the whole shapes.
        first.map(|(edge, hit)| ShapeHit::on(*target, edge, RawHit { separation: 0.0, ..hit }))
    }

    /// The hit of one piece of the shape, which may be an edge of it, on one of a target with the radius `r`.
    #[inline]
    pub fn hit_piece(&self, own: &ConvexCore, edge: Option<u32>, target: &ConvexCore, r: f64) -> Option<RawHit> {
        let mut input = self.input(r);
        if !self.counts_grazes {
            // Sliding along tiles is all ties, which this settles at once.
            let (direction, bounds, other) = (self.direction, own.bounds(), target.bounds());
            let side = Vec2::new(f64::from(direction.x == 0.0), f64::from(direction.y == 0.0));
            let side = if (bounds.center() - other.center()).dot(side) > 0.0 { side } else { -side };
            let is_beside = side != Vec2::ZERO && clears_along_axis([bounds, other], input.radii, side, Vec2::ZERO);
            if edge.is_none() && is_beside {
                return None;
            }
            // A target of no width can enter a polygon at a vertex, where it only grazes the two edges.
            if let (Core::Outline(polygon), Some(number)) = (self.shape.core, edge)
                && input.radii.is_zero()
                && !target.has_area()
                && cross_sign([Vec2::ZERO, direction], target.first_edge()).is_eq()
            {
                let edge = Edge { ends: own.first_edge(), number };
                let location = polygon.locate_past_vertex(edge, target.first_edge()[0], [direction, Vec2::ZERO]);
                input.counts_grazes = location.is_none_or(|location| location == Location::INSIDE).then_some(true)?;
            }
        }
        match kernel::cast(&input, own, target) {
            CastOutcome::Hit(hit) => Some(hit),
            CastOutcome::Miss | CastOutcome::Behind => None,
        }
    }
}
