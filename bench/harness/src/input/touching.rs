//! Placing one whole-number shape exactly against another.

use super::{Figure, Kind, Xy, xy};
use fastrand::Rng;

/// Moves `a` so that a line parts it from `b`, with exactly `gap` between them.
pub fn outside(rng: &mut Rng, mut a: Figure, b: &Figure, gap: f64) -> Figure {
    if a.kind.is_round() && b.radius + gap < 5.0 && rng.bool() {
        a.radius = 5.0 - b.radius - gap;
    }
    let distance = a.radius + b.radius + gap;
    let normal = whole_normal(rng, b, distance);
    if matches!(a.kind, Kind::Segment | Kind::Capsule) && rng.bool() {
        a.points = vec![Xy::ZERO, normal.perp() * 2.0];
    }
    let offset = farthest(rng, b, normal) + (normal.normalize() * distance).round() - farthest(rng, &a, -normal);
    a.translated(offset)
}

/// Moves `a` so that it touches one of the lines that bound `b`, from the same side.
pub fn inside(rng: &mut Rng, a: Figure, b: &Figure) -> Figure {
    let distance = b.radius - a.radius;
    let normal = whole_normal(rng, b, distance);
    let offset = farthest(rng, b, normal) + (normal.normalize() * distance).round() - farthest(rng, &a, normal);
    a.translated(offset)
}

/// A whole-number direction in which a step of `distance` is whole too.
fn whole_normal(rng: &mut Rng, figure: &Figure, distance: f64) -> Xy {
    let corners = figure.corners();
    if corners.len() > 1 {
        let edge = rng.usize(..corners.len());
        let normal = (corners[edge] - corners[(edge + 1) % corners.len()]).perp();
        if (normal * distance / normal.length()).fract() == Xy::ZERO && rng.bool() {
            return normal;
        }
    }
    let first = if distance % 5.0 == 0.0 && rng.bool() { xy(3.0, 4.0) } else { xy(2.0, 0.0) };
    (0..rng.u8(..4)).fold(first, |normal, _| normal.perp())
}

/// A whole-number point of the figure's core that lies farthest along `normal`: within an edge if there is one.
fn farthest(rng: &mut Rng, figure: &Figure, normal: Xy) -> Xy {
    let mut corners = figure.corners();
    let most = corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
    corners.retain(|corner| corner.dot(normal) == most);
    match corners[..] {
        [from, to] if figure.kind.is_convex() => {
            let steps = (to - from).abs().max_element();
            let on_edge = (0..=steps as u32).map(|step| from + (to - from) * f64::from(step) / steps);
            let whole: Vec<Xy> = on_edge.filter(|point| point.fract() == Xy::ZERO).collect();
            whole[rng.usize(..whole.len())]
        }
        _ => corners[0],
    }
}
