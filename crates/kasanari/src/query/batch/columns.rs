//! How each kind of shape is laid out in a batch.

use super::BLOCK;
use crate::math::{Aabb, Format, Real, Vector};
use crate::shape::{Capsule, Circle, Point, Rect, Segment};

/// A shape that a [`Batch`](super::Batch) can hold: [`Point`], [`Circle`], [`Segment`], [`Capsule`] or [`Rect`].
#[diagnostic::on_unimplemented(
    message = "a `Batch` holds points, circles, segments, capsules or rects, not `{Self}`",
    note = "a `World` holds any shape"
)]
pub trait BatchShape: Columns {}

/// One number of each shape of a block. No SIMD load from it straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>(pub [T; BLOCK]);

/// The kind of core that all shapes of a batch have.
#[derive(PartialEq)]
pub enum StoredCore {
    Point,
    Segment,
    Box,
}

/// A shape as a few numbers: its core's, and then any radius.
pub trait Columns: Copy {
    type Scalar: Real;
    const CORE: StoredCore;
    const COUNT: usize;

    fn numbers(&self) -> [Self::Scalar; 5];
    fn from_numbers(numbers: [Self::Scalar; 5]) -> Self;
}

/// The fields serve both as the pattern that takes a shape apart and as the expression that builds it.
macro_rules! impl_columns {
    ($($shape:ident $fields:tt = $core:ident $count:literal [$($number:ident),*];)*) => {$(
        impl<T: Real> BatchShape for $shape<T> {}

        impl<T: Real> Columns for $shape<T> {
            type Scalar = T;
            const CORE: StoredCore = StoredCore::$core;
            const COUNT: usize = $count;

            #[inline(always)]
            fn numbers(&self) -> [T; 5] {
                let ($shape $fields, mut numbers) = (*self, [T::ZERO; 5]);
                numbers[..$count].copy_from_slice(&[$($number),*]);
                numbers
            }

            #[inline(always)]
            fn from_numbers([$($number,)* ..]: [T; 5]) -> Self {
                $shape $fields
            }
        }
    )*};
}

impl_columns! {
    Point { at: Vector { x, y } } = Point 2 [x, y];
    Circle { center: Vector { x, y }, radius } = Point 3 [x, y, radius];
    Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] } = Segment 4 [x, y, u, v];
    Capsule { spine: Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] }, radius }
        = Segment 5 [x, y, u, v, radius];
    Rect { aabb: Aabb { min: Vector { x, y }, max: Vector { x: u, y: v } } } = Box 4 [x, y, u, v];
}

#[inline]
pub(super) fn shape_in<S: Columns>(rows: &[Row<S::Scalar>], lane: usize) -> S {
    S::from_numbers(core::array::from_fn(
        |row| if row < S::COUNT { rows[row].0[lane % BLOCK] } else { S::Scalar::ZERO },
    ))
}
