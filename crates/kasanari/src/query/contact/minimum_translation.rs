//! The move that ends an overlap with a concave polygon or a polyline.

use super::concave::ConcavePair;
use super::depenetration::{Depenetration, Obstacles};
use super::manifold::{ANY_NORMAL, Manifold};
use super::safe_depth;
use crate::exact::RadiusSum;
use crate::math::{Real, Vec2, Vector};
use crate::query::pieces::{Piece, clears_along_axis};
use crate::query::relate::{Relation, relate_dyn};
use crate::shape::{Core, Quad, TransformScratch, View};

/// How many ways for a corner to rest on a side the search for the shortest move takes in.
const MAX_BOUNDARY_PIECES: usize = 2000;

/// Enough to close in from any length to a rounding.
const BISECTIONS: usize = 64;

/// A direction and a length.
type Move<T> = (Vec2, T);

impl ConcavePair<'_> {
    pub fn minimum_translation<T: Real>(self) -> Move<T> {
        let mut room = TransformScratch::new();
        let mut clears = |(normal, depth): Move<T>| {
            let moved = room.translated(self.a, normal.narrow::<T>() * depth);
            (relate_dyn(moved.core, self.b.core, self.radii()) != Relation::Overlapping).then_some((normal, depth))
        };
        // No move is shorter than these, short of slipping through a point where two rings touch, and mostly the longest of them is enough.
        let needs = [self.off_deepest_edge::<T>(), self.out_of_burial::<T>()];
        let need = needs.into_iter().flatten().max_by(|a, b| a.1.to_f64().total_cmp(&b.1.to_f64()));
        if let Some(way) = need.and_then(&mut clears) {
            return way;
        }
        let mut accept = |offset: Vec2| clears((offset.unit()?, T::from_f64(offset.length())));
        let size = self.a.bounds().half_perimeter().min(self.b.bounds().half_perimeter());
        let rounding = self.allowance::<T>(size);
        let (direction, least) = need.map_or((ANY_NORMAL, 0.0), |(normal, depth)| (normal, depth.to_f64()));
        // Large shapes that barely overlap have many edges within a little of their size.
        let step = if size > 32.0 * least { least } else { (size / 8.0).max(least / 256.0) };
        let obstacles: Obstacles<'_, '_> = &|_, visit| visit(self.b);
        let escape = Depenetration { mover: self.a, obstacles, rounding, least, step, max_pieces: MAX_BOUNDARY_PIECES };
        escape.search(&mut accept).unwrap_or_else(|| self.by_trial((direction, least.max(rounding)), &mut accept))
    }

    fn off_deepest_edge<T: Real>(self) -> Option<Move<T>> {
        let mut deepest: Option<([Piece<'_>; 2], Manifold)> = None;
        self.each_meeting(Relation::Overlapping, |pieces, manifold| {
            if deepest.is_none_or(|(_, other)| manifold.first.depth > other.first.depth) {
                deepest = Some((pieces, manifold));
            }
        });
        let (pieces, manifold) = deepest?;
        let [a, b] = self.views(pieces);
        Some((manifold.normal, safe_depth(a, b, &manifold)))
    }

    /// The move that takes a point of one shape, if it lies inside the other polygon, out over the nearest edge.
    fn out_of_burial<T: Real>(self) -> Option<Move<T>> {
        [(self.a, self.b, 1.0), (self.b, self.a, -1.0)].into_iter().find_map(|(inner, outer, sign)| {
            let (point, Core::Outline(outline)) = (inner.core.any_point(), outer.core) else { return None };
            if relate_dyn(Core::Point(point), outer.core, RadiusSum::none()) != Relation::Overlapping {
                return None;
            }
            let [from, to] = outline.nearest_edge(point).ends;
            let foot = point.nearest_on(from, to);
            let normal = (foot - point).unit()? * sign;
            let depth = (foot - point).length() + self.radii().sum();
            let [inner, outer] =
                [(point, inner), (foot, outer)].map(|(at, shape)| View { core: Core::Point(at), ..shape });
            let [a, b] = if sign > 0.0 { [inner, outer] } else { [outer, inner] };
            let plain = T::from_f64(depth);
            let is_plain =
                clears_along_axis(a.core.bounds(), b.core.bounds(), self.radii(), normal, normal.narrow::<T>() * plain);
            Some((normal, if is_plain { plain } else { T::from_f64(depth + self.allowance::<T>(depth)) }))
        })
    }

    /// For tangles too large to search: goes on from a move that is too short, and if that leads far, also comes back
    /// from one that parts the hulls.
    fn by_trial<T: Real>(
        self,
        (direction, least): Move<f64>,
        accept: &mut dyn FnMut(Vec2) -> Option<Move<T>>,
    ) -> Move<T> {
        let extent = self.a.bounds().union(self.b.bounds()).half_perimeter();
        let lengths = (0..).map(|step| least * (1.0 + libm::scalbn(0.125, 2 * step)));
        let onward =
            lengths.take_while(|&length| length < extent).take(8).find_map(|length| accept(direction * length));
        let onward = onward.map(|clear| self.shortened(clear, least, accept));
        if let Some(way) = onward.filter(|way| way.1.to_f64() < 2.0 * least) {
            return way;
        }
        let back = self.shortened(self.hull_parting(), least, accept);
        onward.filter(|way| way.1 < back.1).unwrap_or(back)
    }

    /// The shortest of some moves that part the hulls.
    fn hull_parting<T: Real>(self) -> Move<T> {
        let origin = self.b.core.any_point();
        let lowest = |core: Core<'_, f64>, direction: Vec2| {
            let height = |point: Vec2| (point - origin).dot(direction);
            match core {
                Core::Outline(outline) => outline.points.iter().copied().map(height).fold(f64::INFINITY, f64::min),
                _ => core.corners(&mut Quad::default()).iter().map(height).fold(f64::INFINITY, f64::min),
            }
        };
        let parting = |direction: Vec2| {
            let depth = self.radii().sum() - lowest(self.a.core, direction) - lowest(self.b.core, -direction);
            (direction, depth + 2.0 * self.allowance::<T>(depth))
        };
        let compass = (0..32).map(|at| libm::sincos(core::f64::consts::TAU * f64::from(at) / 32.0));
        let ways = compass.map(|(sin, cos)| parting(Vector::new(cos, sin)));
        let (direction, depth) = ways.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((ANY_NORMAL, 0.0));
        (direction, T::from_f64(depth))
    }

    /// Bisects between a move that clears and a length that does not, until the shapes end up touching. It goes by
    /// ratio: a sliver's depth is tiny beside its shapes.
    fn shortened<T: Real>(
        self,
        mut clear: Move<T>,
        mut blocked: f64,
        accept: &mut dyn FnMut(Vec2) -> Option<Move<T>>,
    ) -> Move<T> {
        for _ in 0..BISECTIONS {
            if clear.1.to_f64() - blocked <= self.allowance::<T>(blocked) {
                break;
            }
            let middle = libm::sqrt(blocked) * libm::sqrt(clear.1.to_f64());
            match accept(clear.0 * middle) {
                Some(shorter) => clear = shorter,
                None => blocked = middle,
            }
        }
        clear
    }
}
