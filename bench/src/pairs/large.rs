//! Many shapes against one outline of up to 10,000 corners.

use super::{Question, race};
use crate::build::{Build, Scalar};
use harness::input::{self, Case, Kind, Query};
use harness::{Bench, Label};
use kasanari::prelude::*;

const OUTLINES: [(Kind, usize); 5] =
    [(Kind::Polygon, 8), (Kind::Polygon, 100), (Kind::Polygon, 10_000), (Kind::Convex, 100), (Kind::Convex, 10_000)];

pub fn run<Q: Question, T: Scalar>(bench: &mut Bench) {
    // `None` stands for another outline of the same size.
    let probes: &[_] = match Q::QUERY {
        Query::Place | Query::Relate => &[],
        Query::Ray => &[Some(Kind::Point)],
        Query::Intersects => &[Some(Kind::Point), Some(Kind::Segment), Some(Kind::Circle), Some(Kind::Polygon), None],
        _ => &[Some(Kind::Point), Some(Kind::Segment), Some(Kind::Circle), Some(Kind::Polygon)],
    };
    for (kind, corners) in OUTLINES {
        for &probe in probes {
            let outline = format!("{kind}:{corners}");
            let pair = format!("{}-{outline}", probe.map_or(outline.clone(), |probe| probe.to_string()));
            let group = match (Q::QUERY, kind) {
                (Query::Intersects, Kind::Polygon) => "Relation: polygons of 8 to 10,000 corners",
                (_, Kind::Polygon) => "Other queries: polygons of 8 to 10,000 corners",
                _ => "Convex shapes of 100 and 10,000 corners",
            };
            let label = Label::new(format!("{}/{pair}/large/{}/Shape", Q::QUERY, T::PRECISION), group, 2.0);
            let is_left_out = bench.is_quick() && corners > 100 && Q::QUERY != Query::Intersects;
            if is_left_out || !bench.wants(&label) {
                continue;
            }
            let mut rng = bench.rng(&pair);
            let outline = if kind == Kind::Convex { input::ring } else { input::coastline }(&mut rng, corners);
            let shape = Shape::<T>::build(&outline);
            let count = if probe.is_some() { 2048 } else { (80_000 / corners).min(512) };
            let cases = input::outline_cases(&mut rng, Q::QUERY, probe, outline, count);
            let contender = |cases: &[Case]| Q::contender::<T, Shape<T>, _>(cases, |_| &shape);
            race::<Q, T>(bench, &cases, vec![(label, contender(&cases))], &contender);
        }
    }
}
