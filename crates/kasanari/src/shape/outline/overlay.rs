//! Adds up edges that run along each other, so that those in opposite directions cancel.

use alloc::vec::Vec;

use crate::exact::cmp_lines;
use crate::math::{Vec2, sort_by};
use crate::shape::Edge;

/// A stretch that the same edges cover throughout.
#[derive(Clone, Copy)]
pub(super) struct NetEdge {
    /// It runs the way that most of them do, and has the number of one.
    pub edge: Edge,
    /// How many more run that way than the other.
    pub count: u32,
}

/// No two of the results share a stretch. Each edge must have length.
pub(super) fn overlay(edges: &[Edge]) -> Vec<NetEdge> {
    let sorted = |edge: &Edge| Edge { ends: Vec2::sorted(edge.ends), ..*edge };
    let mut edges: Vec<(Edge, i32)> =
        edges.iter().map(|edge| (sorted(edge), if sorted(edge).ends == edge.ends { 1 } else { -1 })).collect();
    sort_by(&mut edges, |a, b| cmp_lines(a.0.ends, b.0.ends));

    let (mut net, mut events) = (Vec::with_capacity(edges.len()), Vec::<(Vec2, i32, Edge)>::new());
    for line in edges.chunk_by(|a, b| cmp_lines(a.0.ends, b.0.ends).is_eq()) {
        events.clear();
        events.extend(line.iter().flat_map(|&(edge, sign)| [(edge.ends[0], sign, edge), (edge.ends[1], -sign, edge)]));
        sort_by(&mut events, |a, b| a.0.order(&b.0));
        // Of the edges that have begun, the one that reaches farthest covers a stretch if any does.
        let (mut count, mut farthest) = (0, events[0].2);
        for pair in events.windows(2) {
            let ((from, change, edge), to) = (pair[0], pair[1].0);
            count += change;
            farthest = if farthest.ends[1].precedes(edge.ends[1]) { edge } else { farthest };
            if from != to && from != farthest.ends[1] {
                let edge = Edge { ends: [from, to], number: farthest.number };
                net.push(NetEdge { edge: if count < 0 { edge.reversed() } else { edge }, count: count.unsigned_abs() });
            }
        }
    }
    net
}
