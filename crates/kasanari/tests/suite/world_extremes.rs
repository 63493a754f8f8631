//! Worlds on which a tree can degenerate. With quadratic time, each of these tests would run for hours.

use kasanari::prelude::*;

const BODIES: usize = 200_000;

fn ball(center: [f64; 2], radius: f64) -> Circle<f64> {
    Circle::new(center, radius).unwrap()
}

fn cell(index: usize) -> [f64; 2] {
    [(index % 500) as f64 * 3.0, (index / 500) as f64 * 3.0]
}

/// Checks the number of pairs, and that a query at each body's place finds that body.
fn check(world: &mut World<f64>, pairs: usize, place: impl Fn(usize) -> [f64; 2]) {
    assert_eq!(world.pairs().count(), pairs);
    for index in 0..BODIES {
        assert!(world.query_point(place(index)).unwrap().any(|found| found.id.index() == index));
    }
}

fn filled(place: impl Fn(usize) -> [f64; 2]) -> World<f64> {
    let mut world = World::new();
    (0..BODIES).for_each(|index| _ = world.insert(ball(place(index), 1.0)));
    world
}

#[test]
fn all_on_one_line() {
    for [x, y] in [[2.0, 0.0], [0.0, 2.0]] {
        // Out of order, so that the order of insertion is no help.
        let place = |index: usize| [x, y].map(|step| step * (index * 7919 % BODIES) as f64);
        check(&mut filled(place), BODIES - 1, place);
    }
}

#[test]
fn one_huge_body_among_tiny_ones() {
    let mut world = filled(cell);
    world.insert(ball([0.0; 2], 1e9));
    check(&mut world, BODIES, cell);
}

#[test]
fn one_body_very_far_away() {
    let place = |index| cell(index * 7919 % BODIES);
    let mut world = filled(place);
    world.insert(ball([1e18, -1e18], 1.0));
    check(&mut world, 0, place);
}

#[test]
fn inserted_at_the_origin_and_then_placed() {
    let mut world = filled(|_| [0.0; 2]);
    assert_eq!(world.query_point([0.0; 2]).unwrap().count(), BODIES);
    for id in world.ids().collect::<Vec<_>>() {
        world.set_position(id, cell(id.index())).unwrap();
    }
    check(&mut world, 0, cell);
}

#[test]
fn a_query_after_every_insertion() {
    let mut world = World::<f64>::new();
    for index in 0..BODIES {
        let next = ball([2.0 * index as f64, 0.0], 1.0);
        assert_eq!(world.query(&next).count(), index.min(1));
        world.insert(next);
    }
}

#[test]
fn a_pile_that_layers_keep_apart() {
    let mut world = World::<f64>::new();
    for _ in 0..BODIES {
        world.add(Body::new(ball([0.0; 2], 1.0)).layers(2).mask(1)).unwrap();
    }
    world.insert(ball([2.0, 0.0], 1.0));
    assert_eq!(world.pairs().count(), BODIES);
}
