//! One interface over a single float and SIMD lanes of floats, so that a filter is written once for both.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, f64x4, f64x8};

use super::{Real, Select};

/// The result of a comparison: a `bool`, or one flag a lane.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {}

impl<M: Copy + BitAnd<Output = M> + BitOr<Output = M> + Not<Output = M>> Mask for M {}

/// A float, or lanes of floats.
pub trait Float:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Select<<Self as Float>::Mask>
{
    type Element: Real;
    type Mask: Mask;

    /// `value` in the form of `self`, which lends its SIMD token.
    fn splat(self, value: Self::Element) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// The smaller; either one if there is a NaN.
    fn fast_min(self, other: Self) -> Self;
    /// The larger; either one if there is a NaN.
    fn fast_max(self, other: Self) -> Self;
    fn less_than(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.splat(Self::Element::from_f64(value))
    }
}

/// SIMD lanes of floats.
pub trait Lanes<S: Simd>: Float {
    const WIDTH: usize;

    fn broadcast(simd: S, value: Self::Element) -> Self;
    /// Reads the first `WIDTH` values.
    fn load(simd: S, values: &[Self::Element]) -> Self;
    /// Lane `i` gets `value(i)`.
    fn of(simd: S, value: impl FnMut(usize) -> Self::Element) -> Self;
    /// Writes exactly `WIDTH` values.
    fn store(self, values: &mut [Self::Element]);
    fn least(self) -> Self::Element;
    fn most(self) -> Self::Element;
    /// The even lanes of both, and the odd ones.
    fn unzip(self, other: Self) -> (Self, Self);
    /// Lane `i` as bit `i`.
    fn bits(mask: Self::Mask) -> u32;
}

macro_rules! impl_single {
    ($($float:ty),*) => {$(
        impl Float for $float {
            type Element = Self;
            type Mask = bool;

            #[inline(always)]
            fn splat(self, value: Self) -> Self { value }
            #[inline(always)]
            fn sqrt(self) -> Self {
                // Both round correctly, but only the first is sure to inline.
                #[cfg(feature = "std")]
                return self.sqrt();
                #[cfg(not(feature = "std"))]
                return libm::Libm::<Self>::sqrt(self);
            }
            #[inline(always)]
            fn abs(self) -> Self { self.abs() }
            #[inline(always)]
            fn fast_min(self, other: Self) -> Self { if self < other { self } else { other } }
            #[inline(always)]
            fn fast_max(self, other: Self) -> Self { if self > other { self } else { other } }
            #[inline(always)]
            fn less_than(self, other: Self) -> bool { self < other }
            #[inline(always)]
            fn at_most(self, other: Self) -> bool { self <= other }
        }
    )*};
}
impl_single!(f32, f64);

macro_rules! impl_lanes {
    ($($lanes:ident of $width:literal $float:ty),*) => {$(
        impl<S: Simd> Float for $lanes<S> {
            type Element = $float;
            type Mask = <Self as SimdBase<S>>::Mask;

            #[inline(always)]
            fn splat(self, value: $float) -> Self { SimdBase::splat(self.simd, value) }
            #[inline(always)]
            fn sqrt(self) -> Self { SimdFloat::sqrt(self) }
            #[inline(always)]
            fn abs(self) -> Self { SimdBase::abs(self) }
            #[inline(always)]
            fn fast_min(self, other: Self) -> Self { self.min(other) }
            #[inline(always)]
            fn fast_max(self, other: Self) -> Self { self.max(other) }
            #[inline(always)]
            fn less_than(self, other: Self) -> <Self as Float>::Mask { self.simd_lt(other) }
            #[inline(always)]
            fn at_most(self, other: Self) -> <Self as Float>::Mask { self.simd_le(other) }
        }

        impl<S: Simd> Select<<Self as SimdBase<S>>::Mask> for $lanes<S> {
            #[inline(always)]
            fn select(mask: <Self as SimdBase<S>>::Mask, a: Self, b: Self) -> Self { fearless_simd::Select::select(mask, a, b) }
        }

        impl<S: Simd> Lanes<S> for $lanes<S> {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn broadcast(simd: S, value: $float) -> Self { SimdBase::splat(simd, value) }
            #[inline(always)]
            fn load(simd: S, values: &[$float]) -> Self { Self::from_slice(simd, &values[..$width]) }
            #[inline(always)]
            fn store(self, values: &mut [$float]) { self.store_slice(values) }
            #[inline(always)]
            fn least(self) -> $float { self.reduce_min() }
            #[inline(always)]
            fn of(simd: S, value: impl FnMut(usize) -> $float) -> Self { Self::from_fn(simd, value) }
            #[inline(always)]
            fn most(self) -> $float { self.reduce_max() }
            #[inline(always)]
            fn unzip(self, other: Self) -> (Self, Self) { self.deinterleave(other) }
            #[inline(always)]
            fn bits(mask: <Self as Float>::Mask) -> u32 { mask.to_bitmask() as u32 }
        }
    )*};
}
impl_lanes!(f32x4 of 4 f32,f32x8 of 8 f32, f32x16 of 16 f32, f64x4 of 4 f64, f64x8 of 8 f64);

/// [`Lanes::bits`], where the type of the lanes has no name at hand.
#[inline(always)]
pub fn eight_bits<S: Simd>(_: S, mask: <f64x8<S> as Float>::Mask) -> u32 {
    f64x8::<S>::bits(mask)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    struct SetBits(u64);

    impl Iterator for SetBits {
        type Item = usize;

        #[inline(always)]
        fn next(&mut self) -> Option<usize> {
            if self.0 == 0 {
                return None;
            }
            let lowest = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(lowest as usize)
        }
    }

    SetBits(bits.into())
}
