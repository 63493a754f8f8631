//! Polygons that touch themselves. The other tests meet such shapes at random; these are the usual kinds, by name.

use kasanari::prelude::*;

use crate::oracle::is_valid;
use crate::support::float::{Float, in_both_floats, wide};
use crate::support::generate::{Tally, rounds, seeded};
use crate::support::sample::{Sample, build};
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    the_usual_kinds_are_accepted,
    a_bridge_is_inside,
    a_spike_is_a_path,
    any_rings_on_a_tiny_grid_match_the_oracle,
    a_large_outline_with_many_keyholes,
    a_long_comb_of_spikes,
);

const SQUARE: [Xy; 4] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];
const KEYHOLE: [Xy; 7] = [[0.0, 4.0], [4.0, 4.0], [4.0, 7.0], [7.0, 7.0], [7.0, 4.0], [4.0, 4.0], [0.0, 4.0]];

/// The square, with these corners on its left side.
fn square_with<T: Float>(detour: &[Xy]) -> Polygon<T> {
    Polygon::new(SQUARE.iter().chain(detour).copied().map(T::xy)).unwrap()
}

fn segment<T: Float>(a: Xy, b: Xy) -> Segment<T> {
    Segment::new(T::xy(a), T::xy(b)).unwrap()
}

fn the_usual_kinds_are_accepted<T: Float>() {
    let polygon = |points: &[Xy], holes: &[&[Xy]]| {
        build::<T>(&Spec::Polygon { points: points.to_vec(), holes: holes.iter().map(|it| it.to_vec()).collect() })
            .unwrap()
    };
    let table: [(Shape<T>, f64); 8] = [
        (square_with(&KEYHOLE).into(), 91.0),
        (square_with(&[[0.0, 5.0], [4.0, 7.0], [4.0, 3.0], [0.0, 5.0]]).into(), 92.0),
        (square_with(&[[0.0, 5.0], [-4.0, 7.0], [-4.0, 3.0], [0.0, 5.0]]).into(), 108.0),
        (square_with(&[[0.0, 5.0], [-4.0, 5.0], [0.0, 5.0]]).into(), 100.0),
        (square_with(&[[0.0, 5.0], [4.0, 5.0], [0.0, 5.0]]).into(), 100.0),
        (polygon(&SQUARE, &[&[[0.0, 2.0], [3.0, 2.0], [3.0, 4.0], [0.0, 4.0]]]), 94.0),
        (polygon(&SQUARE, &[&[[1.0, 1.0], [3.0, 3.0], [2.0, 2.0]]]), 100.0),
        // Three edges cross at (1/3, 1/3).
        (polygon(&[[1.0, 0.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [0.0, 1.0], [-1.0, 1.0]], &[]), 2.0),
    ];
    for (shape, area) in table {
        assert!((shape.area().to_f64() - area).abs() <= T::roundings(4.0, area), "{:?} for {shape:?}", shape.area());
    }
}

fn a_bridge_is_inside<T: Float>() {
    let (frame, on_bridge) = (square_with::<T>(&KEYHOLE), Point::new(T::xy([2.0, 4.0])).unwrap());
    assert_eq!(frame.relate(&on_bridge), Relation::Overlapping);
    assert!(frame.contains(&Circle::new(T::xy([2.0, 4.0]), T::from_f64(1.0)).unwrap()));
    assert_eq!(frame.crossings(&segment([2.0, 1.0], [2.0, 9.0])), []);
    let exit = Ray::new(T::xy([2.0, 1.0]), T::xy([0.0, 1.0])).unwrap().exit(&frame).unwrap();
    assert_eq!((wide(exit.point), exit.edge), ([2.0, 10.0], Some(2)));
    assert!(square_with::<T>(&[[0.0, 5.0], [4.0, 5.0], [0.0, 5.0]]).is_convex());
}

fn a_spike_is_a_path<T: Float>() {
    let pin = square_with::<T>(&[[0.0, 5.0], [-2.0, 5.0], [-4.0, 5.0], [0.0, 5.0]]);
    let across = |x: f64| pin.relate(&segment([x, 4.0], [x, 6.0]));
    assert_eq!(
        [-4.0, -3.0, -2.0, 0.0].map(across),
        [Relation::Touching, Relation::Overlapping, Relation::Overlapping, Relation::Touching]
    );
    assert_eq!(pin.relate(&Point::new(T::xy([-3.0, 5.0])).unwrap()), Relation::Touching);
    assert!(pin.contains(&segment([-4.0, 5.0], [5.0, 5.0])));
    assert_eq!(wide(pin.bounds().min()), [-4.0, 0.0]);

    // It goes in at a corner, and only grazes the two edges there.
    let arrow = Polygon::new([[-6.0, 5.0], [-9.0, 9.0], [-8.0, 5.0], [-9.0, 1.0]].map(T::xy)).unwrap();
    let hit = Sweep::new(&pin, T::xy([-4.0, 0.0])).unwrap().cast(&arrow).unwrap();
    assert_eq!(hit.t.to_f64(), 0.5);
}

/// Nearly all of these meet themselves, and each other, in some degenerate way.
fn any_rings_on_a_tiny_grid_match_the_oracle<T: Float>() {
    let (mut rng, mut tally) = (seeded(141), Tally::new());
    for _ in rounds(500) {
        let mut ring =
            |most: usize| (0..rng.usize(2..=most)).map(|_| [(); 2].map(|()| rng.u32(0..4).into())).collect::<Vec<Xy>>();
        let specs = [(); 3].map(|()| (ring(7), ring(4))).map(|(points, hole)| Spec::Polygon {
            holes: (points.len() > 5).then_some(hole).into_iter().collect(),
            points,
        });
        let specs = [
            specs[0].clone(),
            [specs[1].clone(), Spec::Polyline { points: specs[2].points() }][rng.usize(..2)].clone(),
        ];
        assert_eq!(build::<T>(&specs[0]).is_ok(), is_valid(&specs[0]), "{:?}", specs[0]);
        let shift = [(); 2].map(|()| f64::from(rng.i32(-1..=3).max(0)));
        let [a, b] = [specs[0].clone(), specs[1].shifted(shift)].map(|spec| Sample::<T>::new(&spec));
        let expected = Relation::from(a.figure.relate(&b.figure));
        assert_eq!([a.shape.relate(&b.shape), b.shape.relate(&a.shape)], [expected; 2], "{a}{b}");
        for (a, b) in [(&a, &b), (&b, &a), (&a, &a)] {
            assert_eq!(a.shape.contains(&b.shape), a.figure.contains(&b.figure), "{a}{b}");
        }
        let area = a.figure.area();
        assert!((a.shape.area().to_f64() - area).abs() <= T::roundings(16.0, 9.0), "{area}{a}");
        let motion = [(); 2].map(|()| f64::from(rng.i32(-2..=2)));
        if expected != Relation::Overlapping {
            let hit = Sweep::new(&a.shape, T::xy(motion)).unwrap().cast(&b.shape);
            assert_eq!(hit.is_some(), a.figure.hits(motion, 1.0, &b.figure), "by {motion:?}: {hit:?}{a}{b}");
        }
        tally.add(expected);
    }
    tally.assert_saw(3, 30);
}

fn a_large_outline_with_many_keyholes<T: Float>() {
    let keyholes = (0..5000).rev().flat_map(|row| KEYHOLE.map(|[x, y]| [x, y + 10.0 * f64::from(row)]));
    let corners = [[0.0, 0.0], [10.0, 0.0], [10.0, 5e4], [0.0, 5e4]].into_iter().chain(keyholes);
    let ladder = Polygon::new(corners.map(T::xy)).unwrap();
    assert_eq!(ladder.area().to_f64(), 5000.0 * 91.0);
    assert!(ladder.contains(&segment([2.0, 0.0], [2.0, 5e4])) && ladder.contains(&ladder));
    assert_eq!(ladder.relate(&Rect::new(T::xy([4.0, 1004.0]), T::xy([7.0, 1007.0])).unwrap()), Relation::Touching);
}

/// A ray along it meets every tooth, so work that casts one for each would take minutes.
fn a_long_comb_of_spikes<T: Float>() {
    let tooth = |x: f64| [[x, 0.0], [x, 4.0], [x - 1.0, 9.0], [x, 4.0], [x, 0.0]];
    let teeth = (1..10_000).rev().flat_map(|at| tooth(4.0 * f64::from(at)));
    let comb =
        Polygon::new([[0.0, 0.0], [0.0, -5.0], [4e4, -5.0], [4e4, 0.0]].into_iter().chain(teeth).map(T::xy)).unwrap();
    assert_eq!(comb.area().to_f64(), 2e5);
    assert!(
        comb.contains(&segment([0.0, 0.0], [4e4, 0.0])) && comb.contains(&comb.translated(T::xy([0.0; 2])).unwrap())
    );
    assert_eq!(comb.relate(&segment([0.0, 2.0], [4e4, 2.0])), Relation::Overlapping);
    let depth = comb.contact(&Circle::new(T::xy([6.0, 0.5]), T::from_f64(1.0)).unwrap()).unwrap().depth;
    assert!((depth.to_f64() - 0.5).abs() <= T::roundings(128.0, 4e4), "{depth:?}");
}
