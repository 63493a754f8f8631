//! What holds with no option set, one promise at a time.

use kasanari::prelude::*;

use super::{Stage, floor, movers, tile};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    whole_speed_along_tiles,
    whole_speed_along_slopes_of_many_pieces,
    it_ends_touching_and_fits_a_gap_of_its_own_width,
    it_rests_in_a_corner,
    it_stays_in_a_room_of_thin_walls_at_any_speed,
    any_convex_mover_ends_clear_of_any_shapes,
    each_response_does_what_it_says,
);

fn whole_speed_along_tiles<T: Float>() {
    let mut rng = seeded(80);
    // As a floor, a ceiling and both walls.
    for turns in 0..4 {
        let turn = |point: Xy| (0..turns).fold(point, |[x, y], _| [-y, x]);
        for mut stage in Stage::<T>::each(turn([0.0, 2.0]), floor(-200..200, 0).map(|spec| spec.map(turn, |r| r))) {
            stage.step(turn([0.0, -5.0]));
            for frame in rounds(200) {
                let (from, speed) = (stage.at(), if frame % 3 == 0 { 0.125 } else { rng.f64() * 3.0 - 1.5 });
                let slide = stage.step(turn([speed, -rng.choice([0.0, 1e-3, 0.1, 2.0]).unwrap()]));
                stage.assert_at([0, 1].map(|i| from[i] + turn([speed, 0.0])[i]));
                let is_flat = |hit: &BodyHit<T>| apart_by(wide(hit.normal), turn([0.0, 1.0])) <= stage.tolerance();
                assert!(slide.hits.iter().all(is_flat), "felt a seam: {slide:?} {stage}");
                if apart_by(from, [0.0; 2]) > 150.0 {
                    break;
                }
            }
        }
    }
}

/// The ground under the line `y = rise * x`, in four ways. Rounding leaves the joints not quite in line.
pub fn slopes(rise: f64) -> [Vec<Spec>; 4] {
    let top: Vec<Xy> = (-60..=60).map(|x| [f64::from(x), f64::from(x) * rise]).collect();
    let below = |[x, y]: Xy| [x, y - 2.0];
    let column =
        |ends: &[Xy]| Spec::Convex { points: vec![ends[0], ends[1], below(ends[1]), below(ends[0])], radius: 0.0 };
    let jagged = top.iter().rev().zip([2.0, 3.0].iter().cycle()).map(|([x, y], depth)| [*x, y - depth]);
    [
        top.windows(2).map(column).collect(),
        top.windows(2).map(|ends| Spec::Segment { a: ends[0], b: ends[1] }).collect(),
        vec![Spec::Polygon { points: top.iter().copied().chain(jagged).collect(), holes: vec![] }],
        vec![Spec::Polyline { points: top.clone() }],
    ]
}

fn whole_speed_along_slopes_of_many_pieces<T: Float>() {
    let mut rng = seeded(81);
    for rise in [0.0_f64, 0.5, -1.0, 1.0 / 3.0, -0.07, 2.7] {
        let along = [1.0, rise].map(|number| number / rise.hypot(1.0));
        for mut stage in slopes(rise).into_iter().flat_map(|ground| Stage::<T>::each([0.0, 3.0], ground)) {
            stage.step([along[1] * 5.0, -along[0] * 5.0]);
            for frame in 0..80 {
                let speed = rng.f64() * if frame % 40 < 20 { 1.5 } else { -1.5 };
                let (from, press) = (stage.at(), rng.choice([0.0, 1e-3, 0.1, 1.0]).unwrap());
                let slide = stage.step([along[0] * speed + along[1] * press, along[1] * speed - along[0] * press]);
                let miss = apart_by(stage.at(), [0, 1].map(|i| from[i] + along[i] * speed));
                assert!(
                    miss <= 4.0 * stage.tolerance(),
                    "rise {rise}, speed {speed}, press {press}, off by {miss}: {slide:?} {stage}"
                );
            }
        }
    }
}

fn it_ends_touching_and_fits_a_gap_of_its_own_width<T: Float>() {
    let mut rng = seeded(82);
    // A floor with a shaft at its end, and a wall beyond the shaft.
    let level = || {
        let near_side = (-6..0).map(|y| tile(-1, y).shifted([0.25, 0.0]));
        let ledge = floor(-9..-1, 0).map(|spec| spec.shifted([0.25, 0.0]));
        near_side.chain(ledge).chain((-6..9).map(|y| tile(1, y))).chain([tile(0, -7)])
    };
    for (unit, mover) in [16.0, 1.0].into_iter().flat_map(|unit| movers().map(|mover| (unit, mover))) {
        let mut stage = Stage::<T>::new(unit, &mover, [0.0; 2], level());
        for _ in rounds(100) {
            stage.put([-3.0 - rng.f64(), 1.0 + rng.f64()]);
            stage.step([rng.f64() - 0.5, -2.0 - 3.0 * rng.f64()]);
            assert_eq!((stage.at()[1], stage.relation()), (0.0, Relation::Touching), "{stage}");
            stage.step([6.0 + rng.f64(), 0.0]);
            assert_eq!(stage.at(), [0.625, 0.0], "{stage}");
            (0..30).for_each(|_| _ = stage.step([rng.f64() * 0.1, -0.25 - rng.f64()]));
            assert_eq!(stage.at(), [0.625, -6.0], "{stage}");
        }
    }
}

fn it_rests_in_a_corner<T: Float>() {
    let mut rng = seeded(83);
    for _ in rounds(40) {
        let (heading, half) = (rng.f64() * 7.0, 0.15 + rng.f64() * 1.3);
        let tip = [(); 2].map(|()| rng.f64() * 100.0 - 50.0);
        let out = |angle: f64, length: f64| [tip[0] + angle.cos() * length, tip[1] + angle.sin() * length];
        let walls = [-half, half].map(|side| Spec::Segment { a: tip, b: out(heading + side, 30.0) });
        // Any push between the two walls' normals holds the mover in the corner.
        let push = heading + (rng.f64() - 0.5) * (std::f64::consts::FRAC_PI_2 - half);
        let motion = [push.cos(), push.sin()].map(|number| -number * 0.7);
        for mut stage in Stage::<T>::each(out(heading, 9.0), walls) {
            stage.step([heading.cos(), heading.sin()].map(|number| -number * 400.0));
            (0..60).for_each(|_| _ = stage.step(motion));
            let rest = stage.at();
            for _ in 0..20 {
                let slide = stage.step(motion);
                assert_eq!(
                    (stage.at(), wide(slide.moved)),
                    (rest, [0.0; 2]),
                    "{tip:?} {heading} {half} {motion:?} {stage}"
                );
            }
        }
    }
}

fn it_stays_in_a_room_of_thin_walls_at_any_speed<T: Float>() {
    let mut rng = seeded(84);
    let points =
        vec![[-5.0, -4.0], [0.3, -1.1], [6.0, -5.0], [9.0, 0.1], [5.0, 4.7], [0.0, 1.9], [-7.0, 6.0], [-5.0, -4.0]];
    for mut stage in Stage::<T>::each([0.0; 2], [Spec::Polyline { points: points.clone() }]) {
        let room = Polygon::new(points.iter().map(|&corner| stage.scaled(corner))).unwrap();
        for frame in rounds(400) {
            let speed = 4f64.powi(frame as i32 % 20 - 3);
            let motion = [(); 2].map(|()| (rng.f64() - 0.5) * speed);
            stage.step(motion);
            assert!(room.contains(stage.shape()), "by {motion:?}: {stage}");
        }
    }
}

fn any_convex_mover_ends_clear_of_any_shapes<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(86), Tally::new());
    for _ in rounds(500) {
        generator.next_frame();
        let kind = generator.rng.choice([Kind::Circle, Kind::Rect, Kind::Capsule, Kind::Convex]).unwrap();
        let (mover, obstacles) = (generator.sample(kind), [(); 4].map(|()| generator.any_sample()));
        if !mover.figure.has_area() {
            continue;
        }
        let mut world = World::<T>::new();
        let id = world.insert(mover.shape.clone());
        obstacles.iter().for_each(|obstacle| _ = world.insert(obstacle.shape.clone()));
        let is_clear = |world: &World<T>| {
            obstacles.iter().all(|it| it.shape.relate(world.shape(id).unwrap()) != Relation::Overlapping)
        };
        for _ in 0..12 {
            let (was_clear, from, direction) = (is_clear(&world), world.position(id), generator.sketch().direction());
            let motion = generator.vector(direction);
            let slide = world.move_and_slide(id, T::xy(motion)).unwrap();
            let listing: String = obstacles.iter().map(ToString::to_string).collect();
            assert!(
                is_clear(&world) != slide.stuck && !(was_clear && slide.stuck),
                "{from:?} by {motion:?}: {slide:?}{mover}{listing}"
            );
            tally.add((was_clear, slide.hits.is_empty()));
        }
    }
    tally.assert_saw(3, 50);
}

fn each_response_does_what_it_says<T: Float>() {
    let table = [
        (Response::Ignore, [2.0, -1.0], 0),
        (Response::Cross, [2.0, -1.0], 1),
        (Response::Stop, [1.0, 0.0], 1),
        (Response::Slide, [2.0, 0.0], 1),
        (Response::Bounce, [2.0, 1.0], 1),
    ];
    for (response, end, hits) in table {
        for mut stage in Stage::<T>::each([0.0, 1.0], [Spec::Rect { min: [-9.0, -9.0], max: [9.0, 0.0] }]) {
            let motion = stage.scaled([2.0, -2.0]);
            let slide = stage
                .world
                .move_and_slide_with(stage.mover, motion, &SlideOptions::default(), |_, _| response)
                .unwrap();
            stage.assert_at(end);
            assert_eq!(
                slide.hits.iter().map(|hit| wide(hit.normal)).collect::<Vec<_>>(),
                vec![[0.0, 1.0]; hits],
                "{response:?}"
            );
        }
    }
    // Coins on the way are reported in the order of the path, and those behind the wall are not.
    for mut stage in Stage::<T>::each([0.0; 2], []) {
        let [far, wall, behind, near] = [4, 6, 8, 2].map(|x| stage.add(&tile(x, 0)));
        let respond = |hit: &BodyHit<T>, _: &()| if hit.id == wall { Response::Slide } else { Response::Cross };
        let slide =
            stage.world.move_and_slide_with(stage.mover, stage.scaled([20.0, 0.0]), &SlideOptions::default(), respond);
        assert_eq!(
            slide.unwrap().hits.iter().map(|hit| hit.id).collect::<Vec<_>>(),
            [near, far, wall],
            "{behind:?} {stage}"
        );
    }
}
