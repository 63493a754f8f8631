//! Ellipses, sectors, arcs and uneven scaling are within their tolerance.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kasanari::prelude::*;

use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sample::describe;
use crate::support::spec::Xy;

in_both_floats!(arcs_and_sectors, whole_and_empty_sectors, ellipses, uneven_scaling, bad_tolerances_and_angles);

fn distance<T: Float>(shape: &impl Geometry<T>, at: Xy) -> f64 {
    shape.distance(&Point::new(T::xy(at)).unwrap()).to_f64()
}

fn arcs_and_sectors<T: Float>() {
    let mut rng = seeded(160);
    for _ in rounds(100) {
        let [radius, start, sweep] =
            [rng.f64() * 50.0, rng.f64() * 20.0 - 10.0, (rng.f64() * 2.0 - 1.0) * 6.2].map(T::stored);
        let (tolerance, slack) = (T::stored(10f64.powf(rng.f64() * 4.0 - 2.5)), T::roundings(16.0, 60.0));
        let [r, from, by, within] = [radius, start, sweep, tolerance].map(T::from_f64);
        let arc = Polyline::arc(T::xy([3.0, -4.0]), r, from, by, within).unwrap();
        let sector = Polygon::sector(T::xy([3.0, -4.0]), r, from, by, within).unwrap();
        assert!(sector.points().skip(1).eq(arc.points()) && sector.points().next() == Some(T::xy([3.0, -4.0]).into()));
        let at = |share: f64, radius: f64| {
            [3.0 + radius * (start + sweep * share).cos(), -4.0 + radius * (start + sweep * share).sin()]
        };
        let (corners, last) = (arc.points().map(wide).collect::<Vec<_>>(), arc.points().len() - 1);
        for (number, &corner) in corners.iter().enumerate() {
            assert!(apart_by(corner, at(number as f64 / last as f64, radius)) <= slack, "{arc:?}");
        }
        let worst =
            (0..=2 * last).map(|half| distance(&arc, at(half as f64 / (2 * last) as f64, radius))).fold(0.0, f64::max);
        assert!(worst <= tolerance + slack, "{worst} for {tolerance}: {arc:?}");
        assert!(last <= 4 || worst > tolerance / 2.0, "more corners than it takes: {worst} for {tolerance}");
        assert!(distance(&sector, at(rng.f64(), radius / 2.0)) <= slack, "{sector:?}");
    }
}

fn whole_and_empty_sectors<T: Float>() {
    let sector = |sweep: f64| {
        let [radius, start, sweep, tolerance] = [8.0, 0.0, sweep, 0.01].map(T::from_f64);
        Polygon::sector(T::xy([0.0; 2]), radius, start, sweep, tolerance).unwrap()
    };
    assert_eq!(sector(FRAC_PI_2).bounds(), Rect::new(T::xy([0.0; 2]), T::xy([8.0; 2])).unwrap());
    assert_eq!([1.0, PI, 4.0, TAU, -TAU].map(|sweep| sector(sweep).is_convex()), [true, true, false, true, true]);
    assert_eq!(sector(TAU).relate(&Point::new(T::xy([4.0, 0.0])).unwrap()), Relation::Overlapping);
    assert_eq!((sector(0.0).area().to_f64(), distance(&sector(0.0), [4.0, 0.0])), (0.0, 0.0));
}

fn ellipses<T: Float>() {
    let mut rng = seeded(161);
    for _ in rounds(60) {
        let radii @ [a, b] = [(); 2].map(|()| f64::from(rng.u32(0..200)) / 4.0);
        let (tolerance, slack) = (T::stored(10f64.powf(rng.f64() * 4.0 - 2.5)), T::roundings(16.0, 60.0));
        let ellipse = Convex::ellipse(T::xy([3.0, -4.0]), T::xy(radii), T::from_f64(tolerance)).unwrap();
        assert_eq!(ellipse.bounds(), Rect::from_center_size(T::xy([3.0, -4.0]), T::xy([2.0 * a, 2.0 * b])).unwrap());
        for [x, y] in ellipse.points().map(wide).filter(|_| a * b > 0.0) {
            assert!((((x - 3.0) / a).hypot((y + 4.0) / b) - 1.0).abs() <= slack / a.min(b), "{ellipse:?}");
        }
        for angle in (0..500).map(|_| rng.f64() * TAU) {
            assert!(
                distance(&ellipse, [3.0 + a * angle.cos(), -4.0 + b * angle.sin()]) <= tolerance + slack,
                "{ellipse:?}"
            );
        }
    }
}

/// Convex shapes are as far apart as their reaches are, in the direction in which those differ most.
fn uneven_scaling<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(162), Tally::new());
    for _ in rounds(500) {
        let (sample, factors @ [sx, sy]) =
            (generator.any_sample(), [(); 2].map(|()| f64::from(generator.rng.i32(-6..=6)) / 2.0));
        let scaled = sample.shape.scaled_xy(T::xy(factors), T::from_f64(0.01)).unwrap();
        let (given, found, radius) = (describe(&sample.shape), describe(&scaled), sample.spec.radius());
        let is_exact = radius == 0.0 || sx.abs() == sy.abs();
        assert_eq!(scaled.kind(), if is_exact { sample.shape.kind() } else { ShapeKind::Convex });
        assert!(
            given.is_convex_kind() || found == given.map(|[x, y]| [x * sx, y * sy], |radius| radius),
            "{found:?}{sample}"
        );
        let (area, slack) = (sample.shape.area().to_f64() * (sx * sy).abs(), T::roundings(64.0, 100.0));
        assert!(!is_exact || (scaled.area().to_f64() - area).abs() <= 10.0 * slack, "{found:?}{sample}");
        for (y, x) in (0..60).map(|_| (generator.rng.f64() * TAU).sin_cos()) {
            let reach = |it: &crate::support::spec::Spec, [x, y]: Xy| {
                it.points().iter().map(|p| p[0] * x + p[1] * y).fold(f64::MIN, f64::max) + it.radius() * x.hypot(y)
            };
            let short_by = reach(&given, [x * sx, y * sy]) - reach(&found, [x, y]);
            let allowed = -slack..=slack + if is_exact { 0.0 } else { 0.01 };
            assert!(
                scaled.kind() == ShapeKind::Rect || allowed.contains(&short_by),
                "{short_by} by {factors:?}: {found:?}{sample}"
            );
        }
        assert_eq!(sample.shape.scaled(T::from_f64(-1.0)).unwrap(), sample.shape.mirrored_x().mirrored_y());
        tally.add(is_exact);
    }
    tally.assert_saw(2, 50);
}

fn bad_tolerances_and_angles<T: Float>() {
    let arc = |numbers: [f64; 4]| {
        let [radius, start, sweep, tolerance] = numbers.map(T::from_f64);
        Polyline::arc(T::xy([0.0; 2]), radius, start, sweep, tolerance).unwrap_err().to_string()
    };
    let table = [
        ([-1.0, 0.0, 1.0, 0.1], "radius"),
        ([1.0, f64::NAN, 1.0, 0.1], "start angle"),
        ([1.0, 0.0, 90.0, 0.1], "in radians"),
        ([1.0, 0.0, 2.0 * TAU, 0.1], "a whole turn"),
        ([1.0, 0.0, 1.0, 0.0], "tolerance"),
        ([1.0, 0.0, 1.0, -1.0], "tolerance"),
        ([1e9, 0.0, 1.0, 1e-9], "1e-11 of the radius"),
    ];
    for (numbers, cause) in table {
        assert!(arc(numbers).contains(cause), "{}", arc(numbers));
    }
    let huge = Convex::ellipse(T::xy([9e17, 0.0]), T::xy([9e17, 1.0]), T::from_f64(1e17));
    assert!(matches!(huge, Err(Error::TooLarge { .. })), "{huge:?}");
}
