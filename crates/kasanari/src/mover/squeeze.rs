//! Entering a gap of the mover's own width.
//!
//! A round mover that slides into the mouth of one is passed from side to side in ever shorter slides, and would end
//! wedged just before it: the way on is a single line, which no rounded normal points along.

use super::iterations::along;
use super::state::{Block, Blocks, Mover};
use crate::kernel::RawHit;
use crate::math::{Real, Vec2};

impl<T: Real> Mover<'_, T> {
    /// If the mover is held from two opposite sides, lines it up with one and goes on between them. Returns the share
    /// of `desired` that this used.
    ///
    /// Only a gap along an axis is tried, as only there can a line of exactly fitting positions be represented.
    pub fn squeeze_in(&mut self, desired: Vec2, blocks: &[Block]) -> Option<f64> {
        let axis_of = |block: &Block| nearest_axis(block.hit.normal);
        let mut side = *blocks.iter().find(|block| blocks.iter().any(|other| axis_of(other) == -axis_of(block)))?;
        let (normal, bounds) = (axis_of(&side), side.piece.bounds());
        let point = if normal.x + normal.y > 0.0 { bounds.max } else { bounds.min };
        side.hit = RawHit { t: 0.0, normal, point, ..side.hit };

        let start = self.pose.position;
        let lined_up = self.landing(start.wide(), &[side])?;
        if (lined_up - start).max_norm().to_f64() > 4.0 * self.near() {
            return None;
        }
        self.try_out(|mover| {
            mover.go_to(lined_up);
            let share = mover.go(along(desired, normal), &mut Blocks::new());
            ((mover.pose.position - lined_up).max_norm().to_f64() > mover.near()).then_some(share)
        })
    }
}

fn nearest_axis(Vec2 { x, y }: Vec2) -> Vec2 {
    if x.abs() > y.abs() { Vec2::new(x.signum(), 0.0) } else { Vec2::new(0.0, y.signum()) }
}
