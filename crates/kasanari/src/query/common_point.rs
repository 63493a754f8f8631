//! A point that two shapes have in common. They must not be apart.

use super::relate::intersects_dyn;
use crate::composite::{any_edge_pair, intersection, nearest_pieces};
use crate::exact::{RadiusSum, intersect_segments};
use crate::kernel::distance::gap_with_points;
use crate::kernel::segment_segment;
use crate::math::{Float, Format, TINY_LENGTH, Vec2, select};
use crate::shape::ConvexCore::{Box, Point, Segment};
use crate::shape::{Core, View};

/// From the nearest points of two cores, this far apart, to those of the shapes; or to one that both hold.
#[inline]
pub(super) fn on_surfaces([p, q]: [Vec2; 2], distance: f64, [r, s]: [f64; 2], are_apart: bool) -> [Vec2; 2] {
    let whole = distance.fast_max(r + s).fast_max(f64::MIN_SUBNORMAL);
    let on_b = q + (p - q) * (s / whole);
    [select(are_apart, p + (q - p) * (r / whole), on_b), on_b]
}

#[inline(never)]
pub(crate) fn common_point(a: View, b: View) -> Vec2 {
    let (p, q, radii) = (a.core.simplified(), b.core.simplified(), [a.radius, b.radius]);
    match (p, q) {
        (Core::Convex(Point(point)), _) if a.radius == 0.0 => return point,
        _ if a.radii(b).is_zero() => return common_core_point(p, q),
        (Core::Convex(own), Core::Convex(other)) => match gap_with_points(&own, &other) {
            gap if gap.surely_meet => return common_core_point(p, q),
            gap if !gap.may_meet && gap.square > TINY_LENGTH => return on_surfaces(gap.points, 0.0, radii, false)[0],
            _ => {}
        },
        _ => {}
    }
    if intersects_dyn(View { core: p, radius: 0.0 }, View { core: q, radius: 0.0 }) {
        common_core_point(p, q)
    } else {
        on_surfaces(nearest_pieces(p, q, true).points, 0.0, radii, false)[0]
    }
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
    found.unwrap_or_else(|| if a.bounds().holds(b.bounds()) { b.any_point() } else { a.any_point() })
}
