//! Where a ray leaves a shape, and where it comes back to one that it started on.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Arrival;
use super::entry::{CastLine, EntryFeature, RawHit};
use super::travel::{Earliest, ShapeCast, faces, heading_at_corner};
use crate::exact::cross_sign;
use crate::exact::polynomials::time_gap;
use crate::math::{Float, Vec2};
use crate::query::pieces::Piece;
use crate::query::relate::outline::first_edge;
use crate::query::relate::place::Location;
use crate::shape::form::{Form, Visitor};
use crate::shape::{Core, Edge, Outline, View, Viewed};

/// Where a ray leaves a convex piece: where its reverse, drawn on behind the origin, enters it.
pub fn leave(ray: &ShapeCast<'_>, piece: Core<'_, f64>, radius: f64) -> Option<RawHit> {
    struct FindGate(CastLine, Vec2);

    impl Visitor<f64> for FindGate {
        type Output = Option<EntryFeature>;

        fn form<const KIND: u8>(self, piece: Form<'_, f64, KIND>) -> Option<EntryFeature> {
            self.0.gate(Form::point(self.1, 0.0), piece)
        }

        fn outline(self, _: View<'_, f64>) -> Option<EntryFeature> {
            unreachable!("a piece is no outline")
        }
    }
    let back = CastLine { direction: -ray.direction, ..ray.course(radius) };
    let gate = piece.without_radius().visit(FindGate(back, ray.mover.core.any_point()))?;
    let start = gate.time_sign(back);
    if start.is_gt() || (ray.length < f64::INFINITY && gate.cmp_time(back, -ray.length).is_lt()) {
        return None;
    }
    let impact = gate.impact(back);
    Some(RawHit { t: if start.is_eq() { 0.0 } else { (-impact.t).fast_max(0.0).fast_min(ray.length) }, ..impact })
}

/// Where a ray first passes from a concave shape into the open (`leaving`), or else from the open back onto it.
pub fn turning_point(ray: &ShapeCast<'_>, target: View<'_, f64>, outline: &Outline, leaving: bool) -> Option<Arrival> {
    if !outline.is_closed {
        return polyline_turning_point(ray, target, leaving);
    }
    let (origin, outward) = (ray.mover.core.any_point(), if leaving { ray.direction } else { -ray.direction });
    let mut first = Earliest::default();
    ray.along(ray.mover.core, (target, Some(-outward)), &mut first, |piece| {
        let (Core::Edge(ends), Some(number)) = (piece.core, piece.edge) else { return None };
        let heading = || heading_at_corner(outline, &Edge { ends, number }, origin, [Vec2::ZERO, outward]);
        if !faces(target.core, piece.core, -outward) || heading().is_some_and(|places| places != Location::OUTSIDE) {
            None
        } else if leaving {
            leave(ray, piece.core, 0.0)
        } else {
            enter(ray, piece.core)
        }
    });
    first.arrival(target)
}

/// Where a ray meets an edge that it does not start on.
fn enter(ray: &ShapeCast<'_>, edge: Core<'_, f64>) -> Option<RawHit> {
    ray.pass_on(ray.course(0.0), ray.mover.core, edge).filter(|_| !ray.starts_on(edge.without_radius()))
}

/// A point of a ray, held exactly: where it crosses the line through a point in a direction that it is to the left of.
type Station = (Vec2, [Vec2; 2]);

/// The first and the last point of an edge on the line of a ray that meets it.
fn stations(direction: Vec2, [a, b]: [Vec2; 2]) -> [Station; 2] {
    match cross_sign([a, b], [Vec2::ZERO, direction]) {
        Ordering::Greater => [(a, [a, b]); 2],
        Ordering::Less => [(a, [b, a]); 2],
        Ordering::Equal => {
            let ends = if a.precedes(b) == Vec2::ZERO.precedes(direction) { [a, b] } else { [b, a] };
            ends.map(|end| (end, [Vec2::ZERO, direction.right()]))
        }
    }
}

/// A polyline has no inside, so the ray's stretches on its edges are joined where they meet.
fn polyline_turning_point(ray: &ShapeCast<'_>, target: View<'_, f64>, leaving: bool) -> Option<Arrival> {
    let order = |(q, [a, b]): Station, (w, [u, v]): Station| {
        time_gap::sign([a, b, q, u, v, w, ray.mover.core.any_point(), ray.direction], [])
    };
    let mut stretches: Vec<([Station; 2], Option<RawHit>, Piece<'_>)> = Vec::new();
    ray.along(ray.mover.core, (target, None), &mut Earliest::default(), |piece| {
        let entry = enter(ray, piece.core);
        if entry.is_some() || ray.starts_on(piece.core.without_radius()) {
            stretches.push((stations(ray.direction, first_edge(piece.core)), entry, piece));
        }
        None
    });
    stretches.sort_unstable_by(|a, b| order(a.0[0], b.0[0]).then(a.2.edge.cmp(&b.2.edge)));
    let mut last: Option<(Station, Piece<'_>)> = None;
    for ([start, end], entry, piece) in stretches {
        if last.is_some_and(|(last, _)| order(start, last).is_gt()) {
            if leaving {
                break;
            }
            return Some(Arrival::on(target, piece, entry?));
        }
        last = last.filter(|&(last, _)| order(last, end).is_ge()).or(Some((end, piece)));
    }
    let (_, piece) = last.filter(|_| leaving)?;
    Some(Arrival::on(target, piece, leave(ray, piece.core, 0.0)?))
}
