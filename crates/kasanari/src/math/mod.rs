//! Floats, SIMD lanes, vectors and boxes: what every other module computes with.

mod aabb;
mod float;
mod real;
mod select;
pub(crate) mod simd;
mod vector;

pub use aabb::Aabb;
pub use float::{Float, Lanes, Mask, eight_bits, set_bits};
pub use real::{Format, Real};
pub use select::{Select, select};
pub use vector::Vector;
pub(crate) use vector::{Vec2, unit_scale};

/// Marks the path that calls it as one to keep out of the way of the others.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
