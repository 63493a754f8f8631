//! Rings that touch or cross: their edges are cut wherever they meet, and a point beside each piece is sampled.

use super::plane::{Edge, Ratio, Spot, ratio};

/// In order, the parameters of `edge`'s ends and of its meetings with the knives.
pub fn cuts<'a>(edge: &Edge, knives: impl IntoIterator<Item = &'a Edge>) -> Vec<Ratio> {
    let mut cuts = vec![Ratio::ZERO, Ratio::ONE];
    cuts.extend(knives.into_iter().flat_map(|knife| edge.meetings(knife)));
    cuts.sort();
    cuts.dedup();
    cuts
}

pub fn pieces<'a>(edge: &Edge, knives: impl IntoIterator<Item = &'a Edge>) -> Vec<Edge> {
    cuts(edge, knives).windows(2).map(|ends| Edge::new(&edge.at(&ends[0]), &edge.at(&ends[1]))).collect()
}

/// Each piece of the edges, with a point of the face on its left and one of the face on its right.
pub fn pieces_with_faces(edges: &[Edge]) -> impl Iterator<Item = (Edge, [Spot; 2])> {
    edges.iter().flat_map(move |edge| pieces(edge, edges)).map(move |piece| {
        let (middle, half) = (piece.at(&ratio(0.5)), ratio(0.5));
        let faces = [1.0, -1.0].map(|sign| {
            let aside = Spot { x: -piece.along.y.clone(), y: piece.along.x.clone() }.times(&ratio(sign));
            let probe = Edge::new(&middle, &middle.plus(&aside));
            probe.at(&(&cuts(&probe, edges)[1] * &half))
        });
        (piece, faces)
    })
}

/// For a point on none of the edges.
pub fn winding_number(edges: &[Edge], spot: &Spot) -> i32 {
    let passes_right = |edge: &&Edge| {
        (edge.from.y > spot.y) != (edge.to.y > spot.y)
            && edge.at(&((&spot.y - &edge.from.y) / &edge.along.y)).x > spot.x
    };
    edges.iter().filter(passes_right).map(|edge| if edge.to.y > spot.y { 1 } else { -1 }).sum()
}

/// Neighbouring edges share only their corner, and other edges share nothing.
pub fn is_simple(edges: &[Edge]) -> bool {
    let count = edges.len();
    let clash = |i: usize, j: usize| {
        if i - j == 1 || i - j == count - 1 { edges[i].shares_stretch(&edges[j]) } else { edges[i].meets(&edges[j]) }
    };
    count >= 3 && !(0..count).any(|i| (0..i).any(|j| clash(i, j)))
}

/// If the rings are simple and do not meet, how many others each is inside. That spares cutting them up.
pub fn nesting(rings: &[Vec<Edge>]) -> Option<Vec<usize>> {
    let meet = |i: usize, j: usize| rings[i].iter().any(|edge| rings[j].iter().any(|other| edge.meets(other)));
    let depth =
        |i: usize| (0..rings.len()).filter(|&j| j != i && winding_number(&rings[j], &rings[i][0].from) != 0).count();
    let are_apart = (0..rings.len()).all(|i| is_simple(&rings[i]) && !(0..i).any(|j| meet(i, j)));
    are_apart.then(|| (0..rings.len()).map(depth).collect())
}

/// Whether two edges cross where no third one is. The faces around that point have three winding numbers.
pub fn has_lone_crossing(edges: &[Edge]) -> bool {
    let is_lone = |spot: Spot| edges.iter().filter(|edge| edge.holds(&spot)).count() == 2;
    let crosses = |a: &Edge, b: &Edge| a.rough_gap(b) == 0.0 && a.crossing(b).is_some_and(|t| is_lone(a.at(&t)));
    (0..edges.len()).any(|i| edges[..i].iter().any(|other| crosses(&edges[i], other)))
}
