//! What a check is asked.

use std::str::FromStr;

use crate::{Error, decimal::Scales, number::Number, text::quoted};

/// The largest magnitude that the library takes.
pub const LARGEST: f64 = 1e18;

/// The gap that pairs must keep. It is parsed from text, so that its decimals count as written. The default is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    pub(super) length: f64,
    pub(super) scales: Scales,
}

impl Default for Clearance {
    fn default() -> Self {
        Self { length: 0.0, scales: Number::ZERO.scales() }
    }
}

impl FromStr for Clearance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Number::parse(text) {
            Some(number) if (0.0..=LARGEST).contains(&number.value) => {
                Ok(Self { length: number.value, scales: number.scales() })
            }
            _ => Err(Error::new(format_args!("{} is not a number from 0 to {LARGEST:e}", quoted(text)))),
        }
    }
}

/// Which pairs [`check`](crate::Scene::check) lists, beyond those that touch or overlap and share no group.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    /// Also list pairs within one group.
    pub within_groups: bool,
    /// Also list pairs nearer than this.
    pub clearance: Clearance,
}
