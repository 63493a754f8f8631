//! Gaps of the mover's own width.

use kasanari::prelude::*;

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
        let (pose, spin) = (Pose::quarter_turns(xy(origin, origin), turns)?, Pose::quarter_turns(xy(0.0, 0.0), turns)?);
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
