//! Which numbers make a shape.

use super::Verdict;
use super::figure::{Figure, ring_edges, spots};
use super::plane::Ratio;
use crate::support::spec::{Spec, Xy};

pub fn is_valid(spec: &Spec) -> bool {
    let in_range = |number: &f64| number.abs() <= 1e18;
    let numbers_are_valid = spec.points().as_flattened().iter().all(in_range) && (0.0..=1e18).contains(&spec.radius());
    numbers_are_valid
        && match spec {
            Spec::Convex { points, .. } => turns_one_way(points) && is_simple(points),
            Spec::Polygon { points, holes } => {
                is_simple(points) && holes.iter().all(|hole| is_simple(hole)) && holes_fit(points, holes)
            }
            Spec::Polyline { points } => !points.is_empty(),
            _ => true,
        }
}

/// Neighbouring edges share only their corner, and other edges share nothing.
fn is_simple(ring: &[Xy]) -> bool {
    let edges = ring_edges(&spots(ring));
    let count = edges.len();
    let clash = |i: usize, j: usize| {
        if i - j == 1 || i - j == count - 1 { edges[i].shares_stretch(&edges[j]) } else { edges[i].meets(&edges[j]) }
    };
    count >= 3 && !(0..count).any(|i| (0..i).any(|j| clash(i, j)))
}

fn turns_one_way(ring: &[Xy]) -> bool {
    let edges = ring_edges(&spots(ring));
    let turns: Vec<_> = edges.iter().zip(edges.iter().cycle().skip(1)).map(|(a, b)| a.along.cross(&b.along)).collect();
    turns.iter().all(|turn| *turn >= Ratio::ZERO) || turns.iter().all(|turn| *turn <= Ratio::ZERO)
}

/// Holes lie inside the outline and outside each other, and rings meet only at points.
fn holes_fit(outline: &[Xy], holes: &[Vec<Xy>]) -> bool {
    let outline = Figure::ring(&spots(outline));
    let holes: Vec<_> = holes.iter().map(|hole| Figure::ring(&spots(hole))).collect();
    holes.iter().enumerate().all(|(i, hole)| {
        outline.contains(hole)
            && !hole.shares_stretch(&outline)
            && holes[..i].iter().all(|other| hole.relate(other) != Verdict::Overlapping && !hole.shares_stretch(other))
    })
}
