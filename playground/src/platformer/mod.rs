//! A level that uses every option and every response of the mover.

mod game;
mod level;
#[cfg(test)]
mod tests;

use game::{Figure, Game, Input, Switches, TICK};
use kasanari::{Error, Surface};
use level::Part;
use macroquad::prelude::*;

use crate::View;
use crate::ui::paint::{Lens, arrow};
use crate::ui::{Column, STAGE, Ui, key_axis, theme};

const FIGURES: [(Figure, &str); 3] = [(Figure::Box, "Box"), (Figure::Circle, "Circle"), (Figure::Capsule, "Capsule")];

const SIGNS: [(&str, [f32; 2]); 12] = [
    ("steps", [160.0, 572.0]),
    ("slopes", [368.0, 604.0]),
    ("too steep", [780.0, 520.0]),
    ("one-way", [592.0, 440.0]),
    ("a gap of your own height", [752.0, 304.0]),
    ("ferry", [384.0, 416.0]),
    ("lift", [80.0, 416.0]),
    ("seesaw", [448.0, 236.0]),
    ("Cross", [464.0, 88.0]),
    ("Ignore", [640.0, 88.0]),
    ("Bounce", [768.0, 240.0]),
    ("Stop", [838.0, 88.0]),
];

pub struct Platformer {
    game: Game,
    figure: Figure,
    switches: Switches,
    /// Time that has passed and is not yet played.
    lag: f32,
    /// A jump that no tick has seen yet.
    wants_jump: bool,
}

impl Platformer {
    pub fn new() -> Result<Self, Error> {
        let figure = Figure::Box;
        Ok(Self { game: Game::new(figure)?, figure, switches: Switches::ALL, lag: 0.0, wants_jump: false })
    }

    fn play(&mut self) -> Result<(), Error> {
        if is_key_pressed(KeyCode::R) {
            self.game = Game::new(self.figure)?;
        }
        let run = key_axis(is_key_down, KeyCode::Left, KeyCode::Right) + key_axis(is_key_down, KeyCode::A, KeyCode::D);
        self.wants_jump |= [KeyCode::Space, KeyCode::Up, KeyCode::W].into_iter().any(is_key_pressed);
        self.lag += get_frame_time().min(0.25);
        while self.lag >= TICK {
            let input = Input { run: run.clamp(-1.0, 1.0), jump: std::mem::take(&mut self.wants_jump) };
            self.game.tick(input, &self.switches)?;
            self.lag -= TICK;
        }
        Ok(())
    }

    fn describe(&self, surface: Option<Surface<f32>>) -> String {
        let Some(Surface { id, normal, .. }) = surface else { return "none".to_owned() };
        let name = self.game.level.data(id).map_or("body", |&part| look(part).0);
        format!("{name} {}, at {:.0}°", id.index(), normal.y.abs().min(1.0).acos().to_degrees())
    }
}

impl View for Platformer {
    fn stage(&mut self, ui: &Ui) -> Result<(), Error> {
        self.play()?;
        let Game { level, last_move, .. } = &self.game;
        for id in level.ids() {
            if let Some((shape, &part)) = level.shape(id).zip(level.data(id)) {
                let (_, color, opacity) = look(part);
                Lens::STAGE.shape(shape, color, 1.0, opacity);
            }
        }
        for (sign, at) in SIGNS {
            ui.text_centered(sign, STAGE.point() + Vec2::from(at), 15.0, theme::MUTED);
        }
        for hit in &last_move.hits {
            let (from, to) = (hit.point, hit.point + hit.normal * 26.0);
            arrow(Lens::STAGE.to_canvas(from), Lens::STAGE.to_canvas(to), theme::TEXT);
        }
        Ok(())
    }

    fn panel(&mut self, column: &mut Column) -> Result<(), Error> {
        column.heading("Player", theme::BLUE);
        if column.choice(&mut self.figure, &FIGURES, theme::BLUE) {
            self.game.level.set_shape(self.game.player, self.figure.shape()?)?;
        }
        column.heading("Options", theme::TEXT);
        column.toggle(&mut self.switches.slope_limit, "Slope limit of 45°");
        column.toggle(&mut self.switches.hold_on_slopes, "Hold on slopes");
        column.toggle(&mut self.switches.step_up, "Step up 10 pixels");
        column.toggle(&mut self.switches.snap, "Snap to the ground");
        column.toggle(&mut self.switches.one_way, "One-way platforms");
        column.toggle(&mut self.switches.ride, "Ride moving platforms");

        let slide = &self.game.last_move;
        column.heading("Last move", theme::TEXT);
        column.reading("position", &format!("{:.2},  {:.2}", slide.position.x, slide.position.y));
        column.reading("floor", &self.describe(slide.floor));
        column.reading("wall", &self.describe(slide.wall));
        column.reading("ceiling", &self.describe(slide.ceiling));
        column.yes_or_no("stuck", slide.stuck);
        column.reading("coins", &self.game.coins.to_string());
        column.keys(&[("Left  Right", "run"), ("Space  Up", "jump"), ("R", "start again")]);
        Ok(())
    }
}

/// A part's name, colour and opacity.
fn look(part: Part) -> (&'static str, Color, f32) {
    match part {
        Part::Player => ("player", theme::BLUE, 1.0),
        Part::Stone => ("stone", theme::STONE, 0.4),
        Part::OneWay => ("one-way", theme::GREEN, 0.6),
        Part::Carrier => ("platform", theme::VIOLET, 0.6),
        Part::Coin => ("coin", theme::AMBER, 1.0),
        Part::Spring => ("spring", theme::PINK, 0.5),
        Part::Glue => ("glue", theme::RED, 0.4),
        Part::Curtain => ("curtain", theme::CONTROL, 0.25),
    }
}
