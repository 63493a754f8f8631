//! What tests need to know about `f32` and `f64`. They hold every number as an `f64`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::spec::Xy;

pub trait Float: kasanari::Real + Serialize + DeserializeOwned {
    /// Bits in the significand.
    const PRECISION: i32;
    /// The least positive number is two to this power.
    const LEAST_POWER: i32;

    /// The next number of this type above or below.
    fn neighbor(number: f64, up: bool) -> f64;

    fn stored(number: f64) -> f64 {
        Self::from_f64(number).to_f64()
    }

    fn xy(point: Xy) -> [Self; 2] {
        point.map(Self::from_f64)
    }

    /// `count` units in the last place of a number as large as `magnitude`, which may be subnormal.
    fn roundings(count: f64, magnitude: f64) -> f64 {
        count * (magnitude * two_to(1 - Self::PRECISION)).max(two_to(Self::LEAST_POWER))
    }
}

impl Float for f32 {
    const PRECISION: i32 = 24;
    const LEAST_POWER: i32 = -149;

    fn neighbor(number: f64, up: bool) -> f64 {
        (if up { (number as f32).next_up() } else { (number as f32).next_down() }).into()
    }
}

impl Float for f64 {
    const PRECISION: i32 = 53;
    const LEAST_POWER: i32 = -1074;

    fn neighbor(number: f64, up: bool) -> f64 {
        if up { number.next_up() } else { number.next_down() }
    }
}

pub fn two_to(power: i32) -> f64 {
    libm::scalbn(1.0, power)
}

pub fn wide<T: Float>(point: impl Into<[T; 2]>) -> Xy {
    point.into().map(|number| number.to_f64())
}

pub fn apart_by(a: Xy, b: Xy) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Makes two tests of each function that is generic over [`Float`].
macro_rules! in_both_floats {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {
        mod in_f32 {
            $(#[test] $(#[$attribute])* fn $test() { super::$test::<f32>() })*
        }
        mod in_f64 {
            $(#[test] $(#[$attribute])* fn $test() { super::$test::<f64>() })*
        }
    };
}
pub(crate) use in_both_floats;
