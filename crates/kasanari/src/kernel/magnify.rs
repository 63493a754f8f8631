//! The one path for tiny input: it is scaled up by a power of two, which is exact, and results are scaled back.

use crate::math::{Aabb, Vec2, unit_scale};
use crate::shape::{ConvexCore, TransformScratch};

#[derive(Clone, Copy)]
pub(super) struct Magnification {
    origin: Vec2,
    pub scale: f64,
}

impl Magnification {
    /// For cores with these bounds and this sum of radii, if they are tiny but not all one point.
    #[inline(always)]
    pub fn needed(a: Aabb, b: Aabb, radii: f64) -> Option<Self> {
        let bounds = a.union(b);
        let extent = bounds.half_perimeter() + radii;
        // Numbers within a factor of two subtract exactly, and the others are small enough as they are.
        let near = |low: f64, size: f64| if 2.0 * size <= low.abs() { low } else { 0.0 };
        let scale = unit_scale(extent);
        (scale != 1.0 && extent > 0.0).then(|| Self {
            origin: Vec2::new(near(bounds.min.x, bounds.size().x), near(bounds.min.y, bounds.size().y)),
            scale,
        })
    }

    /// Runs `work` on the scaled cores.
    #[cold]
    pub fn apply<R>(self, [a, b]: [&ConvexCore; 2], work: impl FnOnce([&ConvexCore; 2]) -> R) -> R {
        let (mut own, mut other) = (TransformScratch::default(), TransformScratch::default());
        let map = |point: Vec2| (point - self.origin) * self.scale;
        work([&own.mapped_convex(*a, map), &other.mapped_convex(*b, map)])
    }

    pub fn undo(self, point: Vec2) -> Vec2 {
        self.origin + point * (1.0 / self.scale)
    }
}
