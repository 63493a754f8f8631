use super::{ConvexCore, ConvexPolygon, Core, Outline, Pose, View};
use crate::math::{Aabb, Real, Vec2, Vector};

/// Memory for a moved copy of a core, for trying a position out.
#[derive(Default)]
pub(crate) struct TransformScratch {
    polygon: Option<ConvexPolygon>,
    outline: Option<Outline>,
}

impl TransformScratch {
    /// What `translated` gives for a shape of `T`.
    pub fn translated<T: Real>(&mut self, shape: View, offset: Vector<T>) -> View<'_> {
        View { core: self.mapped(shape.core, &|point| (point.narrow::<T>() + offset).wide()), ..shape }
    }

    /// What `transformed` gives for a convex shape.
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
        match *core {
            Core::Convex(core @ ConvexCore::Box(_)) if !pose.keeps_axes() => {
                self.mapped(Core::Convex(ConvexCore::of_polygon(&core.polygon())), &map)
            }
            core => self.mapped(core, &map),
        }
    }

    /// For a box, `map` must keep the axes.
    pub fn mapped(&mut self, core: Core, map: &dyn Fn(Vec2) -> Vec2) -> Core<'_> {
        let outline = match core {
            Core::Convex(core) => return Core::Convex(self.mapped_convex(core, map)),
            Core::Outline(outline) => outline,
        };
        // A vertex that lies along a side may be rounded out of the hull of the others, so it needs the whole outline.
        let Some(polygon) = outline.convex.as_ref().filter(|polygon| polygon.len() == outline.edges.len()) else {
            let image = self.outline.get_or_insert_default();
            image.assign_image(outline, false, map);
            return Core::Outline(image).simplified();
        };
        let hull = self.polygon.get_or_insert_default();
        hull.assign_mapped(polygon, map);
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
