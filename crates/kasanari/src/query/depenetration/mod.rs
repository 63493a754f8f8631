//! The minimum translation: the shortest move that ends an overlap.
//!
//! For convex shapes it is their manifold's. For concave ones it is the nearest point on the [`boundary`] of their
//! Minkowski difference, which takes a [`search`].

mod boundary;
mod search;

use core::cmp::Ordering;

pub(crate) use boundary::BoundaryPiece;
use search::Depenetration;

use super::relate::{is_clear_after, relate_cores};
use crate::composite::{Composite, Location, Piece, Region};
use crate::exact::RadiusSum;
use crate::kernel::{self, ANY_NORMAL, ContactPoint, Manifold, Relation, clears_along_axis, manifold, project};
use crate::math::{Aabb, Float, Real, Vec2, Vector, select};
use crate::rounding::{back_off, placement_margin, point_tolerance, translation_error};
use crate::shape::{Core, Outline, TransformScratch, View};

/// The depth of an overlap of convex cores with these bounds, made deep enough that the move survives rounding.
#[inline(always)]
pub(super) fn safe_depth<T: Real>(manifold: &Manifold, [mover, other]: [Aabb; 2], radii: RadiusSum) -> T {
    let (normal, depth) = (manifold.normal, manifold.first.depth.fast_max(0.0));
    let (plain, padded) =
        (T::from_f64(depth), T::from_f64(depth + placement_margin::<T>(mover, other, radii.sum(), depth)));
    select(clears_along_axis([mover, other], radii, normal, normal.narrow::<T>() * plain), plain, padded)
}

/// Two shapes, of which at least one is concave, and the first is to move.
#[derive(Clone, Copy)]
pub(super) struct ConcavePair<'a> {
    pub a: View<'a>,
    pub b: View<'a>,
    /// The shapes with every vertex that they were given, for trying a move out.
    given: [View<'a>; 2],
}

/// An order of shapes that does not depend on which is given first, with those of fewer edges before the others.
fn cmp_shapes(a: View, b: View) -> Ordering {
    match (a.core, b.core) {
        (Core::Outline(p), Core::Outline(q)) => {
            let key = |outline: &Outline| (outline.points.len(), outline.ring_count(), outline.is_closed);
            let mut corners = p.points.iter().zip(&q.points).map(|(p, q)| p.order(q));
            key(p)
                .cmp(&key(q))
                .then(a.radius.total_cmp(&b.radius))
                .then_with(|| corners.find(|it| it.is_ne()).unwrap_or(Ordering::Equal))
        }
        (Core::Convex(_), _) => Ordering::Less,
        (Core::Outline(_), Core::Convex(_)) => Ordering::Greater,
    }
}

/// A unit direction and a length.
type Move<T> = (Vec2, T);

/// An offset as a direction and a length.
///
/// A place that fits exactly is reached only if their product is that very offset. So one within `tolerance` of round
/// numbers is taken for those, and the lengths next to the nearest are tried too.
fn as_move<T: Real>(offset: Vec2, tolerance: f64) -> Option<Move<T>> {
    // Adding this rounds to a power of two that is about a million tolerances.
    let anchor = tolerance * 1e22;
    let round = Vec2::new(offset.x + anchor - anchor, offset.y + anchor - anchor);
    let (length, is_round) = (T::from_f64(round.length()), (round - offset).max_norm() <= tolerance);
    let is_exact = |&(normal, depth): &Move<T>| {
        (normal.narrow::<T>() * depth).wide() == round && (normal.length() - 1.0).abs() <= 2.0 * T::ROUNDOFF
    };
    let lengths = [length, length.next_up(), length.next_down()].into_iter().filter(|_| is_round);
    let exact = lengths.map(|depth| (round / depth.to_f64(), depth)).find(is_exact);
    exact.or_else(|| Some((offset.unit()?, T::from_f64(offset.length()))))
}

impl<'a> ConcavePair<'a> {
    pub fn new(a: View<'a>, b: View<'a>) -> Self {
        Self { a: a.simplified(), b: b.simplified(), given: [a, b] }
    }

    pub fn margin<T: Real>(&self, travel: f64) -> f64 {
        let both = self.a.core.bounds().union(self.b.core.bounds());
        placement_margin::<T>(both, both, self.a.radius + self.b.radius, travel)
    }

    /// Visits the pairs of pieces that are at least this close.
    pub fn each_meeting(&self, closeness: Relation, visit: &mut dyn FnMut([Piece<'a>; 2], Manifold)) {
        let radii = self.a.radii(self.b);
        self.a.core.any_pair(self.b.core, &radii, &mut |pieces @ [a, b], is_sure| {
            if is_sure || kernel::relate_dyn(&a.core, &b.core, &radii) >= closeness {
                visit(pieces, manifold::of(&a.core, &b.core, [self.a.radius, self.b.radius]));
            }
            false
        });
    }

    /// The move, and whether it is known to be the shortest.
    ///
    /// So that the order of the two cannot matter, the search always moves the same one: the smaller.
    pub fn minimum_translation<T: Real>(self) -> (Move<T>, bool) {
        let [a, b] = self.given;
        if cmp_shapes(self.a, self.b).is_le() {
            return self.search(false);
        }
        let ((normal, depth), is_shortest) = Self::new(b, a).search(true);
        ((Vec2::ZERO - normal, depth), is_shortest)
    }

    /// Tests a move exactly, and gives one that also holds if `is_reversed`, where the second shape moves the other
    /// way.
    ///
    /// A place is taken only if it will do for both. That is so if a little farther on, the gap is wider than rounding.
    /// Only where it is not, or the second shape is to move, does that take a copy of it.
    fn accept<T: Real>(
        &self,
        (normal, depth): Move<T>,
        is_reversed: bool,
        scratch: &mut [TransformScratch; 2],
    ) -> Option<Move<T>> {
        let ([a, b], [own, other], offset) = (self.given, scratch, |depth: T| normal.narrow::<T>() * depth);
        is_clear_after(a, offset(depth), b, own).then_some(())?;
        let mut reversed = || is_clear_after(b, -offset(depth), a, other).then_some((normal, depth));
        let mut with_room = || {
            let gap = 2.0 * translation_error::<T>(a.core.bounds().union(b.core.bounds()).max_norm() + depth.to_f64());
            // Out of a wedge, the gap opens slowly.
            [3.0, 24.0].into_iter().find_map(|gaps| {
                let farther = T::from_f64(depth.to_f64() + gaps * gap);
                let (moved, radii) = (own.translated(a, offset(farther)).core, RadiusSum([a.radius, b.radius, gap]));
                (relate_cores(&moved, &b.core, &radii, Relation::Touching) == Relation::Apart)
                    .then_some((normal, farther))
            })
        };
        // A large polygon that touches itself takes long to move, which is not worth saving a few roundings of depth.
        let is_costly =
            matches!(b.core, Core::Outline(outline) if outline.is_non_simple() && outline.edges.len() > 256);
        match is_reversed {
            true if is_costly => with_room().or_else(reversed),
            true => reversed().or_else(with_room),
            false => with_room().or_else(reversed).map(|_| (normal, depth)),
        }
    }

    /// Every move is tested exactly before it is returned, but for one that separates the hulls by a margin.
    fn search<T: Real>(self, is_reversed: bool) -> (Move<T>, bool) {
        let mut scratch = Default::default();
        let mut clears = |found: Move<T>| self.accept(found, is_reversed, &mut scratch);
        // No move is shorter than these two, but to a place that fits only exactly. Mostly the longer is enough.
        let needs = [self.deepest_edge_pair(), self.buried_point()].into_iter().flatten();
        let needs =
            needs.map(|(manifold, bounds)| (manifold.normal, safe_depth::<T>(&manifold, bounds, self.a.radii(self.b))));
        let need = needs.max_by(|a, b| a.1.to_f64().total_cmp(&b.1.to_f64()));
        if let Some(found) = need.and_then(&mut clears) {
            return (found, true);
        }
        let tolerance = point_tolerance(self.a.bounds().half_perimeter() + self.b.bounds().half_perimeter());
        let mut accept = |offset: Vec2| clears(as_move(offset, tolerance)?);
        let size = self.a.bounds().half_perimeter().min(self.b.bounds().half_perimeter());
        let rounding = self.margin::<T>(size);
        let (direction, least) = need.map_or((ANY_NORMAL, 0.0), |(normal, depth)| (normal, depth.to_f64()));
        // Large shapes that barely overlap have many edges within a little of their size.
        let step = match self.b.core {
            Core::Outline(outline) if need.is_none() => size / (8 + outline.edges.len()) as f64,
            _ if size > 32.0 * least => least,
            _ => (size / 8.0).max(least / 256.0),
        };
        let search = Depenetration { mover: self.a, obstacle: self.b, rounding, least, step };
        match search.run(&mut accept) {
            Some(found) => (found, true),
            None => (self.by_line_search((direction, least.max(rounding)), &mut accept), false),
        }
    }

    /// The manifold of the two pieces that overlap most, and their bounds.
    fn deepest_edge_pair(self) -> Option<(Manifold, [Aabb; 2])> {
        let mut deepest: Option<(Manifold, [Aabb; 2])> = None;
        self.each_meeting(Relation::Overlapping, &mut |[a, b], manifold| {
            if deepest.is_none_or(|(other, _)| manifold.first.depth > other.first.depth) {
                deepest = Some((manifold, [a.core.bounds(), b.core.bounds()]));
            }
        });
        deepest
    }

    /// Likewise for a point of one shape, if it lies inside the other polygon, and the nearest edge.
    fn buried_point(self) -> Option<(Manifold, [Aabb; 2])> {
        [(self.a, self.b, true), (self.b, self.a, false)].into_iter().find_map(|(inner, outer, inner_moves)| {
            let (point, Core::Outline(outline)) = (inner.core.any_point(), outer.core) else { return None };
            if !outline.is_closed || outline.locate(point) != Location::INSIDE {
                return None;
            }
            let foot = outline.nearest_edge(point).1;
            let [on_a, on_b] = if inner_moves { [point, foot] } else { [foot, point] };
            let (normal, length) = (on_b - on_a).unit_and_length()?;
            let depth = length + self.a.radius + self.b.radius;
            // Along an axis the two points settle the depth. Otherwise the margin is that of the whole shapes.
            let is_axis_aligned = normal.x == 0.0 || normal.y == 0.0;
            let bounds =
                if is_axis_aligned { [on_a, on_b].map(Aabb::at) } else { [self.a.core, self.b.core].map(Core::bounds) };
            Some((Manifold::single(normal, ContactPoint { on_a, on_b, depth }), bounds))
        })
    }

    /// For overlaps too large to search: goes on from a move that is too short, and if that leads far, also tries the
    /// direction that separates the hulls.
    fn by_line_search<T: Real>(self, start: Move<f64>, accept: &mut dyn FnMut(Vec2) -> Option<Move<T>>) -> Move<T> {
        let ((direction, least), mut best) = (start, self.separating_hulls::<T>());
        for direction in [direction, best.0] {
            let limit = best.1.to_f64() - least;
            if limit > least || direction == best.0 {
                let found = back_off(least / 8.0, limit, self.margin::<T>(least), &mut |extra| {
                    accept(direction * (least + extra))
                });
                best = found.unwrap_or(best);
            }
        }
        best
    }

    /// The shortest move that separates the projections along one of 32 directions.
    fn separating_hulls<T: Real>(self) -> Move<T> {
        let origin = self.b.core.any_point();
        let lowest = |core: Core, direction: Vec2| match core {
            Core::Outline(outline) => {
                outline.points.iter().fold(f64::INFINITY, |low, &point| low.fast_min((point - origin).dot(direction)))
            }
            Core::Convex(core) => project(core, origin, direction)[0],
        };
        let mut best = (ANY_NORMAL, f64::INFINITY);
        for at in 0..32 {
            let (sin, cos) = libm::sincos(core::f64::consts::TAU * f64::from(at) / 32.0);
            let direction = Vector::new(cos, sin);
            let depth =
                self.a.radius + self.b.radius - lowest(self.a.core, direction) - lowest(self.b.core, -direction);
            best = if depth < best.1 { (direction, depth) } else { best };
        }
        (best.0, T::from_f64(best.1 + self.margin::<T>(best.1)))
    }
}
