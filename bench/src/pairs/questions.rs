//! The call that is timed for each query.

use super::Question;
use crate::build::{Build, VALID, with_type, xy};
use harness::input::{CLEARANCE, Case, Figure, Kind, Query, TURN, build_pairs};
use harness::{Contender, MISS};
use kasanari::{Geometry, Pose, Real, Relation};

/// Compiles `$body` for just the pairs of convex types that have rows, to keep the build short.
macro_rules! for_pairs {
    (unordered, $($rest:tt)*) => {
        for_pairs!([
            Point: [Point Circle Segment Rect Capsule Convex]
            Circle: [Circle Segment Rect Capsule Convex]
            Segment: [Segment Rect Capsule Convex]
            Rect: [Rect Capsule Convex]
            Capsule: [Capsule Convex]
            Convex: [Convex]
        ], $($rest)*)
    };
    (ordered, $($rest:tt)*) => { for_pairs!(@any Point Circle Segment Rect Capsule Convex, $($rest)*) };
    (from_point, $($rest:tt)*) => { for_pairs!(@any Point, $($rest)*) };
    (alike, $($rest:tt)*) => {
        for_pairs!([Circle: [Circle] Segment: [Segment] Rect: [Rect] Capsule: [Capsule] Convex: [Convex]], $($rest)*)
    };
    (@any $($first:ident)*, $($rest:tt)*) => {
        for_pairs!([$($first: [Point Circle Segment Rect Capsule Convex])*], $($rest)*)
    };
    ([$($first:ident: $seconds:tt)*], $cases:ident) => {
        match $cases[0].a.kind {
            $(Kind::$first => {
                use kasanari::$first as A;
                with_type!($cases[0].b.kind, $seconds, B => Self::contender::<T, A<T>, _>($cases, B::build))
            })*
            kind => unreachable!("no row for a {kind}"),
        }
    };
}

/// The body gives the cases, the call and the digest of `Contender::new`.
macro_rules! question {
    ($name:ident, $pairing:ident, |$cases:ident, $second:ident| $body:expr) => {
        pub struct $name;

        impl Question for $name {
            const QUERY: Query = Query::$name;

            fn contender<'a, T, A, B>($cases: &[Case], $second: impl Fn(&Figure) -> B) -> Contender<'a>
            where
                T: Real,
                A: Build<T>,
                B: Geometry<T> + Clone + 'a,
            {
                $body
            }

            fn concrete<T: Real>(cases: &[Case]) -> Contender<'static> {
                for_pairs!($pairing, cases)
            }
        }
    };
    ($name:ident, $pairing:ident, |$a:ident, $b:ident| $call:expr, $digest:expr) => {
        question!($name, $pairing, |cases, second| {
            let pairs = build_pairs(cases, |case| A::build(&case.a), second);
            Contender::new(US, pairs, |($a, $b)| $call, $digest)
        });
    };
}

const US: &str = "kasanari";

question!(Relate, unordered, |a, b| a.relate(b), |relation| (relation != Relation::Apart).into());
question!(Intersects, unordered, |a, b| a.intersects(b), f64::from);
question!(Contains, ordered, |a, b| b.contains(a), f64::from);
question!(Clearance, unordered, |a, b| a.cmp_gap(b, T::from_f64(CLEARANCE)).is_ok_and(|gap| gap.is_lt()), f64::from);

question!(Place, alike, |cases, second| {
    let pose = |case: &Case| Pose::new(xy(case.motion), T::from_f64(TURN)).expect(VALID);
    let cases = cases.iter().map(|case| (A::build(&case.b), pose(case), second(&case.a))).collect();
    Contender::new(
        US,
        cases,
        |(local, pose, other)| local.placed(*pose).is_ok_and(|placed| placed.intersects(other)),
        f64::from,
    )
});

question!(Distance, unordered, |a, b| a.distance(b), T::to_f64);
question!(Closest, unordered, |a, b| a.closest_points(b), |points| (points.on_a - points.on_b).length().to_f64());

question!(Crossings, unordered, |a, b| a.crossings(b), |crossings| (!crossings.is_empty()).into());

question!(Contact, unordered, |cases, second| {
    let compares_depth = cases[0].has_one_depth();
    Contender::new(
        US,
        build_pairs(cases, |case| A::build(&case.a), second),
        |(a, b)| a.contact(b),
        move |contact| contact.map_or(MISS, |contact| if compares_depth { contact.depth.to_f64() } else { 0.0 }),
    )
});

question!(Ray, from_point, |cases, second| {
    let rays = build_pairs(cases, |case| crate::build::ray::<T>(case.a.points[0], case.motion), second);
    Contender::new(US, rays, |(ray, shape)| ray.cast(shape), |hit| hit.map_or(MISS, |hit| hit.t.to_f64()))
});

question!(Sweep, ordered, |cases, second| {
    Contender::new(
        US,
        build_pairs(cases, |case| (A::build(&case.a), xy::<T>(case.motion)), second),
        |((mover, motion), shape)| kasanari::Sweep::new(mover, *motion).ok()?.cast(shape),
        |hit| hit.map_or(MISS, |hit| hit.t.to_f64()),
    )
});
