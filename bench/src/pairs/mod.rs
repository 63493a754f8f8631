//! One pair of shapes at a time: every query on every pair of kinds, and on large outlines.

mod large;
pub mod questions;
pub mod small;

use crate::build::{Build, Scalar};
use harness::input::{Case, Figure, Query, Xy};
use harness::{Bench, Contender, Label, Race, Tolerance};
use kasanari::prelude::*;
use std::f64::consts::TAU;

/// Peers keep a skin of about this width round their shapes, or stop iterating this near the answer.
const PEER_TOLERANCE: f64 = 0.01;

pub fn run(bench: &mut Bench) {
    #[cfg(feature = "relate")]
    {
        ask::<questions::Relate>(bench);
        ask::<questions::Intersects>(bench);
        ask::<questions::Place>(bench);
    }
    #[cfg(feature = "contains")]
    {
        ask::<questions::Clearance>(bench);
        ask::<questions::Contains>(bench);
    }
    #[cfg(feature = "distance")]
    {
        ask::<questions::Distance>(bench);
        ask::<questions::Closest>(bench);
    }
    #[cfg(feature = "contact")]
    {
        ask::<questions::Contact>(bench);
        ask::<questions::Crossings>(bench);
    }
    #[cfg(feature = "cast")]
    {
        ask::<questions::Ray>(bench);
        ask::<questions::Sweep>(bench);
    }
}

fn ask<Q: Question>(bench: &mut Bench) {
    small::run::<Q, f32>(bench);
    small::run::<Q, f64>(bench);
    large::run::<Q, f32>(bench);
    large::run::<Q, f64>(bench);
}

/// Our way to answer a query.
pub trait Question {
    const QUERY: Query;

    fn contender<'a, T, A, B>(cases: &[Case], second: impl Fn(&Figure) -> B) -> Contender<'a>
    where
        T: Real,
        A: Build<T>,
        B: Geometry<T> + Clone + 'a;

    /// Through the types of the two shapes, which are convex.
    fn concrete<T: Real>(cases: &[Case]) -> Contender<'static>;

    /// Through the enum.
    fn any<T: Real>(cases: &[Case]) -> Contender<'static> {
        Self::contender::<T, Shape<T>, _>(cases, Shape::build)
    }
}

/// `contender` is our way through other cases of the same kinds.
pub fn race<'a, Q: Question, T: Scalar>(
    bench: &mut Bench,
    cases: &[Case],
    ours: Vec<(Label, Contender)>,
    contender: &dyn Fn(&[Case]) -> Contender<'a>,
) {
    // Many directions, to get into a sharp corner. Short nudges too, as the time of a grazing hit changes fast.
    let nearby = |index: usize, accepts: &dyn Fn(f64) -> bool| {
        let case = &cases[index];
        let directions = (0..16).map(|step| Xy::from_angle(0.2 + TAU * f64::from(step * 7) / 16.0));
        let mut nudges = directions.flat_map(|direction| [1.0, 0.01].map(|share| direction * share * PEER_TOLERANCE));
        nudges.any(|nudge| accepts(contender(&[Case { a: case.a.translated(nudge), ..case.clone() }]).answers()[0]))
    };
    peers::with_pair_rivals(T::PRECISION, Q::QUERY, cases, |rivals| {
        let tolerance = Tolerance { absolute: PEER_TOLERANCE, relative: 1e-3 };
        bench.race(Race { tolerance, nearby: Some(&nearby), ..Race::new(ours, rivals) });
    });
}
