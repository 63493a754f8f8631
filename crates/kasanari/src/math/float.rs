//! One interface over a single float and SIMD lanes of floats, so that a filter is written once for both.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use super::{Real, Select};

/// The result of a comparison: a `bool`, or one flag a lane.
pub(crate) trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Lane `i` as bit `i`.
    fn bits(self) -> u32;
}

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
}

/// A float, or lanes of floats.
pub(crate) trait Float:
    Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Select<<Self as Float>::Mask>
{
    type Element: Real;
    type Mask: Mask;

    /// `value` in every lane. `self` only lends its type and its SIMD token.
    fn splat(self, value: Self::Element) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// `if self < other { self } else { other }`. Unlike `f64::min`, that is one instruction on x86, and it gives the
    /// same bits on every CPU for NaN and for zeros of either sign.
    fn fast_min(self, other: Self) -> Self;
    /// `if self > other { self } else { other }`, likewise.
    fn fast_max(self, other: Self) -> Self;
    fn less_than(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.splat(Self::Element::from_f64(value))
    }
}

macro_rules! impl_float {
    ($($float:ty),*) => {$(
        impl Float for $float {
            type Element = Self;
            type Mask = bool;

            #[inline(always)]
            fn splat(self, value: Self) -> Self { value }
            #[inline(always)]
            fn sqrt(self) -> Self {
                // Both round correctly, but only the first is sure to inline.
                #[cfg(any(feature = "std", test))]
                return self.sqrt();
                #[cfg(not(any(feature = "std", test)))]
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
impl_float!(f32, f64);
