//! Apart, touching or overlapping: of two cores that a reach may bridge.
//!
//! With a reach, the distance between the cores is compared with it. Without one, convex cores overlap when no
//! line has them on its two sides, touch when such a line meets both, and are otherwise apart.

pub(super) mod capsules;
pub(super) mod lanes;
pub(super) mod outline;
pub(super) mod place;
mod plain;
pub(super) mod runs;
pub(crate) mod verdict;

use core::cmp::Ordering;
use core::fmt;

use crate::exact::polynomials::{quick_point_gap, quick_segment_gap, segment_gap};
use crate::exact::{Grid, RadiusSum, gap_along_axis};
use crate::math::{Aabb, Real, Vec2, Vector, cold_path};
use crate::shape::form::{BOX, EDGE, Form, POINT, Question, ask};
use crate::shape::{Core, View};

/// How two shapes meet. The order is from farthest to closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Relation {
    /// No common point.
    Apart,
    /// Common points but no depth: tangent circles, neighbouring tiles, a point on an outline.
    Touching,
    /// A point of one is strictly inside the other's area, or two segments cross at a point that ends neither.
    Overlapping,
}

impl Relation {
    #[inline(always)]
    pub(crate) fn of_gap(sign: Ordering) -> Self {
        match sign {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }

    /// From 0 for apart to 2 for overlapping.
    #[inline(always)]
    pub(crate) fn of_rank(rank: u8) -> Self {
        match rank {
            0 => Self::Apart,
            1 => Self::Touching,
            _ => Self::Overlapping,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_boxes<T: Real>(a: Aabb<T>, b: Aabb<T>) -> Self {
        Self::of_rank(u8::from(a.meets(b)) + u8::from(a.overlaps(b)))
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["apart", "touching", "overlapping"][*self as usize])
    }
}

/// The relation of two shapes, of which one is grown by this much more.
pub(crate) struct Relate<T>(pub T);

impl<T: Real> Relate<T> {
    #[inline(always)]
    pub fn plainly() -> Self {
        Self(-T::ZERO)
    }
}

impl<T: Real> Question<T> for Relate<T> {
    type Output = Relation;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> Relation {
        let radii = RadiusSum([a.radius, b.radius, self.0]);
        if const { A <= B } { relate_in_order(a, b, radii) } else { relate_in_order(b, a, radii) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Relation {
        let radii = RadiusSum([a.radius, b.radius, self.0.to_f64()]);
        outline::relate(a.core, b.core, radii, Relation::Overlapping)
    }
}

/// Whether two shapes have a common point. Unlike their relation, that is known at the first one found.
pub(crate) struct Meets;

impl<T: Real> Question<T> for Meets {
    type Output = bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> bool {
        relate(a, b) != Relation::Apart
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> bool {
        outline::relate(a.core, b.core, RadiusSum::of(a.radius, b.radius), Relation::Touching) != Relation::Apart
    }
}

/// [`Meets`] as a call.
#[inline(never)]
pub(crate) fn intersects_dyn(a: View<'_, f64>, b: View<'_, f64>) -> bool {
    match (a.core, b.core) {
        (Core::Outline(_), _) | (_, Core::Outline(_)) => Question::<f64>::outlines(Meets, a, b),
        _ => relate_dyn(a.core, b.core, RadiusSum::of(a.radius, b.radius)) != Relation::Apart,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn relate<T: Real, const A: u8, const B: u8>(a: Form<'_, T, A>, b: Form<'_, T, B>) -> Relation {
    Relate::plainly().forms(a, b)
}

/// The relation of any two cores, as a call, for use off the hottest paths.
#[inline(never)]
pub(crate) fn relate_dyn(a: Core<'_, f64>, b: Core<'_, f64>, RadiusSum([r, s, t]): RadiusSum<f64>) -> Relation {
    ask(Relate(t), &View { core: a, radius: r }, &View { core: b, radius: s })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn relate_in_order<T: Real, const A: u8, const B: u8>(
    a: Form<'_, T, A>,
    b: Form<'_, T, B>,
    radii: RadiusSum<T>,
) -> Relation {
    match (A, B) {
        (POINT, POINT) => Relation::of_gap(quick_point_gap([a.at(), b.at()], radii.0)),
        (POINT, EDGE) => point_and_edge(a.at(), b.ends, radii),
        (POINT | BOX, BOX) if radii.is_zero() => Relation::of_boxes(a.bounds(), b.bounds()),
        // Not `clamp`: that shares a comparison with the arm above, and then compiles to slower code.
        (POINT, BOX) => Relation::of_gap(quick_point_gap([a.at(), b.ends[0].max(b.ends[1].min(a.at()))], radii.0)),
        (BOX, BOX) => Relation::of_gap(quick_point_gap(a.bounds().nearest_points(b.bounds()), radii.0)),
        (EDGE, EDGE) if radii.is_zero() => verdict::sharp_edges(a.ends, b.ends).relation().unwrap_or_else(|| {
            place::relate_edges(a.ends[0].wide(), a.ends[1].wide(), b.ends[0].wide(), b.ends[1].wide())
        }),
        (EDGE, EDGE) => capsules::edges(a.ends, b.ends, radii),
        (EDGE, BOX) if radii.is_zero() => {
            verdict::sharp_edge_and_box(a.ends, b.bounds()).relation().unwrap_or_else(|| {
                plain::edge_and_box(a.ends[0].wide(), a.ends[1].wide(), b.ends[0].wide(), b.ends[1].wide())
            })
        }
        (EDGE, BOX) => capsules::edge_and_box(a.ends, b.bounds(), radii),
        _ => {
            let (a, ring, [r, s, t]) = (a.wide(), b.ring(), radii.wide().0);
            match A {
                _ if !a.bounds().grown(radii.upper_bound()).meets(ring.bounds) => Relation::Apart,
                POINT => lanes::ring_and_point(ring, a.at(), r, s, t),
                EDGE => lanes::ring_and_edge(ring, a.ends[0], a.ends[1], r, s, t),
                BOX => lanes::ring_and_box(ring, a.ends[0], a.ends[1], r, s, t),
                _ => lanes::rings(a.ring(), ring, r, s, t),
            }
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn point_and_edge<T: Real>(point: Vector<T>, [a, b]: [Vector<T>; 2], radii: RadiusSum<T>) -> Relation {
    #[inline(never)]
    fn close_call(point: Vec2, a: Vec2, b: Vec2, r: f64, s: f64, t: f64) -> Ordering {
        if (a.x == b.x) | (a.y == b.y) {
            return match Aabb::between(a, b).clamp(point) {
                foot if foot.x == point.x => gap_along_axis(foot.y, point.y, RadiusSum([r, s, t])),
                foot if foot.y == point.y => gap_along_axis(foot.x, point.x, RadiusSum([r, s, t])),
                foot => quick_point_gap([foot, point], [r, s, t]),
            };
        }
        segment_gap::sign([a, b, point], [r, s, t])
    }
    Relation::of_gap(match quick_segment_gap([a, b, point], radii.0).sign() {
        Some(sign) => sign,
        None => {
            cold_path();
            let (length, [r, s, t]) = ((b - a).max_norm(), radii.wide().0);
            let grid = Grid::for_extent(Vector::new(length, (point - a).max_norm()), radii.0);
            if length > T::ZERO && grid.holds([a, b, point], radii.0) {
                // Each difference is within 2^10 steps of the grid, so no step of the formula rounds in `f64`.
                let gap = quick_segment_gap([a.wide(), b.wide(), point.wide()], [r, s, t]).value;
                (gap > 0.0).cmp(&(gap < 0.0))
            } else {
                close_call(point.wide(), a.wide(), b.wide(), r, s, t)
            }
        }
    })
}
