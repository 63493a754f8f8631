//! What must not change an answer.

use kasanari::prelude::*;

use crate::oracle::Figure;
use crate::support::float::{Float, in_both_floats, two_to};
use crate::support::generate::{Generator, Tally};
use crate::support::sample::{Sample, build_any};
use crate::support::sketch::midpoint;
use crate::support::spec::{Spec, Xy};

in_both_floats!(quarter_turns, mirroring, scaling_by_a_power_of_two, winding, first_corner, a_collinear_corner);

fn answers<T: Float>(a: &Shape<T>, b: &Shape<T>) -> (Relation, bool, bool) {
    (a.relate(b), a.contains(b), b.contains(a))
}

/// Checks that answers survive `change`, which gets the same random number for both shapes and may decline.
fn survives<T: Float>(seed: u64, change: impl Fn(&Sample<T>, usize) -> Option<Shape<T>>) {
    let mut tally = Tally::new();
    Generator::<T>::new(seed).for_pairs(800, answers, |generator, a, b| {
        let choice = generator.rng.u32(..) as usize;
        if let (Some(new_a), Some(new_b)) = (change(a, choice), change(b, choice)) {
            let before = answers(&a.shape, &b.shape);
            assert_eq!(answers(&new_a, &new_b), before, "choice {choice}{a}{b}");
            tally.add(before.0);
        }
    });
    tally.assert_saw(3, 30);
}

/// Returns `shape` once the oracle agrees that it covers the same points as `expected`.
fn same_as<T: Float>(shape: Shape<T>, expected: &Spec) -> Option<Shape<T>> {
    let (found, figure) = (Sample::of(shape), Figure::new(expected));
    let quick_to_judge = expected.points().len() < 12;
    assert!(
        !quick_to_judge || (found.figure.contains(&figure) && figure.contains(&found.figure)),
        "{expected:?}{found}"
    );
    Some(found.shape)
}

fn quarter_turns<T: Float>() {
    survives::<T>(10, |sample, choice| {
        let turns = (choice % 9) as i32 - 4;
        let turned = sample.shape.transformed(Pose::quarter_turns(T::xy([0.0; 2]), turns).unwrap()).unwrap();
        let turn = |point: Xy| (0..turns.rem_euclid(4)).fold(point, |[x, y], _| [-y, x]);
        same_as(turned, &sample.spec.map(turn, |radius| radius))
    });
}

fn mirroring<T: Float>() {
    survives::<T>(11, |sample, choice| match choice % 2 {
        0 => same_as(sample.shape.mirrored_x(), &sample.spec.map(|[x, y]| [-x, y], |radius| radius)),
        _ => same_as(sample.shape.mirrored_y(), &sample.spec.map(|[x, y]| [x, -y], |radius| radius)),
    });
}

fn scaling_by_a_power_of_two<T: Float>() {
    survives::<T>(12, |sample, choice| {
        let factor = two_to((choice % 100) as i32 - 60);
        let scaled = sample.spec.map_numbers(|number| T::stored(number * factor));
        let is_exact = scaled.magnitude() <= 1e18 && scaled.map_numbers(|number| number / factor) == sample.spec;
        is_exact.then(|| same_as(sample.shape.scaled(T::from_f64(factor)).unwrap(), &scaled))?
    });
}

fn winding<T: Float>() {
    survives::<T>(13, |sample, _| Some(build_any(&sample.spec.edit_lists(|points| points.reverse())).unwrap()));
}

fn first_corner<T: Float>() {
    survives::<T>(14, |sample, choice| {
        let rotate = |ring: &mut Vec<Xy>| {
            let start = choice % ring.len();
            ring.rotate_left(start);
        };
        (!matches!(sample.spec, Spec::Polyline { .. })).then(|| build_any(&sample.spec.edit_lists(rotate)).unwrap())
    });
}

fn a_collinear_corner<T: Float>() {
    survives::<T>(15, |sample, choice| {
        let split = |ring: &mut Vec<Xy>| {
            let index = choice % (ring.len() - 1).max(1);
            let (a, b) = (ring[index], ring[(index + 1) % ring.len()]);
            let at = midpoint(a, b).map(T::stored);
            if Figure::new(&Spec::Segment { a, b }).contains(&Figure::new(&Spec::Point { at })) {
                ring.insert(index + 1, at);
            }
        };
        Some(build_any(&sample.spec.edit_lists(split)).unwrap())
    });
}
