//! Every exact answer about two shapes is the oracle's, and no rounded answer contradicts one.
#![no_main]

use kasanari::prelude::*;
use kasanari_fuzz::oracle::Verdict;
use kasanari_fuzz::support::float::Float;
use kasanari_fuzz::support::sample::Sample;
use kasanari_fuzz::{Reader, fuzz_in_both_floats};

fuzz_in_both_floats!(check);

fn check<T: Float>(reader: &mut Reader) -> arbitrary::Result<()> {
    let (a, b) = (reader.sample::<T>()?, reader.sample::<T>()?);
    let (motion, clearance) = (reader.point::<T>()?, reader.number::<T>()?);
    let relation = a.shape.relate(&b.shape);
    let is_clear_at = |offset| {
        a.shape.translated(offset).map_or(true, |a| Sample::of(a).figure.relate(&b.figure) != Verdict::Overlapping)
    };

    assert_eq!(relation, a.figure.relate(&b.figure).into(), "{a}{b}");
    assert_eq!(a.shape.contains(&b.shape), a.figure.contains(&b.figure), "{a}{b}");
    if let Ok(order) = a.shape.cmp_gap(&b.shape, T::from_f64(clearance)) {
        assert_eq!(order, a.figure.cmp_gap(&b.figure, clearance), "clearance {clearance:e}{a}{b}");
    }

    let distance = a.shape.closest_points(&b.shape).distance.to_f64();
    let tolerance = 2e-9 * distance + T::roundings(1.0, distance);
    assert!(
        (distance > 0.0) == (relation == Relation::Apart) && a.figure.gap_is_about(&b.figure, distance, tolerance),
        "{distance:e}{a}{b}"
    );
    assert!(relation != Relation::Apart || a.shape.crossings(&b.shape).is_empty(), "{a}{b}");
    let contact = a.shape.contact(&b.shape);
    assert_eq!(contact.is_some(), relation != Relation::Apart, "{a}{b}");
    if let Some(contact) = contact {
        assert_eq!(contact.depth.to_f64() > 0.0, relation == Relation::Overlapping, "{contact:?}{a}{b}");
        assert!((contact.normal.length().to_f64() - 1.0).abs() < 1e-6, "{contact:?}{a}{b}");
        assert!(is_clear_at(contact.normal * contact.depth), "{contact:?}{a}{b}");
        let (swapped, size) = (b.shape.contact(&a.shape).unwrap(), a.spec.magnitude().max(b.spec.magnitude()));
        assert!((swapped.depth - contact.depth).to_f64().abs() <= T::roundings(128.0, size), "{swapped:?}{a}{b}");
    }

    if let Ok(sweep) = Sweep::new(&a.shape, T::xy(motion)) {
        let hit = sweep.cast(&b.shape);
        assert_eq!(hit.is_some(), a.figure.hits(motion, 1.0, &b.figure), "by {motion:?}{a}{b}");
        assert!(
            hit.is_none_or(|hit| hit.started_inside || is_clear_at(sweep.motion() * hit.t)),
            "by {motion:?}: {hit:?}{a}{b}"
        );
    }
    let origin = a.spec.points()[0];
    if let Ok(ray) = Ray::new(T::xy(origin), T::xy(motion)) {
        let found @ [entry, exit] = [ray.cast(&b.shape), ray.exit(&b.shape)].map(|hit| hit.map(|hit| hit.t));
        assert!(entry <= exit, "{ray:?}{b}");
        let found = found.map(|t| t.is_some());
        assert_eq!(found, [b.figure.meets_ray(origin, motion); 2], "{ray:?}{b}");
    }
    Ok(())
}
