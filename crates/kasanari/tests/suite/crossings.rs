//! Where outlines meet.

use kasanari::prelude::*;

use crate::measures::{accuracy, is_near};
use crate::oracle::{Figure, Verdict};
use crate::support::float::{Float, in_both_floats, wide};
use crate::support::generate::{Generator, Tally};
use crate::support::sample::build;
use crate::support::sketch::midpoint;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    crossings_match_the_oracle,
    tangents_secants_and_shared_parts,
    a_hair_from_a_joint,
    a_hair_past_a_tangent,
    a_hair_from_where_a_spike_leaves_the_area,
);

fn crossings_match_the_oracle<T: Float>() {
    let mut tally = Tally::new();
    Generator::<T>::new(120).for_pairs(
        2500,
        |a, b| (a.relate(b), a.contains(b)),
        |_, a, b| {
            let (found, tolerance) = (a.shape.crossings(&b.shape), accuracy::<T>(&[&a.spec, &b.spec]));
            let report = || format!("{found:?}{a}{b}");
            let as_spec = |crossing: &Crossing<T>| match *crossing {
                Crossing::Point(at) => Spec::Point { at: wide(at) },
                Crossing::Stretch { from, to } => Spec::Segment { a: wide(from), b: wide(to) },
                Crossing::Arc { from, to, .. } => Spec::Polyline { points: vec![wide(from), wide(to)] },
            };
            let parts: Vec<_> = found.iter().map(as_spec).collect();
            for part in &parts {
                let middle = if let Spec::Segment { a, b } = *part { Some(midpoint(a, b)) } else { None };
                let is_on_both = |at: Xy| [a, b].iter().all(|it| it.figure.outline_is_near(at, tolerance));
                assert!(part.points().into_iter().chain(middle).all(is_on_both), "{}", report());
            }

            let relation = a.figure.relate(&b.figure);
            let is_sharp = a.spec.radius() + b.spec.radius() == 0.0;
            if is_sharp {
                let (expected, figures) =
                    (a.figure.meeting_points(&b.figure), parts.iter().map(Figure::new).collect::<Vec<_>>());
                assert_eq!(found.is_empty(), expected.is_empty(), "{}", report());
                for at in expected {
                    assert!(
                        figures.iter().any(|figure| is_near(figure, at, tolerance)),
                        "{at:?} is lost: {}",
                        report()
                    );
                }
                let has_stretch = found.iter().any(|crossing| matches!(crossing, Crossing::Stretch { .. }));
                assert_eq!(has_stretch, a.figure.shares_stretch(&b.figure), "{}", report());
            } else {
                let [round, other] = if a.spec.radius() > 0.0 { [a, b] } else { [b, a] };
                if other.spec.radius() > 0.0 {
                    let is_nested = a.figure.strictly_contains(&b.figure) || b.figure.strictly_contains(&a.figure);
                    assert_eq!(found.is_empty(), relation == Verdict::Apart || is_nested, "{}", report());
                } else {
                    let edges =
                        other.figure.edges.iter().map(|edge| Figure::chain(&[edge.from.clone(), edge.to.clone()]));
                    let meets = |edge: &Figure| {
                        edge.relate(&round.figure) != Verdict::Apart && !round.figure.strictly_contains(edge)
                    };
                    let met: Vec<Figure> = edges.filter(meets).collect();
                    assert_eq!(found.is_empty(), met.is_empty(), "{}", report());
                    let is_on =
                        |edge: &Figure| parts.iter().any(|part| Figure::new(part).cmp_gap(edge, tolerance).is_le());
                    assert!(met.iter().all(is_on), "one is lost: {}", report());
                }
                if a.spec.is_convex_kind() && b.spec.is_convex_kind() && relation == Verdict::Touching {
                    assert_eq!(found.len(), 1, "{}", report());
                }
            }
            tally.add((is_sharp, found.len().min(3)));
        },
    );
    tally.assert_saw(8, 20);
}

fn tangents_secants_and_shared_parts<T: Float>() {
    let circle = |center, radius| Spec::Circle { center, radius };
    let segment = |a, b| Spec::Segment { a, b };
    let at = |point: Xy| Vector::from(T::xy(point));
    let points = |all: &[Xy]| all.iter().map(|&p| Crossing::Point(at(p))).collect::<Vec<_>>();
    let ball = circle([0.0; 2], 5.0);
    let table = [
        (segment([-1.0, 7.0], [7.0, 1.0]), points(&[[3.0, 4.0]])),
        (segment([-9.0, 3.0], [9.0, 3.0]), points(&[[-4.0, 3.0], [4.0, 3.0]])),
        (segment([0.0, 3.0], [9.0, 3.0]), points(&[[4.0, 3.0]])),
        (segment([0.0, 3.0], [1.0, 3.0]), vec![]),
        (circle([6.0, 8.0], 5.0), points(&[[3.0, 4.0]])),
        (circle([3.0, 0.0], 2.0), points(&[[5.0, 0.0]])),
        (circle([8.0, 0.0], 5.0), points(&[[4.0, -3.0], [4.0, 3.0]])),
        (circle([0.0; 2], 4.0), vec![]),
        (Spec::Rect { min: [-5.0; 2], max: [5.0; 2] }, points(&[[-5.0, 0.0], [0.0, -5.0], [0.0, 5.0], [5.0, 0.0]])),
        (
            Spec::Capsule { a: [0.0; 2], b: [9.0, 0.0], radius: 5.0 },
            vec![Crossing::Arc {
                center: at([0.0; 2]),
                radius: T::from_f64(5.0),
                from: at([0.0, 5.0]),
                to: at([0.0, -5.0]),
            }],
        ),
    ];
    for (other, expected) in table {
        let [a, b] = [&ball, &other].map(|spec| build::<T>(spec).unwrap());
        assert_eq!([a.crossings(&b), b.crossings(&a)], [expected.clone(), expected], "{other:?}");
    }
}

/// Where a capsule's side becomes its cap.
fn a_hair_from_a_joint<T: Float>() {
    let capsule = Capsule::new(T::xy([0.0, -1.0]), T::xy([10.0, -1.0]), T::from_f64(1.0)).unwrap();
    let count = |top: f64| capsule.crossings(&Segment::new(T::xy([1e-15, -0.5]), T::xy([1e-15, top])).unwrap()).len();
    assert_eq!([-1e-40, 0.0, 1e-40].map(count), [0, 1, 1]);
}

fn a_hair_past_a_tangent<T: Float>() {
    let radius = T::neighbor(5.0, true);
    let ball = Circle::new(T::xy([-4.0, 3.0]), T::from_f64(radius)).unwrap();
    // Each touches the circle of radius 5 at the origin. The share is that of the chord's square that it leaves.
    let others: [(Shape<T>, f64); 3] = [
        (Segment::new(T::xy([-30.0, -40.0]), T::xy([30.0, 40.0])).unwrap().into(), 1.0),
        (Capsule::new(T::xy([1.0, -7.0]), T::xy([7.0, 1.0]), T::from_f64(5.0)).unwrap().into(), 1.0),
        (Circle::new(T::xy([4.0, -3.0]), T::from_f64(5.0)).unwrap().into(), 0.5),
    ];
    for (other, share) in others {
        let [Crossing::Point(p), Crossing::Point(q)] = ball.crossings(&other)[..] else { panic!("{other:?}") };
        let expected = 2.0 * (share * (radius - 5.0) * (radius + 5.0)).sqrt();
        assert!(((q - p).length().to_f64() / expected - 1.0).abs() < 1e-5, "{p:?} {q:?} {other:?}");
    }
}

/// A spike along y = 1024 leaves a triangle at (1024, 1024), through a side of slope 4/3.
fn a_hair_from_where_a_spike_leaves_the_area<T: Float>() {
    for [x, y] in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]] {
        let at = |[u, v]: Xy| T::xy([(u + 1024.0) * x, (v + 1024.0) * y]);
        let rings = [vec![[-30.0, -40.0], [30.0, 40.0], [-99.0, 40.0]], vec![[-20.0, 0.0], [20.0, 0.0]]];
        let polygon = Polygon::even_odd(rings.map(|ring| ring.into_iter().map(at))).unwrap();
        let radii = [T::neighbor(5.0, false), 5.0, T::neighbor(5.0, true)].map(T::from_f64);
        let count = |shape: Shape<T>| [polygon.crossings(&shape).len(), shape.crossings(&polygon).len()];
        let ball = |radius| count(Circle::new(at([-4.0, 3.0]), radius).unwrap().into());
        let pill = |radius| count(Capsule::new(at([-7.0, -1.0]), at([-1.0, 7.0]), radius).unwrap().into());
        assert_eq!([radii.map(ball), radii.map(pill)], [[[0; 2], [1; 2], [3; 2]]; 2]);

        let on_spike = polygon.crossings(&Capsule::new(at([-9.0, 5.0]), at([9.0, 5.0]), radii[1]).unwrap());
        let [from, to] = if x > 0.0 { [[0.0; 2], [9.0, 0.0]] } else { [[9.0, 0.0], [0.0; 2]] }.map(|it| at(it).into());
        assert!(on_spike.len() == 2 && on_spike[1] == Crossing::Stretch { from, to }, "{on_spike:?}");
    }
}
