//! A point that two shapes have in common. They must not be apart.

use super::relate::intersects_dyn;
use crate::composite::{any_edge_pair, intersection, nearest_pieces};
use crate::exact::{RadiusSum, intersect_segments};
use crate::kernel::distance::gap_with_points;
use crate::kernel::segment_segment;
use crate::math::{Float, Format, TINY_LENGTH, Vec2, select};
use crate::rounding::distance_margin;
use crate::shape::ConvexCore::{Box, Point, Segment};
use crate::shape::{Core, View};

/// From the nearest points of two cores, this far apart, to those of the shapes; or to one that both hold.
#[inline(always)]
pub(super) fn on_surfaces([p, q]: [Vec2; 2], distance: f64, [r, s]: [f64; 2], are_apart: bool) -> [Vec2; 2] {
    let whole = distance.fast_max(r + s).fast_max(f64::MIN_SUBNORMAL);
    let on_b = q + (p - q) * (s / whole);
    [select(are_apart, p + (q - p) * (r / whole), on_b), on_b]
}

#[inline(never)]
pub(crate) fn common_point(a: View, b: View) -> Vec2 {
    let (p, q) = (a.core.simplified(), b.core.simplified());
    match p {
        Core::Convex(Point(point)) if a.radius == 0.0 => point,
        _ if a.radii(b).is_zero() || intersects_dyn(View { core: p, radius: 0.0 }, View { core: q, radius: 0.0 }) => {
            common_core_point(p, q)
        }
        _ => on_surfaces(nearest_pieces(p, q, true).points, 0.0, [a.radius, b.radius], false)[0],
    }
}

/// For convex shapes with a radius, a quicker way. It finds a point only if they overlap, and far from a tie.
pub(super) fn overlap_point(a: &View, b: &View) -> Option<Vec2> {
    let (Core::Convex(p), Core::Convex(q)) = (&a.core, &b.core) else { return None };
    if a.radii(*b).is_zero() || !a.has_area() || !a.bounds().meets(b.bounds()) {
        return None;
    }
    let (gap, radii) = (gap_with_points(p, q), a.radius + b.radius);
    let margin = distance_margin(p.bounds().half_perimeter() + q.bounds().half_perimeter() + radii);
    if gap.surely_meet {
        return Some(common_core_point(a.core, b.core));
    }
    let overlaps = !gap.may_meet && (TINY_LENGTH..radii - margin).contains(&gap.square.sqrt());
    overlaps.then(|| on_surfaces(gap.points, 0.0, [a.radius, b.radius], false)[0])
}

/// For cores that meet: where their edges do, or else any point of the one that is within the other.
pub(super) fn common_core_point(a: Core, b: Core) -> Vec2 {
    let mut found = None;
    match (a, b) {
        (Core::Convex(Point(point)), _) | (_, Core::Convex(Point(point))) => return point,
        (Core::Convex(Box(a)), Core::Convex(Box(b))) => return a.nearest_points(b)[0],
        (Core::Convex(Segment(p)), Core::Convex(Segment(q))) => {
            found = intersect_segments(p, q).map(|how| segment_segment::common_point(p, q, how));
        }
        _ => {
            any_edge_pair([a, b], &RadiusSum::none(), &mut |[p, q], crosses| {
                found =
                    intersection(p.ends, q.ends, crosses).map(|how| segment_segment::common_point(p.ends, q.ends, how));
                found.is_some()
            });
        }
    }
    let found = found.or_else(|| seed_within(a, b)).or_else(|| seed_within(b, a));
    let is_b_within = is_non_simple(a) || a.bounds().holds(b.bounds()) && !is_non_simple(b);
    found.unwrap_or_else(|| if is_b_within { b.any_point() } else { a.any_point() })
}

fn is_non_simple(core: Core) -> bool {
    matches!(core, Core::Outline(outline) if outline.is_non_simple())
}

/// The parts of a polygon that is not simple need not lie within one another, so each is tried.
fn seed_within(core: Core, other: Core) -> Option<Vec2> {
    let (Core::Outline(outline), true) = (core, is_non_simple(core)) else { return None };
    let mut found = None;
    outline.any_seed(true, |seed| {
        found = intersects_dyn(Point(seed).without_radius(), View { core: other, radius: 0.0 }).then_some(seed);
        found.is_some()
    });
    found
}
