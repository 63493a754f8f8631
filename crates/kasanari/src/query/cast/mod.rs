//! Rays and sweeps: the first thing that a point or a shape meets on a straight way.

mod entry;
mod exact_cast;
mod fast;
mod input;
mod leaving;
mod ray;
mod sweep;
pub(crate) mod travel;

pub(crate) use entry::RawHit;
pub(crate) use input::CastOutcome;
pub use ray::Ray;
pub use sweep::Sweep;

use super::Geometry;
use super::pieces::{Piece, edge_at, numbered};
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::shape::View;

/// Where a [`Ray`] or a [`Sweep`] first meets a shape.
///
/// Hit or miss is exact. The point is within 32 roundoffs of the target and of the path, counted on the largest
/// coordinate or radius involved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// How far along: the multiple of the ray's direction, or the share of the sweep's motion.
    pub t: T,
    /// The point of the target that is met.
    pub point: Vector<T>,
    /// The unit normal out of the target there. After a start inside, it points back along the way.
    pub normal: Vector<T>,
    /// The edge that is met, if the target is a polygon or a polyline and the start was not inside.
    pub edge: Option<usize>,
    /// Whether the cast overlapped the target at its start. Then `t` is zero.
    pub started_inside: bool,
}

/// A [`Ray`] or a [`Sweep`]: what [`World::cast`](crate::World::cast) takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Ray` or a `Sweep` with `{T}` coordinates",
    note = "to cast a shape, wrap it: `Sweep::new(&shape, motion)?`"
)]
pub trait Cast<T: Real>: SealedCast<T> {}

/// What a search through many shapes needs of a cast. It cannot be named outside the crate, which seals [`Cast`].
pub trait SealedCast<T: Real> {
    /// A box strictly around the start with room for all rounding, the motion for each unit of `t`, and the last `t`.
    fn path(&self) -> (Aabb<T>, Vec2, T);
    fn first_hit(&self, target: &impl Geometry<T>) -> Option<Hit<T>>;
}

/// A hit before it is rounded to `T`.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub impact: RawHit,
    pub edge: Option<usize>,
    pub started_inside: bool,
}

impl Arrival {
    #[inline(always)]
    fn on(target: View<'_, f64>, piece: Piece<'_>, impact: RawHit) -> Self {
        Self::grown(impact, target.radius, numbered(target, piece))
    }

    /// From an impact on a core.
    #[inline(always)]
    fn grown(impact: RawHit, radius: f64, edge: Option<usize>) -> Self {
        let point = if radius == 0.0 { impact.point } else { impact.point + impact.normal * radius };
        Self { impact: RawHit { point, ..impact }, edge, started_inside: false }
    }

    #[inline(always)]
    fn hit<T: Real>(self, t: T) -> Hit<T> {
        let Self { impact, edge, started_inside } = self;
        Hit { t, point: impact.point.narrow(), normal: impact.normal.narrow(), edge, started_inside }
    }
}

impl<T: Real> Hit<T> {
    /// A convex polygon is met as a ring, which does not number its edges.
    #[inline(always)]
    fn with_edge_of(mut self, target: &impl Geometry<T>) -> Self {
        if self.edge.is_none() && !self.started_inside {
            self.edge = edge_at(target, self.point);
        }
        self
    }
}
