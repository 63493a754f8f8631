//! Solids that move: they carry, push and crush. Lengths are in pixels, with y up.

use kasanari::prelude::*;

use super::ground::{Game, movers, oriented, platformer, rect};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Tally, rounds, seeded};
use crate::support::sample::build;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    a_solid_pushes_it_ahead_at_any_speed,
    a_wall_of_tiles_pushes_it_up_a_ramp,
    a_crushed_mover_names_both_and_stays_on_its_side,
    a_teleported_solid_or_mover_makes_no_push,
    a_one_way_lift_catches_it_and_keeps_it,
    a_one_way_lift_crushes_nothing,
    it_does_not_drift_on_a_seesaw,
    it_rides_what_is_most_underfoot,
    it_rides_a_wall_or_a_ceiling_only_while_it_rests_there,
    a_carrier_needs_no_floor,
    it_is_pushed_however_seldom_it_moves,
    it_never_gets_beyond_a_solid_and_replays_from_a_save,
);

fn floor() -> Spec {
    rect([-999.0, -99.0], [999.0, 0.0])
}

impl<T: Float> Game<T> {
    /// The body of this piece of the level.
    fn solid(&self, at: usize) -> Id {
        self.world.ids().nth(at).unwrap()
    }

    fn shift(&mut self, at: usize, offset: Xy) {
        self.world.move_by(self.solid(at), T::xy(offset)).unwrap();
    }

    fn left(&self) -> f64 {
        self.world.shape(self.player).unwrap().bounds().min().x.to_f64()
    }

    fn with_one_way(mut self, at: usize) -> Self {
        self.world.set_layers(self.solid(at), 2).unwrap();
        self.options.one_way_layers = 2;
        self
    }
}

fn a_solid_pushes_it_ahead_at_any_speed<T: Float>() {
    let pushers = [rect([-12.0, 0.0], [-10.0, 48.0]), Spec::Segment { a: [-10.0, 0.0], b: [-10.0, 48.0] }];
    for (mover, pusher) in movers().iter().flat_map(|mover| pushers.iter().map(move |pusher| (mover, pusher))) {
        for (speed, image) in
            [0.25, 1.0, 3.3, 7.0, 11.5].into_iter().flat_map(|speed| (0..8).map(move |image| (speed, image)))
        {
            let mut game = Game::<T>::in_image(image, mover, [0.0; 2], &[floor(), pusher.clone()], platformer());
            let left =
                game.world.shape(game.player).unwrap().distance(game.world.shape(game.solid(1)).unwrap()).to_f64();
            game.frame(0.0);
            for frame in 1..40 {
                game.shift(1, oriented(image, [speed, 0.0]));
                let (slide, pushed) = (game.frame(0.0), (speed * f64::from(frame) - left).max(0.0));
                assert!(
                    !slide.stuck && apart_by(game.at(), [pushed, 0.0]) < 1e-3,
                    "{frame} at {speed}: {slide:?} {mover:?}"
                );
                assert!(
                    pushed < 1e-3 || slide.wall.is_some_and(|wall| wall.id == game.solid(1)),
                    "{slide:?} {mover:?}"
                );
            }
        }
    }
    // From afar, and so deep that the shorter way out is on its other side.
    let mut game =
        Game::<T>::new(&movers()[0], [0.0; 2], &[floor(), rect([-130.0, 0.0], [-100.0, 48.0])], platformer());
    game.frame(0.0);
    game.shift(1, [130.0, 0.0]);
    assert!(!game.frame(0.0).stuck && game.left() == 30.0);
}

fn a_wall_of_tiles_pushes_it_up_a_ramp<T: Float>() {
    let ramp = Spec::Convex { points: vec![[20.0, 0.0], [420.0, 200.0], [420.0, 0.0]], radius: 0.0 };
    let tiles = (-30..30).map(|row| rect([-26.0, 8.0 * f64::from(row)], [-10.0, 8.0 * f64::from(row + 1)]));
    let level: Vec<Spec> = [floor(), ramp].into_iter().chain(tiles).collect();
    for (mover, rise) in movers().iter().flat_map(|mover| [0.0, 1.0, -1.0].map(|rise| (mover, rise))) {
        let mut game = Game::<T>::new(
            mover,
            [0.0; 2],
            &level,
            SlideOptions { max_way_out: Some(T::from_f64(0.0)), ..platformer() },
        );
        game.frame(0.0);
        for frame in 1..60 {
            (2..level.len()).for_each(|at| game.shift(at, [2.0, rise]));
            let (slide, front) = (game.frame(0.0), 2.0 * f64::from(frame) - 10.0);
            assert!(!slide.stuck && slide.floor.is_some(), "{frame} {rise}: {slide:?} {mover:?}");
            assert!(frame < 3 || (game.left() - front).abs() < 1e-3, "{frame} {rise}: {slide:?} {mover:?}");
        }
    }
}

fn a_crushed_mover_names_both_and_stays_on_its_side<T: Float>() {
    for (mover, speed, width) in
        movers().iter().flat_map(|it| [(it, 1.0, 32.0), (it, 0.3, 1.0), (it, 5.0, 2.0), (it, 1e-3, 1.0)])
    {
        let bounds = build::<f64>(mover).unwrap().bounds();
        let (left, right) = (bounds.min().x, bounds.max().x);
        let level = [floor(), rect([right, 0.0], [right + 1.0, 96.0]), rect([left - width, 0.0], [left, 96.0])];
        let mut game = Game::<T>::new(mover, [0.0; 2], &level, platformer());
        game.frame(0.0);
        // In, a rest, and out again.
        for step in [1.0, 1.0, 0.0, 0.0, -1.0] {
            game.shift(2, [step * speed, 0.0]);
            let slide = game.frame(-1.0);
            assert!(slide.stuck && apart_by(game.at(), [0.0; 2]) < 1e-4, "{step} at {speed}: {slide:?} {mover:?}");
            assert!(
                [1, 2].iter().all(|&at| slide.hits.iter().any(|hit| hit.id == game.solid(at))),
                "{slide:?} {mover:?}"
            );
        }
        game.shift(2, [-9.0, 0.0]);
        assert!(!game.frame(-1.0).stuck && apart_by(game.at(), [-1.0, 0.0]) < 1e-4);
    }
}

fn a_teleported_solid_or_mover_makes_no_push<T: Float>() {
    let mut game = Game::<T>::new(&movers()[0], [0.0; 2], &[floor(), rect([-12.0, 0.0], [-10.0, 48.0])], platformer());
    game.frame(0.0);
    game.shift(1, [24.0, 0.0]);
    assert_eq!(wide(game.frame(0.0).moved), [0.0; 2]);

    // The solid passes the place where the mover then appears.
    game.world.set_position(game.player, T::xy([500.0, 0.0])).unwrap();
    game.frame(0.0);
    game.shift(1, [-22.0, 0.0]);
    game.world.set_position(game.player, T::xy([0.0; 2])).unwrap();
    assert_eq!(wide(game.frame(0.0).moved), [0.0; 2]);

    // A body that is added and then placed has not come from the origin.
    let late = game.world.insert(build::<T>(&rect([-9.0, 0.0], [-8.0, 48.0])).unwrap());
    game.world.set_position(late, T::xy([20.0, 0.0])).unwrap();
    assert_eq!(wide(game.frame(0.0).moved), [0.0; 2]);

    // Nor does a floor that it has left for good carry it.
    game.world.set_position(game.player, T::xy([500.0, 200.0])).unwrap();
    game.world.set_angle(game.solid(0), T::from_f64(0.05)).unwrap();
    assert_eq!(wide(game.step([0.0; 2]).moved), [0.0; 2]);
}

fn a_one_way_lift_catches_it_and_keeps_it<T: Float>() {
    let mut rng = seeded(220);
    for _ in rounds(40) {
        for mover in movers() {
            let (speed, turn) =
                (rng.choice([1.0, 2.0, 0.3, 5.0]).unwrap(), rng.choice([0.0, 0.0, 0.004, -0.003]).unwrap());
            let lift = [rect([-160.0, -4.0], [160.0, 0.0]), Spec::Segment { a: [-160.0, 0.0], b: [160.0, 0.0] }]
                [rng.usize(..2)]
            .clone();
            // Now it falls onto the lift, and now the lift rises through the ground that it stands on.
            let height = f64::from(rng.i32(3..40)) + rng.choice([0.0, 0.37]).unwrap();
            let ground = rect([-999.0, -999.0], [999.0, if rng.bool() { height } else { -900.0 }]);
            let mut game = Game::<T>::new(&mover, [rng.f64() * 80.0 - 40.0, height], &[ground, lift], platformer())
                .with_one_way(1);
            let mut is_caught = false;
            for frame in (0..160).map(f64::from) {
                let pose = Pose::new(T::xy([0.0, speed * frame]), T::from_f64(turn * frame.min(80.0))).unwrap();
                game.world.set_pose(game.solid(1), pose).unwrap();
                let slide = game.frame(0.0);
                let is_on_it = slide.floor.is_some_and(|floor| floor.id == game.solid(1));
                let is_clear_of_ground = game.at()[1] > height + 1.0;
                assert!(!slide.stuck && (is_on_it || !is_caught), "{frame} at {speed} and {turn}: {slide:?} {mover:?}");
                is_caught |= is_on_it && is_clear_of_ground;
            }
            assert!(is_caught || speed < 1.0, "at {speed} and {turn} from {height}: {:?} {mover:?}", game.at());
        }
    }
}

fn a_one_way_lift_crushes_nothing<T: Float>() {
    for (mover, is_one_way) in movers().iter().flat_map(|mover| [(mover, true), (mover, false)]) {
        let level = [rect([-99.0, -4.0], [99.0, 0.0]), rect([-99.0, 30.0], [99.0, 31.0])];
        let game = Game::<T>::new(mover, [0.0; 2], &level, platformer());
        let mut game = if is_one_way { game.with_one_way(0) } else { game };
        let mut frame = |_| {
            game.shift(0, [0.0, 1.0]);
            game.frame(0.0).stuck
        };
        assert_eq!((0..22).fold(false, |any, at| frame(at) | any), !is_one_way, "{mover:?}");
        assert!(game.world.shape(game.player).unwrap().bounds().max().y.to_f64() <= 30.0);
    }
}

fn it_does_not_drift_on_a_seesaw<T: Float>() {
    for (mover, x, is_one_way) in movers().iter().flat_map(|it| [(it, 40.0, false), (it, -25.0, true), (it, 0.0, true)])
    {
        let game = Game::<T>::new(mover, [x, 4.0], &[rect([-60.0, -4.0], [60.0, 4.0])], platformer());
        let mut game = if is_one_way { game.with_one_way(0) } else { game };
        for frame in 0..=1000 {
            let angle = 0.5 * (std::f64::consts::TAU * f64::from(frame) / 100.0).sin();
            game.world.set_angle(game.solid(0), T::from_f64(angle)).unwrap();
            let slide = game.frame(0.0);
            assert!(slide.floor.is_some() && !slide.stuck, "{frame}: {slide:?} {mover:?}");
        }
        assert!(apart_by(game.at(), [x, 4.0]) < 0.01, "{:?} from {x}: {mover:?}", game.at());
    }
}

fn it_rides_what_is_most_underfoot<T: Float>() {
    for (x, ride, order) in [(3.0, 1.0, [0, 1]), (3.0, 1.0, [1, 0]), (-3.0, 0.0, [0, 1]), (-3.0, 0.0, [1, 0])] {
        let level = order.map(|at: usize| [rect([-64.0, -8.0], [0.0; 2]), rect([0.0, -8.0], [64.0, 0.0])][at].clone());
        let mut game = Game::<T>::new(&movers()[0], [x, 0.0], &level, platformer());
        game.frame(0.0);
        game.shift(order[1], [1.0, 0.0]);
        assert_eq!(wide(game.frame(0.0).moved), [ride, 0.0]);
    }
}

fn it_rides_a_wall_or_a_ceiling_only_while_it_rests_there<T: Float>() {
    for (solid, press) in
        [(rect([6.0, -99.0], [9.0, 99.0]), [1.0, 0.0]), (rect([-99.0, 20.0], [99.0, 30.0]), [0.0, 1.0])]
    {
        let mut game = Game::<T>::new(&movers()[0], [0.0; 2], &[solid], platformer());
        for (leaves, ride) in [(false, [2.0, 3.0]), (true, [0.0; 2])] {
            let slide = game.step(press);
            if leaves {
                game.step([-press[0], -press[1]]);
            }
            game.options.riding = slide.wall.or(slide.ceiling);
            game.shift(0, [2.0, 3.0]);
            assert_eq!(wide(game.step([0.0; 2]).moved), ride);
        }
    }
}

fn a_carrier_needs_no_floor<T: Float>() {
    let mut game = Game::<T>::new(
        &movers()[4],
        [20.0, -6.0],
        &[rect([-40.0; 2], [40.0; 2]), rect([-99.0, 36.0], [99.0, 40.0])],
        SlideOptions::default(),
    );
    let raft = game.solid(0);
    game.world.set_sensor(raft, true).unwrap();
    game.options.carrier = Some(raft);
    game.step([0.0; 2]);
    game.shift(0, [3.0, 0.0]);
    assert_eq!(wide(game.step([1.0, 0.0]).moved), [4.0, 0.0]);
    game.world.set_angle(raft, T::from_f64(std::f64::consts::FRAC_PI_2)).unwrap();
    game.step([0.0; 2]);
    assert_eq!(game.at(), [3.0, 15.0]);
    // The bank holds it back.
    game.shift(0, [0.0, 20.0]);
    assert!(!game.step([0.0; 2]).stuck && game.at() == [3.0, 24.0]);
}

/// Other movers slide between the steps of the solid.
fn it_is_pushed_however_seldom_it_moves<T: Float>() {
    let mut game = Game::<T>::new(&movers()[0], [0.0; 2], &[floor(), rect([-7.0, 0.0], [-6.0, 48.0])], platformer());
    let ball = Body::new(Circle::new(T::xy([0.0; 2]), T::from_f64(1.0)).unwrap());
    let others = [100.0, 200.0, 300.0].map(|y| game.world.add(ball.clone().at(T::xy([0.0, y]))).unwrap());
    game.frame(0.0);
    for step in 0..80 {
        game.shift(1, [0.25, 0.0]);
        others.iter().skip(step % 3).for_each(|&id| _ = game.world.move_and_slide(id, T::xy([1.0, 0.0])).unwrap());
    }
    assert_eq!(wide(game.frame(0.0).moved), [20.0, 0.0]);
}

/// Four thin walls close in on a runner and part again, while a lift and a paddle move about in there.
fn it_never_gets_beyond_a_solid_and_replays_from_a_save<T: Float>() {
    let (mut rng, mut tally) = (seeded(221), Tally::new());
    let walls = [
        rect([-999.0, -2.0], [999.0, 0.0]),
        rect([-999.0, 0.0], [999.0, 1.0]),
        rect([-1.0, -999.0], [0.0, 999.0]),
        Spec::Segment { a: [0.0, -999.0], b: [0.0, 999.0] },
    ];
    let level = [&walls[..], &[rect([-20.0, -2.0], [20.0, 0.0]), rect([-15.0, -1.0], [15.0, 1.0])]].concat();
    for round in rounds(30) {
        let solids_cross = round % 2 == 0;
        for mover in movers() {
            let mut game = Game::<T>::new(&mover, [0.0, -10.0], &level, platformer()).with_one_way(4);
            let (periods, is_whole) = ([(); 6].map(|()| 30.0 + 60.0 * rng.f64()), rng.bool());
            let (mut copies, mut run, mut was_within) = (Vec::new(), 0.0, true);
            for frame in 0..300 {
                let [a, b, c, d, e, f] =
                    periods.map(|period| (std::f64::consts::TAU * f64::from(frame) / period).cos());
                let places = [
                    [0.0, -34.0 - 26.0 * a],
                    [0.0, 34.0 + 26.0 * b],
                    [-30.0 - 26.0 * c, 0.0],
                    [30.0 + 26.0 * d, 0.0],
                    [10.0 * f, (-40.0 * e).min(if solids_cross { 40.0 } else { 33.0 + 26.0 * b })],
                    [40.0 * f, if solids_cross { 20.0 } else { 500.0 }],
                ];
                let places = places.map(|place| if is_whole { place.map(f64::round) } else { place });
                let (ids, options) = (game.world.ids().collect::<Vec<_>>(), game.options);
                for world in copies.iter_mut().chain([&mut game.world]) {
                    (0..6).for_each(|at| world.set_position(ids[at], T::xy(places[at])).unwrap());
                    world.set_angle(ids[5], T::from_f64(0.03 * f64::from(frame))).unwrap();
                }
                if frame % 20 == 0 {
                    (run, game.fall) = (f64::from(rng.i32(-3..=3)), -f64::from(rng.i32(0..5)));
                }
                let motion = T::xy([run, -(game.fall + 0.25)]);
                let slide = game.frame(run);
                for copy in &mut copies {
                    assert_eq!(
                        copy.move_and_slide_with(game.player, motion, &options, |_, _| Response::Slide).unwrap(),
                        slide
                    );
                }
                if frame % 100 == 50 {
                    let text = serde_json::from_str(&serde_json::to_string(&game.world).unwrap()).unwrap();
                    copies = vec![
                        game.world.clone(),
                        text,
                        postcard::from_bytes(&postcard::to_allocvec(&game.world).unwrap()).unwrap(),
                    ];
                }
                let [x, y] = wide(game.world.shape(game.player).unwrap().bounds().center());
                let is_within = places[0][1] < y && y < places[1][1] && places[2][0] < x && x < places[3][0];
                assert!(is_within || slide.stuck || !was_within, "{frame}: {slide:?} {places:?} {mover:?}");
                // Crushed by two solids that pass through each other, it cannot stay before both. Outside is then its own
                // side, until it is free within again.
                was_within = if slide.stuck { was_within && (is_within || !solids_cross) } else { is_within };
                tally.add((slide.stuck, slide.floor.is_some()));
            }
        }
    }
    tally.assert_saw(4, 50);
}
