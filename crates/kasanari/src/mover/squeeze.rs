//! Entering a gap of the mover's own width.
//!
//! A round mover that slides into the mouth of one is passed from side to side in ever shorter legs, and would end
//! wedged just before it: the way on is a single line, which no rounded normal points along.

use super::iterations::along;
use super::state::{Block, Blocks, Mover};
use crate::kernel::cast::RawHit;
use crate::math::{Real, Vec2};

impl<T: Real> Mover<'_, T> {
    /// If the mover is held from two opposite sides, lines it up with one and goes on between them. Returns the share
    /// of `desired` that this used.
    ///
    /// Only a gap along an axis is tried, as only there can a line of exactly fitting positions be represented.
    pub fn squeeze_in(&mut self, desired: Vec2, blocks: &[Block]) -> Option<f64> {
        let axis_of = |block: &Block| nearest_axis(block.impact.normal);
        let mut side = *blocks.iter().find(|block| blocks.iter().any(|other| axis_of(other) == -axis_of(block)))?;
        let (normal, bounds) = (axis_of(&side), side.piece.bounds());
        let point = if normal.x + normal.y > 0.0 { bounds.max } else { bounds.min };
        side.impact = RawHit { t: 0.0, normal, point, ..side.impact };

        let start = self.pose.position;
        let lined_up = self.landing(start.wide(), &[side])?;
        if (lined_up - start).max_norm().to_f64() > 4.0 * self.near() {
            return None;
        }
        let (hits, passed) = (self.hits.clone(), self.passed.len());
        self.go_to(lined_up);
        let share = self.go(along(desired, normal), &mut Blocks::new());
        if (self.pose.position - lined_up).max_norm().to_f64() > self.near() {
            return Some(share);
        }
        self.go_to(start);
        self.hits = hits;
        self.passed.truncate(passed);
        None
    }
}

fn nearest_axis(Vec2 { x, y }: Vec2) -> Vec2 {
    if x.abs() > y.abs() { Vec2::new(x.signum(), 0.0) } else { Vec2::new(0.0, y.signum()) }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    /// Pushes movers 16 wide at the mouth of a gap, off its centre, and passes on each one's motion and last move.
    fn push_at_gap<T: Real>(width: f64, mut judge: impl FnMut(Vector<T>, Vector<T>)) -> Result<(), Error> {
        let xy = |x: f64, y: f64| [x, y].map(T::from_f64);
        let movers: [Shape<T>; 3] = [
            Circle::new(xy(0.0, 0.0), T::from_f64(8.0))?.into(),
            Capsule::new(xy(0.0, -3.0), xy(0.0, 3.0), T::from_f64(5.0))?.into(),
            Convex::from(Rect::new(xy(-4.0, -4.0), xy(4.0, 4.0))?).with_radius(T::from_f64(4.0))?.into(),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for trial in 0..600 {
            let (origin, turns) = (*random.choice(&[0.0, 704.0, 8000.0]).unwrap(), random.i32(0..4));
            let (pose, spin) =
                (Pose::quarter_turns(xy(origin, origin), turns)?, Pose::quarter_turns(xy(0.0, 0.0), turns)?);
            // A door in a flat wall, or a tunnel with a floor before it.
            let porch = if random.bool() { 0.0 } else { 64.0 };
            let mut world = World::<T>::new();
            world.insert(Rect::new(xy(0.0, width - 8.0), xy(400.0, 64.0))?.transformed(pose)?);
            world.insert(Shape::from(Rect::new(xy(-porch, -8.0), xy(400.0, -64.0))?).transformed(pose)?);
            let start = pose.apply(xy(-9.0 - random.f64(), random.f64()))?;
            let id = world.add(Body::new(movers[trial % 3].transformed(spin)?).at(start))?;

            let speed = 0.5 + 3.0 * random.f64();
            let motion = spin.apply(xy(speed, if random.bool() { 0.0 } else { 0.1 * speed * random.f64() }))?;
            for _ in 0..40 {
                world.move_and_slide(id, motion)?;
                assert!(world.pairs().all(|pair| pair.relation == Relation::Touching));
            }
            judge(spin.apply(xy(speed, 0.0))?, world.move_and_slide(id, motion)?.moved);
        }
        Ok(())
    }

    #[test]
    fn a_round_mover_enters_a_gap_of_its_own_width() -> Result<(), Error> {
        push_at_gap::<f32>(16.0, |along, moved| assert!((moved - along).length() < 1e-3, "{moved:?}"))?;
        push_at_gap::<f64>(16.0, |along, moved| assert!((moved - along).length() < 1e-11, "{moved:?}"))
    }

    #[test]
    fn it_rests_before_a_slightly_narrower_one() -> Result<(), Error> {
        push_at_gap::<f32>(16.0 - 1.0 / 1024.0, |_, moved| assert_eq!(moved, Vector::ZERO))?;
        push_at_gap::<f64>(16.0 - 1e-11, |_, moved| assert_eq!(moved, Vector::ZERO))
    }
}
