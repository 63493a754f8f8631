//! Rays and sweeps: the first thing that a point or a shape meets on a straight path.

mod driver;
mod exit;
mod hit;
mod ray;
mod spikes;
pub(crate) mod sweep;

pub use hit::Hit;
pub use ray::Ray;
pub use sweep::Sweep;

use super::Geometry;
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::rounding::placement_margin;
use crate::shape::{Shape, View, Viewed};

/// A [`Ray`] or a [`Sweep`]: what [`World::cast`](crate::World::cast) takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Ray` or a `Sweep` with `{T}` coordinates",
    note = "to cast a shape, wrap it: `Sweep::new(&shape, motion)?`"
)]
#[expect(private_bounds, reason = "that seals it")]
pub trait Cast<T: Real>: ToAnyCast<T> {}

impl<T: Real> Cast<T> for Ray<T> {}
impl<T: Real, S: Geometry<T>> Cast<T> for Sweep<'_, T, S> {}

pub(crate) trait ToAnyCast<T> {
    fn to_any(&self) -> AnyCast<'_, T>;
}

impl<T: Real> ToAnyCast<T> for Ray<T> {
    fn to_any(&self) -> AnyCast<'_, T> {
        AnyCast::Ray(self)
    }
}

impl<T: Real, S: Geometry<T>> ToAnyCast<T> for Sweep<'_, T, S> {
    fn to_any(&self) -> AnyCast<'_, T> {
        AnyCast::Sweep(self.shape.view(), self.motion)
    }
}

/// A cast without the caller's types, so that a search through many shapes is compiled once.
pub(crate) enum AnyCast<'a, T> {
    Ray(&'a Ray<T>),
    Sweep(View<'a, T>, Vector<T>),
}

impl<T: Real> AnyCast<'_, T> {
    /// A box strictly around the start, the motion for each unit of `t`, and the last `t`.
    pub fn path(&self) -> (Aabb<T>, Vec2, T) {
        let (start, direction, max_t, margin) = match *self {
            Self::Ray(ray) => {
                // Enough to move each side of the box past the next float.
                let margin = 4.0 * T::ROUNDOFF * ray.origin().max_norm().to_f64();
                (Aabb::at(ray.origin()), ray.direction(), ray.max_t, margin)
            }
            Self::Sweep(shape, motion) => {
                // This covers the `sweep_shortfall`, so that a search comes to a body no later than its hit.
                let (bounds, travel) = (shape.bounds().cast(), 2.0 * motion.max_norm().to_f64());
                (shape.bounds(), motion, T::ONE, 16.0 * placement_margin::<T>(bounds, bounds, 0.0, travel))
            }
        };
        (start.grown(T::from_f64(margin + T::MIN_NORMAL)), direction.wide(), max_t)
    }

    pub fn first_hit(&self, target: &Shape<T>) -> Option<Hit<T>> {
        match self {
            Self::Ray(ray) => ray.cast(target),
            Self::Sweep(shape, motion) => sweep::first_hit(*shape, *motion, target.view()),
        }
    }
}
