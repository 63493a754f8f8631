//! Whether a polygon that is not simple only touches itself: its winding number is everywhere 0 or 1.
//!
//! Once edges that run against each other have cancelled, that is so exactly when each of the rest stands alone, and
//! has the area on its left from end to end.

use alloc::vec::Vec;

use super::Outline;
use super::overlay::overlay;
use super::parity::Sides;
use super::sweep::{Fault, sweep};
use crate::error::Error;
use crate::exact::{cmp_lines, orient2d};
use crate::math::sort_by;
use crate::shape::Edge;

impl Outline {
    /// The boundary, with the area on its left. It checks each ring by itself, and then all together.
    pub(super) fn oriented_boundary(&self) -> Result<Vec<Edge>, Error> {
        let crossing =
            |Fault { edges, at, .. }| Error::SelfCrossing { edges: edges.map(|it| it as usize), at: at.into() };
        let mut all = Vec::new();
        for ring in 0..self.ring_count() {
            let mut edges = net_edges(&self.ring_edges(ring).collect::<Vec<_>>()).map_err(crossing)?;
            if ring == 0 && edges.is_empty() {
                return Err(Error::NoArea { hole: None });
            }
            if !turns_left(&edges) {
                edges.iter_mut().for_each(|edge| *edge = edge.reversed());
            }
            check_winding(&edges).map_err(crossing)?;
            all.extend(edges.iter().map(|edge| if ring == 0 { *edge } else { edge.reversed() }));
        }
        if self.ring_count() == 1 {
            return Ok(all);
        }
        let misplaced = |fault: Fault| match self.ring_of(fault.edges[1] as usize) {
            _ if fault.is_proper => crossing(fault),
            ring => Error::HoleOutside { hole: ring.saturating_sub(1), at: fault.at.into() },
        };
        let edges = net_edges(&all).map_err(misplaced)?;
        check_winding(&edges).map_err(misplaced)?;
        if edges.is_empty() { Err(Error::NoArea { hole: None }) } else { Ok(edges) }
    }

    /// A hole without area winds around nothing, but must lie in the area all the same. The boundary is laid out.
    pub(super) fn check_flat_holes(&self) -> Result<(), Error> {
        for ring in 1..self.ring_count() {
            let (edges, start) = (self.ring_edges(ring).collect::<Vec<_>>(), self.points[self.ring_range(ring).start]);
            if overlay(&edges).iter().all(|net| net.count == 0) {
                let mut pieces = edges.iter().flat_map(|edge| self.pieces_of(edge.ends));
                let stray = pieces.find(|piece| !piece.sides.has_area()).map(|it| (it.ends[0] + it.ends[1]) * 0.5);
                if let Some(at) = stray.or((edges.is_empty() && !self.holds(start)).then_some(start)) {
                    return Err(Error::HoleOutside { hole: ring - 1, at: at.into() });
                }
            }
        }
        Ok(())
    }
}

/// The edges that do not cancel. Two that run the same way would change the winding number by 2.
fn net_edges(edges: &[Edge]) -> Result<Vec<Edge>, Fault> {
    let net = overlay(edges);
    let Some(twice) = net.iter().find(|net| net.count > 1).map(|net| net.edge) else {
        return Ok(net.iter().filter(|net| net.count == 1).map(|net| net.edge).collect());
    };
    let covers = |edge: &&Edge| edge.bounds().holds(twice.bounds()) && cmp_lines(edge.ends, twice.ends).is_eq();
    let numbers = edges.iter().filter(covers).map(|edge| edge.number);
    let edges = [numbers.clone().min(), numbers.max()].map(|number| number.unwrap_or(twice.number));
    Err(Fault { edges, at: twice.ends[0], is_proper: false })
}

/// Whether the lowest edge at the least vertex leaves it, as it does if the area is on the left.
fn turns_left(edges: &[Edge]) -> bool {
    let spokes = edges.iter().flat_map(|edge| [(edge.ends, true), (edge.reversed().ends, false)]);
    let lowest = spokes.min_by(|(a, _), (b, _)| a[0].order(&b[0]).then_with(|| orient2d(a[0], b[1], a[1])));
    lowest.is_none_or(|(_, leaves)| leaves)
}

fn check_winding(edges: &[Edge]) -> Result<(), Fault> {
    // As many edges reach each vertex as leave it, so sorting by each end pairs them.
    let [leaving, reaching] = [0, 1].map(|end| {
        let mut order: Vec<usize> = (0..edges.len()).collect();
        sort_by(&mut order, |&a, &b| edges[a].ends[end].order(&edges[b].ends[end]));
        order
    });
    let pairs = leaving.into_iter().zip(reaching);
    match sweep(edges, &mut pairs.map(|(leaving, reaching)| [leaving as u32, reaching as u32])) {
        Err(fault) if fault.is_proper => check_crossings(edges, fault),
        result => result.map(drop),
    }
}

/// Three or more edges can cross at one point, with area between every other two. The sweep cannot pass that, so each
/// edge is then followed by itself.
#[cold]
fn check_crossings(edges: &[Edge], first: Fault) -> Result<(), Fault> {
    let mut outline = Outline::default();
    outline.lay_out_sorted(edges);
    let mut at_first = edges.iter().filter(|edge| first.edges.contains(&edge.number));
    if at_first.any(|edge| outline.pieces_of(edge.ends).len() > 1) {
        return Err(first);
    }
    for edge in edges {
        if let Some(at) = outline.pieces_of(edge.ends).iter().find(|it| it.sides != Sides::LEFT).map(|it| it.ends[0]) {
            let distance = |other: &&Edge| (at.nearest_on(other.ends[0], other.ends[1]) - at).length();
            let others = edges.iter().filter(|other| other.number != edge.number);
            let other = others.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(edge).number;
            return Err(Fault::new([edge.number, other], at, true));
        }
    }
    Ok(())
}
