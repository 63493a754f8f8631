//! What a check answers.

use std::fmt;

/// How close two listed bodies are. Closer compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Closeness {
    /// Apart, by less than the clearance.
    Near,
    /// With common points, but no depth.
    Touching,
    /// With depth.
    Overlapping,
}

impl Closeness {
    /// Every value, the closest first.
    pub const ALL: [Self; 3] = [Self::Overlapping, Self::Touching, Self::Near];

    /// The word for it, in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Near => "near",
            Self::Touching => "touching",
            Self::Overlapping => "overlapping",
        }
    }
}

impl fmt::Display for Closeness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A listed pair, measured in the file's units. For bodies of several parts, the closest two parts are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// The index of the earlier entry.
    pub a: usize,
    /// The index of the later entry.
    pub b: usize,
    /// The exact verdict.
    pub closeness: Closeness,
    /// The distance: above 0 and below the clearance for a near pair, else 0.
    pub gap: f64,
    /// The length of a move that ends the overlap: above 0 for an overlapping pair, else 0.
    pub depth: f64,
    /// A common point, or the middle of the gap.
    pub point: [f64; 2],
}
