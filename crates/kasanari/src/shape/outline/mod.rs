//! Edges under a tree: what polygons, polylines and large convex shapes are made of.

mod validate;

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::ConvexPolygon;
use super::convexity::spans_area;
use super::edges::{Edge, EdgeList};
use crate::broad::{DistanceProbe, ITEMS, SearchFilter, Tree};
use crate::error::Error;
use crate::exact::orient2d;
use crate::math::{Aabb, Float, Vec2, sort_by};

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub bounds: Aabb,
    /// A polygon is, and has an inside. A polyline is not, even if it ends where it began.
    pub is_closed: bool,
    /// Whether results name its edges. Those of a `Convex` have no numbers for users.
    pub is_numbered: bool,
    /// The items of `tree`, each packet in the leaf with its number. Those that follow each other lie close.
    pub edges: EdgeList,
    pub(crate) tree: Tree<f64>,
    /// The corners as given, ring after ring.
    pub points: Vec<Vec2>,
    /// Where in `points` each hole starts.
    hole_starts: SmallVec<[usize; 2]>,
    /// The T-junctions: corners that lie within an edge of another ring, each after that edge's number, sorted by it.
    t_junctions: Vec<(u32, Vec2)>,
    /// The same shape, if it is convex.
    pub convex: Option<ConvexPolygon>,
    min_feature_size: LazyF32,
}

/// Edges that are not yet laid out.
type EdgeVec = SmallVec<[Edge; 16]>;

/// One more than the bits of an `f32` that is worked out on first use, and zero until then.
#[derive(Debug, Default)]
struct LazyF32(AtomicU32);

impl Clone for LazyF32 {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Outline {
    /// A polyline. If it has collapsed, it keeps one edge of no length.
    pub fn open(points: Vec<Vec2>) -> Result<Self, Error> {
        let first = *points.first().ok_or(Error::Empty)?;
        let mut edges = EdgeVec::with_capacity(points.len());
        let all = points.windows(2).zip(0..).map(|(ends, number)| Edge { ends: [ends[0], ends[1]], number });
        edges.extend(all.filter(|edge| edge.ends[0] != edge.ends[1]));
        if edges.is_empty() {
            edges.push(Edge { ends: [first; 2], number: 0 });
        }
        let mut outline = Self { is_numbered: true, points, ..Self::default() };
        outline.lay_out(&edges);
        Ok(outline)
    }

    /// A polygon, if it is valid.
    pub fn closed(points: Vec<Vec2>, hole_starts: SmallVec<[usize; 2]>) -> Result<Self, Error> {
        let mut edges = EdgeVec::with_capacity(points.len());
        let mut outline = Self { is_closed: true, is_numbered: true, points, hole_starts, ..Self::default() };
        for ring in 0..outline.ring_count() {
            outline.link_ring(ring, &mut edges)?;
        }
        outline.find_convex();
        if outline.hole_starts.is_empty() {
            outline.lay_out(&edges);
            if outline.convex.is_none() && !validate::is_plainly_simple(&outline.tree, &edges) {
                validate::sweep(&outline, &edges)?;
            }
            return Ok(outline);
        }
        outline.t_junctions = validate::sweep(&outline, &edges)?;
        if outline.ring_count() > 8 {
            let order = Tree::good_order(edges.len(), &|at| edges[at as usize].bounds());
            edges = order.iter().map(|&at| edges[at as u32 as usize]).collect();
        }
        outline.lay_out(&edges);
        Ok(outline)
    }

    /// Adds the edges of a ring, turned so that the inside of the polygon is on their left.
    fn link_ring(&self, ring: usize, edges: &mut EdgeVec) -> Result<(), Error> {
        let (range, first_edge) = (self.ring_range(ring), edges.len());
        let points = &self.points[range.clone()];
        if !spans_area(points) {
            return Err(Error::NoArea { hole: ring.checked_sub(1) });
        }
        let nexts = points[1..].iter().chain(&points[..1]);
        let all = points.iter().zip(nexts).zip(range).map(|((&a, &b), at)| Edge { ends: [a, b], number: at as u32 });
        edges.extend(all.filter(|edge| edge.ends[0] != edge.ends[1]));

        // The turn at the least corner is the winding. If there is none, the sweep finds the edges that overlap.
        let edges = &mut edges[first_edge..];
        let left = edges.iter().fold(f64::INFINITY, |left, edge| left.fast_min(edge.ends[1].x));
        let leftmost = (0..edges.len()).filter(|&at| edges[at].ends[1].x == left);
        let least = leftmost.min_by(|&a, &b| edges[a].ends[1].order(&edges[b].ends[1])).unwrap_or(0);
        let ([before, corner], after) = (edges[least].ends, edges[(least + 1) % edges.len()].ends[1]);
        if orient2d(before, corner, after).is_gt() != (ring == 0) {
            edges.reverse();
            edges.iter_mut().for_each(|edge| edge.ends.reverse());
        }
        Ok(())
    }

    fn find_convex(&mut self) {
        let mut turns = self.points.windows(3).map(|corners| orient2d(corners[0], corners[1], corners[2]));
        let may_be_convex = self.is_closed && self.hole_starts.is_empty() && {
            let winding = turns.find(|turn| turn.is_ne());
            turns.all(|turn| Some(turn.reverse()) != winding)
        };
        let is_convex = may_be_convex && self.convex.get_or_insert_default().assign_outline(&self.points).is_ok();
        self.convex.take_if(|_| !is_convex);
    }

    fn lay_out(&mut self, edges: &[Edge]) {
        self.edges.assign(edges.len(), |at| edges[at]);
        self.index();
    }

    fn index(&mut self) {
        self.tree.pack_packets(self.edges.len(), |at| self.edges.packet(at).boxes());
        self.bounds = self.tree.bounds();
        self.min_feature_size = LazyF32::default();
    }

    /// Becomes the outline of a convex polygon, in the memory that it has.
    pub fn assign_polygon(&mut self, polygon: &ConvexPolygon) {
        (self.is_closed, self.is_numbered) = (true, false);
        self.points.clear();
        self.points.extend(polygon.vertices());
        self.edges.assign(polygon.len(), |at| Edge { ends: polygon.edge(at), number: at as u32 });
        self.convex.get_or_insert_default().assign_images(polygon, |vertex| vertex);
        self.index();
    }

    /// Becomes the image of `source`, in the memory that it has. Rounding may have made a polygon invalid.
    pub fn assign_image(&mut self, source: &Self, mirrors: bool, map: &dyn Fn(Vec2) -> Vec2) {
        (self.is_closed, self.is_numbered) = (source.is_closed, source.is_numbered);
        self.hole_starts.clone_from(&source.hole_starts);
        self.points.clear();
        self.points.extend(source.points.iter().map(|&point| map(point)));
        self.t_junctions.clear();
        self.t_junctions.extend(source.t_junctions.iter().map(|&(number, point)| (number, map(point))));
        self.edges.assign(source.edges.len(), |at| {
            let Edge { ends: [a, b], number } = source.edges.get(at);
            Edge { ends: if mirrors && source.is_closed { [map(b), map(a)] } else { [map(a), map(b)] }, number }
        });
        let hull = source.convex.as_ref().filter(|hull| hull.len() == source.edges.len());
        if !hull.is_some_and(|hull| self.convex.get_or_insert_default().assign_mapped(hull, map)) {
            self.find_convex();
        }
        self.index();
    }

    /// The image of a polygon, checked from scratch.
    ///
    /// Where a ring touches another within an edge, rounding may push it through. If so, that point is made a
    /// corner of both, so that they move together.
    pub fn validated_image(&self, map: &dyn Fn(Vec2) -> Vec2) -> Result<Self, Error> {
        let plain = Self::closed(self.points.iter().map(|&point| map(point)).collect(), self.hole_starts.clone());
        if plain.is_ok() || self.t_junctions.is_empty() {
            return plain;
        }
        let (mut points, mut hole_starts) = (Vec::new(), SmallVec::new());
        for (at, &corner) in self.points.iter().enumerate() {
            if self.hole_starts.binary_search(&at).is_ok() {
                hole_starts.push(points.len());
            }
            points.push(corner);
            let first = points.len();
            points.extend(self.t_junctions_on(at as u32));
            sort_by(&mut points[first..], |a, b| if corner.precedes(*a) { a.order(b) } else { b.order(a) });
        }
        Self::closed(points.into_iter().map(map).collect(), hole_starts)
    }

    /// About the least distance from a corner to an edge that it does not end. While corners move by less than
    /// half of that, none passes through an edge, and a polygon stays valid.
    pub fn min_feature_size(&self) -> f64 {
        if self.min_feature_size.0.load(Relaxed) == 0 {
            let mut least = self.bounds.half_perimeter();
            for Edge { ends: [corner, _], .. } in self.edges.iter() {
                let mut own_edges = 0;
                self.tree.search(ITEMS, &DistanceProbe(Aabb::at(corner)), SearchFilter::All, least, &mut |at, _| {
                    let [a, b] = self.edges.get(at as usize).ends;
                    let is_own = a == corner || b == corner;
                    own_edges += u32::from(is_own);
                    if !is_own || own_edges > 2 {
                        least = least.min((corner.nearest_on(a, b) - corner).length());
                    }
                    least
                });
            }
            self.min_feature_size.0.store((least as f32).next_down().max(0.0).to_bits() + 1, Relaxed);
        }
        f32::from_bits(self.min_feature_size.0.load(Relaxed) - 1).into()
    }

    /// The corners of other rings that lie within an edge.
    pub fn t_junctions_on(&self, edge: u32) -> impl Iterator<Item = Vec2> {
        let from = self.t_junctions.partition_point(|junction| junction.0 < edge);
        self.t_junctions[from..].iter().take_while(move |junction| junction.0 == edge).map(|junction| junction.1)
    }

    /// The corners before and after an edge. Where there is none, or one is repeated, the end of the edge stands in.
    pub fn around(&self, ends: [Vec2; 2], number: u32) -> [Vec2; 2] {
        let (start, ring) = (number as usize, self.ring_range(self.ring_of(number as usize)));
        let corner = |steps: isize| {
            let (at, len) = ((start - ring.start) as isize + steps, ring.len() as isize);
            let wrapped = at + len * (isize::from(at < 0) - isize::from(at >= len));
            self.points[ring.start + if self.is_closed { wrapped } else { at.clamp(0, len - 1) } as usize]
        };
        if corner(0) == ends[0] { [corner(-1), corner(2)] } else { [corner(2), corner(-1)] }
    }

    /// The edge that results name for an edge or a vertex of [`convex`](Self::convex), given as the edges that end and
    /// start there. `None` if corners were dropped from it, so that one of its edges may stand for several.
    pub fn number_of(&self, hull_edges: [usize; 2]) -> Option<usize> {
        let hull = self.convex.as_ref().filter(|hull| hull.len() == self.points.len())?;
        let [a, b] = hull_edges.map(|at| if hull.vertex(1) == self.points[1] { at } else { hull.len() - 1 - at });
        Some(a.min(b))
    }

    pub fn ring_count(&self) -> usize {
        self.hole_starts.len() + 1
    }

    /// Ring 0 is the outline, and the holes follow.
    pub fn ring_range(&self, ring: usize) -> Range<usize> {
        let start = ring.checked_sub(1).map_or(0, |hole| self.hole_starts[hole]);
        start..self.hole_starts.get(ring).copied().unwrap_or(self.points.len())
    }

    pub fn ring_of(&self, number: usize) -> usize {
        self.hole_starts.partition_point(|&start| start <= number)
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points && self.hole_starts == other.hole_starts
    }
}
