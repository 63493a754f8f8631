//! Shapes of up to eight corners.

use super::{Question, race};
use crate::build::{Build, Scalar};
use harness::input::{self, Case, Kind, Query, Spread};
use harness::{Bench, Label};
use kasanari::prelude::*;

pub fn run<Q: Question, T: Scalar>(bench: &mut Bench) {
    for kinds @ [a, b] in pairs_of_kinds(Q::QUERY) {
        for &spread in Spread::ALL.iter().filter(|&&spread| spread == Spread::Random || Q::QUERY != Query::Place) {
            let pair = match Q::QUERY {
                Query::Ray => b.to_string(),
                Query::Contains => format!("{a}-in-{b}"),
                _ => format!("{a}-{b}"),
            };
            let label = |is_concrete: bool| {
                let (group, target) = group(Q::QUERY, kinds, spread, is_concrete);
                let route = if is_concrete { "concrete" } else { "Shape" };
                Label::new(format!("{}/{pair}/{spread}/{}/{route}", Q::QUERY, T::PRECISION), group, target)
            };
            let concrete = Some(label(true)).filter(|label| a.is_convex() && b.is_convex() && bench.wants(label));
            let any = Some(label(false)).filter(|label| bench.wants(label));
            if concrete.is_none() && any.is_none() {
                continue;
            }
            let count = case_count(a.max(b)) / if bench.is_quick() { 4 } else { 1 };
            let cases = input::cases(&mut bench.rng(&format!("{pair}/{spread}")), Q::QUERY, kinds, spread, count);
            if Q::QUERY == Query::Relate && spread == Spread::Touching {
                assert_touching::<T>(&cases);
            }
            let concrete = concrete.map(|label| (label, Q::concrete::<T>(&cases)));
            let any = any.map(|label| (label, Q::any::<T>(&cases)));
            race::<Q, T>(bench, &cases, concrete.into_iter().chain(any).collect(), &Q::any::<T>);
        }
    }
}

fn pairs_of_kinds(query: Query) -> impl Iterator<Item = [Kind; 2]> {
    let all = Kind::ALL.iter().flat_map(|&a| Kind::ALL.iter().map(move |&b| [a, b]));
    all.filter(move |&[a, b]| match query {
        Query::Contains | Query::Sweep => true,
        Query::Ray => a == Kind::Point,
        Query::Place => a == b && a != Kind::Point,
        _ => a <= b,
    })
}

/// Enough cases that a branch predictor cannot learn them, and few enough to stay in the cache.
pub fn case_count(largest: Kind) -> usize {
    match largest {
        Kind::Polygon | Kind::Polyline => 512,
        Kind::Convex => 4096,
        _ => 8192,
    }
}

/// The peers cannot tell touching from overlapping, so here the input itself is the check.
fn assert_touching<T: Real>(cases: &[Case]) {
    for Case { a, b, .. } in cases {
        assert_eq!(Shape::<T>::build(a).relate(&Shape::build(b)), Relation::Touching, "{a:?} and {b:?}");
    }
}

fn group(query: Query, [a, b]: [Kind; 2], spread: Spread, is_concrete: bool) -> (&'static str, f64) {
    let is_relation = matches!(query, Query::Relate | Query::Intersects);
    let is_commonest = a == Kind::Circle && b <= Kind::Rect;
    match query {
        _ if !a.is_convex() || !b.is_convex() => match query {
            _ if is_relation => ("Relation: small concave shapes", 2.0),
            _ => ("Other queries: small concave shapes", 2.0),
        },
        _ if is_relation => match spread {
            Spread::Touching => ("Relation: every pair touches", 1.0),
            _ if !is_concrete => ("Relation: convex pairs through Shape", 2.0),
            Spread::Random if is_commonest => ("Relation: circle with circle, segment, rect", 4.0),
            Spread::Whole if is_commonest => ("Relation: circle with those, on whole numbers", 3.5),
            _ => ("Relation: other convex pairs", 2.5),
        },
        Query::Ray => ("Ray against a convex shape", 1.0),
        _ if spread == Spread::Touching => ("Other queries: every pair touches", 2.0),
        Query::Place => ("Turning a convex shape and testing it", 2.0),
        Query::Clearance => ("Clearance of convex shapes", 2.0),
        Query::Contains => ("Containment of convex shapes", 2.0),
        Query::Contact => ("Contact of convex shapes", 2.0),
        Query::Crossings => ("Crossings of convex shapes", 2.0),
        Query::Sweep => ("Sweep of convex shapes", 2.0),
        _ => ("Distance and closest points of convex shapes", 2.0),
    }
}
