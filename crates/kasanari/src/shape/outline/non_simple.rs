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
use crate::error::Error;
use crate::exact::{Scanline, intersect_segments};
use crate::math::{Aabb, Vec2, sort_by};
use crate::shape::Edge;

#[derive(Clone, Debug, Default)]
pub(super) struct NonSimple {
    /// Sorted by their ends.
    spikes: Vec<Spike>,
    /// A vertex of each connected part of the boundary, and of each further part that spikes make.
    seeds: [Vec<Vec2>; 2],
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    is_valid: bool,
}

/// A doubled stretch that is not all inside the area. It has no length if it is a ring that has collapsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spike {
    pub ends: [Vec2; 2],
    /// Whether a part of it runs through the area.
    pub is_partly_inside: bool,
}

fn cmp_ends(a: [Vec2; 2], b: [Vec2; 2]) -> Ordering {
    let (a, b) = (Vec2::sorted(a), Vec2::sorted(b));
    a[0].order(&b[0]).then_with(|| a[1].order(&b[1]))
}

/// A vertex of each connected part of the first edges, and of each further part once the second are added: by
/// union-find.
fn seeds(edges: [&[Edge]; 2]) -> [Vec<Vec2>; 2] {
    let mut vertices: Vec<Vec2> = edges.into_iter().flatten().flat_map(|edge| edge.ends).collect();
    vertices.sort_unstable_by(Vec2::order);
    vertices.dedup();
    let mut parents: Vec<usize> = (0..vertices.len()).collect();
    let root = |parents: &mut [usize], vertex: Vec2| {
        let mut at = vertices.partition_point(|other| other.precedes(vertex));
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        at
    };
    let mut seeds = [Vec::new(), Vec::new()];
    for (kind, edges) in edges.into_iter().enumerate() {
        for edge in edges {
            let [a, b] = edge.ends.map(|end| root(&mut parents, end));
            parents[a] = b;
        }
        let mut is_seeded = alloc::vec![false; vertices.len()];
        seeds[0].iter().for_each(|&seed| is_seeded[root(&mut parents, seed)] = true);
        let is_new = |&start: &Vec2| !core::mem::replace(&mut is_seeded[root(&mut parents, start)], true);
        seeds[kind] = edges.iter().map(|edge| edge.ends[0]).filter(is_new).collect();
    }
    seeds
}

impl Outline {
    pub(super) fn link_non_simple(&mut self, must_be_valid: bool) -> Result<(), Error> {
        let refusal = |error: Error| if must_be_valid { Err(error) } else { Ok(()) };
        let oriented = self.oriented_boundary().map(Some).or_else(|error| refusal(error).map(|()| None))?;
        let net = overlay(&(0..self.ring_count()).flat_map(|ring| self.ring_edges(ring)).collect::<Vec<_>>());
        let covered = |parity: u32| net.iter().filter(move |net| net.count % 2 == parity).map(|net| net.edge);
        let dots = (0..self.ring_count()).filter(|&ring| self.ring_edges(ring).next().is_none());
        let dots = dots.map(|ring| self.ring_range(ring).start);
        let dots = dots.map(|start| Edge { ends: [self.points[start]; 2], number: start as u32 });
        let doubled: Vec<Edge> = covered(0).chain(dots).collect();

        self.is_oriented = oriented.is_some();
        let boundary = oriented.unwrap_or_else(|| covered(1).collect());
        if !boundary.is_empty() {
            self.lay_out_sorted(&boundary);
        }
        let is_valid = self.is_oriented
            && self.check_flat_holes().map(|()| true).or_else(|error| refusal(error).map(|()| false))?;
        let (edges, mut spikes) = self.find_spikes(&doubled, !boundary.is_empty());
        if !spikes.is_empty() {
            let there_and_back = edges.iter().flat_map(|edge| [*edge, edge.reversed()]);
            self.lay_out_sorted(&boundary.iter().copied().chain(there_and_back).collect::<Vec<_>>());
        }
        sort_by(&mut spikes, |a, b| cmp_ends(a.ends, b.ends));
        self.convex = None;
        if spikes.is_empty() && !doubled.is_empty() {
            self.find_hull(&boundary);
        }
        self.non_simple = Some(Box::new(NonSimple { spikes, seeds: seeds([&boundary, &edges]), is_valid }));
        Ok(())
    }

    /// The doubled stretches that are not all inside. If there is any area, its boundary is laid out.
    fn find_spikes(&self, doubled: &[Edge], has_area: bool) -> (Vec<Edge>, Vec<Spike>) {
        // In the order and the direction of their rings, each starts where the last one ended, or on the boundary.
        let mut doubled = doubled.to_vec();
        sort_by(&mut doubled, |a, b| a.number.cmp(&b.number));
        let (mut found, mut last) = ((Vec::new(), Vec::new()), None::<(Vec2, bool)>);
        for edge in doubled {
            let [a, b] = edge.ends;
            let ends @ [from, to] =
                if a.precedes(b) == self.points[edge.number as usize].precedes(b) { [a, b] } else { [b, a] };
            let inside: Vec<bool> = if has_area && from != to {
                let known = last.filter(|last| last.0 == from).map(|last| last.1);
                self.pieces_given(ends, known).iter().map(|piece| piece.sides.has_area()).collect()
            } else {
                [has_area && self.holds(from)].into()
            };
            last = inside.last().map(|&is_inside| (to, is_inside));
            if inside.contains(&false) {
                found.0.push(edge);
                found.1.push(Spike { ends, is_partly_inside: inside.contains(&true) });
            }
        }
        found
    }

    /// Whether a point is inside the area or on its boundary.
    pub(super) fn holds(&self, point: Vec2) -> bool {
        self.is_on_boundary(point) || self.is_inside(point)
    }

    /// Whether it is a polygon that [`link`](Self::link) would not refuse.
    #[cfg(feature = "serde")]
    pub fn is_valid(&self) -> bool {
        self.non_simple.as_ref().is_none_or(|it| it.is_valid)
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

    /// Whether it is a polygon with area. Rounding can flatten one.
    #[inline]
    pub fn has_area(&self) -> bool {
        self.is_simple || self.non_simple.as_ref().is_some_and(|it| !it.seeds[0].is_empty())
    }

    /// Whether `test` holds for any of a few points, of which each connected part of the edges has one.
    pub fn any_seed(&self, with_spikes: bool, mut test: impl FnMut(Vec2) -> bool) -> bool {
        match self.non_simple.as_deref() {
            Some(NonSimple { seeds, .. }) => seeds[..1 + usize::from(with_spikes)].iter().flatten().any(|&it| test(it)),
            None => (0..self.ring_count()).any(|ring| test(self.points[self.ring_range(ring).start])),
        }
    }
}
