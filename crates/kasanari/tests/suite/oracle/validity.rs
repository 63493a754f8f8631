//! Which numbers make a shape.

use super::arrangement::{has_lone_crossing, is_simple, nesting, pieces_with_faces, winding_number};
use super::figure::{Figure, ring_edges, spots, twice_area};
use super::plane::{Edge, Ratio};
use crate::support::spec::{Spec, Xy};

pub fn is_valid(spec: &Spec) -> bool {
    let in_range = |number: &f64| number.abs() <= 1e18;
    let numbers_are_valid = spec.points().as_flattened().iter().all(in_range) && (0.0..=1e18).contains(&spec.radius());
    numbers_are_valid
        && match spec {
            Spec::Convex { points, .. } => turns_one_way(points) && is_simple(&ring_edges(&spots(points))),
            Spec::Polygon { points, holes } => winds_once(points, holes),
            Spec::Polyline { points } => !points.is_empty(),
            _ => true,
        }
}

fn turns_one_way(ring: &[Xy]) -> bool {
    let edges = ring_edges(&spots(ring));
    let turns: Vec<_> = edges.iter().zip(edges.iter().cycle().skip(1)).map(|(a, b)| a.along.cross(&b.along)).collect();
    turns.iter().all(|turn| *turn >= Ratio::ZERO) || turns.iter().all(|turn| *turn <= Ratio::ZERO)
}

/// In every face, each ring winds 0 or 1 times, and so does the outline less the holes, which somewhere is 1. A flat
/// hole lies in that area.
fn winds_once(outline: &[Xy], holes: &[Vec<Xy>]) -> bool {
    let rings: Vec<_> =
        [outline].into_iter().chain(holes.iter().map(Vec::as_slice)).map(|it| ring_edges(&spots(it))).collect();
    if has_lone_crossing(&rings.concat()) {
        return false;
    }
    if let Some(depths) = nesting(&rings) {
        return depths[0] == 0
            && depths[1..].iter().all(|&depth| depth == 1)
            && rings[1..].iter().all(|hole| winding_number(&rings[0], &hole[0].from) != 0);
    }
    let signs: Vec<i32> = rings.iter().map(|ring| if twice_area(ring) < Ratio::ZERO { -1 } else { 1 }).collect();
    let (edges, mut has_area) = (rings.concat(), false);
    let are_once = pieces_with_faces(&edges).flat_map(|(_, faces)| faces).all(|face| {
        let windings: Vec<i32> =
            rings.iter().zip(&signs).map(|(ring, sign)| sign * winding_number(ring, &face)).collect();
        let total = windings[0] - windings[1..].iter().sum::<i32>();
        has_area |= total == 1;
        windings.iter().chain([&total]).all(|winding| matches!(winding, 0 | 1))
    });
    let is_stray = |(hole, ring): (&Vec<Xy>, &Vec<Edge>)| {
        let area = || Figure::new(&Spec::Polygon { points: outline.to_vec(), holes: holes.to_vec() }).without_spikes();
        twice_area(ring).is_zero() && !area().contains(&Figure::chain(&spots(&[&hole[..], &hole[..1]].concat())))
    };
    are_once && has_area && holes.iter().all(|hole| !hole.is_empty()) && !holes.iter().zip(&rings[1..]).any(is_stray)
}
