//! Two shapes to drag, turn and resize, with all that the library says about them.

mod piece;

use kasanari::ShapeKind;
use kasanari::{Error, Geometry, Point, Relation, Shape, Vector};
use macroquad::prelude::*;
use piece::{KINDS, Piece};

use crate::View;
use crate::ui::paint::{Lens, arrow, dot, stroke};
use crate::ui::{Column, STAGE, Ui, key_axis, theme};

const CELL: f32 = 32.0;
const LENS: Lens = Lens { origin: vec2(STAGE.w / 2.0, STAGE.y + 11.0 * CELL), scale: vec2(CELL, -CELL) };
/// How far from the origin a shape's centre can go, in cells.
const REACH: DVec2 = dvec2(13.0, 9.0);
/// How near the pointer must be to take hold of something, in pixels.
const GRASP: f32 = 10.0;
const COLORS: [Color; 2] = [theme::BLUE, theme::GREEN];

/// What the pointer holds of the selected piece.
#[derive(Clone, Copy)]
enum Grip {
    Move { to_center: DVec2 },
    Resize,
    Turn,
}

pub struct Pair {
    pieces: [Piece; 2],
    selected: usize,
    grip: Option<Grip>,
    snaps: bool,
}

impl Pair {
    pub fn new() -> Self {
        let piece = |kind, x, size| Piece { kind, position: dvec2(x, 0.0), degrees: 0.0, size };
        let pieces = [piece(ShapeKind::Circle, -6.0, dvec2(4.0, 2.0)), piece(ShapeKind::Rect, 5.0, dvec2(4.0, 4.0))];
        Self { pieces, selected: 0, grip: None, snaps: true }
    }

    fn shapes(&self) -> Result<[Shape<f64>; 2], Error> {
        Ok([self.pieces[0].shape()?, self.pieces[1].shape()?])
    }

    /// What is under the pointer: a handle of the selected piece, else the smaller shape.
    fn grasp(&mut self, pointer: Vec2) -> Result<Option<Grip>, Error> {
        for (handle, grip) in self.pieces[self.selected].handles()?.into_iter().zip([Grip::Resize, Grip::Turn]) {
            if handle.is_some_and(|at| LENS.to_canvas(at).distance(pointer) <= GRASP) {
                return Ok(Some(grip));
            }
        }
        let (shapes, at) = (self.shapes()?, LENS.to_plane(pointer));
        let tip = Point::new(at)?;
        let near = (0..2).filter(|&index| shapes[index].distance(&tip) <= f64::from(GRASP / CELL));
        let Some(index) = near.min_by(|&a, &b| shapes[a].area().total_cmp(&shapes[b].area())) else { return Ok(None) };
        self.selected = index;
        Ok(Some(Grip::Move { to_center: self.pieces[index].position - at }))
    }

    fn follow_pointer(&mut self, ui: &Ui) -> Result<(), Error> {
        if ui.is_clicked(STAGE) {
            self.grip = self.grasp(ui.pointer)?;
        }
        let (piece, at) = (&mut self.pieces[self.selected], LENS.to_plane(ui.pointer));
        match self.grip {
            Some(Grip::Move { to_center }) => piece.position = at + to_center,
            Some(Grip::Resize) => piece.resize_to(at),
            Some(Grip::Turn) => piece.turn_to(at),
            None => {}
        }
        self.grip = self.grip.filter(|_| ui.pressed_at.is_some());
        Ok(())
    }

    fn follow_keys(&mut self) {
        self.snaps ^= is_key_pressed(KeyCode::G);
        if is_key_pressed(KeyCode::Tab) {
            (self.selected, self.grip) = (1 - self.selected, None);
        }
        // On the grid a key press is a step. Off it, a held key glides.
        let (is_on, pace): (fn(KeyCode) -> bool, f32) =
            if self.snaps { (is_key_pressed, 1.0) } else { (is_key_down, 4.0 * get_frame_time()) };
        let axis = |less, more| f64::from(pace * key_axis(is_on, less, more));
        let piece = &mut self.pieces[self.selected];
        piece.position += dvec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Down, KeyCode::Up));
        piece.size += dvec2(axis(KeyCode::A, KeyCode::D), axis(KeyCode::S, KeyCode::W));
        piece.degrees += 15.0 * axis(KeyCode::E, KeyCode::Q);
        if is_key_pressed(KeyCode::C) {
            piece.kind = KINDS[(piece.kind as usize + 1) % KINDS.len()].0;
        }
    }

    fn draw_handles(&self) -> Result<(), Error> {
        let [resize, turn] = self.pieces[self.selected].handles()?.map(|at| at.map(|at| LENS.to_canvas(at)));
        if let Some(at) = resize {
            draw_rectangle(at.x - 6.0, at.y - 6.0, 12.0, 12.0, COLORS[self.selected]);
            draw_rectangle(at.x - 4.0, at.y - 4.0, 8.0, 8.0, theme::STAGE);
        }
        if let Some(at) = turn {
            dot(at, 7.0, COLORS[self.selected]);
            dot(at, 5.0, theme::STAGE);
        }
        Ok(())
    }
}

impl View for Pair {
    fn stage(&mut self, ui: &Ui) -> Result<(), Error> {
        self.follow_pointer(ui)?;
        self.follow_keys();
        for piece in &mut self.pieces {
            if self.snaps {
                piece.snap();
            }
            piece.confine(REACH);
        }

        let shapes = self.shapes()?;
        let relation = shapes[0].relate(&shapes[1]);
        draw_grid();
        for (index, name) in ["a", "b"].into_iter().enumerate() {
            LENS.shape(&shapes[index], theme::of_relation(relation, COLORS[index]), 3.0, 0.22);
            let center = LENS.to_canvas(self.pieces[index].position);
            let lift = if shapes[index].area() > 0.0 { 0.0 } else { 20.0 };
            ui.text_centered(name, center - vec2(0.0, lift), 24.0, COLORS[index]);
        }
        self.draw_handles()?;
        draw_measurements(&shapes)?;

        let (word, meaning) = match relation {
            Relation::Apart => ("Apart", "No common point. The line joins the closest points."),
            Relation::Touching => ("Touching", "Common points, but no depth. The arrow is the normal."),
            Relation::Overlapping => ("Overlapping", "The arrow is the shortest way out for a, to the thin outline."),
        };
        ui.text(word, STAGE.point() + vec2(24.0, 36.0), 40.0, theme::of_relation(relation, theme::TEXT));
        ui.text(meaning, STAGE.point() + vec2(24.0, 78.0), 17.0, theme::MUTED);
        let hint = "Drag a shape to move it, its square handle to resize it, and its round handle to turn it.";
        ui.text(hint, vec2(24.0, STAGE.bottom() - 18.0), 15.0, theme::MUTED);
        Ok(())
    }

    fn panel(&mut self, column: &mut Column) -> Result<(), Error> {
        for (index, title) in ["Shape a", "Shape b"].into_iter().enumerate() {
            column.heading(title, COLORS[index]);
            if column.choice(&mut self.pieces[index].kind, &KINDS, COLORS[index]) {
                self.selected = index;
            }
        }
        column.toggle(&mut self.snaps, "Snap to the grid");

        let [a, b] = self.shapes()?;
        let (closest, contact) = (a.closest_points(&b), a.contact(&b));
        column.heading("Answers", theme::TEXT);
        column.reading("relation", &a.relate(&b).to_string());
        column.reading("distance", &length(closest.distance));
        column.reading("closest on a", &coordinates(closest.on_a));
        column.reading("closest on b", &coordinates(closest.on_b));
        column.reading("normal", &contact.map_or("none".to_owned(), |contact| coordinates(contact.normal)));
        column.reading("depth", &contact.map_or("none".to_owned(), |contact| length(contact.depth)));
        column.yes_or_no("a contains b", a.contains(&b));
        column.yes_or_no("b contains a", b.contains(&a));
        column.keys(&[
            ("Tab", "the other shape"),
            ("Arrows", "move"),
            ("Q  E", "turn"),
            ("W  A  S  D", "resize"),
            ("C", "next kind of shape"),
            ("G", "snap on or off"),
        ]);
        Ok(())
    }
}

fn draw_grid() {
    for step in -14..=14 {
        let at = LENS.origin + CELL * step as f32;
        let color = if step == 0 { theme::CONTROL } else { theme::GRID };
        draw_rectangle(at.x, STAGE.y, 1.0, STAGE.h, color);
        draw_rectangle(STAGE.x, at.y, STAGE.w, 1.0, color);
    }
}

fn draw_measurements([a, b]: &[Shape<f64>; 2]) -> Result<(), Error> {
    let Some(contact) = a.contact(b) else {
        let closest = a.closest_points(b);
        let ends = [closest.on_a, closest.on_b].map(|point| LENS.to_canvas(point));
        stroke(&ends, 2.0, theme::TEXT);
        ends.into_iter().for_each(|end| dot(end, 4.5, theme::TEXT));
        return Ok(());
    };
    if contact.depth > 0.0 {
        LENS.shape(&a.translated(contact.normal * contact.depth)?, theme::MUTED, 1.0, 0.0);
    }
    for point in contact.points {
        let way = contact.normal * if contact.depth > 0.0 { point.depth } else { 1.5 };
        arrow(LENS.to_canvas(point.on_a), LENS.to_canvas(point.on_a + way), theme::TEXT);
        dot(LENS.to_canvas(point.on_a), 4.5, theme::TEXT);
    }
    Ok(())
}

/// A length that is not zero never reads as zero.
fn length(value: f64) -> String {
    match value {
        0.0 => "exactly 0".to_owned(),
        ..0.001 => format!("{value:.2e}"),
        _ => format!("{value:.3}"),
    }
}

fn coordinates(point: Vector<f64>) -> String {
    // Adding zero takes the sign off a negative zero.
    format!("{:.3},  {:.3}", point.x + 0.0, point.y + 0.0)
}
