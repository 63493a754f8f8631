//! Sensors, and whether a body would fit.

use kasanari::prelude::*;

use super::ground::{Game, movers, platformer, rect};
use crate::support::float::{Float, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::sample::build;

in_both_floats!(
    a_sensor_is_crossed_and_reported_and_is_a_body_like_any,
    coins_are_reported_once_each_in_the_order_of_the_way,
    a_body_fits_where_it_would_overlap_no_solid,
);

fn a_sensor_is_crossed_and_reported_and_is_a_body_like_any<T: Float>() {
    let level = [rect([-99.0, -9.0], [99.0, 0.0]), rect([20.0, 0.0], [30.0, 30.0])];
    for mover in movers() {
        let mut game = Game::<T>::new(&mover, [0.0; 2], &level, platformer());
        let (door, player) = (game.world.ids().nth(1).unwrap(), game.player);
        game.world.set_sensor(door, true).unwrap();
        let on_door = |slide: Slide<T>| {
            slide.hits.iter().filter(|hit| hit.id == door).map(|hit| hit.started_inside).collect::<Vec<_>>()
        };
        assert_eq!(on_door(game.world.move_and_slide(player, T::xy([25.0, -1.0])).unwrap()), [false]);
        assert!(
            game.world.events().any(|event| event.other(player) == Some(door) && event.after == Relation::Overlapping)
        );
        assert!(game.world.query_point(T::xy([21.0, 29.0])).unwrap().any(|found| found.id == door));
        let slide = game.frame(25.0);
        assert!(!slide.stuck && slide.wall.is_none() && game.at() == [50.0, 0.0], "{slide:?}");
        assert_eq!(on_door(slide), [true]);

        // It pushes nothing.
        game.world.move_by(door, T::xy([20.0, 0.0])).unwrap();
        assert_eq!(wide(game.frame(0.0).moved), [0.0; 2]);
        game.world.set_sensor(door, false).unwrap();
        assert!(game.frame(0.0).moved != Vector::ZERO && game.world.is_sensor(door) == Some(false));

        // What takes a sensor's place is none.
        game.world.set_sensor(door, true).unwrap();
        game.world.remove(door).unwrap();
        let heir = game.world.insert(build::<T>(&level[1]).unwrap());
        assert_eq!([heir, door].map(|id| game.world.is_sensor(id)), [Some(false), None]);
    }
}

fn coins_are_reported_once_each_in_the_order_of_the_way<T: Float>() {
    let mut game = Game::<T>::new(
        &movers()[3],
        [0.0; 2],
        &[rect([-99.0, -9.0], [9999.0, 0.0]), rect([6000.0, 0.0], [6001.0, 99.0])],
        platformer(),
    );
    let coin = Body::new(Circle::new(T::xy([0.0, 9.0]), T::from_f64(1.0)).unwrap()).sensor();
    let coins: Vec<Id> = (0..2500)
        .rev()
        .map(|at| game.world.add(coin.clone().at(T::xy([10.0 + 3.0 * f64::from(at), 0.0]))).unwrap())
        .collect();
    let slide = game.frame(9000.0);
    // The last of them begins at 6000, flush with the wall, and so is only touched.
    let crossed = slide.hits.iter().filter(|hit| game.world.is_sensor(hit.id) == Some(true));
    assert!(crossed.map(|hit| hit.id).eq(coins.into_iter().rev().take(1997)));
    assert!(slide.hits.is_sorted_by(|a, b| a.t <= b.t) && game.at() == [5994.0, 0.0]);
}

fn a_body_fits_where_it_would_overlap_no_solid<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(210), Tally::new());
    for round in rounds(600) {
        let [own, other, solid, ghost] = [(); 4].map(|()| generator.any_sample().shape);
        let mut world = World::<T>::new();
        let id = world.add(Body::new(own.clone()).turned(T::from_f64([0.0, 0.7][round % 2])).group(1).mask(3)).unwrap();
        let ghost = Body::new(ghost);
        [ghost.clone().sensor(), ghost.clone().group(1), ghost.clone().layers(4), ghost.mask(2)]
            .into_iter()
            .for_each(|body| _ = world.add(body).unwrap());
        world.add(Body::new(solid.clone()).layers(2)).unwrap();
        let at = T::xy(generator.sketch().direction());
        let answers = [world.fits_at(id, at).unwrap(), world.fits_as(id, other.clone(), at).unwrap()];
        assert!(world.select().layers(1).fits_at(id, at).unwrap());

        world.set_position(id, at).unwrap();
        let relations = [own, other].map(|shape| {
            world.set_shape(id, shape).unwrap();
            world.shape(id).unwrap().relate(&solid)
        });
        assert_eq!(answers, relations.map(|relation| relation != Relation::Overlapping), "{world:?}");
        tally.add(relations[0]);
    }
    tally.assert_saw(3, 10);
}
