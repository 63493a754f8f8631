//! Many moving bodies, and all their pairs in every frame.

use kasanari::{Body, Circle, Error, Id, Relation, World};
use macroquad::prelude::*;
use macroquad::rand::gen_range;

use crate::View;
use crate::ui::paint::{Lens, dot};
use crate::ui::{Column, STAGE, Ui, key_axis, theme};

/// The share of the stage that the bodies cover, however many they are.
const COVER: f32 = 0.1;

struct Mote {
    id: Id,
    position: Vec2,
    velocity: Vec2,
    radius: f32,
    is_square: bool,
    /// Its closest relation to any other.
    relation: Relation,
}

/// A time in milliseconds, as the mean of half a second of frames. A browser's clock is too coarse for one frame.
#[derive(Default)]
struct Gauge {
    shown: f64,
    sum: f64,
    frames: u32,
    since: f64,
}

impl Gauge {
    fn add(&mut self, seconds: f64) {
        (self.sum, self.frames) = (self.sum + seconds, self.frames + 1);
        if get_time() - self.since >= 0.5 {
            *self = Self { shown: 1000.0 * self.sum / f64::from(self.frames), since: get_time(), ..Self::default() };
        }
    }
}

pub struct Swarm {
    world: World<f32>,
    /// In the order of their ids' indices.
    motes: Vec<Mote>,
    /// From 0 for a hundred bodies to 1 for a hundred thousand.
    slider: f32,
    has_squares: bool,
    is_paused: bool,
    pairs: usize,
    collision_time: Gauge,
    frame_time: Gauge,
}

impl Swarm {
    pub fn new() -> Result<Self, Error> {
        let mut swarm = Self {
            world: World::new(),
            motes: Vec::new(),
            slider: 1.0 / 3.0,
            has_squares: false,
            is_paused: false,
            pairs: 0,
            collision_time: Gauge::default(),
            frame_time: Gauge::default(),
        };
        swarm.populate()?;
        Ok(swarm)
    }

    /// The count that the slider stands for, to two digits.
    fn count(&self) -> usize {
        let exponent = 2.0 + 3.0 * self.slider;
        let unit = 10_f32.powf(exponent.floor() - 1.0).round();
        (10_f32.powf(exponent) / unit).round() as usize * unit as usize
    }

    fn populate(&mut self) -> Result<(), Error> {
        let count = self.count();
        let typical = (COVER * STAGE.w * STAGE.h / count as f32 / std::f32::consts::PI).sqrt();
        self.world = World::with_capacity(count);
        self.motes.clear();
        for index in 0..count {
            let position = vec2(gen_range(0.0, STAGE.w), gen_range(0.0, STAGE.h));
            let velocity = Vec2::from_angle(gen_range(0.0, std::f32::consts::TAU)) * typical * gen_range(3.0, 9.0);
            let (radius, is_square) = (typical * gen_range(0.6, 1.4), self.has_squares && index % 2 == 0);
            let body = match is_square {
                true => Body::new(kasanari::Rect::new([-radius; 2], [radius; 2])?),
                false => Body::new(Circle::new([0.0, 0.0], radius)?),
            };
            let id = self.world.add(body.at(position))?;
            self.motes.push(Mote { id, position, velocity, radius, is_square, relation: Relation::Apart });
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        for mote in &mut self.motes {
            let free = mote.position + mote.velocity * seconds;
            mote.position = free.clamp(Vec2::ZERO, STAGE.size());
            mote.velocity = Vec2::select(free.cmpeq(mote.position), mote.velocity, -mote.velocity);
            mote.relation = Relation::Apart;
            self.world.set_position(mote.id, mote.position)?;
        }
        let pairs = self.world.pairs();
        self.pairs = pairs.len();
        for pair in pairs {
            for id in [pair.a, pair.b] {
                let closest = &mut self.motes[id.index()].relation;
                *closest = pair.relation.max(*closest);
            }
        }
        Ok(())
    }
}

impl View for Swarm {
    fn stage(&mut self, _: &Ui) -> Result<(), Error> {
        let start = get_time();
        self.advance(if self.is_paused { 0.0 } else { get_frame_time().min(0.05) })?;
        self.collision_time.add(get_time() - start);
        self.frame_time.add(f64::from(get_frame_time()));

        for &Mote { position, radius, is_square, relation, .. } in &self.motes {
            let at = Lens::STAGE.to_canvas(position);
            let color = theme::of_relation(relation, theme::BLUE);
            if is_square {
                draw_rectangle(at.x - radius, at.y - radius, 2.0 * radius, 2.0 * radius, color);
            } else {
                dot(at, radius, color);
            }
        }
        Ok(())
    }

    fn panel(&mut self, column: &mut Column) -> Result<(), Error> {
        let before = (self.count(), self.has_squares);
        self.slider = (self.slider + key_axis(is_key_pressed, KeyCode::Left, KeyCode::Right) / 9.0).clamp(0.0, 1.0);
        self.is_paused ^= is_key_pressed(KeyCode::Space);

        column.heading(&format!("{} bodies", self.motes.len()), theme::TEXT);
        column.slider(&mut self.slider);
        column.toggle(&mut self.has_squares, "Half of them squares");
        column.toggle(&mut self.is_paused, "Pause");
        column.heading("Each frame", theme::TEXT);
        column.reading("pairs, in red", &self.pairs.to_string());
        column.reading("move and pair", &format!("{:.2} ms", self.collision_time.shown));
        column.reading("whole frame", &format!("{:.1} ms, with drawing", self.frame_time.shown));
        column.keys(&[("Left  Right", "fewer or more"), ("Space", "pause")]);
        if (self.count(), self.has_squares) == before { Ok(()) } else { self.populate() }
    }
}
