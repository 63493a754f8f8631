//! Convex rings: building them, and keeping them convex as they move.

use core::cmp::Ordering;

use smallvec::SmallVec;

use super::{Corners, Quad};
use crate::exact::orient2d;
use crate::exact::polynomials::cross;
use crate::math::{Aabb, Float, Vec2, Vector};

/// Corners that all turn left, with y up. One or two corners are a ring that has collapsed.
#[derive(Clone, Debug)]
pub struct ConvexPolygon {
    pub bounds: Aabb<f64>,
    len: usize,
    /// How far along each axis every corner may stray with the ring still convex; zero if that is not known.
    slack: f64,
    /// The x column and then the y column of [`Corners`].
    columns: SmallVec<[f64; 18]>,
}

/// A list of corners that stays on the stack at the sizes where that matters.
pub type CornerList = SmallVec<[Vec2; ConvexPolygon::SMALL]>;

impl ConvexPolygon {
    /// Up to this many corners, trying them all in lanes beats a tree.
    pub const SMALL: usize = 32;

    /// No ring yet: something to assign to.
    #[inline]
    pub fn blank() -> Self {
        Self { bounds: Aabb::empty(), len: 0, slack: 0.0, columns: SmallVec::from_buf([0.0; 18]) }
    }

    fn of(corners: &[Vec2]) -> Self {
        let mut ring = Self::blank();
        ring.assign(corners.len(), |at| corners[at]);
        ring.slack = plain_turns(ring.corners().iter()).map_or(0.0, |(_, least)| slack(least, ring.bounds));
        ring
    }

    /// Becomes the ring with this outline, in either winding and with any repeated or collinear corners.
    ///
    /// Fails with a corner where it is not convex, or with `None` if it has no area.
    #[inline]
    pub fn assign_outline(&mut self, points: &[Vec2]) -> Result<(), Option<Vec2>> {
        let Some((turns_left, least_turn)) = plain_turns(points.iter().copied()) else {
            return Self::from_outline(points).map(|ring| *self = ring);
        };
        self.assign(points.len(), |at| points[if turns_left || at == 0 { at } else { points.len() - at }]);
        self.slack = slack(least_turn, self.bounds);
        Ok(())
    }

    #[inline(always)]
    fn assign(&mut self, len: usize, corner: impl Fn(usize) -> Vec2) {
        let column = len.next_multiple_of(8) + 1;
        self.make_room(column);
        let (xs, ys) = self.columns.split_at_mut(column);
        let first = corner(0);
        let mut bounds = Aabb::at(first);
        xs[column - 9..].fill(first.x);
        ys[column - 9..column].fill(first.y);
        for (at, (x, y)) in xs[..len].iter_mut().zip(ys).enumerate() {
            let point = corner(at);
            (*x, *y, bounds) = (point.x, point.y, bounds.union(Aabb::at(point)));
        }
        (self.bounds, self.len, self.slack) = (bounds, len, 0.0);
    }

    #[inline(always)]
    fn make_room(&mut self, column: usize) {
        if self.columns.len() != 2 * column {
            self.columns.resize(2 * column, 0.0);
        }
    }

    /// Unlike `clone`, this keeps the memory that it has.
    pub fn copy_from(&mut self, source: &Self) {
        self.assign(source.len, |at| source.corners().get(at));
    }

    /// [`assign_outline`](Self::assign_outline), one exact sign at a time.
    #[inline(never)]
    fn from_outline(points: &[Vec2]) -> Result<Self, Option<Vec2>> {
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
        let winding = orient2d(before, corner, after);
        if winding.is_eq() {
            return Err(spans_area(&distinct).then_some(corner));
        }
        let (mut corners, mut reversals) = (CornerList::new(), 0);
        for at in 0..count {
            let [before, corner, after] = around(at);
            let turn = orient2d(before, corner, after);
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
                && orient2d(a, b, point).is_le()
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
        self.make_room(from.xs.len());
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

    /// Likewise for a box.
    #[inline(always)]
    pub fn assign_moved_box(&mut self, source: Aabb<f64>, stray: f64, map: impl Fn(Vec2) -> Vec2) {
        if slack(source.size().x * source.size().y, source) <= stray {
            self.assign_mapped(Quad::default().aabb(source), map);
            return;
        }
        let [a, b, c, d] = source.corners();
        let corners = [map(a), map(b), map(c), map(d)];
        self.assign(4, |at| corners[at]);
    }

    /// Becomes the hull of the moved corners of `source`: rounding can dent a ring, or collapse it.
    ///
    /// Returns whether the corners were all kept as they came.
    #[inline]
    pub fn assign_mapped(&mut self, source: Corners<'_>, map: impl Fn(Vec2) -> Vec2) -> bool {
        self.assign(source.len, |at| map(source.get(at)));
        let is_intact = plain_turns(self.corners().iter()).map_or_else(|| self.turns_left_once(), |turns| turns.0);
        if !is_intact {
            self.become_hull();
        }
        is_intact
    }

    #[cold]
    fn become_hull(&mut self) {
        *self = Self::hull(&mut self.corners().iter().collect());
    }

    #[cold]
    fn turns_left_once(&self) -> bool {
        let corners = self.corners();
        let (mut before, mut reversals, mut left) = (corners.get(corners.len - 1), 0, true);
        for [corner, after] in corners.edges() {
            left &= orient2d(before, corner, after) == Ordering::Greater;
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

/// The [slack](Ring::slack) of a ring with this least turn and these bounds.
#[inline(always)]
fn slack(least_turn: f64, bounds: Aabb<f64>) -> f64 {
    // A stray of d changes a turn by at most 4d·extent + 8d². The factor covers that twice over. The other half covers
    // the rounding of the turn, as no stray that is asked about is under 12 roundoffs of a coordinate.
    if least_turn > 1e-280 { least_turn / (16.0 * bounds.half_perimeter()) } else { 0.0 }
}

/// If the filter shows that all corners turn one way, and make one lap: whether that is to the left, and the least turn.
#[inline(always)]
fn plain_turns(corners: impl DoubleEndedIterator<Item = Vec2> + Clone) -> Option<(bool, f64)> {
    let mut last_two = corners.clone().rev();
    let (mut corner, mut before) = (last_two.next()?, last_two.next()?);
    let (mut low, mut high, mut room, mut reversals) = (f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY, 0);
    let mut rises = before.precedes(corner);
    for after in corners {
        let turn = cross::estimate([before, corner, corner, after], []);
        (low, high, room) =
            (low.fast_min(turn.value), high.fast_max(turn.value), room.fast_min(turn.value.abs() - turn.bound()));
        reversals += u32::from(core::mem::replace(&mut rises, corner.precedes(after)) != rises);
        (before, corner) = (corner, after);
    }
    (room > 0.0 && reversals == 2 && low.fast_max(-high) > 0.0).then_some((low > 0.0, low.fast_max(-high)))
}

/// Whether the points do not all lie on one line.
pub fn spans_area(points: &[Vec2]) -> bool {
    let other = points.iter().find(|&point| Some(point) != points.first());
    other.is_some_and(|&other| points.iter().any(|&point| orient2d(points[0], other, point).is_ne()))
}
