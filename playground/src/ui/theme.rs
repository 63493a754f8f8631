//! The colours. The browser check looks for the red, the amber and the blue.

use kasanari::Relation;
use macroquad::color::Color;

pub const STAGE: Color = Color::from_hex(0x11151c);
pub const GRID: Color = Color::from_hex(0x1d232e);
pub const PANEL: Color = Color::from_hex(0x1b212c);
pub const CONTROL: Color = Color::from_hex(0x2b3444);
pub const STONE: Color = Color::from_hex(0x566379);
pub const MUTED: Color = Color::from_hex(0xa9b6ca);
pub const TEXT: Color = Color::from_hex(0xffffff);
pub const BLUE: Color = Color::from_hex(0x4da3ff);
pub const GREEN: Color = Color::from_hex(0x3ddbb0);
pub const VIOLET: Color = Color::from_hex(0xb48cff);
pub const PINK: Color = Color::from_hex(0xff8fd0);
pub const AMBER: Color = Color::from_hex(0xffb020);
pub const RED: Color = Color::from_hex(0xff4d4d);

/// Red for overlapping, amber for touching, and otherwise `apart`.
pub fn of_relation(relation: Relation, apart: Color) -> Color {
    match relation {
        Relation::Apart => apart,
        Relation::Touching => AMBER,
        Relation::Overlapping => RED,
    }
}
