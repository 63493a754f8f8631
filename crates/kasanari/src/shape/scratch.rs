use super::mapping::Map;
use super::{ConvexCore, ConvexPolygon, Core, Outline, Pose, View};
use crate::math::{Aabb, Real, Vec2, Vector};

/// Memory for a moved copy of a core, for trying a position out.
#[derive(Default)]
pub(crate) struct TransformScratch {
    polygon: Option<ConvexPolygon>,
    outline: Option<Outline>,
}

impl TransformScratch {
    /// What `translated` gives for a shape of `T`. For one that is convex it may be the hull of that.
    pub fn translated<T: Real>(&mut self, shape: View, offset: Vector<T>) -> View<'_> {
        let pose = Pose { position: offset, ..Pose::IDENTITY };
        match shape.core {
            Core::Outline(outline) if outline.strictly_convex().is_none() => {
                let image = self.outline.get_or_insert_default();
                pose.outline(outline, image);
                View { core: Core::Outline(image).simplified(), ..shape }
            }
            core => View { core: self.placed(&core, &pose), ..shape },
        }
    }

    /// For a convex shape, the hull of what `transformed` gives.
    #[inline(always)]
    pub fn transformed<T: Real>(&mut self, shape: &View, pose: &Pose<T>) -> View<'_> {
        match shape.core {
            Core::Convex(core) if pose.is_unturned() => {
                self.mapped_convex(core, |point| (point.narrow() + pose.position).wide()).with_radius(shape.radius)
            }
            _ => View { core: self.placed(&shape.core, pose), radius: shape.radius },
        }
    }

    #[inline(never)]
    fn placed<T: Real>(&mut self, core: &Core, pose: &Pose<T>) -> Core<'_> {
        let map = |point: Vec2| pose.place(point.narrow()).wide();
        let outline = match *core {
            Core::Convex(core @ ConvexCore::Box(_)) if !pose.keeps_axes() => {
                return Core::Convex(self.mapped_convex(ConvexCore::of_polygon(&core.polygon()), map));
            }
            Core::Convex(core) => return Core::Convex(self.mapped_convex(core, map)),
            Core::Outline(outline) => outline,
        };
        let hull = self.polygon.get_or_insert_default();
        match outline.strictly_convex() {
            Some(polygon) => _ = hull.assign_mapped(polygon, &map),
            None => hull.assign_hull(&mut outline.points.iter().map(|&point| map(point)).collect()),
        }
        if hull.is_small() {
            return Core::Convex(ConvexCore::of_polygon(hull));
        }
        let image = self.outline.get_or_insert_default();
        image.assign_polygon(hull);
        Core::Outline(image)
    }

    #[inline(always)]
    pub fn mapped_convex(&mut self, core: ConvexCore, map: impl Fn(Vec2) -> Vec2) -> ConvexCore<'_> {
        match core {
            ConvexCore::Point(at) => ConvexCore::Point(map(at)),
            ConvexCore::Segment([a, b]) => ConvexCore::Segment([map(a), map(b)]),
            ConvexCore::Box(aabb) => ConvexCore::Box(Aabb::between(map(aabb.min), map(aabb.max))),
            ConvexCore::Polygon(_, polygon) => {
                let image = self.polygon.get_or_insert_default();
                image.assign_mapped(polygon, &map);
                ConvexCore::of_polygon(image)
            }
        }
    }
}
