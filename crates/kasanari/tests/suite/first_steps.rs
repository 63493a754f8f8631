//! The short forms that users rely on, written just as they would write them.

use kasanari::prelude::*;

#[test]
fn the_short_forms_need_no_annotations() -> Result<(), Error> {
    let ball = Circle::new([0.0, 0.0], 5.0)?;
    let wall = Segment::new([5.0, -1.0], [5.0, 1.0])?;
    let tile = Rect::new([0.0, 0.0], [16.0, 16.0])?;
    let wedge = Convex::new([[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]])?;

    assert_eq!(ball.relate(&wall), Relation::Touching);
    assert!(ball.intersects(&wall));
    assert!(tile.contains(&wedge));
    assert_eq!(ball.distance(&wedge), 0.0);
    let contact = ball.contact(&tile).unwrap();
    assert_eq!((contact.depth, contact.points.len()), (5.0, 1));
    assert!(contact.normal.x <= 0.0 && contact.normal.y <= 0.0);
    assert_eq!(ball.translated([1.0, 0.0])?.relate(&wall), Relation::Overlapping);
    let ray = Ray::new([9.0, 0.0], [-1.0, 0.0])?.up_to(20.0)?;
    let hit = ray.cast(&ball).unwrap();
    assert_eq!((hit.t, hit.point.x, hit.normal.x), (4.0, 5.0, 1.0));
    assert_eq!(Sweep::new(&ball, [3.0, 0.0])?.cast(&wall).unwrap().t, 0.0);

    let mut world = World::<f32>::new();
    let id = world.insert(ball);
    assert_eq!(world.cast(&ray).unwrap().id, id);
    world.set_position(id, [40.0, 8.0])?;
    assert_eq!(world.position(id).map(|at| (at.x, at.y)), Some((40.0, 8.0)));
    assert_eq!(world.shape(id).unwrap().relate(&tile), Relation::Apart);
    assert_eq!(world.pairs().next().map(|Pair { a, b, relation }| (a, b, relation)), None);
    assert_eq!(world.query(&tile).count(), 0);
    world.move_and_slide(id, [2.0, -1.0])?;
    assert_eq!(world.position(id).map(|at| (at.x, at.y)), Some((42.0, 7.0)));
    Ok(())
}

#[test]
fn points_can_be_tuples_and_whole_numbers() -> Result<(), Error> {
    assert_eq!(Circle::new((1.0, 2.0), 3.0)?, Circle::from_i32([1, 2], 3)?);
    let diagonal = Segment::from_i32([i32::MIN, i32::MIN], [i32::MAX, i32::MAX])?;
    assert_eq!(diagonal.relate(&Point::from_i32([i32::MAX - 1, i32::MAX - 1])?), Relation::Touching);
    assert_eq!(diagonal.relate(&Point::from_i32([i32::MAX - 1, i32::MAX])?), Relation::Apart);
    Ok(())
}
