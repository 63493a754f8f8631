//! Which outlines are accepted, and what becomes of large, thin and turned ones.

use std::f64::consts::TAU;

use kasanari::prelude::*;

use crate::oracle::{Figure, is_valid};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sample::{Sample, build, describe};
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    validation_matches_the_oracle,
    holes_match_the_oracle,
    a_hull_is_the_least_convex_shape_around_its_points,
    a_regular_256_gon_is_accepted,
    a_coastline_of_100_000_corners_is_accepted,
    thin_shapes_turn_by_any_angle,
    area_and_centroid_match_the_formulas,
);

fn check_validity<T: Float>(spec: &Spec) -> bool {
    let (expected, built) = (is_valid(spec), build::<T>(spec));
    assert_eq!(built.is_ok(), expected, "{:?}\n{}", built.err(), serde_json::to_string(spec).unwrap());
    expected
}

fn validation_matches_the_oracle<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(20), Tally::new());
    for _ in rounds(4000) {
        generator.next_frame();
        let kind = generator.rng.choice([Kind::Convex, Kind::Polygon]).unwrap();
        let mut sketch = generator.sketch();
        // Moving one corner gives outlines that only just cross, touch themselves or fold back.
        let damaged = sketch.shape(kind).edit_lists(|ring| {
            let [from, to] = [(); 2].map(|()| sketch.rng.usize(..ring.len()));
            match sketch.rng.u32(0..6) {
                0 => ring[to] = sketch.point(),
                1 => ring[to] = ring[from],
                2 if ring.len() < 5 => ring.extend(ring.clone()),
                _ => {}
            }
        });
        tally.add((kind, check_validity::<T>(&generator.place(&damaged))));
    }
    tally.assert_saw(4, 300);
}

/// Small triangles on a small grid touch each other and the outline in every possible way.
fn holes_match_the_oracle<T: Float>() {
    let (mut rng, mut tally) = (seeded(21), Tally::new());
    let outlines = [
        vec![[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]],
        vec![[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [3.0, 3.0], [0.0, 6.0]],
        vec![[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [4.0, 6.0], [4.0, 2.0], [2.0, 2.0], [2.0, 6.0], [0.0, 6.0]],
    ];
    for _ in rounds(1500) {
        let (points, mut holes) = (rng.choice(&outlines).unwrap(), vec![]);
        for _ in 0..8 {
            holes.push((0..3).map(|_| [(); 2].map(|()| rng.u32(0..=6).into())).collect());
            let is_valid = check_validity::<T>(&Spec::Polygon { points: points.clone(), holes: holes.clone() });
            tally.add((is_valid, holes.len().min(3)));
            if !is_valid {
                holes.pop();
            }
        }
    }
    tally.assert_saw(6, 10);
}

fn a_hull_is_the_least_convex_shape_around_its_points<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(22), Tally::new());
    for _ in rounds(500) {
        generator.next_frame();
        let cloud = generator.sample(Kind::Polyline);
        let points = cloud.spec.points();
        let hull = Convex::hull(points.iter().copied().map(T::xy));
        tally.add(hull.is_ok());
        if let Ok(hull) = hull {
            let hull = Sample::of(hull.into());
            assert!(is_valid(&hull.spec) && hull.figure.contains(&cloud.figure), "{cloud}{hull}");
            assert!(hull.spec.points().iter().all(|corner| points.contains(corner)), "{cloud}{hull}");
        } else {
            let is_flat = |&a: &Xy, &b: &Xy| Figure::new(&Spec::Segment { a, b }).contains(&cloud.figure);
            assert!(points.iter().any(|a| points.iter().any(|b| is_flat(a, b))), "{cloud}");
        }
    }
    tally.assert_saw(2, 20);
}

fn star<T: Float>(corners: usize, radius: impl Fn(f64) -> f64) -> Vec<Xy> {
    let angles = (0..corners).map(|corner| TAU * corner as f64 / corners as f64);
    angles.map(|angle| [angle.cos(), angle.sin()].map(|unit| T::stored(unit * radius(angle)))).collect()
}

fn a_regular_256_gon_is_accepted<T: Float>() {
    let given = Convex::new(star::<T>(256, |_| 10.0).into_iter().map(T::xy)).unwrap();
    let made = Convex::regular(T::xy([0.0; 2]), T::from_f64(10.0), 256).unwrap();
    for ring in [given, made] {
        assert_eq!(ring.points().count(), 256);
        assert!(ring.contains(&Circle::new(T::xy([0.0; 2]), T::from_f64(9.999)).unwrap()));
        assert!(!ring.contains(&Circle::new(T::xy([0.0; 2]), T::from_f64(9.9999)).unwrap()));
    }
}

fn a_coastline_of_100_000_corners_is_accepted<T: Float>() {
    let radius = |angle: f64| {
        1000.0 + (1..7).map(|octave| (angle * 5f64.powi(octave)).sin() * 200.0 / 3f64.powi(octave)).sum::<f64>()
    };
    let points = star::<T>(100_000, radius);
    let coast = build::<T>(&Spec::Polygon { points: points.clone(), holes: vec![] }).unwrap();
    let mut rng = seeded(23);
    for _ in rounds(4) {
        let at = *rng.choice(&points).unwrap();
        let probe = |factor: f64| Point::new(T::xy(at.map(|number| number * factor))).unwrap();
        let found = [0.999, 1.0, 1.001].map(|factor| coast.relate(&probe(factor)));
        assert_eq!(found, [Relation::Overlapping, Relation::Touching, Relation::Apart]);
    }
    let inland = coast.scaled(T::from_f64(0.5)).unwrap();
    assert!(coast.contains(&inland) && coast.contains(&coast));
    assert_eq!(coast.relate(&coast), Relation::Overlapping);
}

/// Rounding can dent such a shape, flatten it or make it cross itself.
fn thin_shapes_turn_by_any_angle<T: Float>() {
    let mut generator = Generator::<T>::new(24);
    for _ in rounds(2200) {
        let squash = T::roundings(1.0, 1.0) * 2f64.powi(generator.rng.i32(-8..15));
        let thin = generator.any_sample().spec.map(|[x, y]| [x, y * squash], |radius| radius);
        let (thin, other) = (Sample::<T>::new(&thin), generator.any_sample());
        let position = [(); 2].map(|()| generator.rng.f64() * 8.0);
        let pose = Pose::new(T::xy(position), T::from_f64(generator.rng.f64() * TAU)).unwrap();
        let turned = Sample::of(thin.shape.transformed(pose).unwrap());
        for corner in thin.spec.points() {
            let corner = Point::new(pose.apply(T::xy(corner)).unwrap()).unwrap();
            assert!(turned.shape.distance(&corner).to_f64() <= T::roundings(16.0, 32.0), "{pose:?}{thin}{turned}");
        }
        let relation = turned.shape.relate(&other.shape);
        assert_eq!(turned.shape.contact(&other.shape).is_some(), relation != Relation::Apart, "{turned}{other}");
        assert_eq!(relation, turned.figure.relate(&other.figure).into(), "{pose:?}{thin}{turned}{other}");
        if thin.spec.is_convex_kind() {
            assert!(is_valid(&turned.spec) || turned.spec.points().len() < 3, "{pose:?}{thin}{turned}");
        } else {
            let rounded = describe(&thin.shape).map(|corner| wide(pose.apply(T::xy(corner)).unwrap()), |radius| radius);
            assert_eq!(turned.spec, rounded, "{pose:?}{thin}");
        }
    }
}

fn area_and_centroid_match_the_formulas<T: Float>() {
    let pi = TAU / 2.0;
    let square = vec![[0.0, 0.0], [0.0, 4.0], [4.0, 4.0], [4.0, 0.0]];
    let hole = vec![[1.0, 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]];
    let table = [
        (Spec::Point { at: [1.0, 2.0] }, 0.0, [1.0, 2.0]),
        (Spec::Segment { a: [1.0, 2.0], b: [3.0, 6.0] }, 0.0, [2.0, 4.0]),
        (Spec::Circle { center: [1.0, 2.0], radius: 3.0 }, 9.0 * pi, [1.0, 2.0]),
        (Spec::Rect { min: [1.0, 2.0], max: [4.0, 4.0] }, 6.0, [2.5, 3.0]),
        (Spec::Capsule { a: [0.0, 0.0], b: [3.0, 4.0], radius: 1.0 }, 10.0 + pi, [1.5, 2.0]),
        (Spec::Convex { points: vec![[0.0, 0.0], [6.0, 0.0], [0.0, 3.0]], radius: 0.0 }, 9.0, [2.0, 1.0]),
        (Spec::Convex { points: square.clone(), radius: 1.0 }, 32.0 + pi, [2.0, 2.0]),
        (Spec::Polygon { points: square, holes: vec![hole] }, 15.0, [30.5 / 15.0; 2]),
        (Spec::Polyline { points: vec![[0.0, 0.0], [6.0, 0.0], [6.0, 2.0]] }, 0.0, [3.75, 0.25]),
    ];
    // Far from the origin, a careless sum of cross products loses every digit.
    for ((spec, area, centroid), far) in table.iter().flat_map(|row| [(row, 0.0), (row, 1e6)]) {
        let shape = build::<T>(&spec.shifted([far; 2])).unwrap();
        assert!((shape.area().to_f64() - area).abs() <= T::roundings(8.0, *area), "{spec:?} at {far}");
        let miss = apart_by(wide(shape.centroid()), centroid.map(|number| number + far));
        assert!(miss <= T::roundings(8.0, far + 4.0), "{spec:?} at {far}");
    }
}
