use core::fmt::{Debug, Display};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, f64x4, f64x8, u32x8, u32x16};

use super::{Float, Lanes};

/// The type of coordinates: `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "coordinates are `f32` or `f64`, not `{Self}`",
    note = "write `1.0` for `1`, or build the shape with `from_i32`"
)]
pub trait Real: Format + PartialOrd + Default + Debug + Display + Send + Sync + 'static {
    /// The nearest value of this type.
    fn from_f64(value: f64) -> Self;
    /// The same value, without loss.
    fn to_f64(self) -> f64;
}

/// The facts of a float format. It cannot be named outside the crate, which seals [`Real`].
pub trait Format: Float<Element = Self, Mask = bool> {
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

    fn next_up(self) -> Self;
    fn next_down(self) -> Self;
    fn low_bits(self) -> u32;
    /// For floats that are not negative, these never reverse an order.
    fn high_bits(self) -> u32;
    fn from_high_bits(bits: u32) -> Self;
    fn high_bits_of<S: Simd>(lanes: Self::Eight<S>) -> u32x8<S>;
}

macro_rules! impl_real {
    ($float:ident, $four:ident, $eight:ident, $wide:ident, $cover:literal, |$lanes:ident| $high_bits:expr) => {
        impl Real for $float {
            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }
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
            fn next_up(self) -> Self {
                self.next_up()
            }

            #[inline(always)]
            fn next_down(self) -> Self {
                self.next_down()
            }

            #[inline(always)]
            fn low_bits(self) -> u32 {
                self.to_bits() as u32
            }

            #[inline(always)]
            fn high_bits(self) -> u32 {
                (self.to_bits() >> (8 * size_of::<Self>() - 32)) as u32
            }

            #[inline(always)]
            fn from_high_bits(bits: u32) -> Self {
                Self::from_bits((u64::from(bits) << (8 * size_of::<Self>() - 32)) as _)
            }

            #[inline(always)]
            fn high_bits_of<S: Simd>($lanes: $eight<S>) -> u32x8<S> {
                $high_bits
            }
        }
    };
}
impl_real!(f32, f32x4, f32x8, f32x16, 1e-14, |lanes| lanes.bitcast());
impl_real!(f64, f64x4, f64x8, f64x8, 1e-90, |lanes| {
    let (first, second) = lanes.bitcast::<u32x16<S>>().split();
    if cfg!(target_endian = "little") { first.unzip_high(second) } else { first.unzip_low(second) }
});
