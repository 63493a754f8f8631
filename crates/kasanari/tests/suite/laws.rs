//! One set of points, one answer: no query depends on how a shape is written, and each mirrors with the scene.

use kasanari::prelude::*;

use crate::measures::{MARGIN, accuracy};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::sample::{Sample, build_any, describe};
use crate::support::sketch::midpoint;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    all_eight_mirror_images,
    either_order,
    first_corner_and_winding,
    extra_corners,
    the_kind_that_holds_it,
    the_order_of_parts_and_of_insertion,
);

/// The answers that are exact, the lengths and times, and the places, of two shapes and a motion of the first.
#[derive(Debug)]
struct Answers {
    exact: String,
    numbers: Vec<Option<f64>>,
    /// The depth, and whether the place that it leads to fits only exactly, so that it may be passed over.
    depth: Option<(f64, bool)>,
    places: Vec<Xy>,
}

fn answers<T: Float>(a: &Shape<T>, b: &Shape<T>, origin: Xy, motion: Xy) -> Answers {
    let ray = Ray::new(T::xy(origin), T::xy(motion)).unwrap();
    let hits = [ray.cast(b), ray.exit(b), ray.ignoring_start().cast(b), Sweep::new(a, T::xy(motion)).unwrap().cast(b)];
    let gaps = [0.0, 1.0].map(|gap| a.cmp_gap(b, T::from_f64(gap)).unwrap());
    let (inside, crossings) = (hits.map(|hit| hit.map(|hit| hit.started_inside)), a.crossings(b));
    let exact = format!("{:?}", (a.relate(b), a.contains(b), b.contains(a), gaps, inside, crossings.len()));
    let numbers = [Some(a.distance(b)), Some(a.area() * T::from_f64(0.02))];
    let numbers = numbers.into_iter().chain(hits.map(|hit| hit.map(|hit| hit.t)));
    let places = crossings.iter().flat_map(|crossing| match *crossing {
        Crossing::Point(at) => vec![at],
        Crossing::Arc { from, to, .. } if from == to => vec![],
        Crossing::Stretch { from, to } | Crossing::Arc { from, to, .. } => vec![from, to],
    });
    let places = places.map(wide).collect();
    let depth = a.contact(b).map(|Contact { normal, depth, is_shortest, .. }| {
        assert!(is_shortest, "{a:?} {b:?}");
        let farther = a.translated(normal * (depth + T::from_f64(1e-3))).unwrap();
        (depth.to_f64(), depth.to_f64() > 0.0 && farther.intersects(b))
    });
    Answers { exact, depth, numbers: numbers.map(|it| it.map(T::to_f64)).collect(), places }
}

/// A pair on a small grid, with a ray from a corner of the first along its motion.
struct Scene<T: Float> {
    a: Sample<T>,
    b: Sample<T>,
    origin: Xy,
    motion: Xy,
}

impl<T: Float> Scene<T> {
    /// Checks other spellings of the two, in a plane that `map` has mirrored.
    fn check(&self, specs: [Spec; 2], map: impl Fn(Xy) -> Xy) {
        let Self { a, b, origin, motion } = self;
        let [new_a, new_b] = specs.each_ref().map(|spec| build_any::<T>(spec).unwrap());
        let (old, new) =
            (answers(&a.shape, &b.shape, *origin, *motion), answers(&new_a, &new_b, map(*origin), map(*motion)));
        let tolerance = 2.0 * MARGIN * accuracy::<T>(&[&a.spec, &b.spec]);
        let report = || format!("from {origin:?} by {motion:?}\n{old:?}\n{new:?}{a}{b}\n{}", serde_json::json!(specs));
        assert_eq!(old.exact, new.exact, "{}", report());
        for (old, new) in old.numbers.iter().zip(&new.numbers) {
            assert!(old.zip(*new).map_or(old == new, |(old, new)| (old - new).abs() <= tolerance), "{}", report());
        }
        if let Some((old, new)) = old.depth.zip(new.depth) {
            let (_, fits_exactly) = if old.0 < new.0 { old } else { new };
            // A move that ends with no room at all is found only if it is a float, as at a corner that was added.
            let has_other_corners =
                specs.iter().zip([a, b]).any(|(new, old)| new.points().len() != old.spec.points().len());
            assert!((old.0 - new.0).abs() <= tolerance || fits_exactly && has_other_corners, "{}", report());
        }
        assert!(
            old.places.iter().all(|&at| new.places.iter().any(|&it| apart_by(map(at), it) <= tolerance)),
            "{}",
            report()
        );
    }

    fn check_edit(&self, edit: impl Fn(&Spec) -> Spec) {
        self.check([edit(&self.a.spec), edit(&self.b.spec)], |at| at);
    }
}

fn for_scenes<T: Float>(seed: u64, count: usize, check: impl Fn(&Scene<T>, usize)) {
    let (mut generator, mut tally) = (Generator::<T>::new(seed), Tally::new());
    for _ in rounds(count) {
        let (first, second) = (generator.kind(), generator.kind());
        let [a, b] = generator.pair_in_frame(first, second);
        let (origin, motion) = (generator.rng.choice(a.spec.points()).unwrap(), generator.sketch().direction());
        tally.add(a.shape.relate(&b.shape));
        check(&Scene { a, b, origin, motion }, generator.rng.u32(..) as usize);
    }
    tally.assert_saw(3, count / 10);
}

fn all_eight_mirror_images<T: Float>() {
    for_scenes::<T>(170, 300, |scene, _| {
        for image in 1..8 {
            let map = |[x, y]: Xy| {
                let [x, y] = if image & 4 == 0 { [x, y] } else { [y, x] };
                [if image & 1 == 0 { x } else { -x }, if image & 2 == 0 { y } else { -y }]
            };
            scene.check([&scene.a, &scene.b].map(|it| it.spec.map(map, |radius| radius)), map);
        }
    });
}

fn either_order<T: Float>() {
    for_scenes::<T>(171, 1000, |Scene { a, b, motion, .. }, _| {
        let (p, q, tolerance) = (&a.shape, &b.shape, MARGIN * accuracy::<T>(&[&a.spec, &b.spec]));
        let is_near = |x: T, y: T| (x.to_f64() - y.to_f64()).abs() <= tolerance;
        assert!(p.relate(q) == q.relate(p) && is_near(p.distance(q), q.distance(p)), "{a}{b}");
        assert!(p.contact(q).zip(q.contact(p)).is_none_or(|(x, y)| is_near(x.depth, y.depth)), "{a}{b}");
        assert_eq!(p.crossings(q).len(), q.crossings(p).len(), "{a}{b}");
        if a.figure.has_area() == b.figure.has_area() {
            let hit = Sweep::new(p, T::xy(*motion)).unwrap().cast(q);
            let reversed = Sweep::new(q, T::xy(motion.map(|number| -number))).unwrap().cast(p);
            assert!(hit.zip(reversed).map_or(hit == reversed, |(x, y)| is_near(x.t, y.t)), "by {motion:?}{a}{b}");
        }
    });
}

fn first_corner_and_winding<T: Float>() {
    for_scenes::<T>(172, 600, |scene, choice| {
        scene.check_edit(|spec| {
            spec.edit_lists(|points| {
                let (is_path, len) = (matches!(spec, Spec::Polyline { .. }), points.len());
                if !is_path {
                    points.rotate_left(choice % len);
                } else if len > 1 && points.first() == points.last() {
                    points.pop();
                    points.rotate_left(choice % (len - 1));
                    points.push(points[0]);
                }
                if choice % 3 > 0 {
                    points.reverse();
                }
            })
        });
    });
}

fn extra_corners<T: Float>() {
    for_scenes::<T>(173, 600, |scene, _| {
        let split = |points: &mut Vec<Xy>| {
            let first = points.windows(2).flat_map(|ends| [ends[0], midpoint(ends[0], ends[1])]);
            *points = first.chain(points.last().copied()).collect();
        };
        scene.check_edit(|spec| spec.edit_lists(split));
    });
}

fn the_kind_that_holds_it<T: Float>() {
    for_scenes::<T>(174, 1000, |scene, choice| {
        scene.check_edit(|spec| {
            let (corners, radius) = (Sample::<T>::new(spec).figure.rounded_corners(), spec.radius());
            let (a, b) = (corners[0], corners[corners.len() - 1]);
            match spec {
                Spec::Polygon { .. } | Spec::Polyline { .. } => describe(&build_any::<T>(spec).unwrap()),
                _ if corners.len() > 2 && (radius > 0.0 || choice % 2 == 0) => Spec::Convex { points: corners, radius },
                _ if corners.len() > 2 => Spec::Polygon { points: corners, holes: vec![] },
                _ if radius > 0.0 || choice % 2 == 0 => Spec::Capsule { a, b, radius },
                _ => Spec::Polyline { points: vec![a, midpoint(a, b), b] },
            }
        });
    });
}

fn the_order_of_parts_and_of_insertion<T: Float>() {
    let mut generator = Generator::<T>::new(175);
    for _ in rounds(300) {
        let [probe, parts @ ..] = [(); 5].map(|()| generator.any_sample().shape);
        let motion = T::xy(generator.sketch().direction());
        let [first, second] = [[0, 1, 2, 3], [3, 1, 0, 2]].map(|order| {
            let (mut world, body) = (World::<T>::new(), Body::compound(order.map(|at| parts[at].clone())));
            let early = (order[0] == 0).then(|| world.insert(probe.clone()));
            let id = world.add(body).unwrap();
            let other = early.unwrap_or_else(|| world.insert(probe.clone()));
            let relation = world.pairs().next().map(|it| it.relation);
            let depth = world.contact(id, other).map(|it| it.depth);
            world.remove(other).unwrap();
            let hit = world.cast(&Sweep::new(&probe, motion).unwrap()).map(|hit| (hit.t, hit.started_inside));
            (relation, depth, hit, world.nearest(&probe, 1)[0].distance)
        });
        assert_eq!(first, second, "{probe:?} by {motion:?} at {parts:?}");
    }
}
