use super::{ConvexPolygon, Core, Outline, Pose, Quad, View};
use crate::math::{Aabb, Real, Vec2, Vector};

/// Room for a moved copy of a core, for trying a position out.
pub struct TransformScratch {
    ring: ConvexPolygon,
    outline: Option<Outline>,
}

impl TransformScratch {
    #[inline]
    pub fn new() -> Self {
        Self { ring: ConvexPolygon::blank(), outline: None }
    }

    /// What `translated` gives for a shape of `T`.
    pub fn translated<T: Real>(&mut self, shape: View<'_, f64>, offset: Vector<T>) -> View<'_, f64> {
        View { core: self.mapped(shape.core, &|point| (point.narrow::<T>() + offset).wide()), radius: shape.radius }
    }

    /// What `transformed` gives for a convex shape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn transformed<T: Real>(&mut self, shape: View<'_, f64>, pose: &Pose<T>) -> View<'_, f64> {
        let shift = |point: Vec2| (point.narrow::<T>() + pose.position).wide();
        match pose.is_unturned().then(|| mapped_simple(shape.core, shift)) {
            Some(Some(core)) => View { core, radius: shape.radius },
            _ => self.turned(shape, pose),
        }
    }

    #[inline(never)]
    fn turned<T: Real>(&mut self, shape: View<'_, f64>, pose: &Pose<T>) -> View<'_, f64> {
        let map = |point: Vec2| pose.place(point.narrow()).wide();
        let core = match shape.core {
            Core::Box(aabb) if !pose.keeps_axes() => {
                self.ring.assign_mapped(Quad::default().aabb(aabb), map);
                Core::ConvexPolygon(&self.ring)
            }
            core => self.mapped(core, &map),
        };
        View { core, radius: shape.radius }
    }

    /// For a box, `map` must keep the axes.
    #[inline]
    pub fn mapped(&mut self, core: Core<'_, f64>, map: &dyn Fn(Vec2) -> Vec2) -> Core<'_, f64> {
        // A corner that lies along a side may be rounded out of the hull of the others.
        let has_only_true_corners =
            |outline: &Outline| outline.convex.as_ref().is_some_and(|ring| ring.len() == outline.edges.len());
        let core = match core {
            Core::Outline(outline) if has_only_true_corners(outline) => core.convex().unwrap_or(core),
            _ => core,
        };
        match core {
            Core::ConvexPolygon(ring) => {
                self.ring.assign_mapped(ring.corners(), map);
                if self.ring.len() <= ConvexPolygon::SMALL {
                    return Core::ConvexPolygon(&self.ring);
                }
                let outline = self.outline.get_or_insert_default();
                outline.assign_polygon(&self.ring);
                Core::Outline(outline)
            }
            Core::Outline(source) => {
                let outline = self.outline.get_or_insert_default();
                outline.assign_image(source, false, map);
                Core::Outline(outline)
            }
            _ => mapped_simple(core, map).unwrap_or_else(|| unreachable!("the rest need no room")),
        }
    }
}

/// The image of a point, an edge or a box.
#[inline(always)]
fn mapped_simple(core: Core<'_, f64>, map: impl Fn(Vec2) -> Vec2) -> Option<Core<'static, f64>> {
    match core {
        Core::Point(at) => Some(Core::Point(map(at))),
        Core::Edge([a, b]) => Some(Core::Edge([map(a), map(b)])),
        Core::Box(aabb) => Some(Core::Box(Aabb::between(map(aabb.min), map(aabb.max)))),
        Core::ConvexPolygon(_) | Core::Outline(_) => None,
    }
}
