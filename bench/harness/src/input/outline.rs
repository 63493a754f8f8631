//! Large outlines, and shapes to test against them.

use super::random::{self, around, between, direction, in_square};
use super::{Case, Figure, Kind, Query, Xy};
use fastrand::Rng;
use std::f64::consts::TAU;
use std::rc::Rc;

/// A concave polygon about the origin with bays at every scale, whose edges are a few units long.
pub fn coastline(rng: &mut Rng, corners: usize) -> Figure {
    let radius = 4.0 + corners as f64 / 3.0;
    let frequencies = (1..=corners.ilog2() - 2).map(|octave| f64::from(1 << octave));
    let waves: Vec<(f64, f64)> = frequencies.map(|frequency| (frequency + 1.0, TAU * rng.f64())).collect();
    let reach = |corner: usize| {
        let angle = TAU * corner as f64 / corners as f64;
        let bays: f64 = waves.iter().map(|(frequency, phase)| (angle * frequency + phase).sin() / frequency).sum();
        radius * (1.0 + 0.5 * bays) + if corner.is_multiple_of(2) { 1.5 } else { -1.5 }
    };
    Figure::new(Kind::Polygon, around(rng, Xy::ZERO, corners, reach), 0.0)
}

/// A convex polygon about the origin. Its edges are distinct whole-number steps in order of angle, so it is
/// strictly convex in either precision.
pub fn ring(rng: &mut Rng, corners: usize) -> Figure {
    let reach = corners.isqrt() as i32 + 1;
    let upward = (-reach..=reach).flat_map(|x| (1..=reach).map(move |y| Xy::new(x.into(), y.into())));
    let mut steps: Vec<Xy> = upward.filter(|step| step.length() <= reach.into()).collect();
    steps.sort_by(|a, b| (b.x / b.y).total_cmp(&(a.x / a.y)));
    steps.dedup_by(|a, b| a.perp_dot(*b) == 0.0);
    while steps.len() > corners / 2 {
        steps.remove(rng.usize(..steps.len()));
    }
    let all_round = steps.iter().copied().chain(steps.iter().map(|&step| -step));
    let walk = all_round.scan(Xy::ZERO, |corner, step| Some(std::mem::replace(corner, *corner + step)));
    let ring = Figure::new(Kind::Convex, walk.collect::<Vec<_>>(), 0.0);
    ring.translated(-ring.center().round())
}

/// Shapes against one large outline: half of them at its edge, half anywhere in its bounds.
/// With no `kind` they are outlines of the same size, about as far away as to touch.
pub fn outline_cases(rng: &mut Rng, query: Query, kind: Option<Kind>, outline: Figure, count: usize) -> Vec<Case> {
    let outline = Rc::new(outline);
    let [min, max] = outline.bounds();
    let case = |_| {
        let corner = outline.points[rng.usize(..outline.points.len())];
        let a = match kind {
            Some(kind) => {
                let anywhere = min + (max - min) * in_square(rng, 0.0, 1.0);
                let center = if rng.bool() { anywhere } else { corner + in_square(rng, -5.0, 5.0) };
                random::figure(rng, kind, center, 3.0, false)
            }
            None => {
                let like = if outline.kind == Kind::Convex { ring } else { coastline };
                like(rng, outline.points.len()).translated((corner * between(rng, 1.6, 2.4)).round())
            }
        };
        let motion = direction(rng) * 12.0;
        let a = if matches!(query, Query::Ray | Query::Sweep) { a.translated(motion * -0.5) } else { a };
        Case { a, b: outline.clone(), motion }
    };
    (0..count).map(case).collect()
}
