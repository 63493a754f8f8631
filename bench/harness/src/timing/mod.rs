//! Two ways to time: a `Race` over independent cases, and a `Series` of frames that follow one another.

mod agreement;
mod race;
mod series;

pub use agreement::{MISS, Tolerance};
pub use race::{Contender, Race, Rivals};
pub use series::{Runner, Series};
