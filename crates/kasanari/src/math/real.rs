use core::fmt::{Debug, Display};

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u32x16};

use super::lanes::{F32x4, F32x8, F32x16, F64x4, F64x8};
use super::{Float, Lanes};

/// The type of coordinates: `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "coordinates are `f32` or `f64`, not `{Self}`",
    note = "write `1.0` for `1`, or build the shape with `from_i32`"
)]
#[expect(private_bounds, reason = "that seals it, and hides the methods of its bounds")]
pub trait Real: Format + PartialOrd + Default + Debug + Display + Send + Sync + 'static {
    /// The nearest value of this type.
    fn from_f64(value: f64) -> Self;
    /// The same value, without loss.
    fn to_f64(self) -> f64;
}

/// The facts of a float format.
pub(crate) trait Format: Float<Element = Self, Mask = bool> {
    type Four<S: Simd>: Lanes<S, Element = Self>;
    /// One lane for each child of a tree node.
    type Eight<S: Simd>: Lanes<S, Element = Self>;
    /// 512 bits of lanes.
    type Wide<S: Simd>: Lanes<S, Element = Self>;

    const ZERO: Self;
    const ONE: Self;
    /// The largest magnitude accepted. Sums of a few squared differences then fit an `f32`.
    const LIMIT: Self;
    const HUGE: Self;
    const INFINITE: Self;
    /// The largest relative error of one rounding, `u`.
    const ROUNDOFF: f64;
    const MIN_NORMAL: f64;
    const MIN_SUBNORMAL: f64;
    /// Far above anything lost to underflow, and large enough that its powers stay normal, and so quick.
    const UNDERFLOW_COVER: f64;
    const LOW_BITS: usize = 8 * size_of::<Self>() - 32;

    fn next_up(self) -> Self;
    fn next_down(self) -> Self;
    fn low_bits(self) -> u32;
    /// The top 32 bits. For floats that are not negative, they sort as the floats do.
    fn high_bits(self) -> u32;
    fn from_high_bits(bits: u32) -> Self;
    fn high_bits_of<S: Simd>(lanes: Self::Eight<S>) -> u32x8<S>;
}

macro_rules! impl_real {
    ($($float:ident, $four:ident, $eight:ident, $wide:ident, $cover:literal, |$lanes:ident| $high_bits:expr;)*) => {$(
        impl Real for $float {
            #[inline(always)]
            fn from_f64(value: f64) -> Self { value as Self }
            #[inline(always)]
            fn to_f64(self) -> f64 { self.into() }
        }

        impl Format for $float {
            type Four<S: Simd> = $four<S>;
            type Eight<S: Simd> = $eight<S>;
            type Wide<S: Simd> = $wide<S>;

            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const LIMIT: Self = 1e18;
            const HUGE: Self = $float::MAX;
            const INFINITE: Self = $float::INFINITY;
            const ROUNDOFF: f64 = $float::EPSILON as f64 / 2.0;
            const MIN_NORMAL: f64 = $float::MIN_POSITIVE as f64;
            const MIN_SUBNORMAL: f64 = $float::from_bits(1) as f64;
            const UNDERFLOW_COVER: f64 = $cover;

            #[inline(always)]
            fn next_up(self) -> Self { self.next_up() }
            #[inline(always)]
            fn next_down(self) -> Self { self.next_down() }
            #[inline(always)]
            fn low_bits(self) -> u32 { self.to_bits() as u32 }
            #[inline(always)]
            fn high_bits(self) -> u32 { (self.to_bits() >> Self::LOW_BITS) as u32 }
            #[inline(always)]
            fn from_high_bits(bits: u32) -> Self { Self::from_bits((u64::from(bits) << Self::LOW_BITS) as _) }
            #[inline(always)]
            fn high_bits_of<S: Simd>($lanes: $eight<S>) -> u32x8<S> { $high_bits }
        }
    )*};
}

impl_real! {
    f32, F32x4, F32x8, F32x16, 1e-14, |lanes| lanes.0.bitcast();
    f64, F64x4, F64x8, F64x8, 1e-90, |lanes| {
        let (first, second) = lanes.0.bitcast::<u32x16<S>>().split();
        if cfg!(target_endian = "little") { first.unzip_high(second) } else { first.unzip_low(second) }
    };
}
