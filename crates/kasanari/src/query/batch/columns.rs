//! How each kind of shape is laid out in a batch.

use super::BLOCK;
use crate::math::{Aabb, Float, Format, Real, Vector};
use crate::query::relate::verdict::Simple;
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

/// A shape as a few numbers: its core's, and then any radius.
pub trait Columns: Copy {
    type Scalar: Real;
    const COUNT: usize;

    fn numbers(&self) -> [Self::Scalar; 5];
    fn from_numbers(numbers: [Self::Scalar; 5]) -> Self;
    fn core<F: Float>(first: Vector<F>, second: Vector<F>) -> impl Simple<F>;
}

macro_rules! impl_columns {
    ($($shape:ident, $count:literal: $pattern:pat = [$($number:ident),*] as $value:expr, |$a:pat_param, $b:pat_param| $core:expr;)*) => {$(
        impl<T: Real> BatchShape for $shape<T> {}

        impl<T: Real> Columns for $shape<T> {
            type Scalar = T;
            const COUNT: usize = $count;

            #[inline(always)]
            fn numbers(&self) -> [T; 5] {
                let ($pattern, mut numbers) = (*self, [T::ZERO; 5]);
                numbers[..$count].copy_from_slice(&[$($number),*]);
                numbers
            }

            #[inline(always)]
            fn from_numbers([$($number,)* ..]: [T; 5]) -> Self {
                $value
            }

            #[inline(always)]
            fn core<F: Float>($a: Vector<F>, $b: Vector<F>) -> impl Simple<F> {
                $core
            }
        }
    )*};
}

/// The same tokens serve as the pattern that takes a shape apart and as the expression that builds it.
macro_rules! layouts {
    ($($shape:ident { $($fields:tt)* } = $count:literal [$($number:ident),*], |$a:pat_param, $b:pat_param| $core:expr;)*) => {
        impl_columns!($($shape, $count: $shape { $($fields)* } = [$($number),*] as $shape { $($fields)* }, |$a, $b| $core;)*);
    };
}

layouts! {
    Point { at: Vector { x, y } } = 2 [x, y], |at, _| at;
    Circle { center: Vector { x, y }, radius } = 3 [x, y, radius], |center, _| center;
    Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] } = 4 [x, y, u, v], |a, b| [a, b];
    Capsule { spine: Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] }, radius } = 5 [x, y, u, v, radius],
        |a, b| [a, b];
    Rect { aabb: Aabb { min: Vector { x, y }, max: Vector { x: u, y: v } } } = 4 [x, y, u, v],
        |min, max| Aabb { min, max };
}

#[inline(always)]
pub(super) fn shape_in<S: Columns>(rows: &[Row<S::Scalar>], lane: usize) -> S {
    S::from_numbers(core::array::from_fn(
        |row| if row < S::COUNT { rows[row].0[lane % BLOCK] } else { S::Scalar::ZERO },
    ))
}
