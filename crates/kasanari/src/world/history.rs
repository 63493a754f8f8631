//! Where the bodies stood when each mover last moved, so that a solid that has run into a mover can push it.
//!
//! Time counts the slides of all movers. The edits of one body between two slides make one *step*, which keeps the pose
//! before them. A step is dropped once no mover looks back to it. A world without movers keeps nothing.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::math::Real;
use crate::shape::Pose;

/// Each mover that has been idle since another moment needs another step. Past this many, the oldest is dropped.
pub const MOST_STEPS: usize = 16;

/// The time of an edit, and the pose before it: `None` if the body was added then.
pub type Step<T> = (u64, Option<Pose<T>>);

/// The times after the slides that a mover looks back to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct SlideTimes {
    pub last: u64,
    /// The last that did not leave it stuck. What crushes it came from where it stood then.
    pub last_free: u64,
}

impl SlideTimes {
    fn distinct(self) -> impl Iterator<Item = u64> {
        [self.last_free, self.last].into_iter().skip(usize::from(self.last == self.last_free))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail<T> {
    pub slides: Option<SlideTimes>,
    pub steps: SmallVec<[Step<T>; 2]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History<T> {
    pub(super) now: u64,
    latest_step: u64,
    /// The times that movers look back to, in order. Movers mostly take turns, so they leave at the front.
    watched: VecDeque<u64>,
    /// For each body, one more than its position in `trails`, or zero.
    slots: Vec<u32>,
    trails: Vec<Trail<T>>,
}

impl<T: Real> History<T> {
    #[inline(always)]
    pub fn has_movers(&self) -> bool {
        !self.watched.is_empty()
    }

    pub(super) fn trail(&self, index: usize) -> Option<&Trail<T>> {
        self.trails.get((*self.slots.get(index)? as usize).wrapping_sub(1))
    }

    /// Its position in `trails`, which is made if need be.
    fn slot(&mut self, index: usize) -> usize {
        if self.trail(index).is_none() {
            self.slots.resize(self.slots.len().max(index + 1), 0);
            self.trails.push(Trail::default());
            self.slots[index] = self.trails.len() as u32;
        }
        self.slots[index] as usize - 1
    }

    /// `None` for a body that has never slid.
    pub fn slides(&self, index: usize) -> Option<SlideTimes> {
        self.trail(index)?.slides
    }

    pub fn has_steps_since(&self, time: u64) -> bool {
        self.latest_step >= time
    }

    /// Where a body stood at a time that a mover looks back to, if it was there and has been moved since.
    pub fn pose_at(&self, index: usize, time: u64) -> Option<Pose<T>> {
        self.trail(index)?.steps.iter().find(|step| step.0 >= time)?.1
    }

    /// For a world that has movers.
    #[inline(never)]
    pub fn note_step(&mut self, index: usize, before: Option<Pose<T>>) {
        let slot = self.slot(index);
        let (steps, watched, mut previous) = (&mut self.trails[slot].steps, &self.watched, 0);
        self.latest_step = self.now;
        if steps.last().is_some_and(|step| step.0 == self.now) {
            return;
        }
        steps.retain(|&mut (time, _)| {
            let next = watched.get(watched.partition_point(|&watched| watched <= previous));
            previous = time;
            next.is_some_and(|&watched| watched <= time)
        });
        if steps.len() == MOST_STEPS {
            steps.remove(0);
        }
        steps.push((self.now, before));
    }

    pub fn note_slide(&mut self, index: usize, is_stuck: bool) {
        let slot = self.slot(index);
        self.now += 1;
        let old = self.trails[slot].slides;
        let kept = old.filter(|_| is_stuck).map(|old| old.last_free);
        old.into_iter().flat_map(SlideTimes::distinct).filter(|&it| Some(it) != kept).for_each(|it| self.unwatch(it));
        self.watched.push_back(self.now);
        self.trails[slot].slides = Some(SlideTimes { last: self.now, last_free: kept.unwrap_or(self.now) });
    }

    /// For a body that is gone.
    pub fn forget(&mut self, index: usize) {
        if self.trail(index).is_some() {
            let slot = self.slot(index);
            let slides = core::mem::take(&mut self.trails[slot]).slides;
            slides.into_iter().flat_map(SlideTimes::distinct).for_each(|time| self.unwatch(time));
            if !self.has_movers() {
                *self = Self::default();
            }
        }
    }

    fn unwatch(&mut self, time: u64) {
        match self.watched.front() {
            Some(&first) if first == time => self.watched.pop_front(),
            _ => self.watched.remove(self.watched.partition_point(|&watched| watched < time)),
        };
    }

    /// The history with these trails, each with its body's index, if any world could have had it.
    #[cfg(feature = "serde")]
    pub(super) fn restored(now: u64, trails: impl Iterator<Item = (usize, Trail<T>)>) -> Option<Self> {
        let (mut history, mut watched) = (Self { now, ..Self::default() }, Vec::new());
        for (index, trail) in trails {
            let is_in_order = trail.steps.is_sorted_by(|a, b| a.0 < b.0) && trail.steps.len() <= MOST_STEPS;
            let is_free_first = trail.slides.is_none_or(|times| 0 < times.last_free && times.last_free <= times.last);
            (is_in_order && is_free_first && index >= history.slots.len()).then_some(())?;
            history.latest_step = trail.steps.last().map_or(0, |step| step.0).max(history.latest_step);
            watched.extend(trail.slides.into_iter().flat_map(SlideTimes::distinct));
            let slot = history.slot(index);
            history.trails[slot] = trail;
        }
        watched.sort_unstable();
        let latest = watched.last().map_or(0, |&last| last.max(history.latest_step));
        let is_sound = watched.is_sorted_by(|a, b| a < b) && watched.is_empty() == history.trails.is_empty();
        history.watched = watched.into();
        (is_sound && latest <= now && now < u64::MAX / 2).then_some(history)
    }
}
