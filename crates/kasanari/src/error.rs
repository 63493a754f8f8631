use core::fmt;

use crate::math::{Real, Vector};

/// Why an input was refused. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    NotFinite {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
    },
    /// A number, given or reached by a move, has a magnitude above 1e18.
    TooLarge {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
    },
    /// A radius, a size, a length or a clearance is below zero.
    Negative {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
    },
    /// A number is outside the range that has a meaning.
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
        /// The range, in words.
        expected: &'static str,
    },
    /// A direction is zero, or a line's two points are the same.
    ZeroDirection,
    /// A polyline has no points, or a body has no shapes.
    Empty,
    /// An outline has no area, or none that its holes leave; or a hole has no corners.
    NoArea {
        /// The hole, counted from 0, or `None` for the outline.
        hole: Option<usize>,
    },
    /// The corners given for a [`Convex`](crate::Convex) are not convex.
    NotConvex {
        /// A corner where the outline turns the wrong way, or starts a second lap.
        at: [f64; 2],
    },
    /// A ring of a polygon crosses itself or another: within two edges, at a corner, or after a shared stretch.
    SelfCrossing {
        /// The edges, numbered as in [`Polygon::edge`](crate::Polygon::edge).
        edges: [usize; 2],
        /// Where they meet.
        at: [f64; 2],
    },
    /// A hole reaches outside the outline, or into another hole.
    HoleOutside {
        /// The hole, counted from 0.
        hole: usize,
        /// One of its points where that is so.
        at: [f64; 2],
    },
    /// The body was removed, or never was in this world.
    StaleId {
        /// The id's index.
        index: usize,
        /// The id's generation.
        generation: u32,
    },
    /// Only a body of one convex shape with area can move and slide.
    NotAMover,
    /// An option of a move that needs [`up`](crate::SlideOptions::up) is set, and that is not.
    NoUp,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotFinite { name, value } => write!(f, "{name} is {value}, not a finite number"),
            Self::TooLarge { name, value } => write!(f, "{name} is {value:e}, beyond the limit of 1e18"),
            Self::Negative { name, value } => write!(f, "{name} is {value:?}, but cannot be negative"),
            Self::OutOfRange { name, value, expected } => write!(f, "{name} is {value:?}, but must be {expected}"),
            Self::ZeroDirection => f.write_str("the direction is zero"),
            Self::Empty => f.write_str("a polyline needs at least one point, and a body at least one shape"),
            Self::NoArea { hole: None } => f.write_str("the outline has no area"),
            Self::NoArea { hole: Some(hole) } => {
                write!(f, "hole {hole} (counted from 0) has no corners, and so no area")
            }
            Self::NotConvex { at: [x, y] } => {
                write!(f, "the outline is not convex at ({x:?}, {y:?}); a polygon can be concave")
            }
            Self::SelfCrossing { edges: [a, b], at: [x, y] } => {
                write!(f, "the outline crosses itself: edges {a} and {b} (counted from 0) meet at ({x:?}, {y:?})")
            }
            Self::HoleOutside { hole, at: [x, y] } => {
                write!(f, "hole {hole} (counted from 0) is outside the outline, or in another hole, at ({x:?}, {y:?})")
            }
            Self::StaleId { index, generation } => {
                write!(f, "stale id {index}v{generation}: the body is not in this world")
            }
            Self::NotAMover => f.write_str("only a body of one convex shape with area can move and slide"),
            Self::NoUp => f.write_str("slopes, steps, snapping, one-way layers and riding need the option `up`"),
        }
    }
}

impl core::error::Error for Error {}

/// Accepts a finite number within the limit.
#[inline(always)]
pub(crate) fn check_number<T: Real>(name: &'static str, value: T) -> Result<T, Error> {
    if value.abs() <= T::LIMIT { Ok(value) } else { Err(refusal(name, value.to_f64())) }
}

/// Accepts a number from zero up to the limit.
#[inline(always)]
pub(crate) fn check_length<T: Real>(name: &'static str, value: T) -> Result<T, Error> {
    if value >= T::ZERO && value <= T::LIMIT { Ok(value) } else { Err(refusal(name, value.to_f64())) }
}

#[inline(always)]
pub(crate) fn check_point<T: Real>(name: &'static str, point: impl Into<[T; 2]>) -> Result<Vector<T>, Error> {
    let [x, y] = point.into();
    Ok(Vector::new(check_number(name, x)?, check_number(name, y)?))
}

#[cold]
fn refusal(name: &'static str, value: f64) -> Error {
    if !value.is_finite() {
        Error::NotFinite { name, value }
    } else if value.abs() > 1e18 {
        Error::TooLarge { name, value }
    } else {
        Error::Negative { name, value }
    }
}
