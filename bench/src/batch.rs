//! One shape against a `Batch`, beside a plain inexact loop.

use crate::build::{Build, Scalar, with_type};
use harness::input::{self, Figure, Kind, Spread};
use harness::{Bench, Contender, Label, Race, Rivals};
use kasanari::prelude::*;
use std::hint::black_box;

/// How many shapes all the batches of a row hold together.
const SHAPES: usize = 16_384;

pub fn run(bench: &mut Bench) {
    rows::<f32>(bench);
    rows::<f64>(bench);
}

fn rows<T: Scalar>(bench: &mut Bench) {
    for &one in Kind::ALL {
        for &many in Kind::ALL.iter().filter(|&&kind| kind < Kind::Convex) {
            for &spread in Spread::ALL {
                row::<T>(bench, [one, many], spread, 4096, false);
            }
            row::<T>(bench, [one, many], Spread::Random, 4096, true);
            row::<T>(bench, [one, many], Spread::Random, 64, false);
        }
    }
}

fn row<T: Scalar>(bench: &mut Bench, kinds @ [one, many]: [Kind; 2], spread: Spread, size: usize, list: bool) {
    let (group, target) = match spread {
        Spread::Random if size > 64 => ("Batch against a plain inexact loop", 2.5),
        Spread::Random => ("Batch of 64", 2.0),
        Spread::Whole => ("Batch on whole numbers", 2.0),
        Spread::Touching => ("Batch in which every shape touches", 2.0),
    };
    let (call, input) = (if list { "hits" } else { "count" }, format!("{one}-{many}:{size}/{spread}"));
    let label = Label::new(format!("batch/{call}/{input}/{}", T::PRECISION), group, target);
    if !bench.wants(&label) {
        return;
    }
    let (mut rng, total) = (bench.rng(&input), if bench.is_quick() { SHAPES / 4 } else { SHAPES });
    let batches: Vec<_> = (0..total / size).map(|_| input::batch(&mut rng, kinds, spread, size)).collect();
    let ours = with_type!(many, [Point Circle Segment Rect Capsule], S => contender::<T, S<T>>(&batches, list));
    let rivals = Rivals { peers: peers::batch(T::PRECISION, &batches, list), beside: vec![one_by_one::<T>(&batches)] };
    bench.race(Race { items_per_case: size, ..Race::new(vec![(label, ours)], rivals) });
}

fn contender<T, S>(batches: &[(Figure, Vec<Figure>)], list: bool) -> Contender<'static>
where
    T: Real,
    S: Build<T> + BatchShape<Scalar = T>,
{
    let build = |(one, many): &(Figure, Vec<Figure>)| (Shape::build(one), many.iter().map(S::build).collect());
    let cases: Vec<(Shape<T>, Batch<S>)> = batches.iter().map(build).collect();
    let digest = |count: usize| count as f64;
    if !list {
        return Contender::new("kasanari", cases, |(one, many)| many.count(one), digest);
    }
    let mut hits = Vec::new();
    let call = move |(one, many): &(Shape<T>, Batch<S>)| {
        hits.clear();
        many.for_each_hit(one, |index, _| hits.push(index));
        black_box(&hits).len()
    };
    Contender::new("kasanari", cases, call, digest)
}

/// Checks the answers on ties, where the plain formula errs, and gives a scale where there is no such formula.
fn one_by_one<T: Real>(batches: &[(Figure, Vec<Figure>)]) -> Contender<'static> {
    let build = |(one, many): &(Figure, Vec<Figure>)| (Shape::build(one), many.iter().map(Shape::build).collect());
    let cases: Vec<(Shape<T>, Vec<Shape<T>>)> = batches.iter().map(build).collect();
    let call = |(one, many): &(Shape<T>, Vec<Shape<T>>)| many.iter().filter(|other| one.intersects(*other)).count();
    Contender::new("one-by-one", cases, call, |count| count as f64)
}
