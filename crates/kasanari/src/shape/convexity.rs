//! Building convex polygons, and keeping them convex as their vertices are moved and rounded.

use smallvec::SmallVec;

use super::{ConvexCore, ConvexPolygon};
use crate::exact::{cross, orient2d};
use crate::math::{Aabb, Float, Vec2};

/// A list of vertices that stays on the stack at the sizes where that matters.
pub(super) type VertexList = SmallVec<[Vec2; ConvexPolygon::SMALL]>;

impl ConvexPolygon {
    /// Becomes the polygon with this outline, in either winding and with any repeated or collinear vertices. Unless it
    /// is dropped, the first vertex stays first.
    ///
    /// Fails with a vertex where the outline is not convex, or with `None` if it has no area.
    pub(super) fn assign_outline(&mut self, points: &[Vec2]) -> Result<(), Option<Vec2>> {
        let Some((turns_left, least_turn)) = convexity_filter(points.iter().copied()) else {
            return true_vertices(points).map(|vertices| self.assign_convex(&vertices));
        };
        self.assign(points.len(), |at| points[if turns_left || at == 0 { at } else { points.len() - at }]);
        self.convexity_margin = convexity_margin(least_turn, self.bounds);
        Ok(())
    }

    /// Becomes the convex hull of at least one point, by Andrew's monotone chain.
    pub(super) fn assign_hull(&mut self, points: &mut VertexList) {
        points.sort_unstable_by(Vec2::order);
        points.dedup();
        let mut hull = VertexList::new();
        // Each chain keeps what was there before it started.
        let mut add = |point: Vec2, chain_start: usize| {
            while let [.., a, b] = hull[chain_start..]
                && orient2d(a, b, point).is_le()
            {
                hull.pop();
            }
            hull.push(point);
            hull.len() - 1
        };
        let upper_start = points.iter().fold(0, |_, &point| add(point, 0));
        points.iter().rev().skip(1).for_each(|&point| _ = add(point, upper_start));
        self.assign_convex(&hull[..(hull.len() - 1).max(1)]);
    }

    fn assign_convex(&mut self, vertices: &[Vec2]) {
        self.assign(vertices.len(), |at| vertices[at]);
        let turns = convexity_filter(vertices.iter().copied());
        self.convexity_margin = turns.map_or(0.0, |(_, least)| convexity_margin(least, self.bounds));
    }

    /// As [`assign_mapped`](Self::assign_mapped), for a rigid move that rounding changes by at most `error`. Within the
    /// convexity margin of `source`, nothing needs checking.
    #[inline]
    pub(super) fn assign_moved(&mut self, source: ConvexCore, error: f64, map: impl Fn(Vec2) -> Vec2) {
        match source {
            ConvexCore::Polygon(_, polygon) if f64::from(polygon.convexity_margin) > error => {
                self.assign_images(polygon, map)
            }
            ConvexCore::Box(aabb) if f64::from(convexity_margin(aabb.size().x * aabb.size().y, aabb)) > error => {
                let [a, b, c, d] = aabb.corners();
                let corners = [map(a), map(b), map(c), map(d)];
                self.assign(4, |at| corners[at]);
            }
            core => _ = self.assign_mapped(&core.polygon(), &map),
        }
    }

    /// Becomes the hull of the images of the vertices of `source`: rounding can dent a polygon, or collapse it.
    ///
    /// Returns whether the vertices were all kept as they came.
    pub(super) fn assign_mapped(&mut self, source: &Self, map: &dyn Fn(Vec2) -> Vec2) -> bool {
        self.assign(source.len(), |at| map(source.vertex(at)));
        if convexity_filter(self.vertices()).is_some_and(|(turns_left, _)| turns_left) {
            return true;
        }
        let mut vertices: VertexList = self.vertices().collect();
        let is_intact = true_vertices(&vertices).is_ok_and(|kept| kept == vertices);
        if !is_intact {
            self.assign_hull(&mut vertices);
        }
        is_intact
    }
}

/// How far each vertex may move, in a polygon with these bounds whose least cross product of two edges is this.
fn convexity_margin(least_turn: f64, bounds: Aabb) -> f32 {
    // Moving by d changes a turn by at most 4d·extent + 8d². The factor covers that twice over. The other half covers
    // the rounding of the turn, as no error that is asked about is under 12 roundoffs of a coordinate.
    // Rounding to `f32` matters only among its subnormals.
    let margin = (least_turn / (16.0 * bounds.half_perimeter())) as f32;
    if margin > f32::MIN_POSITIVE { margin } else { 0.0 }
}

/// If the float filter shows that all vertices turn one way, in one lap: whether that is to the left, and the least
/// cross product.
fn convexity_filter(vertices: impl DoubleEndedIterator<Item = Vec2> + Clone) -> Option<(bool, f64)> {
    let mut last_two = vertices.clone().rev();
    let (mut vertex, mut before) = (last_two.next()?, last_two.next()?);
    let (mut low, mut high, mut certainty, mut reversals) = (f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY, 0);
    let mut heads_right = before.precedes(vertex);
    for after in vertices {
        let turn = cross::estimate([before, vertex, vertex, after], []);
        (low, high) = (low.fast_min(turn.value), high.fast_max(turn.value));
        certainty = certainty.fast_min(turn.value.abs() - turn.bound());
        reversals += u32::from(core::mem::replace(&mut heads_right, vertex.precedes(after)) != heads_right);
        (before, vertex) = (vertex, after);
    }
    (certainty > 0.0 && reversals == 2 && low.fast_max(-high) > 0.0).then_some((low > 0.0, low.fast_max(-high)))
}

/// The exact form of that: the vertices that turn, in the order that makes them turn left.
fn true_vertices(points: &[Vec2]) -> Result<VertexList, Option<Vec2>> {
    let mut distinct = VertexList::from_slice(points);
    distinct.dedup();
    if distinct.len() > 1 && distinct.first() == distinct.last() {
        distinct.pop();
    }
    let count = distinct.len();
    let around = |at: usize| [distinct[(at + count - 1) % count], distinct[at], distinct[(at + 1) % count]];
    // The least vertex is on the hull, so its turn is the winding.
    let least = (0..count).min_by(|&a, &b| distinct[a].order(&distinct[b])).ok_or(None)?;
    let [before, vertex, after] = around(least);
    let winding = orient2d(before, vertex, after);
    if winding.is_eq() {
        return Err(spans_area(&distinct).then_some(vertex));
    }
    let (mut vertices, mut reversals) = (VertexList::new(), 0);
    for [before, vertex, after] in (0..count).map(around) {
        let turn = orient2d(before, vertex, after);
        // One lap changes between rightwards and leftwards twice.
        let reverses = before.precedes(vertex) != vertex.precedes(after);
        reversals += usize::from(reverses);
        if turn == winding.reverse() || reversals > 2 || (turn.is_eq() && reverses) {
            return Err(Some(vertex));
        }
        if turn.is_ne() {
            vertices.push(vertex);
        }
    }
    if winding.is_lt() {
        vertices[1..].reverse();
    }
    Ok(vertices)
}

/// Whether the points do not all lie on one line.
pub(super) fn spans_area(points: &[Vec2]) -> bool {
    let other = points.iter().find(|&point| Some(point) != points.first());
    other.is_some_and(|&other| points.iter().any(|&point| orient2d(points[0], other, point).is_ne()))
}
