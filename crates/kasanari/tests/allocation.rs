//! What allocates and how much. A binary of its own, because it replaces the allocator.

use std::hint::black_box;

use allocation_counter::measure;
use kasanari::prelude::*;

/// One of each convex kind, all about `size` across. They touch, overlap and miss each other as `step` shifts them.
fn convex_shapes<T: Real>(size: f64, step: [f64; 2]) -> Vec<Shape<T>> {
    let at = |x: f64, y: f64| [x * size + step[0], y * size + step[1]].map(T::from_f64);
    let radius = T::from_f64(size);
    let wedge = Convex::new([at(0.0, 0.0), at(2.0, 0.0), at(0.0, 2.0)]).unwrap();
    vec![
        Point::new(at(1.0, 1.0)).unwrap().into(),
        Segment::new(at(0.0, 2.0), at(2.0, 0.0)).unwrap().into(),
        Circle::new(at(1.0, 1.0), radius).unwrap().into(),
        Rect::new(at(0.0, 0.0), at(2.0, 2.0)).unwrap().into(),
        Capsule::new(at(1.0, 1.0), at(3.0, 1.0), radius).unwrap().into(),
        wedge.clone().with_radius(radius).unwrap().into(),
        wedge.into(),
        Convex::regular(at(1.0, 1.0), radius, 12).unwrap().into(),
        Convex::regular(at(1.0, 1.0), radius, 100).unwrap().into(),
    ]
}

fn convex_queries_allocate_nothing<T: Real>(least: f64) {
    let mut ties = 0;
    // Ties on small integers, ties that need every bit, and near ties across the whole range of exponents.
    for size in [1.0, 1.0 + 2f64.powi(-18), 0.1, 1e16] {
        for step in [[0.0; 2], [least, 0.0], [size, 0.0], [2.0 * size, 0.0], [2.0 * size, least], [5.0 * size, size]] {
            let (ours, theirs) = (convex_shapes::<T>(size, [0.0; 2]), convex_shapes::<T>(size, step));
            let motion = [4.0 * size, 0.0].map(T::from_f64);
            for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
                let used = measure(|| {
                    ties += usize::from(a.relate(b) == Relation::Touching);
                    black_box((a.intersects(b), a.contains(b), a.cmp_gap(b, T::from_f64(size)).unwrap()));
                    black_box((a.distance(b), a.closest_points(b), a.contact(b)));
                    black_box((
                        Sweep::new(a, motion).unwrap().cast(b),
                        Ray::new(a.centroid(), motion).unwrap().cast(b),
                    ));
                });
                assert_eq!(used.count_total, 0, "{a:?}\n{b:?}");
            }
        }
    }
    assert!(ties > 100);
}

#[test]
fn convex_queries_and_their_ties_allocate_nothing() {
    convex_queries_allocate_nothing::<f32>(1e-45);
    convex_queries_allocate_nothing::<f64>(5e-324);
}

/// Circles that each meet about one other, and where each one belongs.
fn swarm(count: usize) -> (World<f32>, Vec<(Id, [f32; 2])>) {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
    let (ball, side) = (Circle::new([0.0; 2], 1.0).unwrap(), (count as f32).sqrt() * 3.5);
    let bodies = (0..count).map(|_| (world.insert(ball), [rng.f32() * side, rng.f32() * side])).collect();
    (world, bodies)
}

/// Every body goes round a circle of its own, once in 50 frames.
fn move_all(world: &mut World<f32>, bodies: &[(Id, [f32; 2])], frame: usize) {
    for (id, [x, y]) in bodies {
        let (sin, cos) = (((frame + id.index()) % 50) as f32 * std::f32::consts::TAU / 50.0).sin_cos();
        world.set_position(*id, [x + 4.0 * cos, y + 4.0 * sin]).unwrap();
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut world, bodies) = swarm(3000);
    let (view, ray) = (Rect::new([20.0; 2], [30.0; 2]).unwrap(), Ray::new([-9.0; 2], [1.0, 0.9]).unwrap());
    let mut run = |frames: std::ops::Range<usize>| {
        for frame in frames {
            move_all(&mut world, &bodies, frame);
            assert!(world.pairs().count() > 1000 && world.events().count() > 0 && world.contacts().count() > 1000);
            assert!(world.query(&view).count() > 0 && world.cast(&ray).is_some());
        }
    };
    run(0..150);
    assert_eq!(measure(|| run(150..300)).count_total, 0);
}

#[test]
fn sliding_allocates_nothing() {
    let mut world = World::<f32>::new();
    for x in (0..200).map(|tile| tile as f32 * 16.0) {
        world.insert(Rect::new([x, -16.0], [x + 16.0, 0.0]).unwrap());
    }
    let mover = world.insert(Capsule::new([8.0, 6.0], [8.0, 18.0], 6.0).unwrap());
    let mut run = || (0..400).for_each(|_| assert_eq!(world.move_and_slide(mover, [3.0, -1.0]).unwrap().moved.x, 3.0));
    run();
    assert_eq!(measure(run).count_total, 0);
}

#[test]
fn nor_does_a_platformer_on_slopes_steps_and_a_lift() -> Result<(), Error> {
    let mut world = World::<f32>::new();
    let hill = Convex::new([[0.0, 0.0], [64.0, 24.0], [128.0, 0.0]])?;
    let lift = world.add(Body::compound([Shape::from(hill), Rect::new([-99.0, -9.0], [300.0, 0.0])?.into()]))?;
    let step = world.insert(Rect::new([160.0, 0.0], [200.0, 3.0])?);
    let mover = world.add(Body::new(Capsule::new([0.0, 6.0], [0.0, 14.0], 6.0)?).at([-20.0, 0.0]))?;
    let mut options =
        SlideOptions { up: Some([0.0, 1.0]), max_slope: Some(0.8), hold_on_slopes: true, ..SlideOptions::default() };
    (options.step_height, options.snap_distance) = (4.0, 4.0);
    let mut run = || {
        for speed in [2.0, -2.0].into_iter().flat_map(|speed| [speed; 130]) {
            [lift, step].into_iter().for_each(|id| world.move_by(id, [0.0, 0.25 * speed]).unwrap());
            let slide = world.move_and_slide_with(mover, [speed, -0.25], &options, |_, _| Response::Slide).unwrap();
            options.riding = slide.floor;
            assert!(slide.floor.is_some() && slide.moved.x == speed, "{slide:?}");
        }
    };
    run();
    assert_eq!(measure(run).count_total, 0);
    Ok(())
}

#[test]
fn a_million_circles_take_at_most_160_bytes_each() {
    const COUNT: usize = 1_000_000;
    let mut kept = None;
    let used = measure(|| {
        let (mut world, bodies) = swarm(COUNT);
        for frame in 0..3 {
            move_all(&mut world, &bodies, frame);
            assert!(world.pairs().count() > COUNT / 4);
            // A query adds the tree.
            assert_eq!(world.nearest(&Point::new([0.0; 2]).unwrap(), 1).len(), 1);
        }
        kept = Some(world);
    });
    let each = used.bytes_current as f64 / COUNT as f64;
    println!("{each} bytes a circle");
    assert!(each <= 160.0, "{each} bytes a circle");
}
