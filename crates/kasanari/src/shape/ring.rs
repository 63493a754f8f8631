//! Convex rings, laid out for SIMD lanes.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use fearless_simd::{Simd, f64x8};
use smallvec::SmallVec;

use super::Run;
use crate::exact::side;
use crate::math::{Aabb, Float, Lanes, Vec2, Vector};

/// Corners that all turn left, with y up. One or two corners are a ring that has collapsed.
#[derive(Clone, Debug)]
pub struct Ring {
    pub bounds: Aabb<f64>,
    len: usize,
    /// How far along each axis every corner may stray with the ring still convex; zero if that is not known.
    slack: f64,
    /// The x column and then the y column of [`Corners`].
    columns: SmallVec<[f64; 18]>,
}

/// The corners of a convex core. Each column repeats its first value up to a multiple of eight, and once more.
#[derive(Clone, Copy)]
pub struct Corners<'a> {
    xs: &'a [f64],
    ys: &'a [f64],
    len: usize,
}

/// Room on the stack for the corners of a point, an edge or a box.
#[derive(Default)]
pub struct Quad {
    xs: [f64; 9],
    ys: [f64; 9],
}

/// A list of corners that stays on the stack at the sizes where that matters.
pub type CornerList = SmallVec<[Vec2; Ring::SMALL]>;

impl Ring {
    /// Up to this many corners, trying them all in lanes beats a tree.
    pub const SMALL: usize = 32;

    /// No ring yet: something to assign to.
    #[inline]
    pub fn blank() -> Self {
        Self { bounds: Aabb::empty(), len: 0, slack: 0.0, columns: SmallVec::new() }
    }

    fn of(corners: &[Vec2]) -> Self {
        let mut ring = Self::blank();
        ring.assign(corners.len(), |at| corners[at]);
        // A stray of d changes a turn by at most 4d·extent + 8d². The factor covers that, and the rounding here.
        let (mut least_turn, mut before) = (f64::INFINITY, corners[corners.len() - 1]);
        for [corner, after] in ring.corners().edges() {
            (least_turn, before) = (least_turn.lesser((corner - before).cross(after - corner)), corner);
        }
        ring.slack = if least_turn > 1e-280 { least_turn / (16.0 * ring.bounds.half_perimeter()) } else { 0.0 };
        ring
    }

    #[inline(always)]
    fn assign(&mut self, len: usize, corner: impl Fn(usize) -> Vec2) {
        let column = len.next_multiple_of(8) + 1;
        self.columns.resize(2 * column, 0.0);
        let (xs, ys) = self.columns.split_at_mut(column);
        let first = corner(0);
        let mut bounds = Aabb::at(first);
        for (at, (x, y)) in xs.iter_mut().zip(ys).enumerate() {
            let point = if at < len { corner(at) } else { first };
            (*x, *y, bounds) = (point.x, point.y, bounds.union(Aabb::at(point)));
        }
        (self.bounds, self.len, self.slack) = (bounds, len, 0.0);
    }

    /// Unlike `clone`, this keeps the memory that it has.
    pub fn copy_from(&mut self, source: &Self) {
        self.assign(source.len, |at| source.corners().get(at));
    }

    /// The ring with this outline, in either winding and with any repeated or collinear corners.
    ///
    /// Fails with a corner where it is not convex, or with `None` if it has no area.
    pub fn from_outline(points: &[Vec2]) -> Result<Self, Option<Vec2>> {
        let mut distinct = CornerList::from_slice(points);
        distinct.dedup();
        if distinct.len() > 1 && distinct.first() == distinct.last() {
            distinct.pop();
        }
        let count = distinct.len();
        let around = |at: usize| {
            [
                distinct[if at == 0 { count - 1 } else { at - 1 }],
                distinct[at],
                distinct[if at + 1 == count { 0 } else { at + 1 }],
            ]
        };
        // The least corner is on the hull, so its turn is the winding.
        let least = (0..count).min_by(|&a, &b| distinct[a].order(&distinct[b])).ok_or(None)?;
        let [before, corner, after] = around(least);
        let winding = side(before, corner, after);
        if winding.is_eq() {
            return Err(spans_area(&distinct).then_some(corner));
        }
        let (mut corners, mut reversals) = (CornerList::new(), 0);
        for at in 0..count {
            let [before, corner, after] = around(at);
            let turn = side(before, corner, after);
            // One lap changes between rightwards and leftwards twice.
            let reverses = before.precedes(corner) != corner.precedes(after);
            reversals += usize::from(reverses);
            if turn == winding.reverse() || reversals > 2 || (turn.is_eq() && reverses) {
                return Err(Some(corner));
            }
            if turn.is_ne() {
                corners.push(corner);
            }
        }
        if winding.is_lt() {
            corners[1..].reverse();
        }
        Ok(Self::of(&corners))
    }

    /// The convex hull of at least one point, by Andrew's monotone chain.
    pub fn hull(points: &mut CornerList) -> Self {
        points.sort_unstable_by(Vec2::order);
        points.dedup();
        let mut hull = CornerList::new();
        let mut add = |point: Vec2, kept: Option<usize>| {
            while let [.., a, b] = hull[kept.unwrap_or(0)..]
                && side(a, b, point).is_le()
            {
                hull.pop();
            }
            hull.push(point);
            hull.len() - 1
        };
        let turning_point = points.iter().map(|&point| add(point, None)).fold(0, |_, at| at);
        points.iter().rev().skip(1).for_each(|&point| _ = add(point, Some(turning_point)));
        Self::of(&hull[..(hull.len() - 1).max(1)])
    }

    /// As [`assign_mapped`](Self::assign_mapped), for a rigid move whose rounding shifts no corner by over `stray`.
    #[inline(always)]
    pub fn assign_moved(&mut self, source: &Self, stray: f64, map: impl Fn(Vec2) -> Vec2) {
        if source.slack <= stray {
            self.assign_mapped(source.corners(), map);
            return;
        }
        let from = source.corners();
        self.columns.resize(2 * from.xs.len(), 0.0);
        let (xs, ys) = self.columns.split_at_mut(from.xs.len());
        let mut bounds = [Aabb::empty(); 2];
        // Whole blocks, padding and all, make a loop that the compiler turns into SIMD.
        let blocks = xs.as_chunks_mut::<8>().0.iter_mut().zip(ys.as_chunks_mut::<8>().0);
        for ((xs, ys), (from_xs, from_ys)) in
            blocks.zip(from.xs.as_chunks::<8>().0.iter().zip(from.ys.as_chunks::<8>().0))
        {
            for lane in 0..8 {
                let point = map(Vector::new(from_xs[lane], from_ys[lane]));
                (xs[lane], ys[lane], bounds[lane % 2]) = (point.x, point.y, bounds[lane % 2].union(Aabb::at(point)));
            }
        }
        (xs[from.xs.len() - 1], ys[from.xs.len() - 1]) = (xs[0], ys[0]);
        (self.bounds, self.len, self.slack) = (bounds[0].union(bounds[1]), source.len, 0.0);
    }

    /// Becomes the hull of the moved corners of `source`: rounding can dent a ring, or collapse it.
    ///
    /// Returns whether the corners were all kept as they came.
    #[inline]
    pub fn assign_mapped(&mut self, source: Corners<'_>, map: impl Fn(Vec2) -> Vec2) -> bool {
        self.assign(source.len, |at| map(source.get(at)));
        let is_intact = self.turns_left_once();
        if !is_intact {
            self.become_hull();
        }
        is_intact
    }

    #[cold]
    fn become_hull(&mut self) {
        *self = Self::hull(&mut self.corners().iter().collect());
    }

    fn turns_left_once(&self) -> bool {
        let corners = self.corners();
        let (mut before, mut reversals, mut left) = (corners.get(corners.len - 1), 0, true);
        for [corner, after] in corners.edges() {
            left &= side(before, corner, after) == Ordering::Greater;
            reversals += usize::from(before.precedes(corner) != corner.precedes(after));
            before = corner;
        }
        left && reversals == 2
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// [`corners`](Self::corners) of a ring of up to eight, with lengths that the compiler knows.
    #[inline(always)]
    pub fn one_block(&self) -> Corners<'_> {
        let (xs, ys) = self.columns[..18].split_at(9);
        Corners { xs, ys, len: self.len.min(8) }
    }

    #[inline(always)]
    pub fn corners(&self) -> Corners<'_> {
        let (xs, ys) = self.columns.split_at(self.columns.len() / 2);
        Corners { xs, ys: &ys[..xs.len()], len: self.len }
    }
}

/// Runs an expression at the best SIMD level, with the corners of one or two rings.
///
/// It is compiled apart for rings of up to eight corners, where it has no loops and no bounds checks.
macro_rules! with_corners {
    ($simd:pat, $($corners:ident = $ring:ident),+ => $work:expr) => {
        if $($ring.len() <= 8)&&+ {
            $crate::math::simd::with_simd!($simd => {
                $(let $corners = $ring.one_block();)+
                $work
            })
        } else {
            $crate::math::simd::with_simd!($simd => {
                $(let $corners = $ring.corners();)+
                $work
            })
        }
    };
}
pub(crate) use with_corners;

/// Whether the points do not all lie on one line.
pub fn spans_area(points: &[Vec2]) -> bool {
    let other = points.iter().find(|&point| Some(point) != points.first());
    other.is_some_and(|&other| points.iter().any(|&point| side(points[0], other, point).is_ne()))
}

impl Quad {
    #[inline(always)]
    pub fn segment(&mut self, a: Vec2, b: Vec2) -> Corners<'_> {
        self.hold([a, b, a, a], if a == b { 1 } else { 2 })
    }

    #[inline(always)]
    pub fn aabb(&mut self, bounds: Aabb<f64>) -> Corners<'_> {
        if bounds.overlaps(bounds) { self.hold(bounds.corners(), 4) } else { self.segment(bounds.min, bounds.max) }
    }

    #[inline(always)]
    fn hold(&mut self, [a, b, c, d]: [Vec2; 4], len: usize) -> Corners<'_> {
        self.xs = [a.x, b.x, c.x, d.x, a.x, a.x, a.x, a.x, a.x];
        self.ys = [a.y, b.y, c.y, d.y, a.y, a.y, a.y, a.y, a.y];
        Corners { xs: &self.xs, ys: &self.ys, len }
    }
}

impl<'a> Corners<'a> {
    /// The [distinct edges](Self::distinct_edges), without numbers.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = Run<'a>> + Clone {
        let count = if self.len == 2 { 1 } else { self.len };
        (0..count).step_by(8).filter_map(move |first| {
            let eight = |column: &'a [f64], skip: usize| column.get(first + skip..)?.first_chunk::<8>();
            let columns = [eight(self.xs, 0)?, eight(self.ys, 0)?, eight(self.xs, 1)?, eight(self.ys, 1)?];
            Some(Run { columns, numbers: &[0; 8], len: (count - first).min(8) })
        })
    }
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// These or the others, with no branch.
    #[inline(always)]
    pub fn or_else(self, is_chosen: bool, other: Self) -> Self {
        let (xs, ys) =
            (select_unpredictable(is_chosen, self.xs, other.xs), select_unpredictable(is_chosen, self.ys, other.ys));
        Self { xs, ys, len: select_unpredictable(is_chosen, self.len, other.len) }
    }

    /// `at` may be `len`, which is the first corner again.
    #[inline(always)]
    pub fn get(self, at: usize) -> Vec2 {
        Vector::new(self.xs[at], self.ys[at])
    }

    #[inline(always)]
    pub fn edge(self, at: usize) -> [Vec2; 2] {
        [self.get(at), self.get(at + 1)]
    }

    #[inline(always)]
    pub fn after(self, at: usize) -> usize {
        select_unpredictable(at + 1 == self.len, 0, at + 1)
    }

    #[inline(always)]
    pub fn before(self, at: usize) -> usize {
        select_unpredictable(at == 0, self.len, at) - 1
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        self.xs[..self.len].iter().zip(&self.ys[..self.len]).map(|(&x, &y)| Vector::new(x, y))
    }

    /// A segment has two edges, there and back, and a point has one of no length.
    #[inline(always)]
    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.len).map(move |at| self.edge(at))
    }

    /// As [`edges`](Self::edges), with a segment once.
    #[inline(always)]
    pub fn distinct_edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        self.edges().take(if self.len == 2 { 1 } else { self.len })
    }

    /// Visits the corners, and the padding that fills their last block of eight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn each_padded(self, mut visit: impl FnMut(Vec2)) {
        for (xs, ys) in self.xs.as_chunks::<8>().0.iter().zip(self.ys.as_chunks::<8>().0) {
            for lane in 0..8 {
                visit(Vector::new(xs[lane], ys[lane]));
            }
        }
    }

    /// The first corner of each block of eight.
    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = usize> {
        (0..self.xs.len() / 8).map(|block| 8 * block)
    }

    /// The eight corners from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lanes<S: Simd>(self, simd: S, first: usize) -> Vector<f64x8<S>> {
        Vector::new(Lanes::load(simd, &self.xs[first..]), Lanes::load(simd, &self.ys[first..]))
    }

    /// One bit for each lane of a block that is not padding.
    #[inline(always)]
    pub fn used_lanes(self, first: usize) -> u32 {
        (1 << (self.len - first).min(8)) - 1
    }
}
