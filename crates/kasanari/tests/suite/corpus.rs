//! The cases with known answers: in both orders, in `f64` and where marked `f32`, at every SIMD level.

use kasanari::prelude::*;

use crate::support::corpus::{Case, cases};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::sample::build;
use crate::support::spec::Spec;

in_both_floats!(
    #[ignore = "needs KASANARI_CORPUS"]
    relations,
    #[ignore = "needs KASANARI_CORPUS"]
    distances,
);

/// The answers that are model-labelled have about five digits.
const LABEL_TOLERANCE: f64 = 1e-5;

/// Reads the shape as a scene file's would be read.
fn shape<T: Float>(spec: &Spec) -> Shape<T> {
    serde_json::from_value(serde_json::to_value(spec).unwrap()).unwrap_or_else(|error| panic!("{error}: {spec:?}"))
}

fn both_orders<T: Float>(case: &Case) -> [[Shape<T>; 2]; 2] {
    let [a, b] = case.pair();
    [[a, b].map(shape), [b, a].map(shape)]
}

fn holds_in<T: Float>(case: &Case) -> bool {
    case.bits as usize <= 8 * size_of::<T>()
}

/// The relation that a batch of copies of `member` gives, if there are batches of its kind.
fn in_batch<T: Float>(member: &Shape<T>, probe: &Shape<T>) -> Option<Relation> {
    let hits = match *member {
        Shape::Point(it) => Batch::from_iter([it; 19]).hits(probe),
        Shape::Segment(it) => Batch::from_iter([it; 19]).hits(probe),
        Shape::Circle(it) => Batch::from_iter([it; 19]).hits(probe),
        Shape::Rect(it) => Batch::from_iter([it; 19]).hits(probe),
        Shape::Capsule(it) => Batch::from_iter([it; 19]).hits(probe),
        _ => return None,
    };
    assert!(hits.is_empty() || hits.iter().copied().eq((0..19).map(|index| (index, hits[0].1))));
    Some(hits.first().map_or(Relation::Apart, |hit| hit.1))
}

fn world_of<T: Float>(shapes: impl IntoIterator<Item = Shape<T>>) -> World<T> {
    let mut world = World::new();
    shapes.into_iter().for_each(|shape| _ = world.insert(shape));
    world
}

fn relations<T: Float>() {
    let cases = cases(|case| case.relation.is_some() && holds_in::<T>(case));
    kasanari::at_each_simd_level(|level| {
        for (case, [a, b]) in cases.iter().flat_map(|case| both_orders::<T>(case).map(|pair| (case, pair))) {
            let expected = Relation::from(case.relation.unwrap());
            let mut world = world_of([a.clone(), b.clone()]);
            let paired = world.pairs().next().map_or(Relation::Apart, |pair| pair.relation);
            let found = [
                a.relate(&b),
                in_batch(&a, &b).unwrap_or(expected),
                paired,
                world.query(&a).find(|found| found.id.index() == 1).map_or(Relation::Apart, |found| found.relation),
                a.contact(&b).map_or(Relation::Apart, |contact| match contact.depth.to_f64() {
                    0.0 => Relation::Touching,
                    _ => Relation::Overlapping,
                }),
            ];
            assert_eq!(found, [expected; 5], "{level}: {case:?}");
            assert_eq!(a.intersects(&b), expected != Relation::Apart, "{level}: {case:?}");
        }
    });
}

fn distances<T: Float>() {
    for case in cases(|case| case.distance.is_some() && holds_in::<T>(case)) {
        let tolerance = crate::measures::accuracy::<T>(&case.pair());
        for [a, b] in both_orders::<T>(&case) {
            let found = a.distance(&b).to_f64();
            assert!((found - case.distance.unwrap()).abs() <= tolerance, "{found:e}: {case:?}");
            assert_eq!(found == 0.0, a.intersects(&b), "{case:?}");
        }
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn containment() {
    for case in cases(|case| case.a_contains_b.is_some()) {
        let found = both_orders::<f64>(&case).map(|[a, b]| Some(a.contains(&b)));
        assert_eq!(found, [case.a_contains_b, case.b_contains_a], "{case:?}");
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn refusals() {
    for case in cases(|case| case.query == "refuse") {
        let error = build::<f64>(case.a.as_ref().unwrap()).unwrap_err().to_string();
        let cause = ["no area", "crosses itself"].into_iter().find(|cause| case.why.contains(cause));
        assert!(error.contains(cause.unwrap()), "{error}: {case:?}");
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn contacts() {
    for case in cases(|case| case.query == "contact") {
        for [a, b] in both_orders::<f64>(&case) {
            let contact = a.contact(&b).unwrap();
            assert!((contact.depth - case.depth.unwrap()).abs() <= LABEL_TOLERANCE, "{contact:?}: {case:?}");
            let pushed = a.translated(contact.normal * (contact.depth + 1e-9)).unwrap();
            assert_eq!(pushed.relate(&b), Relation::Apart, "{contact:?}: {case:?}");
        }
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn casts() {
    for case in cases(|case| case.query == "ray" || case.query == "sweep") {
        let (target, world) = (shape::<f64>(case.b.as_ref().unwrap()), world_of(case.obstacles().map(shape)));
        let (alone, all) = if let Some(origin) = case.origin {
            let ray = Ray::new(origin, case.direction.unwrap()).unwrap();
            let ray = case.max_t.map_or(ray, |max_t| ray.up_to(max_t).unwrap());
            (ray.cast(&target), world.cast_all(&ray))
        } else {
            let mover = shape::<f64>(case.pair()[0]);
            let sweep = Sweep::new(&mover, case.motion.unwrap()).unwrap();
            (sweep.cast(&target), world.cast_all(&sweep))
        };
        let times: Vec<_> = alone.iter().map(|hit| hit.t).chain(all.iter().map(|hit| hit.t)).collect();
        assert_eq!(times.len(), case.t.map_or(0, |_| 1 + world.len()), "{case:?}");
        assert!(times.iter().all(|t| (t - case.t.unwrap()).abs() <= LABEL_TOLERANCE), "{times:?}: {case:?}");
        assert!(alone.is_none_or(|hit| hit.started_inside == case.why.contains("starts inside")), "{case:?}");
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn slides() {
    for case in cases(|case| case.query == "slide") {
        let mut world = world_of::<f64>(case.obstacles().map(shape));
        let mover = world.insert(shape::<f64>(case.pair()[0]));
        for _ in 0..case.repeat.unwrap() {
            assert!(!world.move_and_slide(mover, case.motion.unwrap()).unwrap().stuck, "{case:?}");
        }
        let moved = wide(world.position(mover).unwrap());
        assert!(apart_by(moved, case.moved.unwrap()) <= LABEL_TOLERANCE, "{moved:?}: {case:?}");
        assert!(world.pairs().all(|pair| pair.b != mover || pair.relation == Relation::Touching), "{case:?}");
    }
}
