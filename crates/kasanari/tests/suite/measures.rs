//! Distances, closest points and contacts: rounded, but within the stated accuracy, and never at odds with `relate`.

use kasanari::prelude::*;

use crate::oracle::{Figure, Spot, Verdict, ratio};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sample::{Sample, build, build_any};
use crate::support::sketch::Kind;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    distance_and_closest_points_are_accurate,
    a_contact_agrees_with_the_relation,
    the_push_ends_the_overlap,
    no_shorter_push_parts_convex_shapes,
    no_shorter_push_parts_concave_shapes,
    a_contact_says_when_the_search_gave_up,
    contact_points_lie_on_their_shapes,
    flat_sides_meet_in_two_points,
    the_points_of_a_shape_that_fits_a_hole_belong_to_the_normal,
    a_corner_in_a_flat_floor_does_not_tilt_the_normal,
    equal_shapes_have_a_contact,
);

/// The accuracy that the documentation states for points: 32 roundoffs of the largest number.
pub fn accuracy<T: Float>(specs: &[&Spec]) -> f64 {
    T::roundings(16.0, specs.iter().map(|spec| spec.magnitude()).fold(0.0, f64::max))
}

/// The documented margin in depths and times, 256 roundoffs, as a multiple of the [`accuracy`].
pub const MARGIN: f64 = 8.0;

pub fn is_unit<T: Float>(normal: Vector<T>) -> bool {
    (apart_by(wide(normal), [0.0; 2]) - 1.0).abs() <= T::roundings(2.0, 1.0)
}

pub fn is_near(figure: &Figure, at: Xy, tolerance: f64) -> bool {
    figure.cmp_gap(&Figure::new(&Spec::Point { at }), tolerance).is_le()
}

/// Whether `edge` is given just for polygons and polylines, and passes by `at`.
pub fn names_edge(spec: &Spec, edge: Option<usize>, at: Xy, tolerance: f64) -> bool {
    match edge {
        None => spec.is_convex_kind(),
        Some(index) => spec.edge(index).is_some_and(|edge| is_near(&Figure::new(&edge), at, tolerance)),
    }
}

fn relation<T: Float>(a: &Shape<T>, b: &Shape<T>) -> Relation {
    a.relate(b)
}

fn distance_and_closest_points_are_accurate<T: Float>() {
    Generator::<T>::new(50).for_pairs(2500, relation, |_, a, b| {
        let (distance, closest) = (a.shape.distance(&b.shape), a.shape.closest_points(&b.shape));
        let (tolerance, is_apart) = (accuracy::<T>(&[&a.spec, &b.spec]), !a.shape.intersects(&b.shape));
        assert_eq!(closest.distance, distance, "{a}{b}");
        let (distance, on_a, on_b) = (distance.to_f64(), wide(closest.on_a), wide(closest.on_b));
        assert!(if is_apart { distance > 0.0 } else { distance == 0.0 && on_a == on_b }, "{closest:?}{a}{b}");
        // However small it is, the distance is right to 2 parts in 10^9 before it is rounded.
        let allowed = (2e-9 * distance + T::roundings(1.0, distance)).min(2.0 * tolerance);
        assert!(a.figure.gap_is_about(&b.figure, distance, allowed), "{closest:?}{a}{b}");
        assert!(is_near(&a.figure, on_a, tolerance) && is_near(&b.figure, on_b, tolerance), "{closest:?}{a}{b}");
        assert!((apart_by(on_a, on_b) - distance).abs() <= 2.0 * tolerance, "{closest:?}{a}{b}");
        if is_apart {
            assert!(names_edge(&a.spec, closest.edge_a, on_a, tolerance), "{closest:?}{a}{b}");
            assert!(names_edge(&b.spec, closest.edge_b, on_b, tolerance), "{closest:?}{a}{b}");
        }
    });
}

/// Calls `check` with the contact of each pair that has one, and the tolerance.
fn for_contacts<T: Float>(seed: u64, mut check: impl FnMut(&Sample<T>, &Sample<T>, Contact<T>, f64)) {
    let mut tally = Tally::new();
    Generator::<T>::new(seed).for_pairs(1500, relation, |_, a, b| {
        let (relation, contact) = (a.shape.relate(&b.shape), a.shape.contact(&b.shape));
        assert_eq!(contact.is_some(), relation != Relation::Apart, "{a}{b}");
        tally.add(relation);
        contact.into_iter().for_each(|contact| check(a, b, contact, accuracy::<T>(&[&a.spec, &b.spec])));
    });
    tally.assert_saw(3, 150);
}

fn a_contact_agrees_with_the_relation<T: Float>() {
    for_contacts::<T>(51, |a, b, contact, tolerance| {
        let (depth, is_touching) = (contact.depth.to_f64(), a.shape.relate(&b.shape) == Relation::Touching);
        assert!(if is_touching { depth == 0.0 } else { depth > 0.0 && depth.is_finite() }, "{contact:?}{a}{b}");
        assert!(is_unit(contact.normal), "{contact:?}{a}{b}");
        let swapped = b.shape.contact(&a.shape).unwrap();
        assert!((swapped.depth.to_f64() - depth).abs() <= MARGIN * tolerance, "{contact:?}\n{swapped:?}{a}{b}");
    });
}

fn the_push_ends_the_overlap<T: Float>() {
    for_contacts::<T>(52, |a, b, contact, tolerance| {
        let pushed = Sample::of(a.shape.translated(contact.normal * contact.depth).unwrap());
        assert_ne!(pushed.figure.relate(&b.figure), Verdict::Overlapping, "{contact:?}{a}{b}");
        assert!(pushed.figure.cmp_gap(&b.figure, MARGIN * tolerance).is_le(), "pushed too far: {contact:?}{a}{b}");
        // Nor does more of the same lead back in, which tests the normal of shapes that touch.
        if a.spec.is_convex_kind() && b.spec.is_convex_kind() {
            let size = a.spec.magnitude().max(b.spec.magnitude());
            let further = pushed.figure.shifted(&Spot::new(wide(contact.normal)).times(&ratio(size)));
            assert!(further.cmp_gap(&b.figure, (size - 2.0 * tolerance).max(0.0)).is_ge(), "{contact:?}{a}{b}");
        }
    });
}

/// The shortest way out is across an edge of either shape, or along the line between two corners.
fn no_shorter_push_parts_convex_shapes<T: Float>() {
    for_contacts::<T>(53, |a, b, contact, tolerance| {
        if !a.spec.is_convex_kind() || !b.spec.is_convex_kind() {
            return;
        }
        let [ours, theirs] = [a, b].map(|sample| sample.figure.rounded_corners());
        // Subnormal lengths have too few digits to work with.
        let lift = if tolerance < 1e-200 { 2f64.powi(600) } else { 1.0 };
        let between = |p: &Xy, q: &Xy| [0, 1].map(|i| (p[i] - q[i]) * lift);
        let offsets: Vec<Xy> = ours.iter().flat_map(|p| theirs.iter().map(|q| between(q, p))).collect();
        let edges = [&ours, &theirs].into_iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let across = edges.map(|(p, q)| between(p, q)).flat_map(|[x, y]| [[y, -x], [-y, x]]);
        let nearest = offsets.iter().min_by(|p, q| p[0].hypot(p[1]).total_cmp(&q[0].hypot(q[1]))).unwrap();
        for [x, y] in across.chain([nearest.map(|number| -number), [1.0, 0.0]]) {
            let length = x.hypot(y);
            if length > 1e-300 {
                let reach = offsets.iter().map(|p| p[0] * (x / length) + p[1] * (y / length)).fold(f64::MIN, f64::max);
                let push = reach / lift + a.spec.radius() + b.spec.radius();
                assert!(
                    contact.depth.to_f64() <= push + MARGIN * tolerance,
                    "{push:e} along {x:e}, {y:e}: {contact:?}{a}{b}"
                );
            }
        }
    });
}

/// A place with room to spare is at the nearest point of a line or a circle along which a corner rests on an edge or on
/// a corner, or where two of those meet. This tries all of them.
fn no_shorter_push_parts_concave_shapes<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(56), Tally::new());
    for _ in rounds(500) {
        let kind = generator.rng.choice([Kind::Polygon, Kind::Polyline]).unwrap();
        let (a, b) = (generator.any_sample(), generator.sample(kind));
        let Some(contact) = a.shape.contact(&b.shape) else { continue };
        assert!(contact.is_shortest, "{contact:?}{a}{b}");
        let room = MARGIN * accuracy::<T>(&[&a.spec, &b.spec]);
        let [mover, obstacle] = [&a, &b].map(|it| build_any::<f64>(&it.spec).unwrap());
        let moves = resting_moves(&a.figure, &b.figure, a.spec.radius() + room, contact.depth.to_f64() - room);
        for offset in &moves {
            let has_room = mover.translated(*offset).unwrap().cmp_gap(&obstacle, room / 2.0).unwrap().is_gt();
            assert!(!has_room, "{offset:?} will do: {contact:?}{a}{b}");
        }
        tally.add(moves.is_empty());
    }
    tally.assert_saw(2, 20);
}

/// Those shorter than `limit`, for cores that are to be `reach` apart.
fn resting_moves(a: &Figure, b: &Figure, reach: f64, limit: f64) -> Vec<Vector<f64>> {
    let corners = |it: &Figure| it.rounded_corners().into_iter().map(Vector::from).collect::<Vec<Vector<f64>>>();
    let (mut lines, mut centers) = (vec![], vec![]);
    for (own, other, sign) in [(b, a, 1.0), (a, b, -1.0)] {
        for ([from, to], corner) in
            own.edges.iter().flat_map(|edge| corners(other).into_iter().map(|it| (edge.rough, it)))
        {
            let [from, to] = [from, to].map(|end| (Vector::from(end) - corner) * sign);
            centers.push(from);
            let normal = Vector::new(to.y - from.y, from.x - to.x) * (1.0 / (to - from).length());
            lines.extend([normal, -normal].map(|normal| (normal, normal.dot(from) + reach)));
        }
    }
    lines.retain(|line| line.1.abs() < limit);
    centers.retain(|center| (center.length() - reach).abs() < limit);
    let left = |it: Vector<f64>| Vector::new(-it.y, it.x);
    let on_circle = |(normal, level): (Vector<f64>, f64), center: Vector<f64>| {
        let height = level - normal.dot(center);
        [1.0, -1.0]
            .map(|side| center + normal * height + left(normal) * (side * (reach * reach - height * height).sqrt()))
    };
    let mut moves = vec![];
    for (at, &(m, p)) in lines.iter().enumerate() {
        moves.push(m * p);
        moves.extend(lines[..at].iter().map(|&(n, q)| (left(m) * q - left(n) * p) * (1.0 / m.cross(n))));
        moves.extend(centers.iter().flat_map(|&center| on_circle((m, p), center)));
        moves.retain(|offset| offset.length() < limit);
    }
    for (at, &center) in centers.iter().enumerate() {
        moves.push(center * (1.0 - reach / center.length()));
        for &other in &centers[..at] {
            let normal = (other - center) * (1.0 / (other - center).length());
            moves.extend(on_circle((normal, normal.dot(center + other) / 2.0), center));
        }
    }
    moves.retain(|offset| offset.length() < limit);
    moves.sort_by(|p, q| p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y)));
    moves.dedup();
    moves
}

fn a_contact_says_when_the_search_gave_up<T: Float>() {
    let mut rng = seeded(57);
    let mut scribble =
        |corners: usize| Polyline::new((0..corners).map(|_| T::xy([rng.f64() * 100.0, rng.f64() * 100.0]))).unwrap();
    for (corners, is_shortest) in [(10, true), (400, false)] {
        let (a, b) = (scribble(corners), scribble(corners));
        let [contact, swapped] = [a.contact(&b).unwrap(), b.contact(&a).unwrap()];
        assert_eq!([contact.is_shortest, swapped.is_shortest], [is_shortest; 2]);
        assert!((contact.depth.to_f64() - swapped.depth.to_f64()).abs() <= T::roundings(128.0, 100.0));
        assert_ne!(a.translated(contact.normal * contact.depth).unwrap().relate(&b), Relation::Overlapping);
    }
}

fn contact_points_lie_on_their_shapes<T: Float>() {
    for_contacts::<T>(54, |a, b, contact, tolerance| {
        assert!(matches!(contact.points.len(), 1 | 2), "{contact:?}{a}{b}");
        for point in contact.points.iter() {
            let (on_a, on_b, depth) = (wide(point.on_a), wide(point.on_b), point.depth.to_f64());
            assert!(is_near(&a.figure, on_a, tolerance) && is_near(&b.figure, on_b, tolerance), "{contact:?}{a}{b}");
            assert!((0.0..=contact.depth.to_f64() + tolerance).contains(&depth), "{contact:?}{a}{b}");
            let pushed = [0, 1].map(|i| on_a[i] + wide(contact.normal)[i] * depth);
            assert!(apart_by(pushed, on_b) <= MARGIN * tolerance, "{contact:?}{a}{b}");
        }
        if a.spec.is_convex_kind() && contact.depth.to_f64() == 0.0 {
            let [x, y] = wide(contact.normal);
            for on_a in contact.points.iter().map(|point| wide(point.on_a)) {
                let height = |p: &Xy| (p[0] - on_a[0]) * x + (p[1] - on_a[1]) * y - a.spec.radius();
                let lowest = a.figure.rounded_corners().iter().map(height).fold(f64::MAX, f64::min);
                assert!(lowest >= -MARGIN * tolerance, "a point is off the normal: {contact:?}{a}{b}");
            }
        }
        let first = &contact.points[0];
        assert!(names_edge(&a.spec, contact.edge_a, wide(first.on_a), tolerance), "{contact:?}{a}{b}");
        assert!(names_edge(&b.spec, contact.edge_b, wide(first.on_b), tolerance), "{contact:?}{a}{b}");
    });
}

fn flat_sides_meet_in_two_points<T: Float>() {
    let slab = vec![[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [0.0, 2.0]];
    let movers = [
        Spec::Rect { min: [0.0, 0.0], max: [4.0, 2.0] },
        Spec::Capsule { a: [0.0, 1.0], b: [4.0, 1.0], radius: 1.0 },
        Spec::Convex { points: slab.clone(), radius: 0.0 },
        Spec::Polygon { points: slab, holes: vec![] },
    ];
    let floors = [
        Spec::Rect { min: [1.0, -9.0], max: [20.0, 0.0] },
        Spec::Capsule { a: [1.0, -2.0], b: [20.0, -2.0], radius: 2.0 },
        Spec::Polygon { points: vec![[1.0, 0.0], [1.0, -9.0], [30.0, -9.0], [30.0, 9.0], [20.0, 0.0]], holes: vec![] },
    ];
    for (mover, floor, depth) in
        movers.iter().flat_map(|a| floors.iter().flat_map(move |b| [(a, b, 0.0), (a, b, 0.25)]))
    {
        let contact = build::<T>(&mover.shifted([0.0, -depth])).unwrap().contact(&build(floor).unwrap()).unwrap();
        let mut points: Vec<_> = contact.points.iter().map(|point| wide(point.on_b)).collect();
        points.sort_by(|p, q| p[0].total_cmp(&q[0]));
        let found = (wide(contact.normal), contact.depth.to_f64(), points);
        assert_eq!(found, ([0.0, 1.0], depth, vec![[1.0, 0.0], [4.0, 0.0]]), "{mover:?} on {floor:?}");
    }
}

fn equal_shapes_have_a_contact<T: Float>() {
    let mut generator = Generator::<T>::new(55);
    for _ in rounds(200) {
        generator.next_frame();
        let a = generator.any_sample();
        let contact = a.shape.contact(&a.shape).unwrap();
        assert!(is_unit(contact.normal) && contact.depth.to_f64().is_finite(), "{contact:?}{a}");
        assert_eq!(a.shape.distance(&a.shape).to_f64(), 0.0, "{a}");
    }
}

fn the_points_of_a_shape_that_fits_a_hole_belong_to_the_normal<T: Float>() {
    let square = |r: f64| [[-r, -r], [r, -r], [r, r], [-r, r]].map(T::xy);
    let frame = Polygon::with_holes(square(4.0), [square(1.0)]).unwrap();
    let contact = Circle::new(T::xy([0.0; 2]), T::from_f64(1.0)).unwrap().contact(&frame).unwrap();
    assert_eq!((contact.points.len(), contact.points[0].on_a), (1, -contact.normal));
    let contact = Polygon::new(square(1.0)).unwrap().contact(&frame).unwrap();
    assert_eq!(contact.points.iter().map(|it| it.on_a.dot(contact.normal).to_f64()).collect::<Vec<_>>(), [-1.0; 2]);
}

fn a_corner_in_a_flat_floor_does_not_tilt_the_normal<T: Float>() {
    let floor = [[-9.0, 0.0], [0.0, 0.0], [9.0, 0.0], [9.0, -5.0], [0.0, -2.0], [-9.0, -5.0]].map(T::xy);
    let mut tip = [[0.0, 0.0], [3.0, 1.0], [0.0, 4.0], [-1.0, 3.0]].map(T::xy);
    for _ in 0..4 {
        tip.rotate_left(1);
        for floor in [Shape::from(Polygon::new(floor).unwrap()), Polyline::new(floor).unwrap().into()] {
            assert_eq!(wide(Convex::new(tip).unwrap().contact(&floor).unwrap().normal), [0.0, 1.0]);
        }
    }
}

/// Moving the first shape by the depth rounds two of its corners together.
#[test]
fn a_contact_names_the_edge_of_a_shape_that_the_move_would_dent() {
    let (almost, tiny) = (8.0_f32.next_down(), f32::from_bits(1));
    let a = Polygon::new([[8.0, tiny], [almost, 0.0], [tiny, 0.0], [0.0, 8.0], [almost, 8.0]]).unwrap();
    let b = [[7.0_f32.next_down(), 1.0], [5.0_f32.next_up(), 8.0], [0.0, 0.0], [4.0, 1.0], [5.0, 2.0]];
    let contact = a.contact(&Polygon::new(b).unwrap()).unwrap();
    let edge = a.edge(contact.edge_a.unwrap()).unwrap();
    assert!(edge.distance(&Point::new(contact.points[0].on_a).unwrap()) < 1e-5, "{contact:?}");
}

#[test]
fn a_stick_that_leaves_through_a_pinch_has_its_points_there() {
    let rings = [[[8.0, 0.0], [0.0, 0.0], [0.0, 8.0], [8.0, 8.0]], [[4.0, 0.0], [7.0, 2.0], [4.0, 1.0], [4.0, -1.0]]];
    let contact =
        Polygon::<f64>::even_odd(rings).unwrap().contact(&Segment::new([8.0, 6.0], [2.0, 2.0]).unwrap()).unwrap();
    let miss = |point: &ContactPoint<f64>| (point.on_a + contact.normal * point.depth - point.on_b).length();
    assert!(contact.points.iter().all(|point| miss(point) < 1e-12), "{contact:?}");
}
