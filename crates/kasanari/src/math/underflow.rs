//! Where products of small numbers lose digits, and the scaling that avoids it. Coordinates are at most 1e18, so
//! nothing overflows in `f64`.

/// Lengths below this are scaled up, or take an exact path. Its eighth power is still a normal `f64`.
pub(crate) const TINY_LENGTH: f64 = 1e-30;

/// A sum of squares above this has lost no digit to underflow, and its reciprocal is finite.
pub(crate) const LEAST_SQUARE: f64 = 1e-280;

/// A power of two that brings a tiny length near 1. For any other it is 1.
#[inline(always)]
pub(crate) fn unit_scale(length: f64) -> f64 {
    #[cold]
    fn of_tiny(length: f64) -> f64 {
        f64::from_bits((2046 - (length.abs().to_bits() >> 52).clamp(23, 1023)) << 52)
    }
    if length > TINY_LENGTH { 1.0 } else { of_tiny(length) }
}
