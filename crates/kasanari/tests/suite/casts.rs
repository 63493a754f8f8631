//! Rays and sweeps: hit or miss is exact, and the rest is accurate.

use std::f64::consts::TAU;

use kasanari::prelude::*;

use crate::measures::{MARGIN, accuracy, is_near, is_unit, names_edge};
use crate::oracle::{Figure, Spot, Verdict, ratio};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    rays_match_the_oracle,
    exits_and_returns_match_the_oracle,
    sweeps_match_the_oracle,
    a_swept_circle_hits_just_what_its_capsule_overlaps,
    nothing_tunnels_at_any_speed,
    no_ray_leaks,
    a_ray_that_starts_a_hair_from_a_long_wall_enters_and_leaves_at_once,
    #[ignore = "slow"]
    no_leak_in_a_million_rays,
);

/// Whether `mover`, placed exactly at time `t`, is within `tolerance` of `target`.
fn arrives(mover: &Figure, motion: Xy, t: f64, target: &Figure, tolerance: f64) -> bool {
    mover.shifted(&Spot::new(motion).times(&ratio(t))).cmp_gap(target, tolerance).is_le()
}

/// Whether a hit at `t` is the first. A rounding's worth of depth at a shallow angle is a long way, so the hit may be
/// late as long as what it passed over was not deeper than the tolerance.
fn is_first(mover: &Figure, motion: Xy, t: f64, target: &Figure, tolerance: f64) -> bool {
    let speed = apart_by(motion, [0.0; 2]);
    let earlier = t - tolerance / speed;
    let aside = |sign: f64| mover.shifted(&Spot::new([-motion[1], motion[0]].map(|n| n / speed * sign * tolerance)));
    t == 0.0 || earlier <= 0.0 || ![0.0, 1.0, -1.0].into_iter().all(|sign| aside(sign).hits(motion, earlier, target))
}

fn rays_match_the_oracle<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(60), Tally::new());
    for _ in rounds(4000) {
        let kind = generator.kind();
        let [target, start] = generator.pair_of(kind, Kind::Point);
        let (origin, sketched) = (start.spec.points()[0], generator.sketch().direction());
        let corner = generator.rng.choice(target.spec.points()).unwrap();
        let directions = [sketched, generator.vector(sketched), [0, 1].map(|i| corner[i] - origin[i])];
        let direction = generator.rng.choice(directions).unwrap().map(T::stored);
        let Ok(endless) = Ray::new(T::xy(origin), T::xy(direction)) else { continue };
        let reached = endless.cast(&target.shape).map_or(2.0, |hit| hit.t.to_f64().min(1e17));
        let limits = [None, None, Some(1.0), Some(reached), Some(T::neighbor(reached, false).max(0.0))];
        let max_t = generator.rng.choice(limits).unwrap().map(T::stored);
        let ray = max_t.map_or(endless, |max_t| endless.up_to(T::from_f64(max_t)).unwrap());

        for target in generator.brink(&target.spec, |shape| ray.cast(shape).is_some()).iter().chain([&target]) {
            let hit = ray.cast(&target.shape);
            let report = || format!("from {origin:?} along {direction:?} up to {max_t:?}: {hit:?}{target}");
            let expected = match max_t {
                Some(max_t) => start.figure.hits(direction, max_t, &target.figure),
                None => target.figure.meets_ray(origin, direction),
            };
            assert_eq!(hit.is_some(), expected, "{}", report());
            let at_start = start.figure.relate(&target.figure);
            tally.add((expected, at_start));
            let Some(hit) = hit else { continue };
            let (t, point, tolerance) = (hit.t.to_f64(), wide(hit.point), accuracy::<T>(&[&start.spec, &target.spec]));
            assert!((0.0..=max_t.unwrap_or(f64::MAX)).contains(&t) && is_unit(hit.normal), "{}", report());
            assert_eq!(hit.started_inside, at_start == Verdict::Overlapping, "{}", report());
            let exit = ray.exit(&target.shape);
            assert!(exit.map_or(max_t.is_some(), |exit| exit.t.to_f64() >= t), "{exit:?} {}", report());
            if at_start != Verdict::Apart {
                assert_eq!((t, point), (0.0, origin), "{}", report());
            } else if t < 1e30 {
                // The time is itself rounded, and may be subnormal.
                let tolerance = tolerance + T::roundings(2.0, t) * apart_by(direction, [0.0; 2]);
                assert!(target.figure.outline_is_near(point, tolerance), "{}", report());
                assert!(
                    arrives(&start.figure, direction, t, &Figure::new(&Spec::Point { at: point }), tolerance),
                    "{}",
                    report()
                );
                assert!(is_first(&start.figure, direction, t, &target.figure, tolerance), "{}", report());
                assert!(names_edge(&target.spec, hit.edge, point, tolerance), "{}", report());
                assert!(opposes::<T>(hit.normal, direction), "{}", report());
            }
        }
    }
    tally.assert_saw(4, 100);
}

/// Cuts the ray where it meets the edges, and asks which pieces lie in the target.
fn exits_and_returns_match_the_oracle<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(65), Tally::new());
    for _ in rounds(4000) {
        let kind = [generator.kind(), Kind::Polygon, Kind::Polyline][generator.rng.usize(..3)];
        let (target, start) = (generator.sample(kind), generator.sample(Kind::Point));
        let corner = generator.rng.choice(target.spec.points()).unwrap();
        let origin = if generator.rng.u32(0..3) == 0 { corner } else { start.spec.points()[0] };
        let direction = generator.sketch().direction();
        let ray = Ray::new(T::xy(origin), T::xy(direction)).unwrap();
        let (exit, again) = (ray.exit(&target.shape), ray.ignoring_start().cast(&target.shape));
        let report = || format!("from {origin:?} along {direction:?}: {exit:?}, {again:?}{target}");
        let tolerance = accuracy::<T>(&[&target.spec, &start.spec]);
        let starts_on = is_near(&target.figure, origin, 0.0);
        if !starts_on {
            assert_eq!(again, ray.cast(&target.shape), "{}", report());
        }
        assert_eq!(exit.is_some(), target.figure.meets_ray(origin, direction), "{}", report());
        if let Some(exit) = exit {
            assert!(target.figure.outline_is_near(wide(exit.point), tolerance), "{}", report());
            assert!(opposes(-exit.normal, direction) && is_unit(exit.normal), "{}", report());
        }
        if target.spec.radius() > 0.0 {
            assert!(!starts_on || again.is_none(), "{}", report());
            continue;
        }
        let stretches = target.figure.stretches_of_ray(origin, direction);
        let expected = [
            stretches.first().map(|stretch| stretch[1]),
            stretches.get(usize::from(starts_on)).map(|stretch| stretch[0]),
        ];
        for (found, expected) in [exit, again].into_iter().zip(expected) {
            assert_eq!(found.is_some(), expected.is_some(), "{stretches:?} {}", report());
            assert!(
                found.zip(expected).is_none_or(|(hit, t)| (hit.t.to_f64() - t).abs() <= tolerance),
                "{stretches:?} {}",
                report()
            );
        }
        tally.add((starts_on, stretches.len().min(2)));
    }
    tally.assert_saw(5, 30);
}

fn opposes<T: Float>(normal: Vector<T>, motion: Xy) -> bool {
    let ([x, y], longest) = (wide(normal), motion[0].abs().max(motion[1].abs()));
    x * (motion[0] / longest) + y * (motion[1] / longest) <= T::roundings(8.0, 1.0)
}

fn sweeps_match_the_oracle<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(61), Tally::new());
    for _ in rounds(2500) {
        let (first, second) = (generator.kind(), generator.kind());
        let [mover, target] = generator.pair_of(first, second);
        if mover.spec.points().len() * target.spec.points().len() > 400 {
            continue;
        }
        let (sketched, speed) =
            (generator.sketch().direction(), generator.rng.choice([0.0, 1.0, 1.0, 2.0, 5.0]).unwrap());
        let motion = generator.vector(sketched.map(|number| number * speed));
        let sweep = Sweep::new(&mover.shape, T::xy(motion)).unwrap();
        for target in generator.brink(&target.spec, |shape| sweep.cast(shape).is_some()).iter().chain([&target]) {
            let hit = sweep.cast(&target.shape);
            let report = || format!("by {motion:?}: {hit:?}{mover}{target}");
            assert_eq!(hit.is_some(), mover.figure.hits(motion, 1.0, &target.figure), "{}", report());
            let at_start = mover.figure.relate(&target.figure);
            tally.add((hit.is_some(), at_start));
            let Some(hit) = hit else { continue };
            let t = hit.t.to_f64();
            assert!((0.0..=1.0).contains(&t) && is_unit(hit.normal), "{}", report());
            assert_eq!(hit.started_inside, at_start == Verdict::Overlapping, "{}", report());
            if hit.started_inside {
                assert_eq!(t, 0.0, "{}", report());
                continue;
            }
            let tolerance = accuracy::<T>(&[&mover.spec, &target.spec, &Spec::Point { at: motion }]);
            let placed = mover.shape.translated(Vector::from(T::xy(motion)) * hit.t);
            assert_ne!(placed.unwrap().relate(&target.shape), Relation::Overlapping, "{}", report());
            let ([x, y], longest) = (wide(hit.normal), motion[0].abs().max(motion[1].abs()));
            let [u, v] = motion.map(|number| number / longest);
            let has_many_corners = Convex::new(mover.spec.points()).is_ok_and(|it| it.points().len() > 8);
            let times =
                if has_many_corners { (0.5 * u.hypot(v) / (x * u + y * v).abs()).clamp(1.0, 1e15) } else { 1.0 };
            assert!(arrives(&mover.figure, motion, t, &target.figure, times * MARGIN * tolerance), "{}", report());
            assert!(is_first(&mover.figure, motion, t, &target.figure, tolerance), "{}", report());
            let point = wide(hit.point);
            assert!(
                mover.figure.trail(&Spot::new(motion)).any(|strip| is_near(&strip, point, tolerance)),
                "{}",
                report()
            );
            assert!(is_near(&target.figure, point, tolerance), "{}", report());
            assert!(names_edge(&target.spec, hit.edge, point, tolerance), "{}", report());
            assert!(t == 0.0 || opposes::<T>(hit.normal, motion), "{}", report());
        }
    }
    tally.assert_saw(5, 50);
}

fn a_swept_circle_hits_just_what_its_capsule_overlaps<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(62), Tally::new());
    for _ in rounds(4000) {
        let (target, path) = (generator.any_sample(), generator.sample(Kind::Capsule));
        let Shape::Capsule(capsule) = path.shape else { unreachable!() };
        let ball = Circle::new(capsule.a(), capsule.radius()).unwrap();
        let least = if path.figure.has_area() { Relation::Overlapping } else { Relation::Touching };
        let hit = Sweep::new(&ball, capsule.b() - capsule.a()).unwrap().cast(&target.shape);
        let relation = capsule.relate(&target.shape);
        assert_eq!(hit.is_some(), relation >= least, "{path}{target}");
        tally.add(relation);
    }
    tally.assert_saw(3, 100);
}

fn nothing_tunnels_at_any_speed<T: Float>() {
    let mut generator = Generator::<T>::new(63);
    let wall = Segment::new(T::xy([100.0, -1e4]), T::xy([100.0, 1e4])).unwrap();
    for round in rounds(500) {
        let (mover, speed) = (generator.any_sample(), 200.0 * 2f64.powi(round as i32 % 50));
        let motion = T::xy([speed, speed * (generator.rng.f64() - 0.5)]);
        let hit = Sweep::new(&mover.shape, motion).unwrap().cast(&wall).unwrap_or_else(|| panic!("{speed}{mover}"));
        let front = mover.shape.translated(Vector::from(motion) * hit.t).unwrap().bounds().max().x.to_f64();
        assert!((100.0 - T::roundings(32.0, 100.0)..=100.0).contains(&front), "{speed}: {hit:?}{mover}");
    }
}

fn no_ray_leaks<T: Float>() {
    aim_at_corners::<T>(rounds(100).len());
}

fn no_leak_in_a_million_rays<T: Float>() {
    aim_at_corners::<T>(rounds(3400).len());
}

/// Each round builds three closed rooms of one size between 1e-4 and 1e6, and aims 100 rays from inside each.
fn aim_at_corners<T: Float>(rooms: usize) {
    let mut rng = seeded(64);
    for _ in 0..rooms {
        let size = 10f64.powf(rng.f64() * 10.0 - 4.0);
        let center = [(); 2].map(|()| (rng.f64() - 0.5) * 20.0);
        let place = |[x, y]: Xy| T::xy([(center[0] + x) * size, (center[1] + y) * size]);

        let count = rng.usize(6..40);
        let angles = (0..count).map(|corner| TAU * corner as f64 / count as f64);
        let ring: Vec<_> =
            angles.map(|angle| (angle, 1.0 + rng.f64())).map(|(a, r)| place([a.cos() * r, a.sin() * r])).collect();
        let closed: Vec<_> = ring.iter().chain(&ring[..1]).copied().collect();
        let [mut one_line, mut segments, mut tiles] = [(); 3].map(|()| World::<T>::new());
        one_line.insert(Polyline::new(closed.clone()).unwrap());
        closed.windows(2).for_each(|ends| _ = segments.insert(Segment::new(ends[0], ends[1]).unwrap()));

        // A diamond of tiles that meet only at their corners.
        let mut tile_corners = vec![];
        for (x, y) in (-4..=4).flat_map(|x: i32| [(x, 4 - x.abs()), (x, x.abs() - 4)]) {
            let corner = |[dx, dy]: Xy| place([f64::from(x) + dx, f64::from(y) + dy]);
            tiles.insert(Rect::new(corner([-0.5; 2]), corner([0.5; 2])).unwrap());
            tile_corners.extend([[-0.5; 2], [0.5; 2], [0.5, -0.5], [-0.5, 0.5]].map(corner));
        }

        for (world, corners) in [(&one_line, &ring), (&segments, &ring), (&tiles, &tile_corners)] {
            for ray in 0..100 {
                let origin = place([(); 2].map(|()| rng.f64() - 0.5));
                let toward = Vector::from(*rng.choice(corners).unwrap()) - origin.into();
                let direction = if ray % 2 == 0 { toward * (T::from_f64(1.0) / toward.length()) } else { toward };
                let ray = Ray::new(origin, direction).unwrap();
                assert!(world.cast(&ray).is_some() && world.cast_any(&ray), "{ray:?} leaks from {corners:?}");
            }
        }
    }
}

fn a_ray_that_starts_a_hair_from_a_long_wall_enters_and_leaves_at_once<T: Float>() {
    for (tiny, swaps) in [1e-10, 1e-13, 1e-14, 1e-20].into_iter().flat_map(|tiny| [(tiny, false), (tiny, true)]) {
        let ends = [[4096.0, 3072.0], [0.0, 0.0]].map(T::xy);
        let wall = Segment::new(ends[usize::from(swaps)], ends[usize::from(!swaps)]).unwrap();
        let ray = Ray::new(T::xy([0.0, -tiny]), T::xy([tiny, tiny])).unwrap();
        let [entry, exit] = [ray.cast(&wall), ray.exit(&wall)].map(|hit| hit.unwrap().t.to_f64());
        assert!(entry <= exit && (entry - 4.0).abs() < 1e-6 && (exit - 4.0).abs() < 1e-6, "{tiny}: {entry}, {exit}");
    }
}

#[test]
fn the_point_of_a_glancing_hit_at_the_very_end_is_not_past_the_end() {
    let mover =
        Rect::<f64>::new([3.9790213503088987, 2.837985636711875], [4.03656987087238, 3.3322039147088156]).unwrap();
    let wall = Segment::new([3.9928532218586104, 2.7642052089944267], [2.220176410460923, 0.1609503479330625]).unwrap();
    let motion = Vector::new(-1.6940374067462294, -2.497349973646189);
    let hit = Sweep::new(&mover, motion).unwrap().cast(&wall).unwrap();
    assert!(hit.point.x >= mover.max().x + motion.x - 1e-14, "{hit:?}");
}
