//! A canvas of fixed size that is scaled to fit the window, with text and buttons on it.

mod column;
pub mod paint;
pub mod theme;

pub use column::Column;
use macroquad::prelude::*;

pub const WINDOW: Vec2 = vec2(1216.0, 728.0);
pub const STAGE: Rect = Rect::new(0.0, 56.0, 896.0, 672.0);
pub const PANEL: Rect = Rect::new(916.0, 56.0, 280.0, 672.0);

pub struct Ui {
    font: Font,
    /// Pixels of the window to one of the canvas.
    zoom: f32,
    /// What the window shows: the canvas and any margin.
    seen: Rect,
    /// Where the pointer is on the canvas.
    pub pointer: Vec2,
    /// Where the button went down, while it is held.
    pub pressed_at: Option<Vec2>,
}

impl Ui {
    pub fn new() -> Result<Self, macroquad::Error> {
        let font = load_ttf_font_from_bytes(epaint_default_fonts::UBUNTU_LIGHT)?;
        Ok(Self { font, zoom: 1.0, seen: STAGE, pointer: Vec2::ZERO, pressed_at: None })
    }

    pub fn begin_frame(&mut self) {
        let screen = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        self.zoom = (screen / WINDOW).min_element();
        let size = screen / self.zoom;
        let corner = (WINDOW - size) / 2.0;
        self.seen = Rect::new(corner.x, corner.y, size.x, size.y);
        set_camera(&Camera2D { target: WINDOW / 2.0, zoom: 2.0 / size, ..Camera2D::default() });
        clear_background(theme::STAGE);

        self.pointer = corner + Vec2::from(mouse_position()) / self.zoom;
        if is_mouse_button_pressed(MouseButton::Left) {
            self.pressed_at = Some(self.pointer);
        } else if !is_mouse_button_down(MouseButton::Left) {
            self.pressed_at = None;
        }
    }

    /// Hides whatever was drawn beyond the stage.
    pub fn cover_all_but_stage(&self) {
        let Rect { x, y, w, h } = self.seen;
        draw_rectangle(x, y, w, STAGE.top() - y, theme::PANEL);
        draw_rectangle(x, y, STAGE.left() - x, h, theme::PANEL);
        draw_rectangle(x, STAGE.bottom(), w, h, theme::PANEL);
        draw_rectangle(STAGE.right(), y, w, h, theme::PANEL);
    }

    pub fn is_clicked(&self, area: Rect) -> bool {
        is_mouse_button_pressed(MouseButton::Left) && area.contains(self.pointer)
    }

    /// Draws a line of text with the middle of its left end at `at`.
    pub fn text(&self, text: &str, at: Vec2, size: f32, color: Color) {
        // Glyphs are made at the window's resolution and start on its pixels, which keeps them sharp.
        let corner = self.seen.point();
        let at = ((at + vec2(0.0, 0.35 * size) - corner) * self.zoom).round() / self.zoom + corner;
        let (font, font_size, font_scale) = (Some(&self.font), self.font_size(size), 1.0 / self.zoom);
        draw_text_ex(text, at.x, at.y, TextParams { font, font_size, font_scale, color, ..TextParams::default() });
    }

    pub fn text_centered(&self, text: &str, at: Vec2, size: f32, color: Color) {
        let width = measure_text(text, Some(&self.font), self.font_size(size), 1.0 / self.zoom).width;
        self.text(text, at - vec2(width / 2.0, 0.0), size, color);
    }

    /// Draws a button, lit in a colour or not, and returns whether it was clicked.
    pub fn button(&self, area: Rect, label: &str, lit: Option<Color>) -> bool {
        let resting = if area.contains(self.pointer) { theme::STONE } else { theme::CONTROL };
        draw_rectangle(area.x, area.y, area.w, area.h, lit.map_or(resting, |color| color.with_alpha(0.35)));
        if let Some(color) = lit {
            draw_rectangle(area.x, area.bottom() - 2.0, area.w, 2.0, color);
        }
        self.text_centered(label, area.center(), 15.0, theme::TEXT);
        self.is_clicked(area)
    }

    fn font_size(&self, size: f32) -> u16 {
        (size * self.zoom).round().max(1.0) as u16
    }
}

/// -1, 0 or 1, for two opposite keys.
pub fn key_axis(is_on: impl Fn(KeyCode) -> bool, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_on(more)) - f32::from(is_on(less))
}
