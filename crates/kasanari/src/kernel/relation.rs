//! The answer to how two shapes meet, and what a filter knows of it.

use core::cmp::Ordering;
use core::fmt;

use crate::exact::Estimate;
use crate::math::{Float, Mask};

/// How two shapes meet. The order is from farthest to closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Relation {
    /// No common point.
    Apart,
    /// Common points but no depth: tangent circles, neighbouring tiles, a point on an outline.
    Touching,
    /// A point of one is strictly inside the other's area, or two paths pass through each other.
    Overlapping,
}

impl Relation {
    /// From the sign of the gap between two shapes.
    #[inline(always)]
    pub(crate) fn of_gap(sign: Ordering) -> Self {
        match sign {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }

    /// From 0 for apart to 2 for overlapping.
    #[inline(always)]
    pub(crate) fn of_rank(rank: u8) -> Self {
        match rank {
            0 => Self::Apart,
            1 => Self::Touching,
            _ => Self::Overlapping,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["apart", "touching", "overlapping"][*self as usize])
    }
}

/// What a filter is sure of, for one pair or for each lane. Where it is sure of neither, the exact form must decide.
#[derive(Clone, Copy)]
pub(crate) struct FilterResult<M> {
    pub apart: M,
    pub overlapping: M,
}

impl FilterResult<bool> {
    pub const APART: Self = Self { apart: true, overlapping: false };
    pub const OVERLAPPING: Self = Self { apart: false, overlapping: true };

    /// The only branch is on whether there is an answer, and not on which.
    #[inline(always)]
    pub fn relation(self) -> Option<Relation> {
        (self.apart != self.overlapping).then_some(Relation::of_rank(2 * u8::from(self.overlapping)))
    }
}

impl<M: Mask> FilterResult<M> {
    #[inline(always)]
    pub fn of_gap<F: Float<Mask = M>>(gap: Estimate<F>) -> Self {
        let signs = gap.signs();
        Self { apart: signs.positive, overlapping: signs.negative }
    }

    /// From two conditions that must both hold for an overlap, such as two axes.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { apart: self.apart | other.apart, overlapping: self.overlapping & other.overlapping }
    }

    /// For a whole, from two of its parts.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { apart: self.apart & other.apart, overlapping: self.overlapping | other.overlapping }
    }

    /// [`and`](Self::and) over the lanes whose bits are in `used`.
    #[inline(always)]
    pub fn all_lanes(self, used: u32) -> FilterResult<bool> {
        FilterResult { apart: self.apart.bits() & used != 0, overlapping: !self.overlapping.bits() & used == 0 }
    }

    /// [`or`](Self::or) likewise.
    #[inline(always)]
    pub fn any_lane(self, used: u32) -> FilterResult<bool> {
        FilterResult { apart: !self.apart.bits() & used == 0, overlapping: self.overlapping.bits() & used != 0 }
    }
}
