//! Prints the microseconds that a frame of 2,000 moving circles takes, at its best of 200.

use kasanari::prelude::*;
use std::time::{Duration, Instant};

fn main() -> Result<(), Error> {
    let (mut world, mut bodies, mut best) = (World::<f32>::new(), Vec::new(), Duration::MAX);
    for index in 0..2000 {
        // Multiples of the plastic ratio's inverse powers fill a square evenly.
        let home = [0.754_877_7, 0.569_840_3].map(|step| (index as f32 * step).fract() * 134.0);
        bodies.push((world.insert(Circle::new([0.0, 0.0], 0.75)?), home));
    }
    for frame in 0..200 {
        let angles = (0..).map(|index| index as f32 + frame as f32 * 0.1);
        let places: Vec<(Id, [f32; 2])> = bodies
            .iter()
            .zip(angles)
            .map(|(&(id, [x, y]), at)| (id, [x + 3.0 * at.cos(), y + 3.0 * at.sin()]))
            .collect();
        let (start, mut overlaps) = (Instant::now(), 0);
        for &(id, position) in &places {
            world.set_position(id, position)?;
        }
        for pair in world.pairs() {
            overlaps += usize::from(pair.relation == Relation::Overlapping);
        }
        best = best.min(start.elapsed());
        assert!(overlaps > 100);
    }
    println!("{:.0}", best.as_secs_f64() * 1e6);
    Ok(())
}
