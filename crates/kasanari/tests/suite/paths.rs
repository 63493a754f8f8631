//! Paths overlap wherever they pass through each other.

use kasanari::prelude::*;

use crate::oracle::Figure;
use crate::support::float::{Float, in_both_floats};
use crate::support::generate::{Tally, rounds, seeded};
use crate::support::sample::Sample;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    corners_stretches_and_ends,
    walks_on_a_small_grid_match_the_oracle,
    extra_corners_do_not_change_a_depth
);

fn path<T: Float>(points: &[Xy]) -> Polyline<T> {
    Polyline::new(points.iter().copied().map(T::xy)).unwrap()
}

fn corners_stretches_and_ends<T: Float>() {
    use Relation::{Overlapping, Touching};
    let ground = path::<T>(&[[-9.0, 0.0], [1.0, 0.0], [9.0, 0.0]]);
    let table: [(&str, &[Xy], Relation); 11] = [
        ("through a corner of both", &[[0.0, 1.0], [1.0, 0.0], [0.0, -1.0]], Overlapping),
        ("with that corner repeated", &[[0.0, 1.0], [1.0, 0.0], [1.0, 0.0], [0.0, -1.0]], Overlapping),
        ("after a stretch", &[[0.0, 1.0], [0.0, 0.0], [2.0, 0.0], [1.0, -1.0]], Overlapping),
        ("where a loop starts", &[[9.0, 0.0], [9.0, 1.0], [9.0, 0.0]], Touching),
        ("where a closed path starts", &[[0.0, 0.0], [10.0, 1.0], [10.0, -1.0], [0.0, 0.0]], Overlapping),
        ("a tip", &[[0.0, 1.0], [1.0, 0.0], [2.0, 1.0]], Touching),
        ("a T-junction", &[[1.0, 1.0], [1.0, 0.0]], Touching),
        ("a stretch, left on the same side", &[[0.0, 1.0], [0.0, 0.0], [2.0, 0.0], [2.0, 1.0]], Touching),
        ("a stretch, past the other's end", &[[8.0, 1.0], [8.0, 0.0], [10.0, 0.0], [10.0, -1.0]], Touching),
        ("a stretch that doubles back", &[[0.0, 1.0], [0.0, 0.0], [3.0, 0.0], [2.0, 0.0], [2.0, -1.0]], Touching),
        ("there and back through a point", &[[0.0, 1.0], [0.0, 0.0], [0.0, -1.0], [0.0, 0.0], [0.0, 1.0]], Overlapping),
    ];
    for (name, points, expected) in table {
        let other = path::<T>(points);
        assert_eq!([other.relate(&ground), ground.relate(&other)], [expected; 2], "{name}");
        assert_eq!(other.contact(&ground).unwrap().depth.to_f64() > 0.0, expected == Overlapping, "{name}");
    }
}

/// Steps to neighbouring points of a grid meet only at corners and along stretches.
fn walks_on_a_small_grid_match_the_oracle<T: Float>() {
    let (mut rng, mut tally) = (seeded(140), Tally::new());
    for _ in rounds(5000) {
        let [a, b] = [(); 2].map(|()| {
            let mut points = vec![[(); 2].map(|()| f64::from(rng.u32(0..3)))];
            for _ in 0..rng.usize(1..8) {
                let [dx, dy] = rng.choice([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]).unwrap();
                let ([x, y], steps) = (points[points.len() - 1], f64::from(rng.i32(-2..=2)));
                points.push([x + dx * steps, y + dy * steps]);
            }
            points.extend(rng.choice([None, None, None, Some(points[0])]).unwrap());
            Sample::<T>::new(&Spec::Polyline { points })
        });
        let expected = Relation::from(a.figure.relate(&b.figure));
        assert_eq!([a.shape.relate(&b.shape), b.shape.relate(&a.shape)], [expected; 2], "{a}{b}");
        let crosses_within_edges = |a: &Figure| a.edge_pairs(&b.figure).any(|(p, q)| p.crossing(q).is_some());
        tally.add((expected, crosses_within_edges(&a.figure)));
    }
    tally.assert_saw(4, 100);
}

fn extra_corners_do_not_change_a_depth<T: Float>() {
    let track = path::<T>(&(0..=10).map(|x| [f64::from(x), 0.0]).collect::<Vec<_>>());
    for x in [4.0, 4.25] {
        let stick = Segment::new(T::xy([x, -5.0]), T::xy([x, 5.0])).unwrap();
        assert_eq!([track.contact(&stick), stick.contact(&track)].map(|it| it.unwrap().depth.to_f64()), [x; 2]);
    }
}
