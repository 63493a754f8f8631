//! Whether two paths cross. Both are cut at every meeting, so that they share whole corners and whole edges.

use super::arrangement::pieces;
use super::figure::Figure;
use super::plane::{Ratio, Spot};

/// Grows with the angle from the x axis, from 0 to 4.
fn angle(center: &Spot, spot: &Spot) -> Ratio {
    let Spot { x, y } = spot.minus(center);
    let size = |number: &Ratio| number.clone().max(-number.clone());
    let cosine = &x / (size(&x) + size(&y));
    if y >= Ratio::ZERO { Ratio::ONE - cosine } else { Ratio::from(3) + cosine }
}

/// Whether a turn to the left from `after` comes to `spot` before it comes to `before`. `None` if any two are one ray.
fn is_on_left([before, center, after]: [&Spot; 3], spot: &Spot) -> Option<bool> {
    let [a, b, c] = [after, spot, before].map(|spot| angle(center, spot));
    (a != b && b != c && c != a).then(|| u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2)
}

/// The corners of a path. Those of a closed one go round twice more, so that no stretch is cut short.
fn corners(path: &Figure, other: &Figure) -> Vec<Spot> {
    let knives = || path.edges.iter().chain(&other.edges);
    let mut corners: Vec<Spot> =
        path.edges.iter().flat_map(|edge| pieces(edge, knives())).flat_map(|piece| [piece.from, piece.to]).collect();
    if corners.first() == corners.last() {
        corners = [&corners[..]; 3].concat();
    }
    corners.dedup();
    corners
}

/// Each way through each corner. A spike has no order, so any two of its edges there are one.
fn passages(path: &Figure, other: &Figure) -> Vec<[Spot; 3]> {
    if path.is_chain {
        return corners(path, other).windows(3).map(|three| [0, 1, 2].map(|at| three[at].clone())).collect();
    }
    let spikes: Vec<_> = path.spikes().iter().flat_map(|edge| pieces(edge, &other.edges)).collect();
    let pairs = spikes.iter().flat_map(|first| spikes.iter().map(move |second| (first, second)));
    let joined = pairs.filter(|(a, b)| a.to == b.from && a.from != a.to && b.from != b.to);
    joined.map(|(a, b)| [a.from.clone(), a.to.clone(), b.to.clone()]).collect()
}

fn cross_after_stretch(a: &[Spot], b: &[Spot]) -> bool {
    let starts = (1..a.len()).flat_map(|i| (1..b.len()).map(move |j| (i, j))).filter(|&(i, j)| a[i] == b[j]);
    starts.into_iter().any(|(i, j)| {
        let last = a[i..].iter().zip(&b[j..]).take_while(|(p, q)| p == q).count() - 1;
        let is_retraced = |path: &[Spot]| {
            a[i..=i + last].windows(2).any(|edge| path.windows(2).any(|its| its[0] == edge[1] && its[1] == edge[0]))
        };
        let side = |at: usize, spot: &Spot| is_on_left([&b[at - 1], &b[at], b.get(at + 1)?], spot);
        let sides = a.get(i + last + 1).and_then(|after| side(j, &a[i - 1]).zip(side(j + last, after)));
        last > 0 && sides.is_some_and(|(from, to)| from != to) && !is_retraced(a) && !is_retraced(b)
    })
}

pub fn cross(a: &Figure, b: &Figure) -> bool {
    if [a, b].iter().any(|it| !it.is_chain && it.spikes().is_empty()) {
        return false;
    }
    let (ours, theirs) = (passages(a, b), passages(b, a));
    let alternate = |[from, center, to]: &[Spot; 3], other: &[Spot; 3]| {
        *center == other[1]
            && is_on_left(other.each_ref(), from).zip(is_on_left(other.each_ref(), to)).is_some_and(|(a, b)| a != b)
    };
    ours.iter().any(|own| theirs.iter().any(|other| alternate(own, other)))
        || a.is_chain && b.is_chain && {
            let (a, b) = (corners(a, b), corners(b, a));
            cross_after_stretch(&a, &b) || cross_after_stretch(&a, &b.iter().rev().cloned().collect::<Vec<_>>())
        }
}
