//! The relations of one shape to the blocks of a batch: in lanes, and where those leave them open, one by one.

use fearless_simd::Simd;

use super::columns::{Columns, Row, StoredCore, shape_in};
use super::{BLOCK, BLOCKS_AT_ONCE};
use crate::exact::RadiusSum;
use crate::kernel::{FilterResult, Relation, boxes, point_segment, segment_box, segment_segment};
use crate::math::{Aabb, Float, Format, Lanes, Mask, Real, Vector, set_bits, with_simd};
use crate::query::relate::relate;
use crate::shape::{ConvexCore, Core, View, Viewed};

/// What is known of a block, with a bit for each shape.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockResult {
    pub apart: u64,
    pub touching: u64,
    pub overlapping: u64,
}

impl BlockResult {
    /// Tests the `open` shapes exactly.
    #[inline(never)]
    pub fn settle<T: Real, S: Columns<Scalar = T> + Viewed<T>>(&mut self, rows: &[Row<T>], open: u64, query: &View<T>) {
        for lane in set_bits(open) {
            let relation = relate(shape_in::<S>(rows, lane).view(), *query, -T::ZERO, Relation::Overlapping);
            self.touching |= u64::from(relation == Relation::Touching) << lane;
            self.overlapping |= u64::from(relation == Relation::Overlapping) << lane;
        }
    }
}

type Wide<S, Z> = <<S as Columns>::Scalar as Format>::Wide<Z>;
type Points<S, Z> = [Vector<Wide<S, Z>>; 2];

/// Filters each block. `ZERO_RADIUS` says that nothing has a radius.
#[inline(never)]
pub(super) fn filter<S: Columns, const ZERO_RADIUS: bool>(
    rows: &[Row<S::Scalar>],
    query: &View<'_, S::Scalar>,
    results: &mut [BlockResult; BLOCKS_AT_ONCE],
) {
    // `$own` gets the one or two points that define each stored core, and `$other` those of the query.
    macro_rules! in_lanes {
        ($points:expr, $finds_ties:expr, |$own:pat_param, $other:pat_param, $radii:ident| $result:expr) => {
            with_simd!(simd => {
                let query = ($points, query.radius, $finds_ties);
                each_step::<_, S, ZERO_RADIUS>(
                    simd, rows, query, results, #[inline(always)] |$own, $other, $radii| $result,
                )
            })
        };
    }
    let is_axis_aligned = S::CORE != StoredCore::Segment;
    match query.core {
        Core::Convex(ConvexCore::Point(at)) => {
            in_lanes!([at, at], is_axis_aligned, |own @ [min, max], [at, _], radii| match S::CORE {
                StoredCore::Point => boxes::points_filter([min, at], radii),
                StoredCore::Segment => point_segment::filter(at, own, radii),
                StoredCore::Box if ZERO_RADIUS => boxes::cores_filter(Aabb { min, max }, Aabb::at(at)),
                StoredCore::Box => boxes::point_filter(at, Aabb { min, max }, radii),
            })
        }
        Core::Convex(ConvexCore::Segment(ends)) => {
            in_lanes!(ends, false, |own @ [min, max], ends, radii| match S::CORE {
                StoredCore::Point => point_segment::filter(min, ends, radii),
                StoredCore::Segment if ZERO_RADIUS => segment_segment::cores_filter(own, ends),
                StoredCore::Segment => segment_segment::filter(own, ends, radii),
                StoredCore::Box if ZERO_RADIUS => segment_box::cores_filter(ends, Aabb { min, max }),
                StoredCore::Box => segment_box::filter(ends, Aabb { min, max }, radii),
            })
        }
        Core::Convex(ConvexCore::Box(aabb)) => {
            in_lanes!([aabb.min, aabb.max], is_axis_aligned, |own @ [min, max], other, radii| {
                let aabb = Aabb { min: other[0], max: other[1] };
                match S::CORE {
                    StoredCore::Point | StoredCore::Box if ZERO_RADIUS => boxes::cores_filter(Aabb { min, max }, aabb),
                    StoredCore::Point => boxes::point_filter(min, aabb, radii),
                    StoredCore::Segment if ZERO_RADIUS => segment_box::cores_filter(own, aabb),
                    StoredCore::Segment => segment_box::filter(own, aabb, radii),
                    StoredCore::Box => boxes::points_filter(Aabb { min, max }.nearest_points(aabb), radii),
                }
            })
        }
        // Only the bounds of other shapes fit in lanes.
        Core::Convex(ConvexCore::Polygon(..)) | Core::Outline(_) => {
            let bounds = query.bounds();
            in_lanes!([bounds.min, bounds.max], false, |[a, b], [min, max], radii| {
                let apart = !Aabb::between(a, b).grown(radii.0[0]).meets(Aabb { min, max });
                FilterResult { apart, overlapping: apart & !apart }
            })
        }
    }
}

/// Runs `filter` on each SIMD step. With `finds_ties`, both sides are points or boxes, and the steps that it leaves
/// open are then searched for ties.
#[inline(always)]
fn each_step<Z: Simd, S: Columns, const ZERO_RADIUS: bool>(
    simd: Z,
    rows: &[Row<S::Scalar>],
    ([a, b], radius, finds_ties): ([Vector<S::Scalar>; 2], S::Scalar, bool),
    results: &mut [BlockResult; BLOCKS_AT_ONCE],
    filter: impl Fn(Points<S, Z>, Points<S, Z>, RadiusSum<Wide<S, Z>>) -> FilterResult<<Wide<S, Z> as Float>::Mask>,
) {
    let (none, width) = (Wide::<S, Z>::broadcast(simd, -S::Scalar::ZERO), Wide::<S, Z>::WIDTH);
    let (query, radius) = ([a.splat(none), b.splat(none)], if ZERO_RADIUS { none } else { none.splat(radius) });
    for (rows, slot) in rows.chunks_exact(S::COUNT).zip(results) {
        let mut block = BlockResult::default();
        for lane in (0..BLOCK / width).map(|step| step * width) {
            let (own, own_radius) = load::<Z, S>(simd, rows, lane);
            let result = filter(own, query, RadiusSum([own_radius, radius, none]));
            block.apart |= u64::from(result.apart.bits()) << lane;
            block.overlapping |= u64::from(result.overlapping.bits()) << lane;
        }
        let open = !(block.apart | block.overlapping);
        let mut left = if finds_ties { open } else { 0 };
        while left != 0 {
            let lane = left.trailing_zeros() as usize / width * width % BLOCK;
            left &= !(((1 << width) - 1) << lane);
            let ([min, max], own_radius) = load::<Z, S>(simd, rows, lane);
            let points = Aabb { min, max }.nearest_points(Aabb { min: query[0], max: query[1] });
            let ties = if ZERO_RADIUS {
                Aabb::at(points[0]).meets(Aabb::at(points[1]))
            } else {
                boxes::tie_filter(points, own_radius, radius)
            };
            block.touching |= u64::from(ties.bits()) << lane & open;
        }
        *slot = block;
    }
}

/// The points of the cores of one SIMD step, a single one twice, and their radii.
#[inline(always)]
fn load<Z: Simd, S: Columns>(simd: Z, rows: &[Row<S::Scalar>], lane: usize) -> (Points<S, Z>, Wide<S, Z>) {
    let mut numbers = [Wide::<S, Z>::broadcast(simd, -S::Scalar::ZERO); 6];
    for row in 0..S::COUNT {
        numbers[row] = Lanes::load(simd, &rows[row].0[lane..]);
    }
    let last = S::COUNT / 2 * 2;
    ([Vector::new(numbers[0], numbers[1]), Vector::new(numbers[last - 2], numbers[last - 1])], numbers[last])
}
