//! Many bodies, and how they move.

use super::random::{self, between, direction, in_square};
use super::{Figure, Kind, Xy, xy};
use fastrand::Rng;
use std::f64::consts::TAU;

/// Bodies are about a unit in radius. With this much room each, a body meets a little under one other.
const ROOM: f64 = 9.0;
/// The farthest that a body moves in a frame.
const TOP_SPEED: f64 = 0.25;
/// The most that a body turns in a frame, in radians.
const TOP_SPIN: f64 = 0.1;

super::named! {
    Layout {
        Uniform = "uniform",
        /// Dense swarms with empty space between them.
        Clustered = "clustered",
        /// Radii a thousandfold apart.
        Sizes = "sizes",
        /// Circles, rects, capsules, convex polygons and segments.
        Mixed = "mixed",
        /// Still tiles, and one moving circle in a hundred bodies.
        Tiles = "tiles",
        /// One body in twenty is replaced in each frame.
        Churn = "churn",
        /// Boxes that move and turn.
        Turning = "turning",
        /// One circle in two thousand is 10 to 30 times as wide as the rest.
        FewLarge = "few-large",
        Row = "row",
        Column = "column",
        /// One body covers a quarter of the field.
        Huge = "huge",
        /// One body is very far from the rest.
        Far = "far",
    }
}

impl Layout {
    pub fn is_degenerate(self) -> bool {
        self >= Self::Row
    }
}

pub struct Scene {
    /// Each body's shape about its own origin.
    pub figures: Vec<Figure>,
    pub positions: Vec<Xy>,
    /// The first bodies move, and the others stand still.
    movers: Vec<Mover>,
    /// How far each body turns in a frame. Empty if none does.
    spins: Vec<f64>,
    replaced_per_frame: usize,
    seed: u64,
}

/// A body that bounces about in a box.
#[derive(Clone)]
struct Mover {
    velocity: Xy,
    min: Xy,
    max: Xy,
}

impl Scene {
    pub fn new(rng: &mut Rng, layout: Layout, bodies: usize) -> Self {
        let replaced_per_frame = if layout == Layout::Churn { bodies / 20 } else { 0 };
        let (figures, positions, movers, spins) = Default::default();
        let mut scene = Self { figures, positions, movers, spins, replaced_per_frame, seed: rng.u64(..) };
        let side = (bodies as f64 * ROOM).sqrt();
        let swarms: Vec<Xy> = (0..bodies.isqrt() / 3).map(|_| in_square(rng, 0.0, side * 4.0)).collect();
        let moving = if layout == Layout::Tiles { bodies / 100 } else { bodies };
        for body in 0..moving {
            let (min, size) = match layout {
                Layout::Clustered => {
                    let width = side / (swarms.len() as f64).sqrt() * between(rng, 0.3, 1.2);
                    (swarms[rng.usize(..swarms.len())] - width / 2.0, Xy::splat(width))
                }
                Layout::Row => (Xy::ZERO, xy(bodies as f64 * 3.0, 0.0)),
                Layout::Column => (Xy::ZERO, xy(0.0, bodies as f64 * 3.0)),
                Layout::Far if body == 0 => (Xy::splat(1e12), Xy::splat(side)),
                _ => (Xy::ZERO, Xy::splat(side)),
            };
            let velocity = direction(rng) * between(rng, 0.2, 1.0) * TOP_SPEED * size.min(Xy::ONE);
            scene.movers.push(Mover { velocity, min, max: min + size });
            scene.positions.push(min + size * in_square(rng, 0.0, 1.0));
            scene.figures.push(body_figure(rng, layout, body, side));
            scene.spins.extend((layout == Layout::Turning).then(|| between(rng, -TOP_SPIN, TOP_SPIN)));
        }
        scene.add_tiles(rng, bodies - moving, side);
        scene
    }

    /// Fills some of the cells of a grid, row by row.
    fn add_tiles(&mut self, rng: &mut Rng, count: usize, side: f64) {
        let columns = (side / 2.0) as usize;
        for cell in (0..).filter(|_| rng.f64() < 4.0 / ROOM).take(count) {
            self.positions.push(xy((cell % columns) as f64, (cell / columns) as f64) * 2.0);
            self.figures.push(Figure::rect(-Xy::ONE, Xy::ONE));
        }
    }

    #[expect(clippy::len_without_is_empty, reason = "no scene is empty")]
    pub fn len(&self) -> usize {
        self.figures.len()
    }

    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (&Figure, Xy)> {
        self.figures.iter().zip(self.positions.iter().copied())
    }

    /// The shapes of the bodies that a frame may replace.
    pub fn replaceable(&self) -> &[Figure] {
        if self.replaced_per_frame > 0 { &self.figures } else { &[] }
    }

    pub fn simulation(&self) -> Simulation {
        let positions = self.positions[..self.movers.len()].to_vec();
        let angles = (0..self.spins.len()).map(|body| body as f64 % TAU).collect();
        let frame = Frame { positions, angles, replaced: vec![0; self.replaced_per_frame] };
        Simulation { frame, movers: self.movers.clone(), spins: self.spins.clone(), rng: Rng::with_seed(self.seed) }
    }
}

fn body_figure(rng: &mut Rng, layout: Layout, body: usize, side: f64) -> Figure {
    let radius = match layout {
        Layout::Mixed => {
            let kinds = [Kind::Circle, Kind::Rect, Kind::Capsule, Kind::Convex, Kind::Segment];
            let kind = kinds[rng.usize(..kinds.len())];
            return random::figure(rng, kind, Xy::ZERO, 1.4, false);
        }
        Layout::Sizes => {
            // Each octave of radii covers the same area. The first two bodies make sure of the whole range.
            let largest = (side / 6.0).min(200.0);
            let (smallest, drawn) = (largest / 1000.0, 0.2 / (1.0 - rng.f64()).sqrt());
            [largest, smallest].get(body).copied().unwrap_or(drawn.min(largest))
        }
        Layout::Turning => {
            let half = in_square(rng, 0.4, 0.9);
            return Figure::rect(-half, half);
        }
        Layout::FewLarge if body.is_multiple_of(2000) => between(rng, 7.5, 22.5).min(side / 6.0),
        Layout::Huge if body == 0 => side * 0.28,
        _ => between(rng, 0.5, 1.0),
    };
    Figure::circle(Xy::ZERO, radius)
}

/// The edits of one frame.
pub struct Frame {
    /// The new positions of the first bodies.
    pub positions: Vec<Xy>,
    /// Their new angles, or nothing if no body turns.
    pub angles: Vec<f64>,
    /// Bodies to remove first. One of the same shape takes the number of each, somewhere else.
    pub replaced: Vec<usize>,
}

/// Gives every contender the same frames.
pub struct Simulation {
    frame: Frame,
    movers: Vec<Mover>,
    spins: Vec<f64>,
    rng: Rng,
}

impl Simulation {
    pub fn advance(&mut self) -> &Frame {
        let Frame { positions, angles, replaced } = &mut self.frame;
        angles.iter_mut().zip(&self.spins).for_each(|(angle, spin)| *angle = (*angle + spin) % TAU);
        for (position, mover) in positions.iter_mut().zip(&mut self.movers) {
            *position += mover.velocity;
            let is_out = position.cmplt(mover.min) | position.cmpgt(mover.max);
            mover.velocity = Xy::select(is_out, -mover.velocity, mover.velocity);
        }
        // One from each stretch of numbers, so that none is picked twice.
        let stretch = positions.len() / replaced.len().max(1);
        for (index, body) in replaced.iter_mut().enumerate() {
            *body = index * stretch + self.rng.usize(..stretch);
            let Mover { min, max, .. } = self.movers[*body];
            positions[*body] = min + (max - min) * in_square(&mut self.rng, 0.0, 1.0);
        }
        &self.frame
    }
}
