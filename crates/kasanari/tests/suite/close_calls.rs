//! Single inputs on which a rounded result easily goes wrong, and which random ones seldom reach.

use kasanari::prelude::*;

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
