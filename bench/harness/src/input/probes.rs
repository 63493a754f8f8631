//! Questions to a world, and edits to put between them.

use super::random::{self, direction, in_square};
use super::{Figure, Kind, Scene, Xy};
use fastrand::Rng;

/// The distance of `Ask::Within`.
pub const REACH: f64 = 2.0;
/// How many bodies `Ask::Neighbors` finds.
pub const NEIGHBORS: usize = 8;

super::named! {
    Ask {
        Point = "point",
        Box = "box",
        Circle = "circle",
        Convex = "convex",
        Within = "within",
        Nearest = "nearest",
        Neighbors = "neighbors",
        FirstHit = "ray-first",
        AnyHit = "ray-any",
        AllHits = "ray-all",
        Sweep = "sweep",
    }
}

pub struct Probe {
    pub figure: Figure,
    pub motion: Xy,
}

pub fn probes(rng: &mut Rng, scene: &Scene, ask: Ask, count: usize) -> Vec<Probe> {
    let (kind, size) = match ask {
        Ask::Box => (Kind::Rect, 6.0),
        Ask::Circle => (Kind::Circle, 4.5),
        Ask::Convex => (Kind::Convex, 4.5),
        Ask::Within | Ask::Sweep => (Kind::Circle, 1.0),
        _ => (Kind::Point, 0.0),
    };
    let probe = |_| {
        let center = scene.positions[rng.usize(..scene.len())] + in_square(rng, -6.0, 6.0);
        let length = if ask == Ask::Sweep { 10.0 } else { 50.0 };
        Probe { figure: random::figure(rng, kind, center, size, false), motion: direction(rng) * length }
    };
    (0..count).map(probe).collect()
}

/// A body and its new position.
pub type Edit = (usize, Xy);

/// Small moves. Each body comes twice, so that it still moves when the list is gone through again.
pub fn edits(rng: &mut Rng, scene: &Scene) -> Vec<Edit> {
    let bodies: Vec<usize> = (0..1 << 15).map(|_| rng.usize(..scene.len())).collect();
    bodies.repeat(2).into_iter().map(|body| (body, scene.positions[body] + in_square(rng, -0.5, 0.5))).collect()
}
