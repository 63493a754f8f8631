//! Steps and the feet of ramps, at any speed.

use super::ground::{Game, movers, platformer, rect};
use crate::support::float::{Float, in_both_floats, wide};
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    a_step_is_measured_from_its_foot,
    stairs_are_climbed_at_any_speed,
    it_keeps_its_floor_at_the_foot_of_a_ramp,
);

const SPEEDS: [f64; 6] = [0.3, 1.0, 1.5, 3.0, 5.0, 7.0];

/// Whether it gets from x = -30 to `end`, with a floor and its whole speed in each frame.
fn runs_through<T: Float>(mover: &Spec, level: &[Spec], run: f64, end: f64) -> bool {
    let mut game = Game::<T>::new(mover, [-30.0, 0.0], level, platformer());
    game.land();
    (0..((end + 30.0) / run) as usize).all(|_| {
        let slide = game.frame(run);
        slide.floor.is_some() && (wide(slide.moved)[0] - run).abs() < 0.01
    })
}

fn a_step_is_measured_from_its_foot<T: Float>() {
    let column = |[a, b]: [Xy; 2]| Spec::Convex { points: vec![a, b, [b[0], -99.0], [a[0], -99.0]], radius: 0.0 };
    for (before, after) in [0.0, 0.25, 0.5, 1.0].into_iter().flat_map(|it| [(it, 0.0), (0.0, it), (it, it)]) {
        for height in [1.0, 3.0, 4.0, 4.25] {
            let level =
                [[[-64.0, -64.0 * before], [0.0; 2]], [[0.0, height], [64.0, height + 64.0 * after]]].map(column);
            for (mover, run) in [0, 3, 4].into_iter().flat_map(|at| SPEEDS.map(|run| (movers()[at].clone(), run))) {
                let passes = runs_through::<T>(&mover, &level, run, 20.0);
                assert_eq!(passes, height <= 4.0, "{height} between {before} and {after}, by {run}: {mover:?}");
            }
        }
    }
}

fn stairs_are_climbed_at_any_speed<T: Float>() {
    for [rise, tread] in [[2.0, 2.0], [2.0, 3.0], [2.5, 4.0], [3.0, 4.0], [4.0, 5.0], [4.0, 8.0]] {
        let stair = |at: i32| rect([f64::from(at) * tread, f64::from(at) * rise], [500.0, f64::from(at + 1) * rise]);
        let level: Vec<Spec> = (0..10).map(stair).chain([rect([-99.0, -16.0], [500.0, 0.0])]).collect();
        for (mover, run) in movers().iter().flat_map(|mover| SPEEDS.map(|run| (mover, run))) {
            assert!(runs_through::<T>(mover, &level, run, 90.0), "{rise} on {tread}, by {run}: {mover:?}");
        }
    }
}

/// The box's corner ends from no to many roundings short of the ramp's tip.
fn it_keeps_its_floor_at_the_foot_of_a_ramp<T: Float>() {
    let ramp = Spec::Convex { points: vec![[64.0, 0.0], [16.0, 0.0], [16.0, 48.0]], radius: 0.0 };
    let level = [ramp, rect([-500.0, -16.0], [500.0, 0.0])];
    for ulp in [2_f64.powi(-17), 2_f64.powi(-46)] {
        for x in (0..200).map(|count| 69.5 - f64::from(count) * ulp) {
            let mut game = Game::<T>::new(&movers()[0], [x, 2.0], &level, platformer());
            game.land();
            assert!(game.frame(0.5).floor.is_some(), "from {x} to {:?}", game.at());
        }
    }
}
