//! The way out of an overlap, and what a mover does when there is none.

use kasanari::prelude::*;

use super::ground::{self, Game, rect};
use super::{Stage, movers, tile};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    among_tiles_it_is_the_shortest_that_crosses_no_other,
    among_any_shapes_it_is_stuck_only_when_there_is_none,
    its_length_has_a_default_and_an_option,
    a_stuck_mover_goes_no_deeper,
    a_clump_of_movers_never_gets_deeper,
    a_move_that_is_cut_short_says_so,
);

/// Checks a move of no length against every one of `ways` that is open.
#[track_caller]
fn check_against<T: Float>(world: &mut World<T>, id: Id, limit: f64, ways: impl Iterator<Item = Xy>) -> Slide<T> {
    let (shape, start) = (world.shape(id).unwrap().clone(), world.position(id).unwrap());
    let inside: Vec<Id> =
        world.query(&shape).filter(|it| it.relation == Relation::Overlapping).map(|it| it.id).collect();
    let crosses = |way: Xy| {
        world.select().filter(|id, _| !inside.contains(&id)).cast_any(&Sweep::new(&shape, T::xy(way)).unwrap())
    };
    let is_open = |way: &Xy| world.fits_at(id, start + T::xy(*way).into()).unwrap() && !crosses(*way);
    let length = |way: Xy| apart_by(way, [0.0; 2]);
    let shortest = ways.filter(|&way| length(way) <= limit).filter(is_open).map(length).fold(f64::INFINITY, f64::min);

    let options = SlideOptions { max_way_out: Some(T::from_f64(limit)), ..SlideOptions::default() };
    let slide = world.test_slide(id, T::xy([0.0; 2]), &options, |_, _| Response::Slide).unwrap();
    let (way, tolerance) = (wide(slide.moved), T::roundings(256.0, apart_by(wide(start), [0.0; 2]) + 32.0));
    let report = format!("{shortest} would do, of {limit}: {slide:?} {world:?}");
    if slide.stuck {
        assert!(shortest == f64::INFINITY && way == [0.0; 2], "{report}");
    } else {
        assert!(
            world.fits_at(id, slide.position).unwrap() && length(way) <= shortest.min(limit) + tolerance,
            "{report}"
        );
        // Halfway, it is in nothing new by more than rounding.
        for share in (1..16).map(|step| f64::from(step) / 16.0) {
            let moved = shape.translated(T::xy(way.map(|number| number * share))).unwrap();
            let mut others = world.ids().filter(|other| !inside.contains(other));
            let is_entered =
                |other: Id| moved.contact(world.shape(other).unwrap()).is_some_and(|it| it.depth.to_f64() > tolerance);
            assert!(!others.any(is_entered), "{report}");
        }
    }
    let named = |other: &Id| *other == id || slide.hits.iter().any(|hit| hit.id == *other && hit.started_inside);
    assert!(inside.iter().all(named), "{report}");
    slide
}

fn grid(reach: i32, step: f64) -> impl Iterator<Item = Xy> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| [x, y].map(|count| f64::from(count) * step)))
}

/// Everything lies on eighths of a tile, so those are the ways to try.
fn among_tiles_it_is_the_shortest_that_crosses_no_other<T: Float>() {
    let (mut rng, mut tally) = (seeded(85), Tally::new());
    for _ in rounds(300) {
        let tiles =
            (0..16).filter(|_| rng.u32(0..5) < 2).map(|cell| tile(cell % 4 - 2, cell / 4 - 2)).collect::<Vec<_>>();
        let start = [(); 2].map(|()| f64::from(rng.i32(-8..8)) / 8.0);
        let mut stage = Stage::<T>::new(16.0, &movers()[rng.usize(..3)], start, tiles);
        let slide = check_against(&mut stage.world, stage.mover, rng.choice([9.0, 18.0, 48.0]).unwrap(), grid(24, 2.0));
        tally.add((slide.stuck, slide.hits.is_empty()));
    }
    tally.assert_saw(3, 10);
}

fn among_any_shapes_it_is_stuck_only_when_there_is_none<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(87), Tally::new());
    for _ in rounds(300) {
        let kind = generator.rng.choice([Kind::Circle, Kind::Rect, Kind::Capsule, Kind::Convex]).unwrap();
        let (mover, mut world) = (generator.sample(kind), World::<T>::new());
        let id = world.add(Body::new(mover.shape).at(T::xy([0.0, generator.rng.choice([0.0, 0.3]).unwrap()]))).unwrap();
        (0..4).for_each(|_| _ = world.insert(generator.any_sample().shape));
        if mover.figure.has_area() {
            let slide = check_against(&mut world, id, 6.0, grid(18, 0.3333));
            tally.add((slide.stuck, slide.hits.is_empty()));
        }
    }
    tally.assert_saw(2, 20);
}

fn its_length_has_a_default_and_an_option<T: Float>() {
    // The diameters of these are 23.3, 21.5, 20, 20, 12 and 17.25.
    for (mover, diameter) in ground::movers().iter().zip([23.3, 21.5, 20.0, 20.0, 12.0, 17.25]) {
        for (depth, limit, is_stuck) in [
            (diameter - 0.1, None, false),
            (diameter + 0.1, None, true),
            (90.0, Some(1e18), false),
            (2.0, Some(1.0), true),
        ] {
            let options = SlideOptions { max_way_out: limit.map(T::from_f64), ..SlideOptions::default() };
            let mut game = Game::new(mover, [0.0, -depth], &[rect([-999.0; 2], [999.0, 0.0])], options);
            assert_eq!(game.step([0.0; 2]).stuck, is_stuck, "{depth} deep: {mover:?}");
            assert_eq!(game.at(), [0.0, T::stored(if is_stuck { -depth } else { 0.0 })], "{mover:?}");
        }
    }
}

fn a_stuck_mover_goes_no_deeper<T: Float>() {
    let notched = vec![[-99.0, 0.0], [80.0, 0.0], [90.0, -9.0], [99.0, 0.0], [99.0, -999.0], [-99.0, -999.0]];
    for ground in [rect([-99.0, -999.0], [99.0, 0.0]), Spec::Polygon { points: notched, holes: vec![] }] {
        for mover in ground::movers() {
            let mut game = Game::<T>::new(&mover, [0.0, -40.0], std::slice::from_ref(&ground), SlideOptions::default());
            for (motion, end, is_stuck) in
                [([3.0, -2.0], [3.0, -40.0], true), ([0.0, 5.0], [3.0, -35.0], true), ([1.0, 50.0], [4.0, 15.0], false)]
            {
                assert_eq!((game.step(motion).stuck, game.at()), (is_stuck, end), "{mover:?} {ground:?}");
            }
        }
    }
}

fn a_clump_of_movers_never_gets_deeper<T: Float>() {
    let (mut world, mut rng) = (World::<T>::new(), seeded(88));
    let ball = Body::new(Circle::new(T::xy([0.0; 2]), T::from_f64(5.0)).unwrap());
    let ids = [(); 100].map(|()| world.add(ball.clone().at(T::xy([rng.f64() * 30.0, rng.f64() * 30.0]))).unwrap());
    let before = world.pairs().len();
    for id in ids.repeat(8) {
        let depths = |world: &World<T>| ids.map(|other| world.contact(id, other).map_or(0.0, |it| it.depth.to_f64()));
        let old = depths(&world);
        world.move_and_slide(id, T::xy([rng.f64() - 0.5, rng.f64() - 0.5])).unwrap();
        assert!(old.iter().zip(depths(&world)).all(|(old, new)| new <= old + 1e-3), "{id:?}");
    }
    assert!(world.pairs().len() < before);
}

fn a_move_that_is_cut_short_says_so<T: Float>() {
    let walls = [rect([-9.0; 2], [-8.0, 99.0]), rect([8.0, -9.0], [9.0, 99.0])];
    let game = Game::<T>::new(&ground::movers()[4], [0.0; 2], &walls, SlideOptions::default());
    for (length, is_cut_short) in [(4000.0, false), (4200.0, true)] {
        let slide = game.world.test_slide(game.player, T::xy([length, 0.0]), &game.options, |_, _| Response::Bounce);
        assert_eq!(slide.unwrap().is_cut_short, is_cut_short);
    }
}
