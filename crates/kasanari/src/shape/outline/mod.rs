//! Edges under a tree: what polygons, polylines and large convex shapes are made of.
//!
//! Most polygons are *simple*: their edges meet only where one joins the next. Any other stands for the area that the
//! even-odd rule gives, together with all its edges.

mod non_simple;
mod overlay;
mod parity;
mod sweep;
mod validate;

use alloc::boxed::Box;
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
use crate::math::{Aabb, Float, Vec2};

use non_simple::NonSimple;
pub(crate) use parity::{SidedPiece, Sides};

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub bounds: Aabb,
    /// A polygon is, and has an inside. A polyline is not, even if it ends where it began.
    pub is_closed: bool,
    /// Whether it is a simple polygon. Each edge then has the inside on its left.
    pub is_simple: bool,
    /// Whether that is so of each edge but its spikes, as it is unless the polygon crosses itself.
    pub is_oriented: bool,
    /// Whether results name its edges. Those of a `Convex` have no numbers for users.
    pub is_numbered: bool,
    /// The items of `tree`, each packet in the leaf with its number. Those that follow each other lie close.
    pub edges: EdgeList,
    pub(crate) tree: Tree<f64>,
    /// The corners as given, ring after ring.
    pub points: Vec<Vec2>,
    /// Where in `points` each hole starts.
    hole_starts: SmallVec<[usize; 2]>,
    /// For a polygon that is not simple.
    non_simple: Option<Box<NonSimple>>,
    /// The same shape, if it is convex.
    pub convex: Option<ConvexPolygon>,
    min_feature_size: LazyF32,
}

/// Edges that are not yet laid out.
type EdgeVec = SmallVec<[Edge; 16]>;

/// One more than the bits of an `f32` that is worked out on first use, and zero until then.
#[derive(Debug, Default)]
struct LazyF32(AtomicU32);

impl LazyF32 {
    /// Rounds down.
    fn set(&self, value: f64) {
        self.0.store((value as f32).next_down().max(0.0).to_bits() + 1, Relaxed);
    }
}

impl Clone for LazyF32 {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// A map of the plane whose results are rounded.
#[derive(Clone, Copy)]
pub(super) struct RoundedMap<'a> {
    pub point: &'a dyn Fn(Vec2) -> Vec2,
    pub mirrors: bool,
    /// The least that it multiplies a length by.
    pub scale: f64,
    /// The most that rounding can take off the distance from a corner to an edge.
    pub error: f64,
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

    /// A polygon. No ring is empty. With `must_be_valid`, it refuses one that crosses itself.
    pub fn closed(
        points: Vec<Vec2>,
        hole_starts: SmallVec<[usize; 2]>,
        must_be_valid: bool,
    ) -> Result<Box<Self>, Error> {
        // It is large, and so is built in place.
        let mut outline = Box::<Self>::default();
        (outline.is_closed, outline.is_numbered, outline.points, outline.hole_starts) =
            (true, true, points, hole_starts);
        outline.link(must_be_valid).map(|()| outline)
    }

    /// Makes the edges of a polygon from its corners.
    fn link(&mut self, must_be_valid: bool) -> Result<(), Error> {
        (self.is_simple, self.non_simple) = (self.link_simple().is_some(), None);
        self.is_oriented = self.is_simple;
        if self.is_simple { Ok(()) } else { self.link_non_simple(must_be_valid) }
    }

    fn link_simple(&mut self) -> Option<()> {
        let mut edges = EdgeVec::new();
        edges.reserve(self.points.len());
        for ring in 0..self.ring_count() {
            self.link_ring(ring, &mut edges)?;
        }
        self.find_convex();
        if self.hole_starts.is_empty() {
            self.lay_out(&edges);
            let is_simple = self.convex.is_some() || sweep::is_plainly_simple(&self.tree, &edges);
            return (is_simple || self.is_swept_simple(&edges)).then_some(());
        }
        let lay_out = if self.ring_count() > 8 { Self::lay_out_sorted } else { Self::lay_out };
        self.is_swept_simple(&edges).then(|| lay_out(self, &edges))
    }

    /// For the edges of each ring in turn.
    fn is_swept_simple(&self, edges: &[Edge]) -> bool {
        let start_of = |corner: usize| edges.partition_point(|edge| (edge.number as usize) < corner) as u32;
        let mut joints = (0..self.ring_count()).flat_map(|ring| {
            let [start, end] = [self.ring_range(ring).start, self.ring_range(ring).end].map(start_of);
            (start..end).map(move |at| [at, if at == start { end } else { at } - 1])
        });
        matches!(sweep::sweep(edges, &mut joints), Ok(false))
    }

    /// The edges of a ring that have length, as they were given.
    fn ring_edges(&self, ring: usize) -> impl Iterator<Item = Edge> {
        let range = self.ring_range(ring);
        let points = &self.points[range.clone()];
        let nexts = points[1..].iter().chain(&points[..1]);
        let all = points.iter().zip(nexts).zip(range).map(|((&a, &b), at)| Edge { ends: [a, b], number: at as u32 });
        all.filter(|edge| edge.ends[0] != edge.ends[1])
    }

    /// Adds the edges of a ring, turned so that the inside of the polygon is on their left. `None` if it is flat.
    fn link_ring(&self, ring: usize, edges: &mut EdgeVec) -> Option<()> {
        let first_edge = edges.len();
        spans_area(&self.points[self.ring_range(ring)]).then(|| edges.extend(self.ring_edges(ring)))?;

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
        Some(())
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

    /// For edges that do not follow each other.
    fn lay_out_sorted(&mut self, edges: &[Edge]) {
        let order = Tree::good_order(edges.len(), &|at| edges[at as usize].bounds());
        self.lay_out(&order.iter().map(|&at| edges[at as u32 as usize]).collect::<Vec<_>>());
    }

    fn index(&mut self) {
        self.tree.pack_packets(self.edges.len(), |at| self.edges.packet(at).boxes());
        self.bounds = self.tree.bounds();
        self.min_feature_size = LazyF32::default();
    }

    /// Becomes the outline of a convex polygon, in the memory that it has.
    pub fn assign_polygon(&mut self, polygon: &ConvexPolygon) {
        (self.is_closed, self.is_simple, self.is_numbered, self.non_simple) = (true, true, false, None);
        self.is_oriented = true;
        self.hole_starts.clear();
        self.points.clear();
        self.points.extend(polygon.vertices());
        self.edges.assign(polygon.len(), |at| Edge { ends: polygon.edge(at), number: at as u32 });
        self.convex.get_or_insert_default().assign_images(polygon, |vertex| vertex);
        self.index();
    }

    /// Becomes the image of `source`, with the same corners. A simple one reuses the memory that this has.
    pub(super) fn assign_image(&mut self, source: &Self, RoundedMap { point: map, mirrors, scale, error }: RoundedMap) {
        (self.is_closed, self.is_numbered) = (source.is_closed, source.is_numbered);
        self.hole_starts.clone_from(&source.hole_starts);
        self.points.clear();
        self.points.extend(source.points.iter().map(|&point| map(point)));
        let feature_size = (source.is_simple && error > 0.0).then(|| source.min_feature_size() * scale - error);
        if source.non_simple.is_some() || feature_size.is_some_and(|size| size <= 0.0) {
            _ = self.link(false);
            return;
        }
        (self.is_simple, self.is_oriented, self.non_simple) = (source.is_simple, source.is_simple, None);
        self.edges.assign(source.edges.len(), |at| {
            let Edge { ends: [a, b], number } = source.edges.get(at);
            Edge { ends: if mirrors && source.is_closed { [map(b), map(a)] } else { [map(a), map(b)] }, number }
        });
        if !source.strictly_convex().is_some_and(|hull| self.convex.get_or_insert_default().assign_mapped(hull, map)) {
            self.find_convex();
        }
        self.index();
        feature_size.into_iter().for_each(|size| self.min_feature_size.set(size));
    }

    /// [`convex`](Self::convex), if that has every corner. One along a side may be rounded off that side.
    pub fn strictly_convex(&self) -> Option<&ConvexPolygon> {
        self.convex.as_ref().filter(|hull| self.is_simple && hull.len() == self.edges.len())
    }

    /// For a simple polygon, about the least distance from a corner to an edge that it does not end, or less. While
    /// corners move by less than half of that, none reaches an edge, and the polygon stays simple.
    fn min_feature_size(&self) -> f64 {
        if self.min_feature_size.0.load(Relaxed) == 0 {
            let mut least = self.bounds.half_perimeter();
            for Edge { ends: [corner, _], .. } in self.edges.iter() {
                self.tree.search(ITEMS, &DistanceProbe(Aabb::at(corner)), SearchFilter::All, least, &mut |at, _| {
                    let [a, b] = self.edges.get(at as usize).ends;
                    if a != corner && b != corner {
                        least = least.min((corner.nearest_on(a, b) - corner).length());
                    }
                    least
                });
            }
            self.min_feature_size.set(least);
        }
        f32::from_bits(self.min_feature_size.0.load(Relaxed) - 1).into()
    }

    /// The corners before and after an edge. Where none is known, or one is repeated, the end of the edge stands in.
    pub fn around(&self, ends: [Vec2; 2], number: u32) -> [Vec2; 2] {
        let (start, ring) = (number as usize, self.ring_range(self.ring_of(number as usize)));
        let corner = |steps: isize| {
            let (at, len) = ((start - ring.start) as isize + steps, ring.len() as isize);
            let wrapped = at + len * (isize::from(at < 0) - isize::from(at >= len));
            self.points[ring.start + if self.is_closed { wrapped } else { at.clamp(0, len - 1) } as usize]
        };
        ends.map(|end| match end {
            _ if end == corner(0) => corner(-1),
            _ if end == corner(1) => corner(2),
            _ => end,
        })
    }

    /// The edge that results name for an edge or a vertex of [`convex`](Self::convex), given as the edges that end and
    /// start there. `None` if corners were dropped from it, so that one of its edges may stand for several.
    pub fn number_of(&self, hull_edges: [usize; 2]) -> Option<usize> {
        let hull = self.strictly_convex().filter(|hull| hull.len() == self.points.len())?;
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
