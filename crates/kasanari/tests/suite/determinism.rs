//! One hash over a long run's results, the same at every SIMD level and thread count.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use kasanari::prelude::*;

use crate::support::float::{Float, in_both_floats};
use crate::support::generate::Generator;
use crate::support::sketch::Kind;

in_both_floats!(results_do_not_depend_on_simd_level_or_threads);

/// With `in_parallel`, the calls that have a parallel form use it.
fn hash_of_a_run<T: Float>(in_parallel: bool) -> u64 {
    let (mut generator, mut hasher) = (Generator::<T>::new(100), DefaultHasher::new());
    // `Debug` prints a float so that it reads back to the same bits.
    let mut note = |result: &dyn Debug| format!("{result:?}").hash(&mut hasher);
    let shapes: Vec<_> = (0..200).map(|_| generator.any_sample().shape).collect();
    let (ball, rng) = (generator.sample(Kind::Circle).shape, &mut generator.rng);
    let mut spot = |side: f64| T::xy([(); 2].map(|()| (rng.f64() * side * 4.0).round() / 4.0 - side / 2.0));
    let mut world = World::<T>::new();
    // Enough bodies for the parallel calls to split their work.
    for shape in shapes.iter().cycle().take(2000).chain([&ball; 8000]) {
        world.add(Body::new(shape.clone()).at(spot(1500.0))).unwrap();
    }
    let mover = world.insert(Capsule::new(T::xy([0.0; 2]), T::xy([0.0, 2.0]), T::from_f64(1.1)).unwrap());
    for frame in 0..12 {
        for id in world.ids().step_by(1 + frame % 3 * 20).filter(|&id| id != mover).collect::<Vec<_>>() {
            world.set_position(id, world.position(id).unwrap() + spot(3.0).into()).unwrap();
            match id.index() % 97 {
                0 => note(&world.remove(id).map(|()| world.insert(ball.translated(spot(1500.0)).unwrap()))),
                1..9 => note(&world.set_angle(id, spot(6.0)[0])),
                _ => {}
            }
        }
        let probes: Vec<_> = shapes.iter().map(|shape| shape.translated(spot(1500.0)).unwrap()).collect();
        let rays: Vec<_> = (0..300).filter_map(|_| Ray::new(spot(1500.0), spot(9.0)).ok()).collect();
        let pairs: Vec<_> = if in_parallel { world.par_pairs().collect() } else { world.pairs().collect() };
        assert!(pairs.len() > 200);
        note(&pairs);
        if in_parallel {
            note(&(world.par_query(&probes), world.par_cast(&rays)));
        } else {
            let found: Vec<Vec<_>> = probes.iter().map(|probe| world.query(probe).collect()).collect();
            note(&(found, rays.iter().map(|ray| world.cast(ray)).collect::<Vec<_>>()));
        }
        note(&world.events().collect::<Vec<_>>());
        note(&world.contacts().collect::<Vec<_>>());
        for probe in probes.iter().step_by(4) {
            note(&(world.nearest(probe, 3), world.cast_all(&Sweep::new(probe, spot(90.0)).unwrap())));
            note(&world.move_and_slide(mover, spot(60.0)).unwrap());
        }
    }
    hasher.finish()
}

fn results_do_not_depend_on_simd_level_or_threads<T: Float>() {
    let expected = hash_of_a_run::<T>(false);
    kasanari::at_each_simd_level(|level| assert_eq!(hash_of_a_run::<T>(false), expected, "at {level}"));
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| hash_of_a_run::<T>(true)), expected, "on {threads} threads");
    }
}
