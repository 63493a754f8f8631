use core::cmp::Ordering;

use crate::error::{Error, check_number, check_point};
use crate::exact::{cross_sign, crossing_point};
use crate::math::{Real, Vec2, Vector};

/// An infinite straight line with a direction. It is an aid to construction, and not a [`Shape`](crate::Shape).
///
/// ```
/// use kasanari::prelude::*;
///
/// let line = Line::new([0.0, 0.0], [4.0, 2.0])?;
/// assert_eq!(line.y_at(6.0)?, Some(3.0));
/// assert_eq!(line.side([0.0, 5.0])?, Side::Left);
/// assert_eq!(line.foot([0.0, 5.0])?, [2.0, 1.0]);
///
/// let across = line.perpendicular([0.0, 5.0])?;
/// assert_eq!(line.crossing(&across), LineCrossing::Point(Vector::new(2.0, 1.0)));
/// assert_eq!(line.crossing(&across.perpendicular([0.1, 0.7])?), LineCrossing::Parallel);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Line<T> {
    through: Vector<T>,
    /// From and to. Their difference would round.
    direction: [Vec2; 2],
}

/// Where a point lies, seen along a [`Line`] with y pointing up. With y down, left and right swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// On the side where the y axis is of the x axis.
    Left,
    /// Exactly on the line.
    On,
    /// On the other side.
    Right,
}

/// How two lines meet. Which of the three holds is decided exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineCrossing<T> {
    /// At one point, which is right to 11 digits of the largest coordinate involved, or to the precision of `T`.
    /// Beyond the range of `T`, a coordinate is the largest finite value.
    Point(Vector<T>),
    /// Nowhere.
    Parallel,
    /// Everywhere.
    Same,
}

impl<T: Real> Line<T> {
    /// The line through `a` and then `b`, which must differ.
    pub fn new(a: impl Into<[T; 2]>, b: impl Into<[T; 2]>) -> Result<Self, Error> {
        let (a, b) = (Self::checked(a)?, Self::checked(b)?);
        if a == b { Err(Error::ZeroDirection) } else { Ok(Self { through: a.narrow(), direction: [a, b] }) }
    }

    /// The y of the line's point with this x, or `None` if the line is vertical.
    pub fn y_at(&self, x: T) -> Result<Option<T>, Error> {
        let x = check_number("x", x)?.to_f64();
        Ok(self.meet(Vec2::new(x, self.through.y.to_f64()), [Vec2::ZERO, Vec2::new(0.0, 1.0)]).map(|point| point.y))
    }

    /// The x of the line's point with this y, or `None` if the line is horizontal.
    pub fn x_at(&self, y: T) -> Result<Option<T>, Error> {
        let y = check_number("y", y)?.to_f64();
        Ok(self.meet(Vec2::new(self.through.x.to_f64(), y), [Vec2::ZERO, Vec2::new(1.0, 0.0)]).map(|point| point.x))
    }

    /// The side that `point` is on, exactly.
    pub fn side(&self, point: impl Into<[T; 2]>) -> Result<Side, Error> {
        Ok(match cross_sign(self.direction, [self.through.wide(), Self::checked(point)?]) {
            Ordering::Greater => Side::Left,
            Ordering::Equal => Side::On,
            Ordering::Less => Side::Right,
        })
    }

    /// The line through `point` at exactly a right angle to this one, heading to its left.
    pub fn perpendicular(&self, point: impl Into<[T; 2]>) -> Result<Self, Error> {
        Ok(Self { through: Self::checked(point)?.narrow(), direction: self.direction.map(|end| -end.right()) })
    }

    /// Where the perpendicular through `point` meets this line: its point nearest to `point`.
    pub fn foot(&self, point: impl Into<[T; 2]>) -> Result<Vector<T>, Error> {
        let across = self.perpendicular(point)?;
        Ok(finite(crossing_point(across.through.wide(), across.direction, self.through.wide(), self.direction)))
    }

    /// How this line meets `other`.
    pub fn crossing(&self, other: &Self) -> LineCrossing<T> {
        match self.meet(other.through.wide(), other.direction) {
            Some(point) => LineCrossing::Point(point),
            None if cross_sign(self.direction, [self.through.wide(), other.through.wide()]).is_eq() => {
                LineCrossing::Same
            }
            None => LineCrossing::Parallel,
        }
    }

    fn meet(&self, through: Vec2, direction: [Vec2; 2]) -> Option<Vector<T>> {
        let crosses = cross_sign(self.direction, direction).is_ne();
        crosses.then(|| finite(crossing_point(self.through.wide(), self.direction, through, direction)))
    }

    fn checked(point: impl Into<[T; 2]>) -> Result<Vec2, Error> {
        Ok(check_point("a coordinate of the point", point)?.wide())
    }
}

impl Line<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(a: impl Into<[i32; 2]>, b: impl Into<[i32; 2]>) -> Result<Self, Error> {
        Self::new(super::from_i32(a), super::from_i32(b))
    }
}

fn finite<T: Real>(point: Vec2) -> Vector<T> {
    let largest = Vector::new(T::HUGE, T::HUGE);
    point.narrow().min(largest).max(-largest)
}
