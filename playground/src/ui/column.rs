//! Controls and readings, laid out from the top down.

use macroquad::prelude::*;

use super::paint::{dot, stroke};
use super::{Ui, theme};

pub struct Column<'a> {
    ui: &'a Ui,
    free: Rect,
}

impl<'a> Column<'a> {
    pub fn new(ui: &'a Ui, area: Rect) -> Self {
        Self { ui, free: area }
    }

    pub fn heading(&mut self, text: &str, color: Color) {
        let row = self.take(40.0);
        self.ui.text(text, vec2(row.x, row.y + 24.0), 18.0, color);
    }

    pub fn reading(&mut self, name: &str, value: &str) {
        let row = self.take(22.0);
        self.ui.text(name, vec2(row.x, row.center().y), 15.0, theme::MUTED);
        self.ui.text(value, vec2(row.x + 112.0, row.center().y), 15.0, theme::TEXT);
    }

    pub fn yes_or_no(&mut self, name: &str, answer: bool) {
        self.reading(name, if answer { "yes" } else { "no" });
    }

    /// Rows of buttons, of which one is lit. Returns whether the choice changed.
    pub fn choice<C: Copy + PartialEq>(&mut self, chosen: &mut C, choices: &[(C, &str)], color: Color) -> bool {
        let before = *chosen;
        for choices in choices.chunks(4) {
            let row = self.take(32.0);
            let pitch = (row.w + 4.0) / choices.len() as f32;
            for (index, &(choice, label)) in choices.iter().enumerate() {
                let area = Rect::new(row.x + pitch * index as f32, row.y, pitch - 4.0, 28.0);
                if self.ui.button(area, label, (choice == before).then_some(color)) {
                    *chosen = choice;
                }
            }
        }
        *chosen != before
    }

    pub fn toggle(&mut self, is_on: &mut bool, label: &str) {
        let row = self.take(26.0);
        *is_on ^= self.ui.is_clicked(row);
        let (left, right) = (vec2(row.x + 8.0, row.center().y), vec2(row.x + 22.0, row.center().y));
        stroke(&[left, right], 16.0, if *is_on { theme::GREEN } else { theme::STONE });
        dot(if *is_on { right } else { left }, 6.0, theme::PANEL);
        self.ui.text(label, vec2(row.x + 40.0, row.center().y), 15.0, theme::TEXT);
    }

    /// A slider for a share from 0 to 1.
    pub fn slider(&mut self, share: &mut f32) {
        let row = self.take(32.0);
        let (left, right) = (vec2(row.x + 9.0, row.center().y), vec2(row.right() - 9.0, row.center().y));
        if self.ui.pressed_at.is_some_and(|at| row.contains(at)) {
            *share = ((self.ui.pointer.x - left.x) / (right.x - left.x)).clamp(0.0, 1.0);
        }
        let knob = left.lerp(right, *share);
        stroke(&[left, right], 6.0, theme::CONTROL);
        stroke(&[left, knob], 6.0, theme::BLUE);
        dot(knob, 9.0, theme::TEXT);
    }

    /// What the keys do, at the foot of the column.
    pub fn keys(&mut self, keys: &[(&str, &str)]) {
        self.take(self.free.h - 56.0 - 22.0 * keys.len() as f32);
        self.heading("Keys", theme::TEXT);
        for (key, effect) in keys {
            self.reading(key, effect);
        }
    }

    fn take(&mut self, height: f32) -> Rect {
        let row = Rect { h: height, ..self.free };
        self.free = Rect { y: row.bottom(), h: self.free.h - height, ..row };
        row
    }
}
