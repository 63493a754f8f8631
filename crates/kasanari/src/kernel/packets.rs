//! The kernels for eight edges of an outline at a time, one edge a lane.

use core::cmp::Ordering;

use fearless_simd::Simd;

use super::point_segment::{self, SegmentDistance, side_filter};
use super::support::Support;
use super::{FilterResult, segment_box, segment_segment};
use crate::broad::{DistanceProbe, PathProbe, Probe};
use crate::exact::{RadiusSum, cross, orient2d};
use crate::math::{Aabb, Float, Lanes, Mask, Vec2, cold_path, select, set_bits, with_simd};
use crate::rounding::box_margin;
use crate::shape::{ConvexCore, EdgeList, EdgePacket};

/// A bit for each edge, or pair of edges, that may meet something, and one for each that surely overlaps it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Candidates {
    possible: u64,
    sure: u64,
}

impl Candidates {
    #[inline(always)]
    fn of(packet: &EdgePacket, result: FilterResult<impl Mask>) -> Self {
        let (possible, sure) = (!result.apart.bits() & packet.used(), result.overlapping.bits() & packet.used());
        Self { possible: possible.into(), sure: sure.into() }
    }

    /// Visits each bit, with whether it is sure, until `visit` returns true. The sure ones come first, as they may end
    /// a search.
    #[inline]
    pub fn any(mut self, mut visit: impl FnMut(usize, bool) -> bool) -> bool {
        while self.possible != 0 {
            let is_sure = self.sure != 0;
            let bit = if is_sure { self.sure } else { self.possible }.trailing_zeros();
            if visit(bit as usize, is_sure) {
                return true;
            }
            (self.possible, self.sure) = (self.possible & !(1 << bit), self.sure & !(1 << bit));
        }
        false
    }
}

/// The edges that are within `radii` of a core.
pub(crate) fn near_core(packet: &EdgePacket, core: &ConvexCore, radii: &RadiusSum) -> Candidates {
    match core {
        ConvexCore::Point(point) => with_simd!(simd => {
            let edges @ [from, _] = packet.lanes(simd);
            Candidates::of(packet, point_segment::filter(point.splat(from.x), edges, radii.splat(from.x)))
        }),
        ConvexCore::Segment(segment) if radii.is_zero() => with_simd!(simd => crossing_segment(simd, packet, *segment)),
        ConvexCore::Segment(segment) => near_segment(packet, segment, radii),
        ConvexCore::Box(aabb) if radii.is_zero() => with_simd!(simd => {
            let edges = packet.lanes(simd);
            Candidates::of(packet, segment_box::cores_filter(edges, aabb.splat(edges[0].x)))
        }),
        ConvexCore::Box(_) | ConvexCore::Polygon(..) => {
            Candidates { possible: near_box(packet, &core.bounds(), radii.upper_bound()).into(), sure: 0 }
        }
    }
}

/// One bit for at least each edge whose box is within `distance` of `area`.
#[inline(never)]
fn near_box(packet: &EdgePacket, area: &Aabb, distance: f64) -> u32 {
    with_simd!(simd => {
        let [from, to] = packet.lanes(simd);
        DistanceProbe(*area).ranks(Aabb::between(from, to), distance).1.bits() & packet.used()
    })
}

#[inline(always)]
fn crossing_segment<S: Simd>(simd: S, packet: &EdgePacket, [a, b]: [Vec2; 2]) -> Candidates {
    let edges @ [from, to] = packet.lanes(simd);
    let segment @ [a, b] = [a.splat(from.x), b.splat(from.x)];
    let result = segment_segment::cores_filter(edges, segment);
    // The boxes rule out collinear edges, which the sides leave open.
    let apart = result.apart | !Aabb::between(from, to).meets(Aabb::between(a, b));
    Candidates::of(packet, FilterResult { apart, ..result })
}

#[inline(never)]
fn near_segment(packet: &EdgePacket, [a, b]: &[Vec2; 2], radii: &RadiusSum) -> Candidates {
    with_simd!(simd => {
        let edges @ [from, _] = packet.lanes(simd);
        Candidates::of(packet, segment_segment::filter(edges, [a.splat(from.x), b.splat(from.x)], radii.splat(from.x)))
    })
}

/// The pairs of edges that are within `radii`, each as bit `8 · row + column`.
pub(crate) fn near_pairs(rows: &EdgePacket, columns: &EdgePacket, radii: &RadiusSum) -> Candidates {
    with_simd!(simd => {
        let mut near = rows.used();
        if rows.len > 1 {
            // Boxes cost a tenth of what edges do.
            let ([a, b], [c, d]) = (rows.lanes(simd), columns.lanes(simd));
            let Aabb { min, max } = Aabb::between(a, b).grown(a.x.splat(radii.upper_bound()));
            for row in 0..8 {
                let area = Aabb::of_sides([min.x[row], min.y[row], max.x[row], max.y[row]]).splat(min.x);
                near &= !(u32::from(Aabb::between(c, d).meets(area).bits() == 0) << row);
            }
        }
        let mut all = Candidates::default();
        for row in set_bits(near) {
            let ends = rows.edge(row).ends;
            let found = match radii.is_zero() {
                true => crossing_segment(simd, columns, ends),
                false => near_segment(columns, &ends, radii),
            };
            all.possible |= found.possible << (8 * row);
            all.sure |= found.sure << (8 * row);
        }
        all
    })
}

/// A box, grown by a margin, that moves by `direction` for each unit of time.
#[derive(Clone, Copy)]
pub(crate) struct MovingBox {
    pub start: Aabb,
    pub margin: f64,
    pub direction: Vec2,
    /// Where pieces have an outer side, only those that face against this direction are wanted.
    pub facing: Vec2,
}

impl MovingBox {
    pub fn new(start: Aabb, margin: f64, direction: Vec2) -> Self {
        Self { start, margin, direction, facing: direction }
    }

    /// For searching a tree with these bounds, whose boxes may have been rounded.
    pub fn probe(&self, bounds: Aabb) -> PathProbe<f64> {
        let margin = self.margin + 2.0 * box_margin(self.start.max_norm() + bounds.max_norm() + self.margin);
        PathProbe::new(self.start.grown(margin), self.direction)
    }
}

/// One bit for at least each edge that a moving box passes over by the time `limit`: a separating axis test across
/// the path and along it. If the edges have sides, it leaves out those that surely face away.
pub(crate) fn on_path(packet: &EdgePacket, path: &MovingBox, limit: f64, has_sides: bool) -> u32 {
    with_simd!(simd => {
        let (edges @ [from, to], &MovingBox { start, margin, direction, facing }) = (packet.lanes(simd), path);
        let (like, speed) = (from.x, direction.x.abs() + direction.y.abs());
        let (from, to) = (from - start.min.splat(like), to - start.min.splat(like));
        // Each height is off by a few roundoffs of the lengths in it, times the speed; or by what underflows.
        let lengths = from.max_norm() + to.max_norm() + like.splat(start.half_perimeter() + margin);
        let slop = (lengths * like.constant(box_margin(4.0)) + like.splat(margin)) * like.splat(speed)
            + like.constant(f64::MIN_POSITIVE);
        let travel = (limit * speed * speed * 1.001).fast_max(0.0) + f64::MIN_POSITIVE;
        let mut missed = 0;
        for (axis, travel) in [(direction.right(), 0.0), (direction, travel)] {
            let [low, high] = start.project(simd, start.min, axis);
            let (first, second) = (from.dot(axis.splat(like)), to.dot(axis.splat(like)));
            let is_before = (first.fast_max(second) + slop).less_than(like.splat(low));
            missed |= (is_before | like.splat(high + travel).less_than(first.fast_min(second) - slop)).bits();
        }
        if has_sides {
            let turn = cross::estimate([Vec2::ZERO.splat(like), facing.splat(like), edges[0], edges[1]], []);
            missed |= turn.signs().positive.bits();
        }
        !missed & packet.used()
    })
}

/// The crossing number test: whether an odd number of the edges in these packets cross the horizontal ray from `point`
/// to the right. `None` if the point is on one.
pub(crate) fn crossing_parity(edges: &EdgeList, packets: &[u32], point: Vec2) -> Option<bool> {
    with_simd!(simd => {
        let mut crossed = 0;
        for &at in packets {
            let packet = edges.packet(at as usize);
            let [from, to] = packet.lanes(simd);
            let (at, bounds) = (point.splat(from.x), Aabb::between(from, to));
            let rises = at.y.less_than(to.y).bits();
            let spans = (at.y.less_than(from.y).bits() ^ rises) & packet.used();
            let sides = side_filter(at, [from, to]);
            let (mut left, right) = (sides.positive.bits(), sides.negative.bits());
            // Outside an edge's box, the point's x tells which side it is on.
            let (is_near, is_before) = (bounds.meets(Aabb::at(at)).bits(), at.x.less_than(bounds.min.x).bits());
            for lane in set_bits(is_near & !(left | right) & packet.used()) {
                cold_path();
                let [from, to] = packet.edge(lane).ends;
                match orient2d(from, to, point) {
                    Ordering::Equal => return None,
                    side => left |= u32::from(side.is_gt()) << lane,
                }
            }
            crossed ^= spans & (is_before | is_near & !(left ^ rises));
        }
        Some(crossed.count_ones() % 2 == 1)
    })
}

/// The least squared distance from a point to an edge, and the lane of that edge.
pub(crate) fn nearest_to_point(packet: &EdgePacket, point: Vec2) -> (f64, usize) {
    with_simd!(simd => {
        let edges = packet.lanes(simd);
        SegmentDistance::new(edges).square_to(point.splat(edges[0].x)).argmin()
    })
}

/// The least squared distance from an end of an edge of one packet to an edge of the other, and the lanes of the two.
#[inline(never)]
pub(crate) fn nearest_pair(rows: &EdgePacket, columns: &EdgePacket) -> (f64, [usize; 2]) {
    with_simd!(simd => {
        let edges = columns.lanes(simd);
        let (to_columns, like) = (SegmentDistance::new(edges), edges[0].x);
        let (mut squares, mut best_rows) = (like.constant(f64::INFINITY), like.constant(0.0));
        for row in 0..rows.len {
            let [from, to] = rows.edge(row).ends;
            let to_row = SegmentDistance::new([from, to]).splat(like);
            let square = to_columns.square_to(from.splat(like)).fast_min(to_columns.square_to(to.splat(like)));
            let square = square.fast_min(to_row.square_to(edges[0]).fast_min(to_row.square_to(edges[1])));
            best_rows = select(square.less_than(squares), like.splat(row as f64), best_rows);
            squares = squares.fast_min(square);
        }
        let (square, lane) = squares.argmin();
        (square, [best_rows[lane] as usize, lane.min(columns.len - 1)])
    })
}
