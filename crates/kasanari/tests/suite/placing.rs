//! Placing never fails, and never adds or renumbers corners.

use kasanari::prelude::*;

use crate::support::float::{Float, in_both_floats, two_to, wide};
use crate::support::generate::{Generator, Tally, rounds, seeded};
use crate::support::sample::{Sample, describe};
use crate::support::sketch::Kind;

in_both_floats!(
    a_hole_that_touches_on_paper_moves_anywhere,
    a_polygon_rounded_out_of_shape_still_answers_and_saves,
    a_convex_polygon_slides_in_any_pose,
    bounds_and_circles_past_the_limit_hold_their_shapes_and_load,
    a_cast_that_starts_inside_any_part_says_so,
);

fn assert_loads<T: Float>(shape: &Shape<T>) {
    let text = serde_json::to_string(shape).unwrap();
    assert_eq!(&serde_json::from_str::<Shape<T>>(&text).expect(&text), shape);
    assert_eq!(&postcard::from_bytes::<Shape<T>>(&postcard::to_allocvec(shape).unwrap()).expect(&text), shape);
}

fn a_hole_that_touches_on_paper_moves_anywhere<T: Float>() {
    let outline = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [0.0, 30.0]].map(T::xy);
    let plate = Polygon::with_holes(outline, [[[10.0, 0.0], [24.0, 16.0], [8.0, 16.0]].map(T::xy)]).unwrap();
    let mut world = World::<T>::new();
    let id = world.insert(plate.clone());
    for step in 0..1000 {
        let (at, angle) = (T::xy([f64::from(step % 100), f64::from(step / 100)]), T::from_f64(f64::from(step) / 20.0));
        let turned = plate.transformed(Pose::new(T::xy([0.0; 2]), angle).unwrap()).unwrap().translated(at).unwrap();
        assert_eq!((turned.points().len(), turned.holes().flatten().count()), (4, 3));
        assert!((turned.area().to_f64() - 772.0).abs() < 0.01, "{turned:?}");
        world.set_position(id, at).and_then(|()| world.set_angle(id, angle)).unwrap();
    }
}

/// Far enough out, a polygon is only a few floats across.
fn a_polygon_rounded_out_of_shape_still_answers_and_saves<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(150), Tally::new());
    for _ in rounds(400) {
        let (kind, far) = (generator.kind(), two_to(T::PRECISION + generator.rng.i32(-3..4)));
        let [a, b] = [Kind::Polygon, kind].map(|kind| {
            let (source, angle) = (generator.sample(kind), T::from_f64(generator.rng.f64() * 7.0));
            let pose = Pose::new(T::xy([far, far / 4.0]), angle).unwrap();
            let placed = Sample::of(source.shape.transformed(pose).unwrap());
            let corners = describe(&source.shape).map(|at| wide(pose.apply(T::xy(at)).unwrap()), |radius| radius);
            assert!(source.spec.is_convex_kind() || placed.spec == corners, "{source}{placed}");
            placed
        });
        let expected = Relation::from(a.figure.relate(&b.figure));
        assert_eq!([a.shape.relate(&b.shape), b.shape.relate(&a.shape)], [expected; 2], "{a}{b}");
        assert_eq!(a.shape.contains(&b.shape), a.figure.contains(&b.figure), "{a}{b}");
        assert_eq!(a.shape.distance(&b.shape).to_f64() == 0.0, expected != Relation::Apart, "{a}{b}");
        if let Some(contact) = a.shape.contact(&b.shape) {
            let pushed = a.shape.translated(contact.normal * contact.depth).unwrap();
            assert_ne!(pushed.relate(&b.shape), Relation::Overlapping, "{contact:?}{a}{b}");
        }
        assert_loads(&a.shape);
        tally.add((crate::oracle::is_valid(&a.spec), a.figure.has_area()));
    }
    tally.assert_saw(3, 10);
}

fn a_convex_polygon_slides_in_any_pose<T: Float>() {
    let mut rng = seeded(151);
    for round in rounds(300) {
        // With corners along its sides, few or many.
        let bottom =
            (0..=[2, 48][round % 2]).map(|step| [-6.0 + 12.0 * f64::from(step) / [2.0, 48.0][round % 2], -8.0]);
        let shape = Polygon::new(bottom.chain([[6.0, 8.0], [-6.0, 8.0]]).map(T::xy)).unwrap();
        let (mut world, angle) = (World::<T>::new(), T::from_f64(rng.f64() - 0.5));
        let slope =
            world.add(Body::new(Rect::new(T::xy([-500.0, -8.0]), T::xy([500.0, 0.0])).unwrap()).turned(angle)).unwrap();
        let at = T::xy([rng.f64() * 100.0 - 50.0, 100.0]);
        let body = match rng.bool() {
            true => Body::new(shape).turned(angle),
            false => Body::new(shape.transformed(Pose::new(T::xy([0.0; 2]), angle).unwrap()).unwrap()),
        };
        let mover = world.add(body.at(at)).unwrap();
        let slide = world.move_and_slide(mover, T::xy([0.0, -200.0])).unwrap();
        assert!(!slide.stuck && !slide.hits.is_empty(), "{slide:?}");
        assert_ne!(world.shape(mover).unwrap().relate(world.shape(slope).unwrap()), Relation::Overlapping, "{slide:?}");
    }
}

fn bounds_and_circles_past_the_limit_hold_their_shapes_and_load<T: Float>() {
    let capsule = Capsule::new(T::xy([-9.9e17; 2]), T::xy([9.9e17; 2]), T::from_f64(9.9e17)).unwrap();
    let (bounds, mut world) = (capsule.bounds(), World::<T>::new());
    let mut circle = bounds.circumscribed_circle();
    assert!(bounds.contains(&capsule) && circle.contains(&bounds));
    for _ in 0..9 {
        for shape in [Shape::from(circle), circle.bounds().into(), Convex::from(circle.bounds()).into()] {
            assert_loads(&shape);
            assert!(
                shape.contains(&capsule) && shape.contact(&capsule).is_some_and(|it| it.depth.to_f64().is_finite())
            );
            world.insert(shape);
        }
        circle = circle.bounds().circumscribed_circle();
    }
    let mut loaded: World<T> = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert_eq!(loaded.pairs().len(), 27 * 26 / 2);
    for text in [
        r#"{"type":"rect","min":[0,0],"max":[2e18,1]}"#,
        r#"{"type":"rect","min":[0,0],"max":[5e18,1],"past_limit":true}"#,
    ] {
        assert!(
            serde_json::from_str::<Shape<T>>(text).is_err_and(|error| error.to_string().contains("1e18")),
            "{text}"
        );
    }
}

fn a_cast_that_starts_inside_any_part_says_so<T: Float>() {
    let rect = |a, b| Shape::from(Rect::new(T::xy(a), T::xy(b)).unwrap());
    let (touched, around) = (rect([0.0, 0.0], [1.0, 1.0]), rect([-5.0, -5.0], [5.0, 5.0]));
    let ball = Circle::new(T::xy([-1.0, 0.5]), T::from_f64(1.0)).unwrap();
    for (parts, inner) in [([touched.clone(), around.clone()], 1), ([around, touched], 0)] {
        let mut world = World::<T>::new();
        world.add(Body::compound(parts)).unwrap();
        let sweep = world.cast(&Sweep::new(&ball, T::xy([1.0, 0.0])).unwrap());
        let ray = world.cast(&Ray::new(T::xy([0.0, 0.5]), T::xy([1.0, 0.0])).unwrap());
        assert_eq!([sweep, ray].map(|hit| hit.map(|hit| (hit.started_inside, hit.part))), [Some((true, inner)); 2]);
    }
}
