//! An outline as a composite of edges. Its tree finds packets of eight, and a kernel then filters each packet.

use super::{Composite, MovingBox};
use crate::broad::{DistanceProbe, ITEMS, LEAVES, Probe, SearchFilter};
use crate::exact::{RadiusSum, cross_sign};
use crate::kernel::packets;
use crate::math::{Aabb, Vec2, set_bits};
use crate::shape::{ConvexCore, Core, Edge, EdgePacket, Outline};

/// Up to this many packets, trying them all beats the tree.
const FEW_PACKETS: [u32; 3] = [0, 1, 2];

type PacketVisitor<'a, R = f64> = &'a mut dyn FnMut(&EdgePacket) -> R;
type EdgePairVisitor<'a> = &'a mut dyn FnMut([Edge; 2], bool) -> bool;

impl Composite for &Outline {
    type Piece = Edge;

    fn number(edge: &Edge) -> u32 {
        edge.number
    }

    fn any_near(self, core: &ConvexCore, radii: &RadiusSum, mut visit: impl FnMut(Edge, bool) -> bool) -> bool {
        any_packet_near(self, core, radii.upper_bound(), &mut |packet| {
            packets::near_core(packet, core, radii).any(|lane, is_sure| visit(packet.edge(lane), is_sure))
        })
    }

    fn any_pair(self, other: Self, radii: &RadiusSum, visit: &mut dyn FnMut([Edge; 2], bool) -> bool) -> bool {
        any_edge_pair([Core::Outline(self), Core::Outline(other)], radii, visit)
    }

    /// Of a simple polygon, it visits only the edges that face against `path.facing`, as no other can be met first.
    fn search_path(self, path: &MovingBox, mut limit: f64, visit: &mut dyn FnMut(Edge) -> f64) {
        search_packets(self, &path.probe(self.bounds), limit, &mut |packet| {
            for edge in set_bits(packets::on_path(packet, path, limit, self.is_simple)).map(|lane| packet.edge(lane)) {
                if !self.is_simple || cross_sign([Vec2::ZERO, path.facing], edge.ends).is_lt() {
                    limit = visit(edge);
                }
            }
            limit
        });
    }

    fn search_nearest(self, area: Aabb, limit: f64, visit: &mut dyn FnMut(Edge) -> f64) {
        self.tree.search(ITEMS, &DistanceProbe(area), SearchFilter::All, limit, &mut |at, _| {
            visit(self.edges.get(at as usize))
        });
    }
}

/// Hands on the numbers of at least the packets that meet `area`, a batch at a time, until `receive` returns true.
pub(super) fn any_packets_in(outline: &Outline, area: Aabb, mut receive: impl FnMut(&[u32]) -> bool) -> bool {
    match FEW_PACKETS.get(..outline.edges.packet_count()) {
        Some(packets) => receive(packets),
        None => outline.tree.any_batch(LEAVES, &area, SearchFilter::All, &mut receive),
    }
}

fn any_packet_near(outline: &Outline, core: &ConvexCore, margin: f64, visit: PacketVisitor<bool>) -> bool {
    // The box of a long slanting segment holds much that is far from it, so that is searched as a path.
    if let &ConvexCore::Segment([a, b]) = core
        && (b - a).x.abs().min((b - a).y.abs()) * outline.edges.len() as f64 > 32.0 * outline.bounds.half_perimeter()
    {
        let (path, mut has_ended) = (MovingBox::new(Aabb::at(a), margin, b - a), false);
        search_packets(outline, &path.probe(outline.bounds), 1.0, &mut |packet| {
            has_ended = visit(packet);
            if has_ended { -1.0 } else { 1.0 }
        });
        return has_ended;
    }
    any_packets_in(outline, core.bounds().grown(margin), |packets| {
        packets.iter().any(|&at| visit(&outline.edges.packet(at as usize)))
    })
}

/// Visits at least the packets that a probe ranks within `limit`. Each visit returns the new limit.
pub(super) fn search_packets(outline: &Outline, probe: &impl Probe<f64>, limit: f64, visit: PacketVisitor) {
    let mut visit = |at: u32, _: f64| visit(&outline.edges.packet(at as usize));
    if outline.edges.packet_count() > 1 {
        return outline.tree.search(LEAVES, probe, SearchFilter::All, limit, &mut visit);
    }
    visit(0, 0.0);
}

/// Visits at least the pairs of packets that are within `limit`, roughly nearest first. A convex core's edges make
/// packets too. Each visit returns the new limit; a negative one ends the search.
pub(super) fn search_packet_pairs(cores: [Core; 2], limit: f64, visit: &mut dyn FnMut([&EdgePacket; 2]) -> f64) {
    match cores {
        [Core::Outline(a), Core::Outline(b)] => match (a.edges.packet_count(), b.edges.packet_count()) {
            (..=2, ..=2) if limit == 0.0 => {
                let (rows, columns) = (a.edges.packet_count(), b.edges.packet_count());
                (0..rows).any(|i| (0..columns).any(|j| visit([&a.edges.packet(i), &b.edges.packet(j)]) < 0.0));
            }
            (1, _) => {
                search_packets(b, &DistanceProbe(a.bounds), limit, &mut |packet| visit([&a.edges.packet(0), packet]))
            }
            (_, 1) => {
                search_packets(a, &DistanceProbe(b.bounds), limit, &mut |packet| visit([packet, &b.edges.packet(0)]))
            }
            _ => a.tree.search_pairs(LEAVES, &b.tree, limit, &mut |i, j| {
                visit([&a.edges.packet(i as usize), &b.edges.packet(j as usize)])
            }),
        },
        [a @ Core::Outline(_), b @ Core::Convex(_)] => search_packet_pairs([b, a], limit, &mut |[b, a]| visit([a, b])),
        [Core::Convex(core), other] => {
            let own = core.polygon();
            let mut visit_all = |packet: &EdgePacket| {
                own.packets().fold(limit, |limit, own| if limit < 0.0 { limit } else { visit([&own, packet]) })
            };
            match other {
                Core::Outline(outline) if limit == 0.0 => {
                    _ = any_packet_near(outline, &core, limit, &mut |packet| visit_all(packet) < 0.0)
                }
                Core::Outline(outline) => search_packets(outline, &DistanceProbe(own.bounds), limit, &mut visit_all),
                Core::Convex(other) => _ = other.polygon().packets().any(|packet| visit_all(&packet) < 0.0),
            }
        }
    }
}

/// [`Composite::any_pair`] for the edges of any two cores. A segment is one edge, and so is a point.
pub(crate) fn any_edge_pair(cores: [Core; 2], radii: &RadiusSum, visit: EdgePairVisitor) -> bool {
    let (margin, mut has_ended) = (radii.upper_bound(), false);
    search_packet_pairs(cores, margin, &mut |[a, b]| {
        // The shorter packet goes edge by edge.
        let swaps = a.len > b.len;
        let (rows, columns) = if swaps { (b, a) } else { (a, b) };
        has_ended = packets::near_pairs(rows, columns, radii).any(|bit, is_sure| {
            let [i, j] = if swaps { [bit % 8, bit / 8] } else { [bit / 8, bit % 8] };
            visit([a.edge(i), b.edge(j)], is_sure)
        });
        if has_ended { -1.0 } else { margin }
    });
    has_ended
}
