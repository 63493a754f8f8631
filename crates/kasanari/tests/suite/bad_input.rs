//! Each kind of bad input gets an error that names it, and odd input that has a meaning is accepted.

use std::fmt::Debug;

use kasanari::prelude::*;

use crate::support::float::{Float, in_both_floats, wide};
use crate::support::generate::Generator;
use crate::support::sample::build;
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    every_number_of_every_shape_is_checked,
    every_other_raw_number_is_checked,
    lengths_cannot_be_negative,
    a_ray_needs_a_direction,
    bad_outlines_say_what_and_where,
    a_move_past_the_limit_is_refused,
    a_stale_id_is_refused_everywhere,
    only_one_convex_shape_with_area_can_slide,
    collapsed_shapes_are_what_they_have_become,
    shapes_at_the_limit_have_finite_answers,
);

/// Each with the words that its error must have.
const BAD_NUMBERS: [(f64, &str); 5] =
    [(f64::NAN, "NaN"), (f64::INFINITY, "inf"), (f64::NEG_INFINITY, "-inf"), (2e18, "1e18"), (-2e18, "1e18")];

#[track_caller]
fn assert_refused<V: Debug>(result: Result<V, Error>, words: &str) {
    let message = result.expect_err(words).to_string();
    assert!(message.contains(words), "\"{message}\" lacks \"{words}\"");
}

fn every_number_of_every_shape_is_checked<T: Float>() {
    let mut generator = Generator::<T>::new(70);
    for (kind, (bad, words)) in Kind::ALL.repeat(8).into_iter().flat_map(|kind| BAD_NUMBERS.map(|bad| (kind, bad))) {
        let spec = generator.sample(kind).spec;
        for spoilt in 0..2 * spec.points().len() {
            let mut places = 0..;
            let spoil = |point: Xy| point.map(|number| if places.next() == Some(spoilt) { bad } else { number });
            assert_refused(build::<T>(&spec.map(spoil, |radius| radius)), words);
        }
        if matches!(kind, Kind::Circle | Kind::Capsule | Kind::Convex) {
            assert_refused(build::<T>(&spec.map(|point| point, |_| bad)), words);
            assert_refused(build::<T>(&spec.map(|point| point, |_| -0.5)), "radius is -0.5");
        }
    }
}

fn every_other_raw_number_is_checked<T: Float>() {
    let (one, good) = (T::from_f64(1.0), T::xy([1.0, 2.0]));
    let ball = Circle::new(good, one).unwrap();
    let mut world = World::<T>::new();
    let id = world.insert(ball);
    for (bad, words) in BAD_NUMBERS.map(|(bad, words)| (T::from_f64(bad), words)) {
        for point in [[bad, one], [one, bad]] {
            let results = [
                Rect::from_center_size(point, good).map(drop),
                Rect::from_center_size(good, point).map(drop),
                Rect::from_ltrb(point[0], point[1], one, one).map(drop),
                Convex::hull([good, T::xy([0.0; 2]), T::xy([5.0, 0.0]), point]).map(drop),
                Convex::rotated_box(point, good, one).map(drop),
                Convex::rotated_box(good, point, one).map(drop),
                Convex::regular(point, one, 5).map(drop),
                Pose::new(point, one).map(drop),
                Pose::at(point).map(drop),
                Pose::quarter_turns(point, 1).map(drop),
                ball.translated(point).map(drop),
                Ray::new(point, good).map(drop),
                Ray::new(good, point).map(drop),
                Sweep::new(&ball, point).map(drop),
                world.query_point(point).map(drop),
                world.add(Body::new(ball).at(point)).map(drop),
                world.set_position(id, point),
                world.move_and_slide(id, point).map(drop),
                world.fits_at(id, point).map(drop),
            ];
            results.into_iter().for_each(|result| assert_refused(result, words));
        }
        let results = [
            Convex::rotated_box(good, good, bad).map(drop),
            Convex::regular(good, bad, 5).map(drop),
            Pose::new(good, bad).map(drop),
            ball.scaled(bad).map(drop),
            ball.cmp_gap(&ball, bad).map(drop),
            Ray::new(good, good).unwrap().up_to(bad).map(drop),
            world.within(&ball, bad).map(drop),
            world.add(Body::new(ball).turned(bad)).map(drop),
            world.set_angle(id, bad),
        ];
        results.into_iter().for_each(|result| assert_refused(result, words));
        let upright = SlideOptions { up: Some(good), ..SlideOptions::default() };
        let options = [
            SlideOptions { up: Some([bad, one]), ..upright },
            SlideOptions { max_slope: Some(bad), ..upright },
            SlideOptions { step_height: bad, ..upright },
            SlideOptions { snap_distance: bad, ..upright },
            SlideOptions { max_way_out: Some(bad), ..upright },
            SlideOptions { step_height: one, ..SlideOptions::default() },
        ];
        for options in options {
            assert!(world.move_and_slide_with(id, good, &options, |_, _| Response::Slide).is_err(), "{options:?}");
        }
    }
    assert_eq!((world.len(), world.shape(id)), (1, Some(&ball.into())));
}

fn lengths_cannot_be_negative<T: Float>() {
    let (negative, good) = (T::from_f64(-0.25), T::xy([1.0, 2.0]));
    let ball = Circle::new(good, good[0]).unwrap();
    assert_refused(ball.cmp_gap(&ball, negative), "-0.25");
    assert_refused(Ray::new(good, good).unwrap().up_to(negative), "-0.25");
    assert_refused(Convex::regular(good, negative, 5), "-0.25");
    assert_refused(Rect::from_center_size(good, [negative; 2]), "-0.25");
    assert_refused(World::<T>::new().within(&ball, negative).map(drop), "-0.25");
}

fn a_ray_needs_a_direction<T: Float>() {
    assert_refused(Ray::new(T::xy([1.0, 2.0]), T::xy([0.0, -0.0])), "direction is zero");
    assert!(Ray::new(T::xy([1.0, 2.0]), T::xy([0.0, T::neighbor(0.0, true)])).is_ok());
}

fn bad_outlines_say_what_and_where<T: Float>() {
    let convex = |points: &[Xy]| build::<T>(&Spec::Convex { points: points.to_vec(), radius: 0.0 }).unwrap_err();
    let polygon = |points: &[Xy], holes: &[&[Xy]]| {
        let holes = holes.iter().map(|hole| hole.to_vec()).collect();
        build::<T>(&Spec::Polygon { points: points.to_vec(), holes }).unwrap_err()
    };
    let square = [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]];
    let flat = [[1.0, 1.0], [3.0, 3.0], [2.0, 2.0]];
    for count in 0..=3 {
        assert_eq!([convex(&flat[..count]), polygon(&flat[..count], &[])], [Error::NoArea { hole: None }; 2]);
    }
    assert_eq!(polygon(&square, &[&[]]), Error::NoArea { hole: Some(0) });
    assert_eq!(polygon(&square, &[&square]), Error::NoArea { hole: None });
    assert_eq!(polygon(&square, &[&[[20.0, 1.0]]]), Error::HoleOutside { hole: 0, at: [20.0, 1.0] });
    assert_eq!(polygon(&square, &[&[[6.0, 1.0], [10.0, 1.0]]]), Error::HoleOutside { hole: 0, at: [9.0, 1.0] });
    assert_eq!(build::<T>(&Spec::Polyline { points: vec![] }), Err(Error::Empty));
    assert!(Convex::regular(T::xy([0.0; 2]), T::from_f64(1.0), 2).is_err());

    assert_eq!(convex(&[[0.0, 0.0], [8.0, 0.0], [3.0, 2.0], [0.0, 8.0]]), Error::NotConvex { at: [3.0, 2.0] });
    let pentagram = [[0.0, 5.0], [3.0, -4.0], [-5.0, 2.0], [5.0, 2.0], [-3.0, -4.0]];
    assert!(matches!(convex(&pentagram), Error::NotConvex { .. }));

    let bow_tie = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]];
    assert_eq!(polygon(&bow_tie, &[]), Error::SelfCrossing { edges: [0, 2], at: [2.0, 2.0] });
    // At a corner, from either end and either way round; and by going twice along one stretch.
    let mut eight = [[0.0, 0.0], [2.0, 2.0], [4.0, 4.0], [4.0, 0.0], [2.0, 2.0], [0.0, 4.0]];
    let mut curl = [[0.0, 0.0], [8.0, 0.0], [8.0, 4.0], [4.0, 5.0], [4.0, 3.0], [8.0, 4.0], [8.0, 8.0], [0.0, 8.0]];
    for turn in 0..16 {
        for (ring, place) in [(&mut eight[..], [2.0, 2.0]), (&mut curl[..], [8.0, 4.0])] {
            if turn == 8 {
                ring.reverse()
            } else {
                ring.rotate_left(1)
            }
            assert!(matches!(polygon(ring, &[]), Error::SelfCrossing { at, .. } if at == place), "{ring:?}");
        }
    }
    assert_eq!(polygon(&[square, square].concat(), &[]), Error::SelfCrossing { edges: [0, 4], at: [0.0, 0.0] });

    let (large, small) = ([[1.0, 1.0], [7.0, 1.0], [1.0, 7.0]], [[2.0, 2.0], [3.0, 2.0], [2.0, 3.0]]);
    let outside = small.map(|[x, y]| [x + 10.0, y]);
    assert!(matches!(polygon(&square, &[&large, &outside]), Error::HoleOutside { hole: 1, .. }));
    assert!(matches!(polygon(&square, &[&large, &small]), Error::HoleOutside { hole: 1, .. }));
    assert!(matches!(polygon(&small, &[&square]), Error::HoleOutside { hole: 0, .. }));
}

fn a_move_past_the_limit_is_refused<T: Float>() {
    let (mut generator, far) = (Generator::<T>::new(71), T::xy([9e17, 0.0]));
    for kind in Kind::ALL {
        let shape = generator.sample(kind).shape.scaled(T::from_f64(1e15)).unwrap().translated(far).unwrap();
        assert_refused(shape.translated(far), "1e18");
        assert_refused(shape.transformed(Pose::new(far, T::from_f64(0.1)).unwrap()), "1e18");
        assert_refused(shape.scaled(T::from_f64(2.0)), "1e18");
    }
    let mut world = World::<T>::new();
    let id = world.add(Body::new(Circle::new(T::xy([0.0; 2]), T::from_f64(1.0)).unwrap()).at(far)).unwrap();
    assert_refused(world.move_and_slide(id, far), "1e18");
    assert_eq!(world.position(id), Some(far.into()));
}

fn a_stale_id_is_refused_everywhere<T: Float>() {
    let (at, one) = (T::xy([1.0, 2.0]), T::from_f64(1.0));
    let ball = Circle::new(at, one).unwrap();
    let mut world = World::<T>::new();
    let stale = world.insert(ball);
    world.remove(stale).unwrap();
    let heir = world.insert(ball);
    let mut larger = World::<T>::new();
    let foreign = (0..9).map(|_| larger.insert(ball)).last().unwrap();
    for id in [stale, foreign] {
        let results = [
            world.remove(id),
            world.set_position(id, at),
            world.set_angle(id, one),
            world.set_pose(id, Pose::IDENTITY),
            world.set_shape(id, ball),
            world.set_shapes(id, [ball, ball]),
            world.set_layers(id, 2),
            world.set_mask(id, 2),
            world.set_sensor(id, true),
            world.fits_as(id, ball, at).map(drop),
            world.set_group(id, 2),
            world.move_and_slide(id, at).map(drop),
        ];
        results.into_iter().for_each(|result| assert_refused(result, "stale id"));
        assert!(world.position(id).is_none() && world.pose(id).is_none() && world.shape(id).is_none());
    }
    assert_eq!(world.shapes(heir), Some(&[ball.into()][..]));
}

fn only_one_convex_shape_with_area_can_slide<T: Float>() {
    let dart = vec![[0.0, 0.0], [8.0, 0.0], [3.0, 2.0], [0.0, 8.0]];
    let ball = Spec::Circle { center: [0.0; 2], radius: 1.0 };
    let bodies = [
        vec![Spec::Point { at: [0.0; 2] }],
        vec![Spec::Circle { center: [0.0; 2], radius: 0.0 }],
        vec![Spec::Rect { min: [0.0; 2], max: [0.0, 1.0] }],
        vec![Spec::Polyline { points: dart.clone() }],
        vec![Spec::Polygon { points: dart, holes: vec![] }],
        vec![ball.clone(), ball],
    ];
    let mut world = World::<T>::new();
    for specs in bodies {
        let id = world.add(Body::compound(specs.iter().map(|spec| build(spec).unwrap()))).unwrap();
        assert_eq!(world.move_and_slide(id, T::xy([1.0; 2])).err(), Some(Error::NotAMover), "{specs:?}");
    }
}

fn collapsed_shapes_are_what_they_have_become<T: Float>() {
    let (a, b) = ([3.0, 4.0], [3.0, 7.0]);
    let mut generator = Generator::<T>::new(72);
    for (b, plain) in [(a, Spec::Point { at: a }), (b, Spec::Segment { a, b })] {
        let mut disguises = vec![
            Spec::Segment { a: b, b: a },
            Spec::Rect { min: b, max: a },
            Spec::Capsule { a, b, radius: 0.0 },
            Spec::Polyline { points: vec![a, a, b, b] },
        ];
        if a == b {
            disguises.extend([Spec::Circle { center: a, radius: 0.0 }, Spec::Polyline { points: vec![a] }]);
        }
        for _ in 0..300 {
            let (other, motion) = (generator.any_sample(), T::xy(generator.sketch().direction()));
            let answers = |spec: &Spec| {
                let (shape, other) = (build::<T>(spec).unwrap(), &other.shape);
                let hits =
                    [(&shape, other), (other, &shape)].map(|(a, b)| Sweep::new(a, motion).unwrap().cast(b).is_some());
                (shape.relate(other), shape.contains(other), other.contains(&shape), hits, shape.area())
            };
            disguises.iter().for_each(|spec| assert_eq!(answers(spec), answers(&plain), "{spec:?}{other}"));
        }
    }
}

fn shapes_at_the_limit_have_finite_answers<T: Float>() {
    let mut generator = Generator::<T>::new(73);
    let mut stretched = || loop {
        let spec = generator.any_sample().spec.shifted([-4.0; 2]);
        let factor = 1e18 / spec.magnitude();
        if let Ok(shape) = build::<T>(&spec.map_numbers(|number| number * factor)) {
            return shape;
        }
    };
    for _ in 0..1000 {
        let (a, b, motion) = (stretched(), stretched(), T::xy([1e18, -1e18]));
        let mut numbers = vec![a.area().to_f64(), a.distance(&b).to_f64()];
        numbers.extend([a.centroid(), a.closest_points(&b).on_a].map(wide).as_flattened());
        numbers.extend(a.contact(&b).iter().flat_map(|it| [it.depth, it.normal.x, it.points[0].on_b.y].map(T::to_f64)));
        let hits = [
            Sweep::new(&a, -a.centroid() * T::from_f64(0.5)).ok().and_then(|sweep| sweep.cast(&b)),
            Ray::new(-Vector::from(motion), motion).unwrap().cast(&b),
        ];
        numbers.extend(hits.iter().flatten().flat_map(|hit| [hit.t, hit.point.x, hit.normal.y].map(T::to_f64)));
        assert!(numbers.iter().all(|number| number.is_finite()), "{numbers:?}\n{a:?}\n{b:?}");
    }
}
