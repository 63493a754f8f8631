//! The nearest pieces of any two cores that do not cross.

use super::Piece;
use super::outline::{search_packet_pairs, search_packets};
use crate::broad::DistanceProbe;
use crate::kernel::distance::nearest_points;
use crate::kernel::{Feature, packets};
use crate::math::{Aabb, Float, TINY_LENGTH, Vec2};
use crate::shape::{ConvexCore, Core, Edge};

/// The distance between two cores, and where on each it is found: on an outline's edge, or on a convex core's feature.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nearest {
    pub distance: f64,
    pub points: [Vec2; 2],
    pub edges: [Option<u32>; 2],
    pub features: [Option<Feature>; 2],
}

/// Without `wants_points`, only the distance may be there.
pub(crate) fn nearest_pieces(a: Core, b: Core, wants_points: bool) -> Nearest {
    let (distance, edges) = match (a, b) {
        (Core::Convex(a), Core::Convex(b)) => return of_pieces([a, b].map(Piece::whole)),
        (Core::Convex(ConvexCore::Point(point)), Core::Outline(outline))
        | (Core::Outline(outline), Core::Convex(ConvexCore::Point(point))) => {
            let (mut square, mut edge) = (f64::INFINITY, outline.edges.get(0));
            search_packets(outline, &DistanceProbe(Aabb::at(point)), square, &mut |packet| {
                let (least, lane) = packets::nearest_to_point(packet, point);
                if least < square {
                    (square, edge) = (least, packet.edge(lane));
                }
                square.sqrt().fast_max(TINY_LENGTH)
            });
            if square.sqrt() > TINY_LENGTH { (square.sqrt(), [edge; 2]) } else { nearest_edges(a, b) }
        }
        _ => nearest_edges(a, b),
    };
    if !wants_points {
        return Nearest { distance, ..Nearest::default() };
    }
    let piece = |core: Core, edge: Edge| match core {
        Core::Outline(_) => Piece::of_edge(edge),
        Core::Convex(ConvexCore::Point(point)) => Piece::whole(ConvexCore::Point(point)),
        Core::Convex(_) => Piece::whole(ConvexCore::Segment(edge.ends)),
    };
    let mut nearest = of_pieces([piece(a, edges[0]), piece(b, edges[1])]);
    nearest.features = [0, 1].map(|side| Some(Feature::edge(edges[side].number as usize)));
    Nearest { distance, ..nearest }
}

fn of_pieces([a, b]: [Piece; 2]) -> Nearest {
    let (distance, gap) = nearest_points(&a.core, &b.core);
    Nearest { distance, points: gap.points, edges: [a.edge, b.edge], features: gap.features.map(Some) }
}

fn nearest_edges(a: Core, b: Core) -> (f64, [Edge; 2]) {
    let mut nearest = (f64::INFINITY, [Edge { ends: [Vec2::ZERO; 2], number: 0 }; 2]);
    search_packet_pairs([a, b], f64::INFINITY, &mut |[own, other]| {
        let mut offer = |distance: f64, edges: [Edge; 2]| {
            if distance < nearest.0 {
                nearest = (distance, edges);
            }
        };
        // The shorter packet goes edge by edge.
        let (square, [i, j]) = if own.len <= other.len {
            packets::nearest_pair(own, other)
        } else {
            let (square, [j, i]) = packets::nearest_pair(other, own);
            (square, [i, j])
        };
        if square.sqrt() > TINY_LENGTH {
            offer(square.sqrt(), [own.edge(i), other.edge(j)]);
        } else {
            for edges in (0..own.len * other.len).map(|at| [own.edge(at / other.len), other.edge(at % other.len)]) {
                offer(of_pieces(edges.map(Piece::of_edge)).distance, edges);
            }
        }
        nearest.0
    });
    nearest
}
