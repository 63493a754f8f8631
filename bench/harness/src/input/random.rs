//! Random small shapes.

use super::{Figure, Kind, Xy, xy};
use fastrand::Rng;
use std::f64::consts::TAU;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub fn in_square(rng: &mut Rng, low: f64, high: f64) -> Xy {
    xy(between(rng, low, high), between(rng, low, high))
}

pub fn direction(rng: &mut Rng) -> Xy {
    Xy::from_angle(TAU * rng.f64())
}

/// A shape about `center` that reaches up to about `size` from it, on whole numbers if `whole`.
pub fn figure(rng: &mut Rng, kind: Kind, center: Xy, size: f64, whole: bool) -> Figure {
    // Rounding can spoil a small shape. Each new try is a little larger.
    let mut size = size;
    loop {
        let mut figure = unchecked_figure(rng, kind, center, size);
        if whole {
            figure.points.iter_mut().for_each(|point| *point = point.round());
            figure.radius = figure.radius.ceil();
        }
        if is_sound(&figure, center) {
            return figure;
        }
        size *= 1.05;
    }
}

fn unchecked_figure(rng: &mut Rng, kind: Kind, center: Xy, size: f64) -> Figure {
    let reach = size * between(rng, 0.4, 1.0);
    let ends = |half: Xy| vec![center - half, center + half];
    let (points, radius) = match kind {
        Kind::Point => (vec![center], 0.0),
        Kind::Circle => (vec![center], reach * 0.8),
        Kind::Segment => (ends(direction(rng) * reach), 0.0),
        Kind::Capsule => (ends(direction(rng) * reach * 0.7), size * between(rng, 0.1, 0.4)),
        Kind::Rect => (ends(in_square(rng, 0.15, 0.7) * size), 0.0),
        Kind::Convex => {
            let corners = rng.usize(3..=8);
            (around(rng, center, corners, |_| reach), 0.0)
        }
        Kind::Polygon | Kind::Polyline => (star(rng, center, 8, reach), 0.0),
    };
    Figure::new(kind, points, radius)
}

/// A concave outline whose corners lie in turn beyond `reach` and well within it.
pub fn star(rng: &mut Rng, center: Xy, corners: usize, reach: f64) -> Vec<Xy> {
    around(rng, center, corners, |corner| reach * if corner % 2 == 0 { 1.2 } else { 0.55 })
}

/// Corners at uneven angles round `center`.
pub fn around(rng: &mut Rng, center: Xy, corners: usize, reach: impl Fn(usize) -> f64) -> Vec<Xy> {
    let start = TAU * rng.f64();
    let corner = |index| {
        let angle = start + TAU * (index as f64 + between(rng, -0.2, 0.2)) / corners as f64;
        center + Xy::from_angle(angle) * reach(index)
    };
    (0..corners).map(corner).collect()
}

fn is_sound(figure: &Figure, center: Xy) -> bool {
    let points = &figure.points;
    let at = |index: usize| points[index % points.len()];
    let turns_left = |a: Xy, b: Xy, c: Xy| (b - a).perp_dot(c - a) > 0.0;
    let winds_round_center = || (0..points.len()).all(|i| turns_left(center, at(i), at(i + 1)));
    match figure.kind {
        Kind::Point | Kind::Circle => true,
        Kind::Segment | Kind::Capsule => at(0) != at(1),
        Kind::Rect => at(0).cmplt(at(1)).all(),
        Kind::Convex => winds_round_center() && (0..points.len()).all(|i| turns_left(at(i), at(i + 1), at(i + 2))),
        Kind::Polygon | Kind::Polyline => winds_round_center(),
    }
}
