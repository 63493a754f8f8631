//! Where the outlines of two shapes meet.

mod curves;
mod joint;
mod set;

use alloc::vec::Vec;

use curves::{OffsetEdge, VertexArc};
use set::CrossingSet;
use smallvec::SmallVec;

use super::relate::{intersects_dyn, relate};
use crate::composite::{Composite, Location, Piece, Region, any_edge_pair};
use crate::exact::Scanline;
use crate::kernel::Relation;
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::rounding::{joint_error, point_tolerance};
use crate::shape::{ConvexCore, Core, Outline, View};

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
        let has_spikes = [a, b].iter().any(|shape| matches!(shape.core, Core::Outline(it) if !it.spikes().is_empty()));
        any_edge_pair([a.core, b.core], &radii, &mut |[p, q], crosses| {
            match curves::edges(p.ends, q.ends, crosses) {
                Some(crossing) if has_spikes => outside_area(a.core, p.ends, Some(q.ends), crossing, &mut |crossing| {
                    outside_area(b.core, q.ends, Some(p.ends), crossing, &mut |crossing| found.add(crossing, p.ends));
                }),
                crossing => crossing.into_iter().for_each(|crossing| found.add(crossing, p.ends)),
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
        let mut add = |crossings: [Option<Crossing<f64>>; 2], line: [Vec2; 2]| {
            for crossing in crossings.into_iter().flatten() {
                outside_area(a.core, piece_a.core.first_edge(), None, crossing, &mut |crossing| {
                    found.add(crossing, line)
                });
            }
        };
        let no_line = [Vec2::ZERO; 2];
        for (edge, area) in &own.edges {
            for other in near(&others.edges, *area) {
                add([curves::offset_edges(edge, other, error), None], other.ends.map(|end| end.at));
            }
            near(&others.arcs, *area).for_each(|arc| add(curves::edge_and_arc(edge, arc, error), no_line));
        }
        for (arc, area) in &own.arcs {
            near(&others.edges, *area).for_each(|edge| add(curves::edge_and_arc(edge, arc, error), no_line));
            near(&others.arcs, *area).for_each(|other| add(curves::arcs(arc, other, error, resolution), no_line));
        }
        false
    });
}

fn near<C>(curves: &[(C, Aabb)], area: Aabb) -> impl Iterator<Item = &C> {
    curves.iter().filter(move |curve| curve.1.meets(area)).map(|curve| &curve.0)
}

/// Reports the parts of a crossing that are on the outline. Where a spike runs through the area, it is none of that.
///
/// `other` is what the edge was crossed with, if that is a plain edge.
fn outside_area(
    core: Core,
    edge: [Vec2; 2],
    other: Option<[Vec2; 2]>,
    crossing: Crossing<f64>,
    report: &mut dyn FnMut(Crossing<f64>),
) {
    let is_partly_inside = |outline: &Outline| outline.spike(edge).is_some_and(|spike| spike.is_partly_inside);
    let Core::Outline(outline) = core else { return report(crossing) };
    let edge = if edge[0].precedes(edge[1]) { edge } else { [edge[1], edge[0]] };
    match crossing {
        Crossing::Point(point) if is_partly_inside(outline) => {
            let (line, bounds) = (Scanline::of(edge), Aabb::between(edge[0], edge[1]));
            let cut = other.and_then(|other| line.cuts(other)).filter(|cuts| !cuts[0].is_vertex);
            // If the boundary passes through the cut as well, it reports the point itself.
            let is_inside = match cut {
                Some([cut, _]) => outline.sides_after(line, cut, bounds).is_inside(),
                None => outline.locate(point) == Location::INSIDE,
            };
            if !is_inside {
                report(crossing);
            }
        }
        Crossing::Stretch { from, to } if is_partly_inside(outline) => {
            for ([low, high], _) in outline.pieces_of(edge).into_iter().filter(|piece| !piece.1.has_area()) {
                let (from, to) =
                    (if from.precedes(low) { low } else { from }, if high.precedes(to) { high } else { to });
                // A piece shorter than a rounding is a stretch all the same.
                if from.precedes(to) || low == high && from == to {
                    report(Crossing::Stretch { from, to });
                }
            }
        }
        _ => report(crossing),
    }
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
