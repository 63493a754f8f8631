//! What the caller says about a move, and the check of that.

use core::f64::consts::FRAC_PI_2;

use crate::error::{Error, check_length, check_point};
use crate::math::{Real, Vec2, Vector};
use crate::shape::Pose;
use crate::world::Id;

/// What a mover does about a body in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Response {
    /// Passes through it, for the rest of this move.
    Ignore,
    /// Passes through it likewise, and reports the hit: for coins and triggers.
    Cross,
    /// Ends the move there.
    Stop,
    /// Goes on along its surface with what is left of the motion.
    Slide,
    /// Goes on with what is left of the motion, mirrored.
    Bounce,
}

/// The options of a move. By default all are off. All but the last two need [`up`](Self::up).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SlideOptions<T> {
    /// Which way is up. With it, [`Slide`](super::Slide) tells floors, walls and ceilings apart.
    pub up: Option<[T; 2]>,
    /// The steepest floor, in radians from level, up to π/2. What is steeper by more than 1e-4 is a wall, and cannot be
    /// walked up. Without it, whatever faces upward at all is a floor.
    pub max_slope: Option<T>,
    /// On a floor, only the level part of the motion counts, and all of it does: gravity neither drags the mover down
    /// a slope nor slows it on the way up.
    pub hold_on_slopes: bool,
    /// The highest step that a mover on the floor walks up.
    pub step_height: T,
    /// How far down a mover that was on the floor, and is not rising, is pulled to stay on it.
    pub snap_distance: T,
    /// Bodies on these layers block only a mover that lands on them.
    pub one_way_layers: u32,
    /// The [`floor`](super::Slide::floor) of the previous move, or its wall or ceiling. If that body has moved or
    /// turned since, it carries a mover that still rested against it.
    pub riding: Option<Surface<T>>,
    /// A body that carries the mover wherever that is, as a raft does in a top-down game. It may be a sensor.
    pub carrier: Option<Id>,
    /// The longest way out of an overlap. Without it, that is the mover's diameter.
    pub max_way_out: Option<T>,
}

/// A floor, a wall or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(serialize = "T: Real + serde::Serialize", deserialize = "T: Real + serde::Deserialize<'de>"))
)]
pub struct Surface<T> {
    /// The body that it belongs to.
    pub id: Id,
    /// Its unit normal.
    pub normal: Vector<T>,
    /// Where that body stood.
    pub(super) pose: Pose<T>,
}

/// Corners are rounded, so a slope that is meant to be at the limit may be steeper by about this many radians.
pub const SLOPE_SLACK: f64 = 1e-4;

/// The options that need an up direction, checked.
#[derive(Clone, Copy)]
pub struct Platformer {
    pub up: Vec2,
    /// The least upward part that the normal of a floor has.
    least_rise: f64,
    pub holds_on_slopes: bool,
    pub step_height: f64,
    pub snap_distance: f64,
    pub one_way_layers: u32,
}

impl Platformer {
    #[inline(always)]
    pub fn new<T: Real>(options: &SlideOptions<T>) -> Result<Option<Self>, Error> {
        let Some(up) = options.up else {
            let is_plain = SlideOptions { carrier: None, max_way_out: None, ..*options } == SlideOptions::default();
            return if is_plain { Ok(None) } else { Err(Error::NoUp) };
        };
        let slope = options.max_slope.map(|slope| check_length("max_slope", slope).map(T::to_f64)).transpose()?;
        if let Some(value) = slope.filter(|&slope| slope > FRAC_PI_2 + SLOPE_SLACK) {
            return Err(Error::OutOfRange { name: "max_slope", value, expected: "in radians, from 0 to π/2" });
        }
        Ok(Some(Self {
            up: check_point("a coordinate of up", up)?.wide().unit().ok_or(Error::ZeroDirection)?,
            least_rise: slope.map_or(0.0, |slope| libm::cos(slope + SLOPE_SLACK)).max(SLOPE_SLACK),
            holds_on_slopes: options.hold_on_slopes,
            step_height: check_length("step_height", options.step_height)?.to_f64(),
            snap_distance: check_length("snap_distance", options.snap_distance)?.to_f64(),
            one_way_layers: options.one_way_layers,
        }))
    }

    #[inline]
    pub fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.least_rise
    }

    /// The level part of a motion. With `up` along an axis it is exact.
    #[inline]
    pub fn level(&self, motion: Vec2) -> Vec2 {
        self.up.right() * motion.dot(self.up.right())
    }
}
