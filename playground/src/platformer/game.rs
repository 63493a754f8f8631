//! The rules: one call of `move_and_slide_with` a tick.

use kasanari::prelude::*;

use super::level::{self, Carriers, Level, ONE_WAY, Part, START};

/// In seconds.
pub const TICK: f32 = 1.0 / 120.0;
/// These are in pixels and seconds.
pub const RUN: f32 = 200.0;
const JUMP: f32 = 620.0;
const GRAVITY: f32 = 1700.0;

/// The player's shape. Each is as high as a tile, and so as the tunnel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Box,
    Circle,
    Capsule,
}

impl Figure {
    pub fn shape(self) -> Result<Shape<f32>, Error> {
        Ok(match self {
            Self::Box => Rect::new([-11.0, -16.0], [11.0, 16.0])?.into(),
            Self::Circle => Circle::new([0.0, 0.0], 16.0)?.into(),
            Self::Capsule => Capsule::new([0.0, -5.0], [0.0, 5.0], 11.0)?.into(),
        })
    }
}

/// Which of the mover's options are on.
pub struct Switches {
    pub slope_limit: bool,
    pub hold_on_slopes: bool,
    pub step_up: bool,
    pub snap: bool,
    pub one_way: bool,
    pub ride: bool,
}

impl Switches {
    pub const ALL: Self =
        Self { slope_limit: true, hold_on_slopes: true, step_up: true, snap: true, one_way: true, ride: true };

    fn options(&self, floor: Option<Surface<f32>>) -> SlideOptions<f32> {
        SlideOptions {
            up: Some([0.0, -1.0]),
            max_slope: self.slope_limit.then_some(45_f32.to_radians()),
            hold_on_slopes: self.hold_on_slopes,
            step_height: if self.step_up { 10.0 } else { 0.0 },
            snap_distance: if self.snap { 10.0 } else { 0.0 },
            one_way_layers: if self.one_way { ONE_WAY } else { 0 },
            riding: floor.filter(|_| self.ride),
            ..SlideOptions::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub jump: bool,
}

pub struct Game {
    pub level: Level,
    pub player: Id,
    pub last_move: Slide<f32>,
    pub coins: u32,
    carriers: Carriers,
    fall_speed: f32,
    ticks: u32,
}

impl Game {
    pub fn new(figure: Figure) -> Result<Self, Error> {
        let mut level = level::build()?;
        let carriers = Carriers::add_to(&mut level)?;
        let player = level.add(Body::new(figure.shape()?).at(START).data(Part::Player))?;
        let last_move = level.move_and_slide(player, [0.0, 0.0])?;
        Ok(Self { level, player, last_move, coins: 0, carriers, fall_speed: 0.0, ticks: 0 })
    }

    pub fn tick(&mut self, input: Input, switches: &Switches) -> Result<(), Error> {
        self.ticks += 1;
        self.carriers.place(&mut self.level, self.ticks as f32 * TICK)?;

        let floor = self.last_move.floor;
        self.fall_speed = if input.jump && floor.is_some() { -JUMP } else { self.fall_speed + GRAVITY * TICK };
        let motion = [input.run * RUN * TICK, self.fall_speed * TICK];
        let options = switches.options(floor);
        let slide = self.level.move_and_slide_with(self.player, motion, &options, |_, part| part.response())?;

        let has_landed = slide.floor.is_some() && self.fall_speed > 0.0;
        if has_landed || (slide.ceiling.is_some() && self.fall_speed < 0.0) {
            self.fall_speed = 0.0;
        }
        for hit in &slide.hits {
            match self.level.data(hit.id) {
                Some(Part::Coin) => {
                    self.level.remove(hit.id)?;
                    self.coins += 1;
                }
                Some(Part::Spring) if hit.normal.y < 0.0 => self.fall_speed = -1.2 * JUMP,
                Some(Part::Glue) => self.fall_speed = 0.0,
                _ => {}
            }
        }
        if slide.stuck {
            self.level.set_position(self.player, START)?;
            self.fall_speed = 0.0;
        }
        self.last_move = slide;
        Ok(())
    }
}
