//! Box2D on one pair at a time. It has no yes-or-no test, so its manifold and its distance both stand in.

use super::NAME;
use super::shapes::{self, capsule, circle, depth, fraction, polygon, proxy, segment, shift, vector};
use boxdd_sys::ffi::*;
use harness::input::{CLEARANCE, Case, Figure, Kind, Query, Xy, build_pairs};
use harness::{Contender, MISS};

type Entry = Option<Contender<'static>>;

pub fn pairs(query: Query, cases: &[Case]) -> Vec<Contender<'static>> {
    if !shapes::is_supported(&cases[0].a) || !shapes::is_supported(&cases[0].b) {
        return Vec::new();
    }
    let entries = match query {
        Query::Intersects | Query::Place => {
            vec![point_test(cases).or_else(|| manifold(query, cases)), distance(query, cases)]
        }
        Query::Contains => vec![point_test(cases)],
        Query::Clearance | Query::Distance | Query::Closest => vec![distance(query, cases)],
        Query::Contact => vec![manifold(query, cases)],
        Query::Ray => vec![ray(cases)],
        Query::Sweep => vec![sweep(cases)],
        Query::Relate | Query::Crossings => Vec::new(),
    };
    entries.into_iter().flatten().collect()
}

fn identity() -> b2Transform {
    shift(vector(Xy::ZERO))
}

fn manifold(query: Query, cases: &[Case]) -> Entry {
    type Collide<X, Y> = unsafe extern "C" fn(*const X, *const Y, b2Transform) -> b2LocalManifold;
    type Make<X> = fn(&Figure) -> X;

    /// `x` is the figure of the later kind, unless `is_swapped`. Of one kind, `y` is the one that is placed.
    fn timed<X: 'static, Y: 'static>(
        (query, cases): (Query, &[Case]),
        collide: Collide<X, Y>,
        (x, y): (Make<X>, Make<Y>),
        is_swapped: bool,
    ) -> Entry {
        let make = |case: &Case| {
            let is_in_order = (case.a.kind >= case.b.kind) != is_swapped;
            let (first, second) = if is_in_order { (&case.a, &*case.b) } else { (&*case.b, &case.a) };
            (x(first), y(second), if query == Query::Place { shapes::turn(case.motion) } else { identity() })
        };
        let digest = move |manifold| match query {
            Query::Contact => depth(&manifold).map_or(MISS, f64::from),
            _ => depth(&manifold).is_some().into(),
        };
        let call = move |(x, y, pose): &(X, Y, b2Transform)| unsafe { collide(x, y, *pose) };
        Some(Contender::new(NAME, cases.iter().map(make).collect(), call, digest))
    }

    use Kind::*;
    let (input, a, b) = ((query, cases), cases[0].a.kind, cases[0].b.kind);
    match (a.max(b), a.min(b)) {
        (Point | Circle, _) => timed(input, b2CollideCircles, (circle, circle), false),
        (Segment, Point | Circle) => timed(input, b2CollideSegmentAndCircle, (segment, circle), false),
        (Capsule, Point | Circle) => timed(input, b2CollideCapsuleAndCircle, (capsule, circle), false),
        (_, Point | Circle) => timed(input, b2CollidePolygonAndCircle, (polygon, circle), false),
        (Segment | Capsule, Segment | Capsule) => timed(input, b2CollideCapsules, (capsule, capsule), false),
        (_, Segment) => timed(input, b2CollideSegmentAndPolygon, (segment, polygon), true),
        (Capsule, _) => timed(input, b2CollidePolygonAndCapsule, (polygon, capsule), true),
        (_, Capsule) => timed(input, b2CollidePolygonAndCapsule, (polygon, capsule), false),
        _ => timed(input, b2CollidePolygons, (polygon, polygon), false),
    }
}

fn point_test(cases: &[Case]) -> Entry {
    fn timed<S: Clone + 'static>(
        cases: &[Case],
        make: fn(&Figure) -> S,
        test: unsafe extern "C" fn(*const S, b2Vec2) -> bool,
    ) -> Entry {
        let pairs = build_pairs(cases, |case| vector(case.a.points[0]), make);
        Some(Contender::new(NAME, pairs, move |(point, shape)| unsafe { test(shape, *point) }, f64::from))
    }
    match (cases[0].a.kind, cases[0].b.kind) {
        (Kind::Point, Kind::Circle) => timed(cases, circle, b2PointInCircle),
        (Kind::Point, Kind::Capsule) => timed(cases, capsule, b2PointInCapsule),
        (Kind::Point, Kind::Rect | Kind::Convex) => timed(cases, polygon, b2PointInPolygon),
        _ => None,
    }
}

fn distance(query: Query, cases: &[Case]) -> Entry {
    let input = |case: &Case| {
        let transform = if query == Query::Place { shapes::turn(case.motion) } else { identity() };
        b2DistanceInput { proxyA: proxy(&case.a), proxyB: proxy(&case.b), transform, useRadii: true }
    };
    let digest = move |output: b2DistanceOutput| match query {
        Query::Distance | Query::Closest => output.distance.into(),
        Query::Clearance => (f64::from(output.distance) < CLEARANCE).into(),
        _ => f64::from(output.distance < 1e-5),
    };
    Some(Contender::new("Box2D-gjk", cases.iter().map(input).collect(), shapes::distance, digest))
}

fn time_or_miss(output: b2CastOutput) -> f64 {
    fraction(output).map_or(MISS, f64::from)
}

fn ray(cases: &[Case]) -> Entry {
    fn timed<S: Clone + 'static>(
        cases: &[Case],
        make: fn(&Figure) -> S,
        cast: impl Fn(&S, &b2RayCastInput) -> b2CastOutput + 'static,
    ) -> Entry {
        let pairs = build_pairs(cases, |case| shapes::ray(case.a.points[0], case.motion), make);
        Some(Contender::new(NAME, pairs, move |(ray, shape)| cast(shape, ray), time_or_miss))
    }
    match cases[0].b.kind {
        Kind::Point | Kind::Circle => timed(cases, circle, |shape, ray| unsafe { b2RayCastCircle(shape, ray) }),
        Kind::Segment => timed(cases, segment, |shape, ray| unsafe { b2RayCastSegment(shape, ray, false) }),
        Kind::Capsule => timed(cases, capsule, |shape, ray| unsafe { b2RayCastCapsule(shape, ray) }),
        _ => timed(cases, polygon, |shape, ray| unsafe { b2RayCastPolygon(shape, ray) }),
    }
}

fn sweep(cases: &[Case]) -> Entry {
    let input = |case: &Case| b2ShapeCastPairInput {
        proxyA: proxy(&case.b),
        proxyB: proxy(&case.a),
        transform: identity(),
        translationB: vector(case.motion),
        maxFraction: 1.0,
        canEncroach: false,
    };
    Some(Contender::new(NAME, cases.iter().map(input).collect(), |input| unsafe { b2ShapeCast(input) }, time_or_miss))
}
