//! The edges of a polygon that touches or crosses itself.
//!
//! A stretch that an odd number of edges cover has area on one side: it is *boundary*. Any other has area on both
//! sides, and is dropped, or on neither: it is a *spike*. A spike is listed twice, so that it changes no parity.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Outline;
use super::overlay::overlay;
use crate::broad::SearchFilter;
use crate::exact::{Scanline, intersect_segments};
use crate::math::{Aabb, Vec2, sort_by};
use crate::shape::Edge;

#[derive(Clone, Debug, Default)]
pub(super) struct NonSimple {
    /// Sorted by their ends.
    spikes: Vec<Spike>,
    /// At least one vertex of each connected part of the boundary.
    seeds: Vec<Vec2>,
}

/// One of no length is a ring that has collapsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spike {
    pub ends: [Vec2; 2],
    /// Whether a part of it runs through the area.
    pub is_partly_inside: bool,
}

fn cmp_ends(a: [Vec2; 2], b: [Vec2; 2]) -> Ordering {
    let sorted = |[a, b]: [Vec2; 2]| if b.precedes(a) { [b, a] } else { [a, b] };
    let (a, b) = (sorted(a), sorted(b));
    a[0].order(&b[0]).then_with(|| a[1].order(&b[1]))
}

impl Outline {
    pub(super) fn link_non_simple(&mut self) {
        let net = overlay(&(0..self.ring_count()).flat_map(|ring| self.ring_edges(ring)).collect::<Vec<_>>());
        let covered = |parity: u32| net.iter().filter(move |net| net.count % 2 == parity).map(|net| net.edge);
        let start = |ring: usize| self.ring_range(ring).start;
        let dots = (0..self.ring_count()).filter(|&ring| self.ring_edges(ring).next().is_none());
        let dots = dots.map(|ring| Edge { ends: [self.points[start(ring)]; 2], number: start(ring) as u32 });
        let (mut edges, doubled): (Vec<Edge>, Vec<Edge>) = (covered(1).collect(), covered(0).chain(dots).collect());

        // A part of the boundary is a whole ring, or ends where a ring goes on as a doubled stretch.
        let starts = (0..self.ring_count()).map(|ring| self.points[start(ring)]);
        let mut seeds: Vec<Vec2> = starts.chain(doubled.iter().flat_map(|edge| edge.ends)).collect();
        let (has_area, mut spikes) = (!edges.is_empty(), Vec::new());
        if has_area {
            self.lay_out_sorted(&edges);
        }
        seeds.retain(|&seed| has_area && self.is_on_boundary(seed));
        for edge in &doubled {
            let inside = if has_area { self.inside_pieces(edge.ends) } else { [false].into() };
            if inside.contains(&false) {
                spikes.push(Spike { ends: edge.ends, is_partly_inside: inside.contains(&true) });
                edges.extend([*edge, edge.reversed()]);
            }
        }
        if !spikes.is_empty() {
            self.lay_out_sorted(&edges);
        }
        sort_by(&mut spikes, |a, b| cmp_ends(a.ends, b.ends));
        self.convex = None;
        if spikes.is_empty() && !doubled.is_empty() {
            self.find_hull(&edges);
        }
        self.non_simple = Some(Box::new(NonSimple { spikes, seeds }));
    }

    /// For each piece of a segment, whether the area holds it.
    fn inside_pieces(&self, ends @ [a, b]: [Vec2; 2]) -> Vec<bool> {
        if a == b {
            return [self.is_on_boundary(a) || self.is_inside(a)].into();
        }
        self.pieces_of(ends).iter().map(|piece| piece.1.has_area()).collect()
    }

    /// It is convex if its edges cancel those of their hull.
    fn find_hull(&mut self, edges: &[Edge]) {
        let hull = self.convex.get_or_insert_default();
        hull.assign_hull(&mut edges.iter().flat_map(|edge| edge.ends).collect());
        let both: Vec<Edge> = hull.edges().map(|ends| Edge { ends, number: 0 }).chain(edges.iter().copied()).collect();
        self.convex.take_if(|_| overlay(&both).iter().any(|net| net.count % 2 == 1));
    }

    /// Whether a point lies on an edge that is no spike.
    pub fn is_on_boundary(&self, point: Vec2) -> bool {
        self.tree.any_item(Aabb::at(point), SearchFilter::All, |at| {
            let ends = self.edges.get(at as usize).ends;
            intersect_segments(ends, [point; 2]).is_some() && self.spike(ends).is_none()
        })
    }

    /// Whether a point that is not on the boundary is inside the area.
    pub fn is_inside(&self, point: Vec2) -> bool {
        self.sides_at(Scanline { origin: point, direction: [Vec2::ZERO, Vec2::new(1.0, 0.0)] }).left
    }

    #[inline]
    pub fn spikes(&self) -> &[Spike] {
        self.non_simple.as_ref().map_or(&[], |it| &it.spikes)
    }

    /// The spike that an edge is, if it is one.
    pub fn spike(&self, ends: [Vec2; 2]) -> Option<Spike> {
        self.spikes().binary_search_by(|spike| cmp_ends(spike.ends, ends)).ok().map(|at| self.spikes()[at])
    }

    /// Whether it is a polygon that touches or crosses itself.
    #[inline]
    pub fn is_non_simple(&self) -> bool {
        self.non_simple.is_some()
    }

    /// Rounding can leave a polygon none.
    #[inline]
    pub fn has_area(&self) -> bool {
        self.is_simple || self.non_simple.as_ref().is_some_and(|it| !it.seeds.is_empty())
    }

    /// Whether `test` holds for any of a few points, of which each connected part of the edges has one.
    pub fn any_seed(&self, with_spikes: bool, mut test: impl FnMut(Vec2) -> bool) -> bool {
        let Some(NonSimple { spikes, seeds }) = self.non_simple.as_deref() else {
            return (0..self.ring_count()).any(|ring| test(self.points[self.ring_range(ring).start]));
        };
        seeds.iter().any(|&seed| test(seed)) || with_spikes && spikes.iter().any(|spike| test(spike.ends[0]))
    }
}
