//! Does a round robot's route keep a safe distance from everything? The vectors are glam's, in metres.
//!
//! `cargo run --example robot_path`

use glam::{DVec2, dvec2};
use kasanari::prelude::*;

const RADIUS: f64 = 0.25;
const MARGIN: f64 = 0.125;

fn main() -> Result<(), Error> {
    let mut room = World::new();
    let bench = [dvec2(6.0, 0.0), dvec2(9.0, 0.0), dvec2(9.0, 3.0), dvec2(8.0, 3.0), dvec2(8.0, 1.0), dvec2(6.0, 1.0)];
    room.add(Body::new(Polygon::new(bench)?).data("bench"))?;
    room.add(Body::new(Rect::from_center_size(dvec2(2.0, 2.0), dvec2(2.0, 1.0))?).data("shelf"))?;
    room.add(Body::new(Circle::new(dvec2(5.0, 3.0), 0.5)?).data("pillar"))?;

    let direct = [dvec2(0.0, 1.125), dvec2(4.0, 1.125), dvec2(6.0, 3.5)];
    let detour = [dvec2(0.0, 1.125), dvec2(4.0, 1.125), dvec2(6.0, 2.0), dvec2(6.0, 3.5)];
    assert_eq!(hazards(&room, &direct)?, ["pillar"]);
    // Both routes pass the shelf with exactly the margin, which is enough.
    assert!(hazards(&room, &detour)?.is_empty());

    // How far does it get on the direct route's last leg?
    let (robot, leg) = (Circle::new(direct[1], RADIUS)?, direct[2] - direct[1]);
    let hit = room.cast(&Sweep::new(&robot, leg)?).expect("the pillar is in the way");
    let (stop, point) = (direct[1] + leg * hit.t, hit.point.to::<DVec2>());
    println!("the robot would stop at {stop:.3}, touching at {point:.3}");
    assert!((stop.distance(point) - RADIUS).abs() < 1e-9);
    Ok(())
}

/// The names of the obstacles that the robot would pass with less than the margin.
fn hazards(room: &World<f64, &'static str>, route: &[DVec2]) -> Result<Vec<&'static str>, Error> {
    println!("a route through {} points:", route.len());
    let (path, mut names) = (Polyline::new(route.iter().copied())?, Vec::new());
    for Found { id, .. } in room.within(&path, RADIUS + MARGIN)? {
        let Some((obstacle, &name)) = room.shape(id).zip(room.data(id)) else { continue };
        println!("  the gap to the {name} is {:.3} m", (path.distance(obstacle) - RADIUS).max(0.0));
        if path.cmp_gap(obstacle, RADIUS + MARGIN)?.is_lt() {
            names.push(name);
        }
    }
    Ok(names)
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
