//! Inputs, timing and reports. Nothing here depends on a library that is being timed.

mod bench;
pub mod input;
pub mod memory;
mod options;
mod report;
mod timing;

pub use bench::{Bench, Label};
pub use fastrand::Rng;
pub use timing::{Contender, MISS, Race, Rivals, Runner, Series, Tolerance};
