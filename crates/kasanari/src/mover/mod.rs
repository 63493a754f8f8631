//! Moving a body until something blocks it, and then along that.
//!
//! Each iteration is an exact sweep, and each position that the mover takes is tested exactly, so no skin is needed.

mod iterations;
mod nearby;
mod platformer;
mod resolve;
mod squeeze;
mod state;

use core::ops::Deref;

use platformer::Platformer;
use smallvec::SmallVec;
use state::Mover;

use crate::error::{Error, check_point};
use crate::math::{Real, Vector};
use crate::shape::Pose;
use crate::world::{BodyHit, Id, World, WorldCore};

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

/// The options of a platformer. By default all are off, and all need [`up`](Self::up).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SlideOptions<T> {
    /// Which way is up. With it, [`Slide`] tells floors, walls and ceilings apart.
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
    /// The [`floor`](Slide::floor) of the previous move. If that body has moved or turned since, it carries the mover.
    pub riding: Option<Surface<T>>,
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
    pose: Pose<T>,
}

/// What came of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide<T> {
    /// The motion made, with any way out of an obstacle and any ride.
    pub moved: Vector<T>,
    /// Where the mover's origin ends.
    pub position: Vector<T>,
    /// What was hit, in order. `t` is the share of the motion that was spent by then.
    pub hits: SlideHits<T>,
    /// The mover began inside obstacles and found no way out, so it did not move.
    pub stuck: bool,
    /// The floor that it ends on.
    pub floor: Option<Surface<T>>,
    /// The last wall that it hit.
    pub wall: Option<Surface<T>>,
    /// The last ceiling that it hit.
    pub ceiling: Option<Surface<T>>,
}

/// The hits of a move, to be used as a slice. Up to four need no allocation.
#[derive(Clone, Debug, PartialEq)]
pub struct SlideHits<T>(SmallVec<[BodyHit<T>; 4]>);

impl<T> Deref for SlideHits<T> {
    type Target = [BodyHit<T>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, T> IntoIterator for &'a SlideHits<T> {
    type Item = &'a BodyHit<T>;
    type IntoIter = core::slice::Iter<'a, BodyHit<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Real, D> World<T, D> {
    /// Moves a body by `motion`, sliding along the bodies that it [pairs with](crate::Body).
    ///
    /// The body must be one convex shape with area. If it starts clear it ends clear, exactly, and it never tunnels.
    /// If it starts inside others, it first leaves by the shortest way out of them all.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let mut world = World::<f32>::new();
    /// for x in [0.0, 16.0, 32.0] {
    ///     world.insert(Rect::new([x, -16.0], [x + 16.0, 0.0])?);
    /// }
    /// let player = world.insert(Rect::new([2.0, 3.0], [14.0, 15.0])?);
    /// let slide = world.move_and_slide(player, [30.0, -8.0])?;
    /// assert_eq!(slide.moved, [30.0, -3.0]); // It lands, and no seam slows it.
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_and_slide(&mut self, id: Id, motion: impl Into<[T; 2]>) -> Result<Slide<T>, Error> {
        self.move_and_slide_with(id, motion, &SlideOptions::default(), |_, _| Response::Slide)
    }

    /// As [`move_and_slide`](Self::move_and_slide), with options, and with `respond` to pick the response to each
    /// obstacle from the hit and the obstacle's data.
    ///
    /// `respond` is also asked about ways that are tried and not taken, so act on [`Slide::hits`], and not in it.
    pub fn move_and_slide_with(
        &mut self,
        id: Id,
        motion: impl Into<[T; 2]>,
        options: &SlideOptions<T>,
        respond: impl FnMut(&BodyHit<T>, &D) -> Response,
    ) -> Result<Slide<T>, Error> {
        let slide = self.test_slide(id, motion, options, respond)?;
        self.set_position(id, slide.position)?;
        Ok(slide)
    }

    /// What [`move_and_slide_with`](Self::move_and_slide_with) would give, without moving anything.
    pub fn test_slide(
        &self,
        id: Id,
        motion: impl Into<[T; 2]>,
        options: &SlideOptions<T>,
        mut respond: impl FnMut(&BodyHit<T>, &D) -> Response,
    ) -> Result<Slide<T>, Error> {
        let mut respond = |hit: &BodyHit<T>| self.data(hit.id).map_or(Response::Ignore, |data| respond(hit, data));
        self.core.slide(id, motion.into(), options, &mut respond)
    }
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn slide(
        &self,
        id: Id,
        motion: [T; 2],
        options: &SlideOptions<T>,
        respond: &mut dyn FnMut(&BodyHit<T>) -> Response,
    ) -> Result<Slide<T>, Error> {
        let motion = check_point("a coordinate of the motion", motion)?.wide();
        let (index, platformer) = (self.bodies.index_of(id)?, Platformer::new(options)?);
        let local = state::checked_shape(&self.bodies, index, motion)?;
        Mover::new(&self.bodies, self.tree(), (id.index, local), platformer, respond)
            .resolve_move(motion, options.riding)
    }
}
