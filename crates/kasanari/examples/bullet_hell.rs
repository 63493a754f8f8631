//! A ship weaves through more than a thousand bullets, and shoots some of them down.
//!
//! `cargo run --example bullet_hell`

use kasanari::prelude::*;

const SHIP: u32 = 1;
const WALLS: u32 = 2;
const BULLETS: u32 = 4;

fn main() -> Result<(), Error> {
    let square = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
    let (mut hits, mut grazes, mut shot_down, mut bullets) = (0, 0, 0, Vec::new());

    let mut world = World::new();
    let walls = world.add(Body::new(Polygon::with_holes(square(320.0), [square(300.0)])?).layers(WALLS))?;
    let ship = world.add(Body::new(Capsule::new([0.0, -4.0], [0.0, 4.0], 3.0)?).layers(SHIP).mask(BULLETS))?;
    let halo = world.add(Body::new(Circle::new([0.0, 0.0], 16.0)?).layers(SHIP).mask(BULLETS))?;
    let bullet = Body::new(Circle::new([0.0, 0.0], 2.0)?).layers(BULLETS).mask(SHIP | WALLS);

    for frame in 0..1200 {
        for velocity in volley(frame) {
            bullets.push((world.add(bullet.clone())?, velocity));
        }
        for &(id, velocity) in &bullets {
            world.move_by(id, velocity)?;
        }
        world.set_position(ship, course(frame))?;
        world.set_position(halo, course(frame))?;

        let began: Vec<Event> = world.events().filter(|event| event.kind() == EventKind::Began).collect();
        for event in began {
            grazes += u32::from(event.other(halo).is_some());
            hits += u32::from(event.other(ship).is_some());
            if let Some(spent) = event.other(ship).or(event.other(walls)) {
                world.remove(spent)?;
            }
        }
        let laser = Ray::new(course(frame), [0.0, 1.0])?.up_to(60.0)?;
        if let Some(hit) = world.select().layers(BULLETS).cast(&laser) {
            world.remove(hit.id)?;
            shot_down += 1;
        }
        bullets.retain(|&(id, _)| world.contains(id));
    }

    println!("{} bullets in flight, {hits} hits, {grazes} grazes, {shot_down} shot down", bullets.len());
    assert!(bullets.len() > 1000 && grazes > hits && hits > 0 && shot_down > 0);
    assert_eq!(world.query(&Convex::new(square(300.0))?).len(), world.len(), "a bullet has left the arena");
    Ok(())
}

/// The velocities of a frame's new bullets: a slowly turning star.
fn volley(frame: u32) -> impl Iterator<Item = [f32; 2]> {
    let angles = (0..7).map(move |arm| 0.07 * frame as f32 + std::f32::consts::TAU * arm as f32 / 7.0);
    angles.map(|angle| [1.5 * angle.cos(), 1.5 * angle.sin()])
}

fn course(frame: u32) -> [f32; 2] {
    [200.0 * (0.02 * frame as f32).sin(), -180.0]
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
