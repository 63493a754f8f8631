//! Exact answers about two shapes, against the oracle.

use std::cmp::Ordering;

use kasanari::prelude::*;

use crate::oracle::Figure;
use crate::support::float::{Float, in_both_floats};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::sample::{Sample, with_concrete};
use crate::support::sketch::Kind;

in_both_floats!(
    relate_matches_the_oracle,
    concrete_types_match_the_oracle,
    large_convex_rings_match_the_oracle,
    contains_matches_the_oracle,
    cmp_gap_matches_the_oracle,
    bounds_hold_the_shape_and_little_more,
);

fn check_relate<T: Float>(a: &Sample<T>, b: &Sample<T>) -> Relation {
    let expected = Relation::from(a.figure.relate(&b.figure));
    assert_eq!([a.shape.relate(&b.shape), b.shape.relate(&a.shape)], [expected; 2], "{a}{b}");
    assert_eq!(
        [a.shape.intersects(&b.shape), b.shape.intersects(&a.shape)],
        [expected != Relation::Apart; 2],
        "{a}{b}"
    );
    expected
}

fn relate_matches_the_oracle<T: Float>() {
    let mut tally = Tally::new();
    Generator::<T>::new(1).for_pairs(4000, |a, b| a.relate(b), |_, a, b| tally.add(check_relate(a, b)));
    tally.assert_saw(3, 500);
}

fn concrete_types_match_the_oracle<T: Float>() {
    let mut tally = Tally::new();
    let check = |_: &mut _, a: &Sample<T>, b: &Sample<T>| {
        let expected = Relation::from(a.figure.relate(&b.figure));
        let found = with_concrete!(&a.shape, a => with_concrete!(&b.shape, b => (a.relate(b), a.intersects(b))));
        assert_eq!(found, (expected, expected != Relation::Apart), "{a}{b}");
        tally.add(expected);
    };
    Generator::<T>::new(2).for_pairs(3000, |a, b| a.relate(b), check);
    tally.assert_saw(3, 200);
}

fn large_convex_rings_match_the_oracle<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(3), Tally::new());
    for _ in rounds(100) {
        let [a, b] = generator.large_pair_of(Kind::Convex, Kind::Convex);
        for b in generator.brink(&b.spec, |b| a.shape.relate(b)).iter().chain([&b]) {
            tally.add(check_relate(&a, b));
        }
    }
    tally.assert_saw(3, 5);
}

fn contains_matches_the_oracle<T: Float>() {
    let mut tally = Tally::new();
    let check = |_: &mut _, a: &Sample<T>, b: &Sample<T>| {
        for (a, b) in [(a, b), (b, a)] {
            let expected = a.figure.contains(&b.figure);
            assert_eq!(a.shape.contains(&b.shape), expected, "{a}{b}");
            tally.add(expected);
        }
        assert!(a.shape.contains(&a.shape), "{a}");
    };
    Generator::<T>::new(4).for_pairs(4000, |a, b| a.contains(b) || b.contains(a), check);
    tally.assert_saw(2, 500);
}

fn cmp_gap_matches_the_oracle<T: Float>() {
    let mut tally = Tally::new();
    let check = |generator: &mut Generator<T>, a: &Sample<T>, b: &Sample<T>| {
        let gap = a.shape.distance(&b.shape).to_f64();
        let sketched = generator.sketch().number(3);
        let clearances =
            [0.0, generator.length(sketched), gap, T::neighbor(gap, true), T::neighbor(gap, false).max(0.0)];
        for clearance in generator.rng.choose_multiple(clearances, 3) {
            let expected = a.figure.cmp_gap(&b.figure, clearance);
            let found = [(a, b), (b, a)].map(|(a, b)| a.shape.cmp_gap(&b.shape, T::from_f64(clearance)).unwrap());
            assert_eq!(found, [expected; 2], "clearance {clearance:e}{a}{b}");
            tally.add((expected, clearance > 0.0));
        }
    };
    Generator::<T>::new(5).for_pairs(1500, |_, _| Ordering::Equal, check);
    tally.assert_saw(5, 20);
}

fn bounds_hold_the_shape_and_little_more<T: Float>() {
    let mut generator = Generator::<T>::new(6);
    for _ in rounds(1000) {
        generator.next_frame();
        let sample = generator.any_sample();
        let bounds = Sample::<T>::of(sample.shape.bounds().into());
        assert!(bounds.figure.contains(&sample.figure), "{sample}{bounds}");
        let (corners, slack) = (bounds.spec.points(), T::roundings(2.0, bounds.spec.magnitude()));
        let [[left, top], [right, bottom]] = [corners[0], corners[1]];
        let ring = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        for side in ring.windows(2) {
            let side = Figure::new(&crate::support::spec::Spec::Segment { a: side[0], b: side[1] });
            assert!(side.cmp_gap(&sample.figure, slack).is_le(), "{sample}{bounds}");
        }
    }
}
