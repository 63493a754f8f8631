//! Levels of tiles, and walks through them.

use super::random::{between, direction};
use super::{Figure, Kind, Xy, xy};
use fastrand::Rng;

pub const TILE: f64 = 16.0;
/// How far a mover in a level with gravity steps up, and snaps down.
pub const STEP_HEIGHT: f64 = 4.0;

pub struct Level {
    pub solids: Vec<Figure>,
    /// Whether y is up, or the level is seen from above.
    pub has_gravity: bool,
    /// Places where a mover up to a tile across is clear.
    starts: Vec<Xy>,
}

/// A start, and the motion asked for in each frame.
#[derive(Clone)]
pub struct Walk {
    pub start: Xy,
    pub motions: Vec<Xy>,
}

impl Walk {
    pub const FRAMES: usize = 40;
}

impl Level {
    /// Rows of text in which `.` is free and anything else is a solid tile.
    pub fn from_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        let mut level = Self { solids: Vec::new(), has_gravity: false, starts: Vec::new() };
        for (y, row) in rows.enumerate() {
            for (x, cell) in row.chars().enumerate() {
                let corner = xy(x as f64, y as f64) * TILE;
                match cell {
                    '.' => level.starts.push(corner + TILE / 2.0),
                    _ => level.solids.push(Figure::rect(corner, corner + TILE)),
                }
            }
        }
        level
    }

    /// Blocks of tiles with streets between them.
    pub fn town(rng: &mut Rng) -> Self {
        const SIDE: usize = 192;
        let mut rows = vec![".".repeat(SIDE); SIDE];
        for _ in 0..SIDE * SIDE / 40 {
            let (width, height) = (rng.usize(1..8), rng.usize(1..8));
            let (x, y) = (rng.usize(..SIDE - width), rng.usize(..SIDE - height));
            rows[y..y + height].iter_mut().for_each(|row| row.replace_range(x..x + width, &"#".repeat(width)));
        }
        Self::from_rows(rows.iter().map(String::as_str))
    }

    /// Ground of flat runs and slopes, one piece a column, on two rows of tiles.
    pub fn hills(rng: &mut Rng) -> Self {
        const COLUMNS: u32 = 4096;
        let mut level = Self { solids: Vec::new(), has_gravity: true, starts: Vec::new() };
        let (mut height, mut rise) = (0.0_f64, 0.0);
        for column in 0..COLUMNS {
            if rng.u8(..4) == 0 {
                rise = [0.0, 0.0, 0.0, 4.0, -4.0, 8.0, -8.0][rng.usize(..7)];
            }
            let (left, right) = (f64::from(column) * TILE, f64::from(column + 1) * TILE);
            let base = height.min(height + rise);
            if rise != 0.0 {
                let peak = if rise > 0.0 { xy(right, height + rise) } else { xy(left, height) };
                level.solids.push(Figure::new(Kind::Convex, [xy(left, base), xy(right, base), peak], 0.0));
            }
            level.solids.extend([base, base - TILE].map(|top| Figure::rect(xy(left, top - TILE), xy(right, top))));
            if (16..COLUMNS - 16).contains(&column) {
                level.starts.push(xy(left, height + TILE));
            }
            height += rise;
        }
        level
    }

    pub fn walks(&self, rng: &mut Rng, count: usize) -> Vec<Walk> {
        let walk = |_| {
            let start = self.starts[rng.usize(..self.starts.len())];
            let heading = direction(rng) * between(rng, 1.5, 4.0);
            let run = heading.length().copysign(heading.x);
            let jump = rng.usize(8..2 * Walk::FRAMES);
            let motion = |frame: usize| match frame.checked_sub(jump) {
                _ if !self.has_gravity => heading,
                Some(in_air) => xy(run, (4.0 - 0.5 * in_air as f64).max(-2.0)),
                None => xy(run, -2.0),
            };
            Walk { start, motions: (0..Walk::FRAMES).map(motion).collect() }
        };
        (0..count).map(walk).collect()
    }
}
