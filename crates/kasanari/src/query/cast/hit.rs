use super::driver::ShapeHit;
use crate::math::{Real, Vector};

/// Where a [`Ray`](crate::Ray) or a [`Sweep`](crate::Sweep) first meets a shape.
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

impl<T: Real> Hit<T> {
    #[inline(always)]
    pub(super) fn new(ShapeHit { normal, point, edge, started_inside, .. }: ShapeHit, t: T) -> Self {
        Self { t, point: point.narrow(), normal: normal.narrow(), edge, started_inside }
    }
}
