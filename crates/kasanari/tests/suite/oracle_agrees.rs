//! The oracle itself, against answers that come from elsewhere.

use crate::oracle::{Figure, is_valid};
use crate::support::corpus::cases;
use crate::support::spec::Spec;

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn on_relations_distances_and_containment() {
    for case in cases(|case| case.relation.is_some()) {
        assert!(case.pair().into_iter().all(is_valid), "{case:?}");
        let [a, b] = case.pair().map(Figure::new);
        assert_eq!([a.relate(&b), b.relate(&a)], [case.relation.unwrap(); 2], "{case:?}");
        if let Some(distance) = case.distance {
            assert!(a.gap_is_about(&b, distance, distance * 1e-14 + 5e-324), "{case:?}");
        }
        if let (Some(forwards), Some(backwards)) = (case.a_contains_b, case.b_contains_a) {
            assert_eq!((a.contains(&b), b.contains(&a)), (forwards, backwards), "{case:?}");
        }
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn on_refusals() {
    for case in cases(|case| case.query == "refuse") {
        assert!(!is_valid(case.a.as_ref().unwrap()), "{case:?}");
    }
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn on_casts() {
    for case in cases(|case| case.query == "ray" || case.query == "sweep") {
        let target = Figure::new(case.b.as_ref().unwrap());
        let hit = match (case.origin.zip(case.direction), case.max_t) {
            (Some((at, direction)), Some(max_t)) => Figure::new(&Spec::Point { at }).hits(direction, max_t, &target),
            (Some((origin, direction)), None) => target.meets_ray(origin, direction),
            (None, _) => Figure::new(case.pair()[0]).hits(case.motion.unwrap(), 1.0, &target),
        };
        assert_eq!(hit, case.t.is_some(), "{case:?}");
    }
}
