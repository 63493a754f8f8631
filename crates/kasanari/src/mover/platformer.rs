//! What an up direction adds: floors, slopes, steps, snapping and one-way platforms.

use core::f64::consts::FRAC_PI_2;

use super::iterations::along;
use super::state::{Block, Blocks, Mover, lowest};
use super::{SlideOptions, Surface};
use crate::error::{Error, check_length, check_point};
use crate::kernel::RawHit;
use crate::math::{Real, Vec2};
use crate::shape::TransformScratch;

/// Corners are rounded, so a slope that is meant to be at the limit may be steeper by about this many radians.
const SLOPE_SLACK: f64 = 1e-4;

/// The options, checked.
#[derive(Clone, Copy)]
pub struct Platformer {
    pub up: Vec2,
    /// The least upward part that the normal of a floor has.
    least_rise: f64,
    holds_on_slopes: bool,
    step_height: f64,
    pub snap_distance: f64,
    one_way_layers: u32,
}

impl Platformer {
    pub fn new<T: Real>(options: &SlideOptions<T>) -> Result<Option<Self>, Error> {
        let Some(up) = options.up else {
            let (name, expected) = ("the length of up", "given when any other option is");
            let is_plain = *options == SlideOptions::default();
            return if is_plain { Ok(None) } else { Err(Error::OutOfRange { name, value: 0.0, expected }) };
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

    pub fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.least_rise
    }
}

impl<T: Real> Mover<'_, T> {
    pub fn is_one_way(&self, index: u32) -> bool {
        self.platformer
            .is_some_and(|platformer| platformer.one_way_layers & self.bodies.filter(index as usize).layers != 0)
    }

    pub fn has_one_way_layers(&self) -> bool {
        self.platformer.is_some_and(|platformer| platformer.one_way_layers != 0)
    }

    pub fn can_land_on(&self, normal: Vec2) -> bool {
        self.platformer.is_some_and(|platformer| platformer.is_floor(normal))
    }

    /// The motion along a surface that `desired` presses into.
    pub fn walk_along(&self, desired: Vec2, block: &Block) -> Vec2 {
        let (normal, sliding) = (block.hit.normal, along(desired, block.hit.normal));
        let Some(platformer @ Platformer { up, .. }) = self.platformer else { return sliding };
        let (level, rise) = (along(desired, up), normal.dot(up));
        if platformer.is_floor(normal) {
            // Up a near wall that counts as a floor, keeping the level speed would fling the mover.
            let holds = platformer.holds_on_slopes && rise > 0.1;
            if holds { level - up * (level.dot(normal) / rise) } else { sliding }
        } else if desired.dot(up) <= 0.0 && self.is_ledge(block, self.feet(up)) {
            if level.dot(normal) < 0.0 { Vec2::ZERO } else { level }
        } else if rise > 0.0 && sliding.dot(up) > desired.dot(up).max(0.0) {
            // Too steep to walk up: only the rise or the fall is left.
            if desired.dot(up) > 0.0 { desired - level } else { along(desired - level, normal) }
        } else {
            sliding
        }
    }

    /// The height of the mover's lowest point.
    fn feet(&self, up: Vec2) -> f64 {
        lowest(&self.at(self.pose.position, &mut TransformScratch::default()), Vec2::ZERO, up)
    }

    /// Whether the mover rests on the top corner of something no higher than a step above `feet`. The normal of a
    /// round mover is steep there, though the step itself is level.
    fn is_ledge(&self, block: &Block, feet: f64) -> bool {
        self.platformer.is_some_and(|Platformer { up, step_height, .. }| {
            let point = block.hit.point;
            step_height > 0.0
                && block.hit.normal.dot(up) > SLOPE_SLACK
                && point.dot(up) - feet <= step_height + self.near()
                && -lowest(&block.piece, point, -up) <= self.near()
        })
    }

    /// The body and the hit of the floor within `distance` below the mover, if nothing else comes first.
    pub fn floor_below(&mut self, distance: f64) -> Option<(u32, RawHit)> {
        let platformer = self.platformer?;
        let (probe, passed) =
            (-platformer.up * (distance + self.near() / platformer.least_rise.max(0.1)), self.passed.len());
        let mut blocks = Blocks::new();
        self.is_probing = true;
        self.find_blocks(probe, true, &mut blocks);
        self.is_probing = false;
        self.passed.truncate(passed);
        let feet = |block: &Block| self.feet(platformer.up) + block.hit.t * probe.dot(platformer.up);
        let floors =
            blocks.iter().filter(|block| platformer.is_floor(block.hit.normal) || self.is_ledge(block, feet(block)));
        let rise = |block: &Block| block.hit.normal.dot(platformer.up);
        floors
            .reduce(|best, other| if rise(other) > rise(best) { other } else { best })
            .map(|floor| (floor.index, floor.hit))
    }

    /// Tries to go on by rising a step, moving level and coming down. Returns the share of `desired` that this used.
    pub fn step_up(&mut self, desired: Vec2, blocks: &[Block]) -> Option<f64> {
        let platformer @ Platformer { up, step_height, .. } =
            self.platformer.filter(|platformer| platformer.step_height > 0.0)?;
        let level = along(desired, up);
        let is_barred = blocks.iter().any(|block| block.hit.normal.dot(level) < 0.0);
        if !is_barred || desired.dot(up) > 0.0 || self.floor_below(0.0).is_none() {
            return None;
        }
        let (feet, mut landing) = (self.feet(up), Blocks::new());
        self.try_out(|mover| {
            let height = step_height * mover.go(up * step_height, &mut landing);
            let (raised, share) = (mover.pose.position, mover.go(level, &mut landing));
            if (mover.pose.position - raised).max_norm().to_f64() <= mover.near() {
                return None;
            }
            mover.go(-up * height, &mut landing);
            let floor = landing.iter().find(|block| {
                let is_low = block.hit.point.dot(up) - feet <= step_height + mover.near();
                is_low && (platformer.is_floor(block.hit.normal) || mover.is_ledge(block, feet))
            });
            floor.into_iter().for_each(|floor| mover.report(mover.hit(floor, mover.spent)));
            (landing.is_empty() || floor.is_some()).then_some(share)
        })
    }

    pub fn surface(&self, index: u32, normal: Vec2) -> Surface<T> {
        Surface { id: self.bodies.id(index), normal: normal.narrow(), pose: self.bodies.pose(index as usize) }
    }
}
