//! The normal cone of two convex shapes that touch: all the axes that separate them.
//!
//! A side that rests on anything has one such axis. Where a corner meets a corner they fill an angle, which sides of the
//! two bound. So the axes to try are x, y, the sides, and with a radius the line between the nearest points.

use super::distance::nearest_points;
use super::support::project;
use super::{ANY_NORMAL, Relation, relate_dyn};
use crate::exact::RadiusSum;
use crate::math::{Aabb, Float, Vec2};
use crate::rounding::{separation_error, side_error};
use crate::shape::{ConvexCore, View};

/// A convex core and its radius, in a box that holds all of it.
#[derive(Clone, Copy)]
pub(crate) struct ConvexView<'a> {
    pub core: ConvexCore<'a>,
    pub radius: f64,
    pub bounds: Aabb,
}

/// A unit normal, and the gap between the projections of two shapes on it.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub normal: Vec2,
    pub gap: f64,
}

impl Axis {
    #[inline]
    pub fn is_slanted(&self) -> bool {
        (self.normal.x != 0.0) & (self.normal.y != 0.0)
    }
}

/// The normals point out of the second shape.
#[derive(Clone, Copy)]
pub(crate) struct NormalCone {
    /// The axis with the widest gap. For shapes that overlap, that is the least depth.
    pub best: Axis,
    /// Its bounds, to the right and to the left. Both are `best` if no axis separates.
    pub ends: [Axis; 2],
    /// The point of the second shape that is nearest to the first. `None` if their cores overlap.
    pub point: Option<Vec2>,
}

impl<'a> ConvexView<'a> {
    #[inline(always)]
    pub fn new(core: ConvexCore<'a>, radius: f64) -> Self {
        Self { core, radius, bounds: if radius > 0.0 { core.bounds().grown_outward(radius) } else { core.bounds() } }
    }

    pub fn view(&self) -> View<'a> {
        self.core.with_radius(self.radius)
    }

    /// Its least and its greatest height above `origin`, along a unit direction.
    #[inline(always)]
    pub fn extent(&self, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let [low, high] = project(self.core, origin, direction);
        [low - self.radius, high + self.radius]
    }

    /// How far it would have to shift aside, so as to pass `other` in a unit direction.
    #[inline]
    pub fn overlap_across(&self, other: &ConvexView, direction: Vec2) -> f64 {
        let (origin, side) = (self.bounds.min, direction.right());
        let (own, other) = (self.extent(origin, side), other.extent(origin, side));
        (other[1] - own[0]).fast_min(own[1] - other[0])
    }

    /// The greatest distance between two of its points, by rotating calipers.
    pub fn diameter(&self) -> f64 {
        let ConvexCore::Polygon(_, polygon) = self.core else {
            return self.core.bounds().size().length() + 2.0 * self.radius;
        };
        let (mut far, mut longest) = (polygon.after(0), 0.0);
        for [from, to] in polygon.edges() {
            while (to - from).scaled_up().cross((polygon.edge(far)[1] - polygon.vertex(far)).scaled_up()) > 0.0 {
                far = polygon.after(far);
            }
            longest = [from, to].iter().fold(longest, |most, &end| (polygon.vertex(far) - end).length().fast_max(most));
        }
        longest + 2.0 * self.radius
    }

    /// No more than its least width.
    pub fn thickness(&self) -> f64 {
        let polygon = self.core.polygon();
        let [a, b, c] = [0, 1, 2].map(|third| polygon.vertex(third * polygon.len() / 3));
        ((b - a).cross(c - a) / polygon.bounds.half_perimeter()).fast_max(0.0) + 2.0 * self.radius
    }

    /// Its [`side_error`].
    #[inline(always)]
    pub fn side_error(&self) -> f64 {
        side_error(self.core.bounds(), matches!(self.core, ConvexCore::Box(_)))
    }

    /// Whether it overlaps `other`, exactly, given the gap along some axis.
    #[inline(always)]
    pub fn overlaps(&self, other: &ConvexView, gap: f64) -> bool {
        let radii = RadiusSum::of(self.radius, other.radius);
        self.bounds.overlaps(other.bounds)
            && gap <= separation_error(self.bounds, other.bounds, radii.sum())
            && relate_dyn(&self.core, &other.core, &radii) == Relation::Overlapping
    }

    /// Whether it overlaps `other` by more than about `depth`.
    #[inline]
    pub fn is_deeper_in(&self, other: &ConvexView, depth: f64) -> bool {
        let radii = self.radius + other.radius;
        // Where no side separates them, a rounded corner still may.
        let is_in_corner =
            |gap: f64| radii <= depth || gap <= -radii || nearest_points(&self.core, &other.core).0 < radii - depth;
        self.bounds.grown(-depth).overlaps(other.bounds)
            && Search::over_sides(self, other, -depth, 0.0).is_some_and(|search| is_in_corner(search.best.gap))
    }

    /// Visits a point and the outward unit normal of each side that is along neither axis, until `visit` returns true.
    #[inline(always)]
    fn any_slanted_side(&self, mut visit: impl FnMut(Vec2, Vec2) -> bool) -> bool {
        let count = match self.core {
            ConvexCore::Point(_) | ConvexCore::Box(_) => return false,
            ConvexCore::Segment(_) => 2,
            ConvexCore::Polygon(_, polygon) => polygon.len(),
        };
        for at in 0..count {
            let [from, to] = match self.core {
                ConvexCore::Polygon(_, polygon) => polygon.edge(at),
                core => [core.first_edge()[at], core.first_edge()[1 - at]],
            };
            if from.x != to.x && from.y != to.y && visit(from, (to - from).right().unit().unwrap_or(ANY_NORMAL)) {
                return true;
            }
        }
        false
    }
}

/// The axes found so far. One counts as separating if its gap is at least `least`.
struct Search {
    best: Axis,
    ends: Option<[Axis; 2]>,
    least: f64,
}

impl Search {
    /// Tries x, y and the sides. `None` once a gap is wider than `reach`.
    #[inline(always)]
    fn over_sides(a: &ConvexView, b: &ConvexView, reach: f64, tolerance: f64) -> Option<Self> {
        let (above, below) = (a.bounds.min - b.bounds.max, b.bounds.min - a.bounds.max);
        let mut search = Self { best: Axis { normal: ANY_NORMAL, gap: f64::MIN }, ends: None, least: -tolerance };
        search.offer(Vec2::new(0.0, if above.y >= below.y { 1.0 } else { -1.0 }), above.y.fast_max(below.y));
        let is_apart = search
            .offer(Vec2::new(if above.x >= below.x { 1.0 } else { -1.0 }, 0.0), above.x.fast_max(below.x))
            > reach
            || b.any_slanted_side(|from, out| search.offer(out, a.extent(from, out)[0] - b.radius) > reach)
            || a.any_slanted_side(|from, out| search.offer(-out, b.extent(from, out)[0] - a.radius) > reach);
        (!is_apart).then_some(search)
    }

    /// Returns the widest gap.
    #[inline(always)]
    fn offer(&mut self, normal: Vec2, gap: f64) -> f64 {
        let axis = Axis { normal, gap };
        if gap >= self.least {
            let [right, left] = self.ends.get_or_insert([axis; 2]);
            if right.normal.cross(normal) < 0.0 {
                *right = axis;
            } else if left.normal.cross(normal) > 0.0 {
                *left = axis;
            }
        }
        if gap > self.best.gap {
            self.best = axis;
        }
        self.best.gap
    }
}

impl NormalCone {
    /// `None` if the gap is wider than `reach`. An axis along which they overlap by up to `tolerance` counts.
    #[inline(never)]
    pub fn of(a: &ConvexView, b: &ConvexView, reach: f64, tolerance: f64) -> Option<Self> {
        let mut search = Search::over_sides(a, b, reach, tolerance)?;
        let radii = a.radius + b.radius;
        let (distance, gap) = nearest_points(&a.core, &b.core);
        let [on_a, on_b] = gap.points;
        // A side wins over a direction that only rounding tells from it.
        if radii > 0.0
            && distance - radii
                > search.best.gap + separation_error(a.bounds, b.bounds, radii).fast_min(tolerance / 8.0)
            && let Some(normal) = (on_a - on_b).unit()
        {
            search.offer(normal, a.extent(on_b, normal)[0] - b.extent(on_b, normal)[1]);
        }
        let Search { best, ends, .. } = search;
        let has_points = best.gap + radii >= -tolerance && (!gap.surely_meet || a.bounds.meets(Aabb::at(on_b)));
        let point =
            has_points.then(|| on_b + best.normal * if best.gap < 0.0 { b.radius.min(distance) } else { b.radius });
        (best.gap <= reach).then(|| Self { best, ends: ends.unwrap_or([best; 2]), point })
    }
}
