//! What users pay before a query: building a shape, moving it and turning it.

use crate::build::{Build, Numbers, Scalar, VALID, with_type, xy};
use harness::input::{self, Figure, Kind, Spread, TURN};
use harness::{Bench, Contender, Label, Race, Rivals};
use kasanari::prelude::*;

const SMALL: &str = "Building and turning small shapes";

pub fn run(bench: &mut Bench) {
    rows::<f32>(bench);
    rows::<f64>(bench);
}

fn rows<T: Scalar>(bench: &mut Bench) {
    for &kind in Kind::ALL {
        let figures = input::batch(&mut bench.rng("shapes"), [Kind::Point, kind], Spread::Random, 2048).1;
        let mut row = |step: &str, entrants: &dyn Fn() -> (Contender<'static>, Rivals<'static>)| {
            race(bench, Label::new(format!("shapes/{step}/{kind}/{}", T::PRECISION), SMALL, 2.0), entrants);
        };
        row("new", &|| new::<T>(&figures));
        if kind == Kind::Convex {
            row("hull", &|| hull::<T>(&figures));
        }
        row("translated", &|| (with_type!(kind, all, S => translated::<T, S<T>>(&figures)), Rivals::default()));
        row("transformed", &|| {
            (
                with_type!(kind, all, S => transformed::<T, S<T>>(&figures)),
                peers::transform(T::PRECISION, &figures).into(),
            )
        });
    }
    for kind in [Kind::Convex, Kind::Polygon, Kind::Polyline] {
        for corners in [8, 100, 10_000] {
            let name = format!("shapes/new/{kind}:{corners}/{}", T::PRECISION);
            let rng = bench.rng(&name);
            race(bench, Label::new(name, "Building outlines of 8 to 10,000 corners", 2.0), &|| {
                let (mut rng, outline) =
                    (rng.clone(), if kind == Kind::Convex { input::ring } else { input::coastline });
                let figures: Vec<_> =
                    (0..10_000 / corners).map(|_| Figure { kind, ..outline(&mut rng, corners) }).collect();
                new::<T>(&figures)
            });
        }
    }
}

fn race(bench: &mut Bench, label: Label, entrants: &dyn Fn() -> (Contender<'static>, Rivals<'static>)) {
    if bench.wants(&label) {
        let (ours, rivals) = entrants();
        bench.race(Race::new(vec![(label, ours)], rivals));
    }
}

/// The answer is whether the shape was accepted.
fn timed<Case: 'static, S>(
    cases: impl Iterator<Item = Case>,
    call: impl Fn(&Case) -> Result<S, Error> + 'static,
) -> Contender<'static> {
    Contender::new("kasanari", cases.collect(), move |case| call(case).ok(), |shape| shape.is_some().into())
}

fn new<T: Scalar>(figures: &[Figure]) -> (Contender<'static>, Rivals<'static>) {
    let numbers = figures.iter().map(Numbers::<T>::new);
    (with_type!(figures[0].kind, all, S => timed(numbers, S::from_numbers)), peers::build(T::PRECISION, figures, false))
}

fn hull<T: Scalar>(figures: &[Figure]) -> (Contender<'static>, Rivals<'static>) {
    let ours = timed(figures.iter().map(Numbers::<T>::new), |numbers| Convex::hull(numbers.points.iter().copied()));
    (ours, peers::build(T::PRECISION, figures, true))
}

fn translated<T: Real, S: Build<T>>(figures: &[Figure]) -> Contender<'static> {
    timed(figures.iter().map(|figure| (S::build(figure), xy(figure.center()))), |(shape, offset)| shape.moved(*offset))
}

fn transformed<T: Real, S: Build<T>>(figures: &[Figure]) -> Contender<'static> {
    let pose = |figure: &Figure| Pose::new(xy(figure.center()), T::from_f64(TURN)).expect(VALID);
    timed(figures.iter().map(|figure| (S::build(figure), pose(figure))), |(shape, pose)| shape.placed(*pose))
}
