//! Floats, SIMD lanes, vectors and boxes: what every other module computes with.

mod aabb;
mod float;
mod lanes;
mod real;
mod select;
pub(crate) mod simd;
mod sort;
mod underflow;
mod vector;

pub(crate) use aabb::Aabb;
pub(crate) use float::{Float, Mask};
pub(crate) use lanes::{F64x4, F64x8, Lanes, set_bits};
pub(crate) use real::Format;
pub use real::Real;
pub(crate) use select::{Select, select};
pub(crate) use simd::{baseline, with_simd};
pub(crate) use sort::sort_by;
pub(crate) use underflow::{LEAST_SQUARE, TINY_LENGTH, unit_scale};
pub(crate) use vector::Vec2;
pub use vector::Vector;

/// Tells the compiler that the path which calls it is seldom taken.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
