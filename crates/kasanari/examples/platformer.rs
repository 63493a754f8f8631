//! A platformer, played by a script: push a crate into a pit, climb a ladder, ride a lift, cross a seesaw, and meet a
//! crusher. In pixels, with y up.

use kasanari::prelude::*;

const SOLID: u32 = 1;
const ONE_WAY: u32 = 2;
const GRAVITY: f32 = 0.25;

/// A mover, and what the game keeps for it between frames.
struct Actor {
    id: Id,
    rise: f32,
    floor: Option<Surface<f32>>,
}

impl Actor {
    fn new(id: Id) -> Self {
        Self { id, rise: 0.0, floor: None }
    }

    fn step(&mut self, world: &mut World<f32>, run: f32) -> Result<Slide<f32>, Error> {
        let options = SlideOptions {
            up: Some([0.0, 1.0]),
            max_slope: Some(45_f32.to_radians()),
            hold_on_slopes: true,
            step_height: 4.0,
            snap_distance: 4.0,
            one_way_layers: ONE_WAY,
            riding: self.floor,
            ..SlideOptions::default()
        };
        self.rise -= GRAVITY;
        let slide = world.move_and_slide_with(self.id, [run, self.rise], &options, |_, _| Response::Slide)?;
        if slide.floor.is_some() || slide.ceiling.is_some() {
            self.rise = 0.0;
        }
        self.floor = slide.floor;
        Ok(slide)
    }

    fn stands_on(&self, id: Id) -> bool {
        self.floor.is_some_and(|floor| floor.id == id)
    }
}

fn rect(min: [f32; 2], max: [f32; 2]) -> Result<Body<f32>, Error> {
    Ok(Body::new(Rect::new(min, max)?).layers(SOLID))
}

fn main() -> Result<(), Error> {
    let mut world = World::<f32>::new();
    world.add(rect([0.0, -32.0], [80.0, 0.0])?)?;
    world.add(rect([80.0, -32.0], [96.0, -16.0])?)?; // A pit, just as wide as the crate.
    world.add(rect([96.0, -32.0], [160.0, 0.0])?)?;
    let cliff = world.add(rect([160.0, -32.0], [200.0, 48.0])?)?;
    let ladder = world.add(rect([152.0, 0.0], [160.0, 48.0])?.sensor())?;
    let lift = world.add(rect([200.0, 44.0], [240.0, 48.0])?.layers(ONE_WAY))?;
    let seesaw = world.add(rect([-40.0, -4.0], [40.0, 0.0])?.at([280.0, 90.0]))?;
    let landing = world.add(rect([322.0, 60.0], [440.0, 80.0])?)?;
    let crusher = world.add(rect([340.0, 110.0], [440.0, 140.0])?)?;
    let mut load = Actor::new(world.add(rect([-8.0, 0.0], [8.0, 16.0])?.at([40.0, 0.0]))?);
    let mut player = Actor::new(world.add(rect([-5.0, 0.0], [5.0, 14.0])?.at([10.0, 0.0]))?);

    // A move pushes no other mover, so the game hands the push on. A ladder is a sensor that turns gravity off.
    let mut push = 0.0;
    for _frame in 0..270 {
        load.step(&mut world, push)?;
        let slide = player.step(&mut world, 1.0)?;
        push = if slide.wall.is_some_and(|wall| wall.id == load.id) { 1.0 } else { 0.0 };
        if slide.hits.iter().any(|hit| hit.id == ladder) {
            player.rise = 1.0 + GRAVITY;
        }
    }
    assert_eq!(world.position(load.id), Some(Vector::new(88.0, -16.0)));
    assert!(player.stands_on(cliff));
    println!("The crate fills the pit, and the player has climbed the ladder.");

    while world.position(player.id).is_some_and(|at| at.x < 220.0) {
        player.step(&mut world, 1.0)?;
    }
    for _frame in 0..26 {
        world.move_by(lift, [0.0, 2.0])?;
        player.step(&mut world, 0.0)?;
        assert!(player.stands_on(lift));
    }
    assert_eq!(world.position(player.id), Some(Vector::new(220.0, 100.0)));
    println!("The lift has raised the player.");

    // The seesaw tips towards the player's weight.
    let (mut angle, mut frames_on_seesaw) = (0.0_f32, 0);
    while let Some(at) = world.position(player.id).filter(|at| at.x < 390.0 && at.y > 0.0) {
        if player.stands_on(seesaw) {
            angle = (angle + (280.0 - at.x) * 2e-4).clamp(-0.2, 0.2);
            world.set_angle(seesaw, angle)?;
            frames_on_seesaw += 1;
        }
        assert!(!player.step(&mut world, 1.0)?.stuck);
    }
    assert!(frames_on_seesaw > 60 && player.stands_on(landing));
    println!("The player has crossed the seesaw.");

    // There are 16 pixels over the player's head.
    for frame in 1..=17 {
        world.move_by(crusher, [0.0, -1.0])?;
        let slide = player.step(&mut world, 0.0)?;
        assert_eq!(slide.stuck, frame == 17);
        assert_eq!(slide.hits.iter().any(|hit| hit.id == crusher), slide.stuck);
    }
    println!("The crusher has caught the player.");
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
