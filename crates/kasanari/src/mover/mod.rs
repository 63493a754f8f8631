//! Moving a body until something blocks it, and then along that.
//!
//! A move has four stages. [`solids`] that have moved carry and push the mover. It takes a [`way_out`] of what it then
//! overlaps. It makes its own motion, by the one rule of [`slide`] on its [`contacts`]. Last, it finds its [`ground`].

mod advance;
mod contacts;
mod ground;
mod obstacles;
mod options;
mod slide;
mod solids;
mod stages;
mod state;
mod step;
mod way_out;

use core::ops::Deref;

pub use options::{Response, SlideOptions, Surface};
use smallvec::SmallVec;

use crate::error::Error;
use crate::math::{Real, Vector};
use crate::world::{BodyHit, Id, World};

/// What came of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide<T> {
    /// The motion made, with any ride, push and way out.
    pub moved: Vector<T>,
    /// Where the mover's origin ends.
    pub position: Vector<T>,
    /// What was hit, in order. `t` is the share of the motion that was spent by then.
    pub hits: SlideHits<T>,
    /// The mover is inside solids, or crushed between them, and has no way out. [`hits`](Self::hits) names them. It has
    /// made only the part of its motion that takes it no deeper.
    pub stuck: bool,
    /// The move ended at the limit of 1,024 changes of direction, with motion left over.
    pub is_cut_short: bool,
    /// The floor that it ends on, and is not rising from. Of several, the one most underfoot.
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
    /// Solids that have moved since its last move push it. If it then is inside any, it first leaves by the shortest
    /// way out of them all. It crosses sensors, and reports them.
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
    /// `respond` is also asked about ways that are tried and not taken, so act on [`Slide::hits`], and not in it. It is
    /// not asked about sensors.
    pub fn move_and_slide_with(
        &mut self,
        id: Id,
        motion: impl Into<[T; 2]>,
        options: &SlideOptions<T>,
        respond: impl FnMut(&BodyHit<T>, &D) -> Response,
    ) -> Result<Slide<T>, Error> {
        let slide = self.test_slide(id, motion, options, respond)?;
        self.core.finish_slide(id, slide.position, slide.stuck)?;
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
        self.core.test_slide(id, motion.into(), options, &mut respond)
    }
}
