use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::Geometry;
use super::relate::Relation;
use super::relate::verdict::{Simple, Verdict};

use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Lanes, Real, Vector, set_bits};
use crate::shape::{Capsule, Circle, Core, Point, Rect, Segment, View};

/// Shapes are stored in blocks of this many, one for each bit of a verdict.
const BLOCK: usize = 64;
/// Runs of 64 shapes to one SIMD dispatch.
const RUNS: usize = 8;

/// Many points, circles, segments, capsules or rects, laid out so that one shape is tested against them in SIMD lanes.
///
/// The answers are those of [`Geometry::relate`]. Every query reads every shape; for thousands of shapes and many
/// queries, a [`World`](crate::World) is quicker.
///
/// ```
/// use kasanari::prelude::*;
///
/// let coins: Batch<Circle<f32>> = (0..100).map(|i| Circle::new([10.0 * i as f32, 0.0], 2.0)).collect::<Result<_, _>>()?;
/// let player = Rect::new([12.0, -5.0], [25.0, 5.0])?;
/// assert_eq!(coins.hits(&player), [(1, Relation::Touching), (2, Relation::Overlapping)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Batch<S: BatchShape> {
    /// For each block, one row for each of the numbers that make a shape.
    rows: Vec<[S::Scalar; BLOCK]>,
    len: usize,
}

/// A shape that a [`Batch`] can hold: [`Point`], [`Circle`], [`Segment`], [`Capsule`] or [`Rect`].
#[diagnostic::on_unimplemented(
    message = "a `Batch` holds points, circles, segments, capsules or rects, not `{Self}`",
    note = "a `World` holds any shape"
)]
pub trait BatchShape: Columns {}

/// A shape as a few numbers: its core's, and then any radius.
pub trait Columns: Copy {
    type Scalar: Real;
    const COUNT: usize;

    fn numbers(&self) -> [Self::Scalar; 5];
    fn from_numbers(numbers: [Self::Scalar; 5]) -> Self;
    fn core<F: Float>(first: Vector<F>, second: Vector<F>) -> impl Simple<F>;
}

macro_rules! impl_columns {
    ($($shape:ident, $count:literal: $pattern:pat = [$($number:ident),*] as $value:expr, |$a:pat_param, $b:pat_param| $core:expr;)*) => {$(
        impl<T: Real> BatchShape for $shape<T> {}

        impl<T: Real> Columns for $shape<T> {
            type Scalar = T;
            const COUNT: usize = $count;

            #[inline(always)]
            fn numbers(&self) -> [T; 5] {
                let ($pattern, mut numbers) = (*self, [T::ZERO; 5]);
                numbers[..$count].copy_from_slice(&[$($number),*]);
                numbers
            }

            #[inline(always)]
            fn from_numbers([$($number,)* ..]: [T; 5]) -> Self {
                $value
            }

            #[inline(always)]
            fn core<F: Float>($a: Vector<F>, $b: Vector<F>) -> impl Simple<F> {
                $core
            }
        }
    )*};
}

/// The same tokens serve as the pattern that takes a shape apart and as the expression that builds it.
macro_rules! layouts {
    ($($shape:ident { $($fields:tt)* } = $count:literal [$($number:ident),*], |$a:pat_param, $b:pat_param| $core:expr;)*) => {
        impl_columns!($($shape, $count: $shape { $($fields)* } = [$($number),*] as $shape { $($fields)* }, |$a, $b| $core;)*);
    };
}

layouts! {
    Point { at: Vector { x, y } } = 2 [x, y], |at, _| at;
    Circle { center: Vector { x, y }, radius } = 3 [x, y, radius], |center, _| center;
    Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] } = 4 [x, y, u, v], |a, b| [a, b];
    Capsule { spine: Segment { ends: [Vector { x, y }, Vector { x: u, y: v }] }, radius } = 5 [x, y, u, v, radius],
        |a, b| [a, b];
    Rect { aabb: Aabb { min: Vector { x, y }, max: Vector { x: u, y: v } } } = 4 [x, y, u, v],
        |min, max| Aabb { min, max };
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Batch<S> {
    /// An empty batch.
    pub fn new() -> Self {
        Self { rows: Vec::new(), len: 0 }
    }

    /// How many shapes it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a shape at the end.
    #[inline]
    pub fn push(&mut self, shape: S) {
        if self.len.is_multiple_of(BLOCK) {
            self.rows.resize(self.rows.len() + S::COUNT, [T::ZERO; BLOCK]);
        }
        self.len += 1;
        self.replace(self.len - 1, shape);
    }

    /// The shape at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<S> {
        let number = |row: usize| {
            if row < S::COUNT { self.rows[index / BLOCK * S::COUNT + row][index % BLOCK] } else { T::ZERO }
        };
        (index < self.len).then(|| S::from_numbers(core::array::from_fn(number)))
    }

    /// Puts `shape` at `index` and returns what was there, or does nothing if `index` is past the end.
    #[inline]
    pub fn replace(&mut self, index: usize, shape: S) -> Option<S> {
        let old = self.get(index)?;
        for (row, number) in self.rows[index / BLOCK * S::COUNT..][..S::COUNT].iter_mut().zip(shape.numbers()) {
            row[index % BLOCK] = number;
        }
        Some(old)
    }

    /// Removes and returns the shape at `index`, and moves the last one there.
    pub fn swap_remove(&mut self, index: usize) -> Option<S> {
        let removed = self.replace(index, self.get(self.len.checked_sub(1)?)?)?;
        self.len -= 1;
        self.rows.truncate(self.len.div_ceil(BLOCK) * S::COUNT);
        Some(removed)
    }

    /// Removes every shape, and keeps the memory.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.len = 0;
    }

    /// The shapes in order.
    pub fn iter(&self) -> impl Iterator<Item = S> {
        (0..self.len).filter_map(|index| self.get(index))
    }

    /// How many of the shapes touch or overlap `shape`.
    pub fn count(&self, shape: &impl Geometry<T>) -> usize {
        let mut count = 0;
        let _ = self.scan(shape.view(), |_, meeting, _| {
            count += meeting.count_ones() as usize;
            Continue(())
        });
        count
    }

    /// Whether any of the shapes touches or overlaps `shape`.
    pub fn any(&self, shape: &impl Geometry<T>) -> bool {
        self.scan(shape.view(), |_, meeting, _| if meeting == 0 { Continue(()) } else { Break(()) }).is_break()
    }

    /// Calls `visit` with the index and the relation of each shape that is not apart from `shape`, in order.
    pub fn for_each_hit(&self, shape: &impl Geometry<T>, mut visit: impl FnMut(usize, Relation)) {
        let _ = self.scan(shape.view(), |first, meeting, touching| {
            for lane in set_bits(meeting) {
                visit(first + lane, Relation::of_rank(2 - (touching >> lane & 1) as u8));
            }
            Continue(())
        });
    }

    /// What [`for_each_hit`](Self::for_each_hit) visits, as a new list.
    pub fn hits(&self, shape: &impl Geometry<T>) -> Vec<(usize, Relation)> {
        let mut hits = Vec::new();
        self.for_each_hit(shape, |index, relation| hits.push((index, relation)));
        hits
    }

    /// For each run of 64 shapes, gives the first index, a bit for each that meets `query`, and one for each that touches.
    #[inline(always)]
    fn scan(&self, query: View<'_, T>, mut receive: impl FnMut(usize, u64, u64) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut verdicts = [Verdict { apart: 0, overlapping: 0 }; RUNS];
        for (chunk, rows) in self.rows.chunks(RUNS * S::COUNT).enumerate() {
            if const { S::COUNT % 2 == 0 } && query.radius == T::ZERO {
                filter::<S, true>(rows, query, &mut verdicts);
            } else {
                filter::<S, false>(rows, query, &mut verdicts);
            }
            for (first, verdict) in (RUNS * 64 * chunk..self.len).step_by(64).zip(&verdicts) {
                let used = u64::MAX >> (64 - (self.len - first).min(64));
                let open = !(verdict.apart | verdict.overlapping) & used;
                let (meeting, touching) = if open == 0 { (0, 0) } else { self.settle(first, open, query) };
                receive(first, verdict.overlapping & used | meeting, touching)?;
            }
        }
        Continue(())
    }

    /// Of the `open` shapes from `first` on, those that meet `query` and those that touch it.
    #[inline(never)]
    fn settle(&self, first: usize, open: u64, query: View<'_, T>) -> (u64, u64) {
        let (mut meeting, mut touching) = (0, 0);
        for lane in set_bits(open) {
            let Some(shape) = self.get(first + lane) else { continue };
            let relation = shape.relate(&query);
            meeting |= u64::from(relation != Relation::Apart) << lane;
            touching |= u64::from(relation == Relation::Touching) << lane;
        }
        (meeting, touching)
    }
}

type Wide<S, Z> = <<S as Columns>::Scalar as crate::math::Format>::Wide<Z>;

/// The filter's verdicts on each run of 64 shapes. `SHARP` says that nothing has a radius.
///
/// It is large, so it is compiled once for a kind of batch, whatever is asked.
#[inline(never)]
fn filter<S: Columns, const SHARP: bool>(
    rows: &[[S::Scalar; BLOCK]],
    query: View<'_, S::Scalar>,
    verdicts: &mut [Verdict<u64>; RUNS],
) {
    with_simd!(simd => {
        macro_rules! in_lanes {
            (|$own:ident, $reach:ident| $verdict:expr) => {
                each_step::<_, S, SHARP>(simd, rows, query.radius, verdicts, #[inline(always)] |[first, second], $reach| {
                    let $own = S::core(first, second);
                    $verdict
                })
            };
        }
        match query.core {
            Core::Point(at) => in_lanes!(|own, reach| own.with_point::<SHARP>(at.spread(reach[0]), reach)),
            Core::Edge([a, b]) => {
                in_lanes!(|own, reach| own.with_edge::<SHARP>([a.spread(reach[0]), b.spread(reach[0])], reach))
            }
            Core::Box(aabb) => in_lanes!(|own, reach| own.with_box::<SHARP>(aabb.spread(reach[0]), reach)),
            // Only the bounds of other shapes fit in lanes.
            _ => {
                let bounds = query.bounds();
                in_lanes!(|own, reach| {
                    let apart = !own.bounds().grown(reach[0]).meets(bounds.spread(reach[0]));
                    Verdict { apart, overlapping: reach[0].below(reach[0]) }
                })
            }
        }
    })
}

/// Gives `judge` the points of the cores in each SIMD step, and the terms of the reach, their own radii first.
#[inline(always)]
fn each_step<Z: Simd, S: Columns, const SHARP: bool>(
    simd: Z,
    rows: &[[S::Scalar; BLOCK]],
    radius: S::Scalar,
    verdicts: &mut [Verdict<u64>; RUNS],
    judge: impl Fn([Vector<Wide<S, Z>>; 2], [Wide<S, Z>; 3]) -> Verdict<<Wide<S, Z> as Float>::Mask>,
) {
    let radius = Wide::<S, Z>::broadcast(simd, radius);
    let none = radius.constant(-0.0);
    for (rows, slot) in rows.chunks_exact(S::COUNT).zip(verdicts) {
        let mut run = Verdict { apart: 0, overlapping: 0 };
        for step in 0..BLOCK / Wide::<S, Z>::WIDTH {
            let lane = step * Wide::<S, Z>::WIDTH;
            let mut numbers = [none; 5];
            for row in 0..S::COUNT {
                numbers[row] = Lanes::load(simd, &rows[row][lane..]);
            }
            let points = [Vector::new(numbers[0], numbers[1]), Vector::new(numbers[2], numbers[3])];
            let own_radius = if S::COUNT % 2 == 1 { numbers[S::COUNT - 1] } else { none };
            let verdict = judge(points, [own_radius, if SHARP { none } else { radius }, none]);
            run.apart |= u64::from(Wide::<S, Z>::bits(verdict.apart)) << lane;
            run.overlapping |= u64::from(Wide::<S, Z>::bits(verdict.overlapping)) << lane;
        }
        *slot = run;
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Default for Batch<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Extend<S> for Batch<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, shapes: I) {
        shapes.into_iter().for_each(|shape| self.push(shape));
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> FromIterator<S> for Batch<S> {
    fn from_iter<I: IntoIterator<Item = S>>(shapes: I) -> Self {
        let mut batch = Self::new();
        batch.extend(shapes);
        batch
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T> + fmt::Debug> fmt::Debug for Batch<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
