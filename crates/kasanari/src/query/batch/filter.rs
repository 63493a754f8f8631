//! The relations of one shape to the blocks of a batch: in lanes, and where those leave them open, one by one.

use fearless_simd::Simd;

use super::columns::{Columns, Row, shape_in};
use super::{BLOCK, RUNS};
use crate::math::simd::with_simd;
use crate::math::{Float, Format, Lanes, Real, Vector, set_bits};
use crate::query::Geometry;
use crate::query::relate::verdict::{FilterResult, Simple, axis_aligned_ties};
use crate::query::relate::{Relate, Relation};
use crate::shape::form::{Form, Question, Second, Visitor};
use crate::shape::{Core, View};

/// What the filters are sure of, with a bit for each shape of a block.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    pub apart: u64,
    pub touching: u64,
    pub overlapping: u64,
}

/// Of the `open` shapes of a block, finds those that meet a query and those that touch it.
pub struct Settle<'a, S: Columns> {
    pub rows: &'a [Row<S::Scalar>],
    pub open: u64,
}

impl<T: Real, S: Columns<Scalar = T> + Geometry<T>> Settle<'_, S> {
    #[inline(always)]
    fn by(self, relate: impl Fn(S) -> Relation) -> (u64, u64) {
        let (mut meeting, mut touching) = (0, 0);
        for lane in set_bits(self.open) {
            let relation = relate(shape_in(self.rows, lane));
            meeting |= u64::from(relation != Relation::Apart) << lane;
            touching |= u64::from(relation == Relation::Touching) << lane;
        }
        (meeting, touching)
    }
}

impl<T: Real, S: Columns<Scalar = T> + Geometry<T>> Visitor<T> for Settle<'_, S> {
    type Output = (u64, u64);

    #[inline(never)]
    fn form<const KIND: u8>(self, query: Form<'_, T, KIND>) -> Self::Output {
        self.by(
            #[inline(always)]
            |shape| shape.visit(Second { question: Relate::plainly(), a: query }),
        )
    }

    #[inline(never)]
    fn outline(self, query: View<'_, T>) -> Self::Output {
        let query = query.wide();
        self.by(|shape| Question::<T>::outlines(Relate::plainly(), query, shape.view().wide()))
    }
}

type Wide<S, Z> = <<S as Columns>::Scalar as Format>::Wide<Z>;
type Ends<S, Z> = [Vector<Wide<S, Z>>; 2];

/// The filter's verdicts on each run of 64 shapes. `ZERO_RADIUS` says that nothing has a radius.
///
/// It is large, so it is compiled once for a kind of batch, whatever is asked.
#[inline(never)]
pub fn filter<S: Columns, const ZERO_RADIUS: bool>(
    rows: &[Row<S::Scalar>],
    query: View<'_, S::Scalar>,
    findings: &mut [Findings; RUNS],
) {
    with_simd!(simd => {
        macro_rules! in_lanes {
            (|$own:ident, $radii:ident| $verdict:expr) => {
                each_step::<_, S, ZERO_RADIUS>(simd, rows, query.radius, findings, #[inline(always)] |[first, second], $radii| {
                    let $own = S::core(first, second);
                    $verdict
                }, #[inline(always)] |[first, second], radii| {
                    let own = S::core(first, second);
                    let are_axis_aligned = own.is_axis_aligned() && matches!(query.core, Core::Point(_) | Core::Box(_));
                    are_axis_aligned.then(#[inline(always)] || axis_aligned_ties::<_, ZERO_RADIUS>(own.bounds(), query.core.bounds().splat(radii[0]), [radii[0], radii[1]])) })
            };
        }
        match query.core {
            Core::Point(at) => in_lanes!(|own, radii| own.with_point::<ZERO_RADIUS>(at.splat(radii[0]), radii)),
            Core::Edge([a, b]) => {
                in_lanes!(|own, radii| own.with_edge::<ZERO_RADIUS>([a.splat(radii[0]), b.splat(radii[0])], radii))
            }
            Core::Box(aabb) => in_lanes!(|own, radii| own.with_box::<ZERO_RADIUS>(aabb.splat(radii[0]), radii)),
            // Only the bounds of other shapes fit in lanes.
            _ => {
                let bounds = query.bounds();
                in_lanes!(|own, radii| {
                    let apart = !own.bounds().grown(radii[0]).meets(bounds.splat(radii[0]));
                    FilterResult { apart, overlapping: radii[0].less_than(radii[0]) }
                })
            }
        }
    })
}

/// Gives `judge` the points of the cores in each SIMD step, and the terms of the reach, their own radii first.
///
/// A block with open verdicts goes to `ties` too, which may show that they are ties.
#[inline(always)]
fn each_step<Z: Simd, S: Columns, const ZERO_RADIUS: bool>(
    simd: Z,
    rows: &[Row<S::Scalar>],
    radius: S::Scalar,
    findings: &mut [Findings; RUNS],
    judge: impl Fn(Ends<S, Z>, [Wide<S, Z>; 3]) -> FilterResult<<Wide<S, Z> as Float>::Mask>,
    ties: impl Fn(Ends<S, Z>, [Wide<S, Z>; 3]) -> Option<<Wide<S, Z> as Float>::Mask>,
) {
    let radius = Wide::<S, Z>::broadcast(simd, radius);
    let none = radius.constant(-0.0);
    let radius = if ZERO_RADIUS { none } else { radius };
    for (rows, slot) in rows.chunks_exact(S::COUNT).zip(findings) {
        let mut run = Findings::default();
        for lane in (0..BLOCK / Wide::<S, Z>::WIDTH).map(|step| step * Wide::<S, Z>::WIDTH) {
            let (points, own_radius) = load::<Z, S>(simd, rows, lane);
            let verdict = judge(points, [own_radius, radius, none]);
            run.apart |= u64::from(Wide::<S, Z>::bits(verdict.apart)) << lane;
            run.overlapping |= u64::from(Wide::<S, Z>::bits(verdict.overlapping)) << lane;
        }
        let open = !(run.apart | run.overlapping);
        // Only the steps with an open lane.
        let (width, mut left) = (Wide::<S, Z>::WIDTH, open);
        while left != 0 {
            let lane = left.trailing_zeros() as usize / width * width % BLOCK;
            left &= !(((1 << width) - 1) << lane);
            let (points, own_radius) = load::<Z, S>(simd, rows, lane);
            let Some(ties) = ties(points, [own_radius, radius, none]) else { break };
            run.touching |= u64::from(Wide::<S, Z>::bits(ties)) << lane & open;
        }
        *slot = run;
    }
}

/// The points of the cores of one SIMD step, and their radii.
#[inline(always)]
fn load<Z: Simd, S: Columns>(simd: Z, rows: &[Row<S::Scalar>], lane: usize) -> (Ends<S, Z>, Wide<S, Z>) {
    let mut numbers = [Wide::<S, Z>::broadcast(simd, -S::Scalar::ZERO); 6];
    for row in 0..S::COUNT {
        numbers[row] = Lanes::load(simd, &rows[row].0[lane..]);
    }
    ([Vector::new(numbers[0], numbers[1]), Vector::new(numbers[2], numbers[3])], numbers[S::COUNT / 2 * 2])
}
