//! Where the outlines of two shapes meet.

mod curves;
mod joint;
mod set;
mod spikes;

use alloc::vec::Vec;
use core::cmp::Ordering;

use curves::{OffsetEdge, VertexArc};
use set::CrossingSet;
use smallvec::SmallVec;
use spikes::{Meeting, each_shared_part, is_on_outline, is_partly_inside};

use super::relate::{intersects_dyn, relate};
use crate::composite::{Composite, Piece, any_edge_pair};
use crate::exact::cross_sign;
use crate::kernel::{Arc, Relation};
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::rounding::{joint_error, point_tolerance};
use crate::shape::{ConvexCore, Core, Edge, View};

/// Something that the outlines of two shapes have in common. A point, a segment or a polyline is its own outline.
///
/// Whether outlines cross, touch or coincide is decided exactly, so a tangent gives one point. The points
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
        _ => collect(&mut found, a, b, T::ROUNDOFF, T::MIN_SUBNORMAL),
    }
    found.to_list()
}

/// The results will be rounded with this roundoff and least step.
#[inline(never)]
fn collect(found: &mut CrossingSet, a: View, b: View, roundoff: f64, least_step: f64) {
    let (radii, magnitude) = (a.radii(b), a.bounds().union(b.bounds()).max_norm());
    let tolerance = point_tolerance(magnitude);
    if radii.is_zero() {
        any_edge_pair([a.core, b.core], &radii, &mut |[Edge { ends: p, .. }, Edge { ends: q, .. }], crosses| {
            match curves::edges(p, q, crosses) {
                Some(Crossing::Stretch { .. }) if is_partly_inside(a.core, p) || is_partly_inside(b.core, q) => {
                    each_shared_part([a.core, b.core], [p, q], &mut |part| found.add(part, p));
                }
                Some(crossing)
                    if is_on_outline(a.core, p, Meeting::Edge(q)) && is_on_outline(b.core, q, Meeting::Edge(p)) =>
                {
                    found.add(crossing, p);
                }
                _ => {}
            }
            false
        });
    } else {
        let resolution = tolerance.max(4.0 * (roundoff * magnitude + least_step));
        let [a, b] = if a.radius <= b.radius { [a, b] } else { [b, a] };
        collect_rounded(found, a, b, joint_error(magnitude), resolution);
    }
    found.join_stretches();
    found.drop_repeats(if radii.is_zero() { tolerance / 8.0 } else { tolerance });
}

/// `b` has the larger radius.
#[inline(never)]
fn collect_rounded(found: &mut CrossingSet, a: View, b: View, error: f64, resolution: f64) {
    let [mut own, mut others]: [Curves; 2] = Default::default();
    a.core.any_pair(b.core, &a.radii(b), &mut |[piece_a, piece_b], _| {
        own.list(a, piece_a);
        others.list(b, piece_b);
        for (edge, area) in &own.edges {
            let ends = edge.edge();
            for other in near(&others.edges, *area) {
                let meeting = |point: Vec2| match cross_sign(ends, other.edge()) {
                    Ordering::Equal => Meeting::Edge([point; 2]),
                    _ => Meeting::OffsetLine(other.edge(), other.offset()),
                };
                match curves::offset_edges(edge, other, error) {
                    Some(Crossing::Stretch { .. }) if is_partly_inside(a.core, ends) => {
                        each_shared_part([a.core, b.core], [ends, other.edge()], &mut |part| found.add(part, ends));
                    }
                    Some(Crossing::Point(point))
                        if is_partly_inside(a.core, ends) && !is_on_outline(a.core, ends, meeting(point)) => {}
                    Some(crossing) => found.add(crossing, other.ends.map(|end| end.at)),
                    None => {}
                }
            }
            for arc @ VertexArc { rounded: Arc { center, radius, .. }, .. } in near(&others.arcs, *area).copied() {
                let crossings = curves::edge_and_arc(edge, &arc, error).into_iter().zip([true, false]);
                let counts = |enters: bool| is_on_outline(a.core, ends, Meeting::Circle { center, radius, enters });
                found.extend(crossings.filter_map(|(crossing, enters)| crossing.filter(|_| counts(enters))));
            }
        }
        for (arc, area) in &own.arcs {
            found.extend(near(&others.edges, *area).flat_map(|edge| curves::edge_and_arc(edge, arc, error)).flatten());
            let others = near(&others.arcs, *area);
            found.extend(others.flat_map(|other| curves::arcs(arc, other, error, resolution)).flatten());
        }
        false
    });
}

fn near<C>(curves: &[(C, Aabb)], area: Aabb) -> impl Iterator<Item = &C> {
    curves.iter().filter(move |curve| curve.1.meets(area)).map(|curve| &curve.0)
}

/// The edges and arcs of a shape's outline that belong to one piece, each with a box around it.
#[derive(Default)]
struct Curves {
    edges: SmallVec<[(OffsetEdge, Aabb); 8]>,
    arcs: SmallVec<[(VertexArc, Aabb); 8]>,
}

impl Curves {
    fn list(&mut self, shape: View, piece: Piece) {
        let radius = shape.radius + 0.0;
        let offset_edge =
            |edge: [Vec2; 2]| (OffsetEdge::new(edge, radius), Aabb::between(edge[0], edge[1]).grown(radius));
        self.edges.clear();
        self.arcs.clear();
        // Only a convex shape has a radius.
        let Some(core) = shape.core.convex().filter(|_| radius > 0.0) else {
            return piece.core.polygon().distinct_edges().for_each(|edge| self.edges.push(offset_edge(edge)));
        };
        let (polygon, around) = (core.polygon(), |center: Vec2| Aabb::at(center).grown(radius));
        if polygon.len() == 1 {
            return self.arcs.push((VertexArc::circle(polygon.vertex(0), radius), around(polygon.vertex(0))));
        }
        let range = piece.edge.map_or(0..polygon.len(), |at| at as usize..at as usize + 1);
        let mut before = OffsetEdge::new(polygon.edge(polygon.before(range.start)), radius);
        for at in range {
            let (edge, area) = offset_edge(polygon.edge(at));
            self.arcs.push((VertexArc::between(&before, &edge), around(polygon.vertex(at))));
            self.edges.push((edge, area));
            before = edge;
        }
    }
}
