//! Inputs on which a rounded result easily goes wrong, and which the other generators seldom reach.

use kasanari::prelude::*;

use crate::support::generate::{rounds, seeded};

/// The time of the hit, after checking that the mover does not overlap there.
fn clear_time<T: Real>(mover: impl Into<Shape<T>>, motion: [T; 2], target: &impl Geometry<T>) -> Result<T, Error> {
    let mover = mover.into();
    let t = Sweep::new(&mover, motion)?.cast(target).unwrap().t;
    assert_ne!(mover.translated(Vector::from(motion) * t)?.relate(target), Relation::Overlapping);
    Ok(t)
}

#[test]
fn a_gap_below_the_least_float_is_not_zero() -> Result<(), Error> {
    assert_eq!(Segment::new([-1.0, -1e-200], [1.0, 1e-200])?.distance(&Point::new([1e-200, 0.0])?), 5e-324);
    Ok(())
}

#[test]
fn a_distance_keeps_its_digits_far_out() -> Result<(), Error> {
    let far = |point: [f64; 2]| point.map(|number| number + 2f64.powi(52));
    let distance = Polyline::new([[5.0, 6.0], [3.0, 4.0], [9.0, 3.0]].map(far))?.distance(&Point::new(far([5.0; 2]))?);
    assert!((distance - 0.5f64.sqrt()).abs() < 1e-15, "{distance}");
    Ok(())
}

#[test]
fn a_subnormal_edge_does_not_hide_the_inside() -> Result<(), Error> {
    let ring = Convex::new([[0.0, 0.0], [5e-324, 0.0], [4.0, 1.0], [0.0, 4.0]])?;
    assert_eq!(ring.distance(&Point::new([1.0, 2.0])?), 0.0);
    Ok(())
}

#[test]
fn rounding_can_make_a_polygon_convex() -> Result<(), Error> {
    let dented = Polygon::new([[0.0, 0.0], [1.0, 1e-20], [2.0, 0.0], [1.0, 5.0]])?;
    assert!(!dented.is_convex() && dented.translated([0.0, 1.0])?.is_convex());
    Ok(())
}

#[test]
fn a_corner_along_a_side_is_not_rounded_into_the_target() -> Result<(), Error> {
    let wedge = Polygon::<f32>::new([[0.0, 0.0], [1.0, 1.0], [4.0, 4.0], [0.0, 4.0]])?;
    let t = clear_time(wedge, [7.0, 2.0], &Polyline::new([[-9.0, -10.0], [11.0, 10.0]])?)?;
    assert!((t - 0.2).abs() < 1e-5, "{t}");
    Ok(())
}

#[test]
fn a_tiny_sweep_has_an_ordinary_time() -> Result<(), Error> {
    let unit = 2f64.powi(-1020);
    let wall = Segment::new([5.0 * unit, -9.0 * unit], [8.0 * unit, 7.25 * unit])?;
    let t = clear_time(Circle::new([0.0; 2], unit)?, [16.0 * unit, 0.0], &wall)?;
    assert!((t - 0.3528).abs() < 1e-3, "{t}");
    Ok(())
}

#[test]
fn a_glancing_sweep_on_the_end_of_a_segment_ends_clear() -> Result<(), Error> {
    let wall = Segment::new([1002.0147173777829, 1003.5973481804842], [1004.7573568621544, 1006.5090364637258])?;
    clear_time(Circle::new([1000.0; 2], 1.0)?, [7.2803477366726606, 7.729088550297698], &wall).map(drop)
}

/// The square of the radius underflows, and is then multiplied by the square of a direction large enough to matter.
#[test]
fn an_underflow_is_not_forgotten_when_it_is_multiplied() -> Result<(), Error> {
    let (ray, unit) = (Ray::new([0.0; 2], [1e18, 0.0])?, 2f64.powi(-560));
    for (height, is_hit) in [(1.0, true), (2.0, true), (3.0, false)] {
        let ball = Circle::new([5.0 * unit, height * unit], 2.0 * unit)?;
        assert_eq!(ray.cast(&ball).is_some(), is_hit, "at height {height}");
    }
    Ok(())
}

#[test]
fn a_circle_slides_on_from_just_past_a_seam() {
    let (seam, ceiling, radius): (f64, f64, f64) = (6.6, 2.6999999999999997, 0.11249999999999999);
    for steps in 0..64 {
        let mut world = World::<f64>::new();
        world.insert(Rect::new([6.3, ceiling], [seam, 3.0]).unwrap());
        world.insert(Rect::new([seam, ceiling], [6.9, 3.0]).unwrap());
        let x = (0..steps).fold(seam, |x, _| x.next_down());
        let ball = world.add(Body::new(Circle::new([0.0, 0.0], radius).unwrap()).at([x, 2.5874999999999995])).unwrap();
        let moved = world.move_and_slide(ball, [-0.15, 0.15]).unwrap().moved;
        assert!((moved.x + 0.15).abs() < 1e-12, "{steps} steps past: {moved:?}");
    }
}

#[test]
fn a_ray_all_but_along_a_wall_has_its_true_time() -> Result<(), Error> {
    let ray = Ray::new([0.1, 0.3f64.next_up()], [0.6, 1.9999999999999993])?;
    let t = ray.cast(&Segment::new([0.1, 0.3], [0.7, 2.3])?).unwrap().t;
    assert!((t - 0.09375).abs() < 1e-12, "{t}");
    Ok(())
}

#[test]
fn a_slow_glancing_ray_has_its_true_time() -> Result<(), Error> {
    let hit = Ray::new([0.0, -1e-300], [1.0, 1e-310])?.cast(&Segment::new([0.0, 0.0], [1e18, 0.0])?).unwrap();
    assert!((hit.t / 1e10 - 1.0f64).abs() < 1e-9 && (hit.point.x / 1e10 - 1.0).abs() < 1e-9, "{hit:?}");
    Ok(())
}

#[test]
fn a_ray_comes_back_to_a_polyline_across_a_gap_below_rounding() -> Result<(), Error> {
    for way in [-1.0, 1.0] {
        let wedge = Polyline::new([[1.0, 0.0], [0.0, 0.0], [1.0, way]])?;
        assert_eq!(Ray::new([1e-17, 0.0], [0.0, way])?.ignoring_start().cast(&wedge).unwrap().edge, Some(1));
    }
    Ok(())
}

#[test]
fn corners_along_a_straight_wall_do_not_lengthen_the_way_out() -> Result<(), Error> {
    let floor = (0..200).map(|at| [4.0 - f64::from(at) / 50.0, 0.0]);
    let wall = (0..=200).map(|at| [0.0, f64::from(at) / 50.0]);
    let corners = [[-5.0, -5.0], [20.0, -5.0], [20.0, 0.0]].into_iter().chain(floor).chain(wall);
    let nook = Polygon::new(corners.chain([[0.0, 20.0], [-5.0, 20.0]]))?;
    let depth = Circle::new([0.5, 1.0], 1.5)?.contact(&nook).unwrap().depth;
    assert!((depth - 1.25f64.sqrt()).abs() < 1e-12, "{depth}");
    Ok(())
}

#[test]
fn the_search_for_a_way_out_ends_among_subnormals() -> Result<(), Error> {
    let walls = [-13.0, -8.0, -3.0, 3.0, 8.0, 13.0].into_iter().zip([100.0, -100.0].into_iter().cycle());
    let comb =
        walls.flat_map(|(x, y)| [[x, y], [x, -y]]).chain((0..140_000).map(|at| [13.0, f64::from(at % 2 * 2 - 1)]));
    let comb = Polyline::new(comb.map(|point| point.map(|number| number * 5e-324)))?;
    let ball = Circle::new([0.0; 2], 4.0 * 5e-324)?;
    let contact = ball.contact(&comb).unwrap();
    assert_ne!(ball.translated(contact.normal * contact.depth)?.relate(&comb), Relation::Overlapping);
    Ok(())
}

#[test]
fn a_crossing_near_a_tangent_stays_on_its_segment() -> Result<(), Error> {
    let wall = Segment::new([2.0000000000000004, 0.0], [2.0, 5.000000000000001])?;
    let found = wall.crossings(&Circle::new([7.0, -6.66400179483162e-8], 5.0)?);
    assert!(matches!(found[..], [Crossing::Point(point)] if (0.0..1e-7).contains(&point.y)), "{found:?}");

    let leaning = Capsule::new([0.9999999999999999, 3.0], [1.0, 5.0], 2.0)?;
    assert_eq!(leaning.crossings(&Rect::new([3.0, 1.0], [4.0, 6.0])?).len(), 1);
    Ok(())
}

#[test]
fn contact_points_just_past_the_end_of_a_side_line_up() -> Result<(), Error> {
    let capsule =
        Capsule::new([-2.8949222168877293, 8.978832070941623], [-4.604399501575863, 2.1907773117977865], 2.0)?;
    let contact = capsule.contact(&Polyline::new([[-0.9554779965808251, 8.49041000313741]])?).unwrap();
    assert!((contact.points[0].on_a - contact.points[0].on_b).length() < 1e-13, "{contact:?}");
    Ok(())
}

#[test]
fn tiny_shapes_a_rounding_apart_have_their_closest_points() -> Result<(), Error> {
    let tip = [-1.5730862541274465e-77, 6.6957692962045204e-77];
    let wedge =
        Convex::new([[3.0645375000235346e-77, 4.7526615999954765e-77], tip, [-1.2418435720537282e-77, 4.3e-77]])?;
    let closest = wedge.closest_points(&Rect::new([-2.5e-77, 8e-77], [-1.5730862541274467e-77, tip[1]])?);
    assert!((closest.on_a - Vector::from(tip)).length() < 1e-90, "{closest:?}");
    Ok(())
}

#[test]
fn a_mover_thinner_than_a_rounding_stays_out_of_a_polygon() -> Result<(), Error> {
    let (low, high) = (0.9999999999999999, 1.9999999999999998);
    let steps = Polygon::new([
        [6.0, low],
        [6.0, 0.0],
        [0.0, 0.0],
        [0.0, 5.0],
        [2.0, 5.0],
        [2.0, 2.0],
        [4.0, high],
        [4.0, 1.0],
    ])?;
    let mut world = World::<f64>::new();
    world.insert(steps.clone());
    let id = world.add(Body::new(Rect::new([0.0, 3.0], [4.999999999999999, 3.0000000000000004])?).at([4.0, -2.0]))?;
    world.move_and_slide(id, [-3.0, -1.0])?;
    assert_ne!(world.shape(id).unwrap().relate(&steps), Relation::Overlapping);
    Ok(())
}

#[test]
fn the_first_hit_does_not_depend_on_the_tree() -> Result<(), Error> {
    let (mut random, ray) = (fastrand::Rng::with_seed(1), Ray::new([0.0, 0.3], [0.0, -1.0])?);
    let mut first_hits = (0..100).map(|_| {
        let mut world = World::<f64>::new();
        world.insert(Rect::new([-1.0, -1.0], [1.0, 2e-14]).unwrap());
        // Its rounded time is before that of its own box.
        world.insert(Circle::new([0.0, -1000.0], 1000.0).unwrap());
        for _ in 0..60 {
            let far = [(); 2].map(|()| (10.0 + 1000.0 * random.f64()) * if random.bool() { 1.0 } else { -1.0 });
            world.insert(Circle::new(far, 1.0).unwrap());
        }
        world.cast(&ray).unwrap().id
    });
    let first = first_hits.next().unwrap();
    assert!(first_hits.all(|id| id == first));
    Ok(())
}

#[test]
fn a_ball_that_meets_another_head_on_ends_clear() -> Result<(), Error> {
    for case in 0..6000 {
        let [radius, gap, speed] = [case % 10, case / 10 % 20, case / 200].map(|tenths| f64::from(tenths + 1) / 10.0);
        let target = Circle::new([2.0 * radius + gap, 0.0], radius)?;
        clear_time(Circle::new([0.0, 0.0], radius)?, [2.0 + speed, 0.0], &target)?;
    }
    Ok(())
}

#[test]
fn a_centre_next_to_a_corner_is_pushed_out_past_both_of_its_edges() -> Result<(), Error> {
    for (center, corners) in [
        ([5e-324, 0.0], vec![[-4.0, 0.0], [0.0, 0.0], [0.25, 0.25]]),
        ([1e-170, 0.0], vec![[-1.0, 0.0], [0.0, 0.0], [2e-170, 1e-170], [1.0, 1.0]]),
    ] {
        let (ball, target) = (Circle::new(center, 1.0)?, Convex::new(corners)?);
        let contact = ball.contact(&target).unwrap();
        assert_ne!(ball.translated(contact.normal * contact.depth)?.relate(&target), Relation::Overlapping);
    }
    Ok(())
}

#[test]
fn a_subnormal_edge_does_not_hide_the_corner_that_is_hit() -> Result<(), Error> {
    let target = Convex::new([[-5e-324, 0.0], [0.0, 0.0], [0.8125, 0.3125], [0.8125, 0.75]])?;
    clear_time(Circle::new([-0.375, -1.0], 0.8125)?, [0.0625, 0.25], &target)?;
    let inside = Circle::new([-0.3125, -0.75], 0.8125)?;
    assert!(Sweep::new(&inside, [0.0625, 0.25])?.cast(&target).unwrap().started_inside);
    Ok(())
}

#[test]
fn a_sweep_that_glances_past_a_corner_stops_within_the_stated_gap() -> Result<(), Error> {
    let target = Convex::new([
        [0.125, -394064967394918.3],
        [98516241848729.75, -98516241848729.56],
        [-591097451092377.5, -197032483697459.12],
        [-591097451092377.5, -492581209243647.9],
        [-295548725546188.6, -689613692941107.0],
    ])?;
    let (dot, motion) = (Point::new([394064967394918.4, 0.0])?, Vector::new(-295548725546188.75, -98516241848729.6));
    let t = clear_time(dot, motion.into(), &target)?;
    assert!(dot.translated(motion * t)?.distance(&target) <= 128.0 * f64::EPSILON * 689613692941107.0);
    Ok(())
}

/// The cross-check compares each fast cast and contact here with the exact path.
#[test]
fn pushes_and_sweeps_end_clear_when_scales_are_mixed() -> Result<(), Error> {
    let (mut rng, mut hits) = (seeded(70), 0);
    for _ in rounds(4000) {
        let mut number = || f64::from(rng.i32(-8..=8)) * rng.choice([0.125, 0.125, 0.125, 1e-170, 5e-324]).unwrap();
        let [a, b, motion, corners @ ..]: [[f64; 2]; 8] = std::array::from_fn(|_| [number(), number()]);
        let Ok(target) = Convex::hull(corners) else { continue };
        let radius = number().abs();
        for mover in [Shape::from(Circle::new(a, radius)?), Capsule::new(a, b, radius)?.into()] {
            let push = mover.contact(&target).map(|contact| contact.normal * contact.depth);
            let hit = Sweep::new(&mover, motion)?.cast(&target);
            assert_eq!(hit.is_some_and(|hit| hit.started_inside), mover.relate(&target) == Relation::Overlapping);
            let slide = hit.filter(|hit| !hit.started_inside).map(|hit| Vector::from(motion) * hit.t);
            hits += usize::from(slide.is_some());
            for offset in push.into_iter().chain(slide) {
                assert_ne!(mover.translated(offset)?.relate(&target), Relation::Overlapping, "{mover:?} {target:?}");
            }
        }
    }
    assert!(hits > 200, "{hits}");
    Ok(())
}

#[test]
fn a_corner_that_presses_into_a_nearly_straight_side_has_its_point_across_from_it() -> Result<(), Error> {
    let mut rng = seeded(71);
    for _ in rounds(300) {
        // Turning leaves some of the corners along the top, each a rounding off the line.
        let pose = Pose::new([0.0, 0.0], 6.0 * rng.f64())?;
        let corners =
            (0..7).map(|x| [f64::from(x), 0.0]).chain([[3.0, -9.0]]).map(|corner| pose.apply(corner).unwrap());
        let (floor, x) = (Convex::hull(corners)?, 1.0 + 4.0 * rng.f64());
        let spike = Convex::new([[x, -0.25], [x + 1.0, 1.0], [x - 1.0, 1.0]])?.transformed(pose)?;
        let contact = spike.contact(&floor).unwrap();
        assert!((contact.points[0].on_b - pose.apply([x, 0.0])?).length() < 1e-13, "{contact:?}");
    }
    Ok(())
}
