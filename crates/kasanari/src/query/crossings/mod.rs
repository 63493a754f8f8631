//! Where the outlines of two shapes meet.

mod curves;

use alloc::vec::Vec;

use curves::{Curve, OffsetEdge};
use smallvec::SmallVec;

use super::common_point::common_point;
use super::relate::{intersects_dyn, relate, relate_dyn};
use crate::broad::{SearchFilter, Tree};
use crate::composite::{Composite, Piece, any_edge_pair};
use crate::exact::{cross_sign, orient2d};
use crate::kernel::{Arc, Relation};
use crate::math::{Aabb, Real, Vec2, Vector, sort_by};
use crate::rounding::point_tolerance;
use crate::shape::{ConvexCore, Core, View};

/// Something that the outlines of two shapes have in common. A point, a segment or a polyline is its own outline.
///
/// Whether lines and circles cross, touch or coincide is decided exactly, so a tangent gives one point. The points
/// themselves are rounded, and those that only rounding tells apart are given once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing<T> {
    /// A single point, which is on no shared stretch or arc.
    Point(Vector<T>),
    /// A straight stretch.
    Stretch {
        /// The end with the lesser x, or else y.
        from: Vector<T>,
        /// The other end.
        to: Vector<T>,
    },
    /// A part of a circle, turning as from the x axis to the y axis. With equal ends, it is the whole circle.
    Arc {
        /// The circle's centre.
        center: Vector<T>,
        /// The circle's radius.
        radius: T,
        /// Where it starts.
        from: Vector<T>,
        /// Where it ends.
        to: Vector<T>,
    },
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn crossings<T: Real>(a: View<T>, b: View<T>) -> Vec<Crossing<T>> {
    let are_convex = matches!((a.core, b.core), (Core::Convex(_), Core::Convex(_)));
    if are_convex && relate(a, b, -T::ZERO, Relation::Touching) == Relation::Apart {
        Vec::new()
    } else {
        crossings_dyn(&a.wide(), &b.wide())
    }
}

impl Crossing<f64> {
    fn narrow<T: Real>(self) -> Crossing<T> {
        // Adding zero turns -0 into 0.
        let narrow = |point: Vec2| (point + Vec2::ZERO).narrow::<T>();
        match self {
            Self::Point(point) => Crossing::Point(narrow(point)),
            Self::Stretch { from, to } => Crossing::Stretch { from: narrow(from), to: narrow(to) },
            Self::Arc { center, radius, from, to } => Crossing::Arc {
                center: narrow(center),
                radius: T::from_f64(radius),
                from: narrow(from),
                to: narrow(to),
            },
        }
    }
}

#[inline(never)]
pub(crate) fn crossings_dyn<T: Real>(a: &View, b: &View) -> Vec<Crossing<T>> {
    let (a, b, mut found) = (a.simplified(), b.simplified(), CrossingSet::default());
    match (a.core, b.core, a.radii(b).is_zero()) {
        (Core::Convex(ConvexCore::Segment(p)), Core::Convex(ConvexCore::Segment(q)), true) => {
            return curves::edges(p, q, false).map(Crossing::narrow).into_iter().collect();
        }
        // Between plain edges every decision is exact, so they need no relation first.
        (.., true) if !a.bounds().meets(b.bounds()) => return Vec::new(),
        (.., false) if !intersects_dyn(a, b) => return Vec::new(),
        _ => found.collect(a, b),
    }
    let mut crossings: Vec<Crossing<T>> = found.points.iter().map(|&point| Crossing::Point(point).narrow()).collect();
    crossings.dedup();
    crossings.extend(found.stretches.iter().map(|&[from, to]| Crossing::Stretch { from, to }.narrow()));
    for &(center, radius, [from, to]) in &found.arcs {
        crossings.push(Crossing::Arc { center, radius, from, to }.narrow());
    }
    crossings
}

#[derive(Default)]
struct CrossingSet {
    points: SmallVec<[Vec2; 8]>,
    stretches: SmallVec<[[Vec2; 2]; 2]>,
    arcs: Vec<(Vec2, f64, [Vec2; 2])>,
}

type Curves = SmallVec<[(Curve, Aabb); 16]>;

impl CrossingSet {
    #[inline(never)]
    fn collect(&mut self, a: View, b: View) {
        let radii = a.radii(b);
        let tolerance = point_tolerance(a.bounds().union(b.bounds()).max_norm());
        if radii.is_zero() {
            any_edge_pair([a.core, b.core], &radii, &mut |[p, q], crosses| {
                curves::edges(p.ends, q.ends, crosses).into_iter().for_each(|crossing| self.add(crossing));
                false
            });
        } else {
            self.collect_rounded(a, b, tolerance);
        }
        if self.stretches.len() > 1 {
            self.join_stretches();
        }
        self.drop_repeats(if radii.is_zero() { tolerance / 8.0 } else { tolerance });
    }

    #[inline(never)]
    fn collect_rounded(&mut self, a: View, b: View, tolerance: f64) {
        let radii = a.radii(b);
        let (mut own, mut others) = (Curves::new(), Curves::new());
        a.core.any_pair(b.core, &radii, &mut |[piece_a, piece_b], _| {
            list_curves(a, piece_a, &mut own);
            list_curves(b, piece_b, &mut others);
            for &(curve, area) in &own {
                for &(other, _) in others.iter().filter(|other| other.1.meets(area)) {
                    curves::meet(curve, other, tolerance, &mut |crossing| self.add(crossing));
                }
            }
            false
        });
        // The ends of a rounded shape's parts are not exact, but the relation is: shapes that touch have a point in
        // common, and convex ones no second.
        let (has_only_points, are_convex) =
            (self.stretches.is_empty() && self.arcs.is_empty(), a.core.convex().and(b.core.convex()).is_some());
        let is_in_doubt = has_only_points && (self.points.is_empty() || are_convex && self.points.len() > 1);
        if is_in_doubt && relate_dyn(a, b) == Relation::Touching {
            self.points.truncate(1);
            self.points.extend(self.points.is_empty().then(|| common_point(a, b)));
        }
    }

    fn add(&mut self, crossing: Crossing<f64>) {
        match crossing {
            Crossing::Point(point) => self.points.push(point),
            Crossing::Stretch { from, to } => self.stretches.push([from, to]),
            Crossing::Arc { center, radius, from, to } => self.arcs.push((center, radius, [from, to])),
        }
    }

    /// Makes one of the stretches that run on along one line.
    fn join_stretches(&mut self) {
        let by_line = |a: &[Vec2; 2], b: &[Vec2; 2]| cross_sign(*b, *a).then_with(|| orient2d(b[0], b[1], a[0]));
        sort_by(&mut self.stretches, |a, b| by_line(a, b).then_with(|| a[0].order(&b[0])));
        self.stretches.dedup_by(|next, kept| {
            let joins = by_line(next, kept).is_eq() && !kept[1].precedes(next[0]);
            if joins && kept[1].precedes(next[1]) {
                kept[1] = next[1];
            }
            joins
        });
        sort_by(&mut self.stretches, |a, b| a[0].order(&b[0]).then_with(|| a[1].order(&b[1])));
    }

    fn drop_repeats(&mut self, tolerance: f64) {
        let is_near = |a: Vec2, b: Vec2| (a - b).max_norm() <= tolerance;
        sort_by(&mut self.arcs, |a, b| a.0.order(&b.0).then_with(|| a.2[0].order(&b.2[0])));
        self.arcs.dedup_by(|a, b| a.0 == b.0 && is_near(a.2[0], b.2[0]));
        self.points.sort_unstable_by(Vec2::order);
        self.points.dedup();
        let has_only_points = self.stretches.is_empty() && self.arcs.is_empty();
        if has_only_points && self.points.windows(2).all(|pair| pair[1].x - pair[0].x > tolerance) {
            return;
        }
        // A point goes if it lies on a stretch, on the end of an arc, or on an earlier point.
        let mut covers = SmallVec::<[[Vec2; 2]; 8]>::from_slice(&self.stretches);
        self.arcs.iter().for_each(|&(_, _, [from, to])| covers.extend_from_slice(&[[from; 2], [to; 2]]));
        self.points.iter().for_each(|&point| covers.push([point; 2]));
        let area = |at: u32| Aabb::between(covers[at as usize][0], covers[at as usize][1]).grown(tolerance);
        let tree = (covers.len() > 8).then(|| Tree::sorted(covers.len(), &area));
        let mut own = covers.len() - self.points.len();
        self.points.retain(|&mut point| {
            let hides = |at: usize| at < own && is_near(point.nearest_on(covers[at][0], covers[at][1]), point);
            let is_hidden = match &tree {
                Some(tree) => tree.any_item(Aabb::at(point), SearchFilter::All, |at| hides(at as usize)),
                None => (0..own).any(hides),
            };
            own += 1;
            !is_hidden
        });
    }
}

/// The edges and arcs of a shape's outline that belong to one piece, each with a box around it.
fn list_curves(shape: View, piece: Piece, curves: &mut Curves) {
    let radius = shape.radius + 0.0;
    let offset_edge = |edge: [Vec2; 2]| {
        (Curve::OffsetEdge(OffsetEdge { edge, offset: radius }), Aabb::between(edge[0], edge[1]).grown(radius))
    };
    curves.clear();
    // Only a convex shape has a radius.
    let Some(core) = shape.core.convex().filter(|_| radius > 0.0) else {
        return piece.core.polygon().distinct_edges().for_each(|edge| curves.push(offset_edge(edge)));
    };
    let polygon = core.polygon();
    for at in piece.edge.map_or(0..polygon.len(), |at| at as usize..at as usize + 1) {
        let normal = |at: usize| (polygon.edge(at)[1] - polygon.edge(at)[0]).right().unit();
        let (center, span) = (polygon.vertex(at), normal(polygon.before(at)).zip(normal(at)).map(Into::into));
        curves.push((Curve::Arc(Arc { center, radius, span }), Aabb::at(center).grown(radius)));
        if span.is_some() {
            curves.push(offset_edge(polygon.edge(at)));
        }
    }
}
