//! SIMD lanes of floats, over those of `fearless_simd`.
//!
//! Its operations are several layers of forced inlining, which the compiler would expand and simplify again at every
//! use. Here each goes through `vectorize`, which makes it a function that is optimised once, down to an instruction
//! or a few, and inlined after that. It more than halves the time to compile a kernel.

use core::ops::{Add, BitAnd, BitOr, Div, Index, Mul, Neg, Not, Sub};

use fearless_simd::{ExtractToken, Simd, SimdBase, SimdFloat, SimdMask};

use super::{Float, Mask, Select, select};

/// SIMD lanes of floats.
pub(crate) trait Lanes<S: Simd>: Float {
    const WIDTH: usize;

    fn broadcast(simd: S, value: Self::Element) -> Self;
    /// Reads the first `WIDTH` values.
    fn load(simd: S, values: &[Self::Element]) -> Self;
    /// Lane `i` gets `value(i)`.
    fn from_fn(simd: S, value: impl FnMut(usize) -> Self::Element) -> Self;
    /// Writes exactly `WIDTH` values.
    fn store(self, values: &mut [Self::Element]);
    /// No lane may be NaN. A zero comes out positive, as CPUs differ in which of the two they pick.
    fn reduce_min(self) -> Self::Element;
    fn reduce_max(self) -> Self::Element;
    /// The even lanes of both, and the odd ones.
    fn unzip(self, other: Self) -> (Self, Self);

    /// The least value, and the lowest lane that holds it.
    #[inline(always)]
    fn argmin(self) -> (Self::Element, usize) {
        let least = self.reduce_min();
        (least, self.at_most(self.splat(least)).bits().trailing_zeros() as usize % Self::WIDTH)
    }
}

/// Defines methods that each run as a function of their own at the SIMD level of `self`.
macro_rules! operations {
    ($(fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> $output {
            $self.0.token().vectorize(#[inline(always)] move || $body)
        }
    )*};
}

macro_rules! operators {
    ($lanes:ident: $($trait:ident $name:ident($($other:ident)?)),*) => {$(
        impl<S: Simd> $trait for $lanes<S> {
            type Output = Self;
            operations! { fn $name(self $(, $other: Self)?) -> Self { Self(self.0.$name($($other.0)?)) } }
        }
    )*};
}

/// x86 has [`Float::fast_min`] as an instruction. Other CPUs' own treat NaN and -0 differently.
const HAS_FAST_MIN: bool = cfg!(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"));

macro_rules! lanes {
    ($($lanes:ident($inner:ident) = [$float:ty; $width:literal], $mask:ident($inner_mask:ident);)*) => {$(
        #[derive(Clone, Copy)]
        pub(crate) struct $lanes<S: Simd>(pub(super) fearless_simd::$inner<S>);
        #[derive(Clone, Copy)]
        pub(crate) struct $mask<S: Simd>(fearless_simd::$inner_mask<S>);

        operators!($lanes: Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());
        operators!($mask: BitAnd bitand(other), BitOr bitor(other), Not not());

        impl<S: Simd> Mask for $mask<S> {
            operations! { fn bits(self) -> u32 { self.0.to_bitmask() as u32 } }
        }

        impl<S: Simd> Select<$mask<S>> for $lanes<S> {
            #[inline(always)]
            fn select(mask: $mask<S>, a: Self, b: Self) -> Self {
                a.0.simd.vectorize(#[inline(always)] move || Self(fearless_simd::Select::select(mask.0, a.0, b.0)))
            }
        }

        impl<S: Simd> Index<usize> for $lanes<S> {
            type Output = $float;
            #[inline(always)]
            fn index(&self, lane: usize) -> &$float { &self.0[lane] }
        }

        impl<S: Simd> Float for $lanes<S> {
            type Element = $float;
            type Mask = $mask<S>;

            #[inline(always)]
            fn splat(self, value: $float) -> Self { Self::broadcast(self.0.simd, value) }
            operations! {
                fn sqrt(self) -> Self { Self(self.0.sqrt()) }
                fn abs(self) -> Self { Self(self.0.abs()) }
                fn less_than(self, other: Self) -> $mask<S> { $mask(self.0.simd_lt(other.0)) }
                fn at_most(self, other: Self) -> $mask<S> { $mask(self.0.simd_le(other.0)) }
                fn fast_min(self, other: Self) -> Self {
                    if HAS_FAST_MIN { Self(self.0.min(other.0)) } else { select(self.less_than(other), self, other) }
                }
                fn fast_max(self, other: Self) -> Self {
                    if HAS_FAST_MIN { Self(self.0.max(other.0)) } else { select(other.less_than(self), self, other) }
                }
            }
        }

        impl<S: Simd> Lanes<S> for $lanes<S> {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn broadcast(simd: S, value: $float) -> Self {
                simd.vectorize(#[inline(always)] move || Self(SimdBase::splat(simd, value)))
            }
            #[inline(always)]
            fn load(simd: S, values: &[$float]) -> Self { Self(SimdBase::from_slice(simd, &values[..$width])) }
            #[inline(always)]
            fn from_fn(simd: S, value: impl FnMut(usize) -> $float) -> Self { Self(SimdBase::from_fn(simd, value)) }
            #[inline(always)]
            fn store(self, values: &mut [$float]) { self.0.store_slice(values) }
            operations! {
                fn reduce_min(self) -> $float { self.0.reduce_min() + 0.0 }
                fn reduce_max(self) -> $float { self.0.reduce_max() + 0.0 }
                fn unzip(self, other: Self) -> (Self, Self) {
                    let (even, odd) = self.0.deinterleave(other.0);
                    (Self(even), Self(odd))
                }
            }
        }
    )*};
}

lanes! {
    F32x4(f32x4) = [f32; 4], Mask32x4(mask32x4);
    F32x8(f32x8) = [f32; 8], Mask32x8(mask32x8);
    F32x16(f32x16) = [f32; 16], Mask32x16(mask32x16);
    F64x4(f64x4) = [f64; 4], Mask64x4(mask64x4);
    F64x8(f64x8) = [f64; 8], Mask64x8(mask64x8);
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    core::iter::from_fn(move || {
        let lowest = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
