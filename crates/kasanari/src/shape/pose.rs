use core::f64::consts::FRAC_PI_2;

use crate::error::{Error, check_number, check_point};
use crate::math::{Real, Vec2, Vector};

/// A turn about the origin, followed by a move. A positive angle turns the x axis towards the y axis.
///
/// ```
/// use kasanari::prelude::*;
///
/// let door = Segment::new([0.0, 0.0], [2.0, 0.0])?;
/// let open = door.transformed(Pose::new([5.0, 5.0], std::f64::consts::FRAC_PI_2)?)?;
/// assert_eq!(open.b(), [5.0, 7.0]); // Quarter turns are exact.
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<T> {
    pub(crate) position: Vector<T>,
    /// Where the turn takes the x axis: the cosine and the sine.
    pub(crate) axis: Vector<T>,
}

impl<T: Real> Pose<T> {
    /// No turn and no move.
    pub const IDENTITY: Self = Self { position: Vector::ZERO, axis: Vector::new(T::ONE, T::ZERO) };

    /// Turns by `angle` radians, then moves the origin to `position`.
    ///
    /// No float is a multiple of π/2, so an angle within two roundings of one stands for that many quarter turns.
    pub fn new(position: impl Into<[T; 2]>, angle: T) -> Result<Self, Error> {
        Self::turning(position.into(), angle)
    }

    #[inline(never)]
    pub(crate) fn turning(position: [T; 2], angle: T) -> Result<Self, Error> {
        let angle = check_number("the angle", angle)?.to_f64();
        let quarters = libm::round(angle / FRAC_PI_2);
        if quarters.abs() <= 64.0 && (angle - quarters * FRAC_PI_2).abs() <= 4.0 * T::ROUNDOFF * angle.abs() {
            return Self::quarter_turns(position, quarters as i32);
        }
        let (sin, cos) = libm::sincos(angle);
        Ok(Self { axis: Vector::new(cos, sin).narrow(), ..Self::at(position)? })
    }

    /// Moves the origin to `position`, with no turn.
    pub fn at(position: impl Into<[T; 2]>) -> Result<Self, Error> {
        Ok(Self { position: check_point("the position", position)?, ..Self::IDENTITY })
    }

    /// Turns by exactly `count` right angles, then moves the origin to `position`.
    pub fn quarter_turns(position: impl Into<[T; 2]>, count: i32) -> Result<Self, Error> {
        let axis = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][(count & 3) as usize];
        Ok(Self { axis: Vec2::from(axis).narrow(), ..Self::at(position)? })
    }

    /// Where the origin goes.
    pub fn position(&self) -> Vector<T> {
        self.position
    }

    /// The turn in radians, from -π to π.
    pub fn angle(&self) -> T {
        T::from_f64(libm::atan2(self.axis.y.to_f64(), self.axis.x.to_f64()))
    }

    /// Where `point` goes: the same numbers that a corner of a shape gets.
    pub fn apply(&self, point: impl Into<[T; 2]>) -> Result<Vector<T>, Error> {
        Ok(self.place(check_point("the point", point)?))
    }

    #[inline]
    pub(crate) fn place(&self, point: Vector<T>) -> Vector<T> {
        if self.is_unturned() {
            return point + self.position;
        }
        self.place_turned(point.wide())
    }

    #[inline]
    pub(crate) fn place_turned(&self, point: Vec2) -> Vector<T> {
        (self.turn(point) + self.position.wide()).narrow()
    }

    pub(crate) fn turn(&self, offset: Vec2) -> Vec2 {
        let axis = self.axis.wide();
        axis * offset.x - axis.right() * offset.y
    }

    pub(crate) fn is_unturned(&self) -> bool {
        (self.axis.x == T::ONE) & (self.axis.y == T::ZERO)
    }

    pub(crate) fn keeps_axes(&self) -> bool {
        (self.axis.x == T::ZERO) | (self.axis.y == T::ZERO)
    }
}

impl<T: Real> Default for Pose<T> {
    fn default() -> Self {
        Self::IDENTITY
    }
}
