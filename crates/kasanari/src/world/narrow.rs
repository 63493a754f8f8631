//! The shape tests on the pairs of bodies whose boxes meet, a batch at a time.
//!
//! Circles go through SIMD lanes. The other pairs are sorted by their kinds, so that each test takes the same
//! branches as the one before.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::bodies::Bodies;
use super::pair_list::Entry;

use crate::exact::polynomials::point_gap;
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Lanes, Real, Vector, set_bits};
use crate::query::Relation;
use crate::query::relate::verdict::Verdict;
use crate::tree::{MOST_AT_ONCE, Tree};

/// Room for one batch.
struct Workbench<T> {
    /// For the pairs of circles: the four sides of the first one's box, and of the second one's.
    sides: [[T; MOST_AT_ONCE]; 8],
    /// The pairs of circles, and later the other pairs in order.
    pairs: [[u32; 2]; MOST_AT_ONCE],
    others: [[u32; 2]; MOST_AT_ONCE],
    /// The entries so far. Each test writes one, and the next overwrites it if it is apart: no branch to miss.
    entries: [u64; MOST_AT_ONCE],
    count: usize,
}

/// Adds the pairs that meet within these pairs of leaves.
pub fn find_among<T: Real>(bodies: &Bodies<T>, tree: &Tree<T>, leaf_pairs: &[[u32; 2]], found: &mut Vec<u64>) {
    let (pairs, sides) = ([[0; 2]; MOST_AT_ONCE], [[T::ZERO; MOST_AT_ONCE]; 8]);
    let mut bench = Workbench { sides, pairs, others: pairs, entries: [0; MOST_AT_ONCE], count: 0 };
    tree.item_pairs(leaf_pairs, &mut |slots| {
        let (circles, others) = bench.take(bodies, tree, slots);
        with_simd!(simd => bench.test_circles(simd, bodies, circles));
        if others > 0 {
            bench.test_others(bodies, others);
        }
        found.extend_from_slice(&bench.entries[..bench.count]);
    });
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn relate<T: Real>(bodies: &Bodies<T>, [a, b]: [u32; 2]) -> Relation {
    if bodies.share_group(a, b) {
        Relation::Apart
    } else {
        bodies.placed[a as usize].relate_parts(&bodies.placed[b as usize])
    }
}

impl<T: Real> Workbench<T> {
    /// Parts the pairs of circles from the others, and returns how many there are of each.
    fn take(&mut self, bodies: &Bodies<T>, tree: &Tree<T>, slots: &[[u32; 2]]) -> (usize, usize) {
        let (mut circles, mut others) = (0, 0);
        let is_plain = bodies.not_circles.is_clear() && !bodies.has_groups();
        for &[first, second] in slots {
            let ((a, p), (b, q)) = (tree.slot(first), tree.slot(second));
            for (row, side) in
                self.sides.iter_mut().zip([p.min.x, p.min.y, p.max.x, p.max.y, q.min.x, q.min.y, q.max.x, q.max.y])
            {
                row[circles % MOST_AT_ONCE] = side;
            }
            self.pairs[circles % MOST_AT_ONCE] = [a, b];
            if is_plain {
                circles += 1;
                continue;
            }
            self.others[others % MOST_AT_ONCE] = [a, b];
            let (is_wanted, is_other) =
                (!bodies.share_group(a, b), bodies.not_circles.has(a) | bodies.not_circles.has(b));
            (circles, others) =
                (circles + usize::from(is_wanted & !is_other), others + usize::from(is_wanted & is_other));
        }
        (circles, others)
    }

    #[inline(always)]
    fn test_circles<S: Simd>(&mut self, simd: S, bodies: &Bodies<T>, count: usize) {
        let (width, mut kept) = (T::Wide::<S>::WIDTH, 0);
        for (step, pairs) in self.pairs[..count].chunks(width).enumerate() {
            let mut rows = [T::Wide::<S>::broadcast(simd, T::ZERO); 8];
            for (row, sides) in rows.iter_mut().zip(&self.sides) {
                *row = Lanes::load(simd, &sides[step * width..]);
            }
            let first = Aabb { min: Vector::new(rows[0], rows[1]), max: Vector::new(rows[2], rows[3]) };
            let second = Aabb { min: Vector::new(rows[4], rows[5]), max: Vector::new(rows[6], rows[7]) };
            let verdict = circles_by_their_boxes(first, second);
            let overlapping = T::Wide::<S>::bits(verdict.overlapping);
            for (lane, &pair) in pairs.iter().enumerate() {
                self.entries[kept % MOST_AT_ONCE] = Entry::new(pair, Relation::Overlapping).0;
                kept += (overlapping >> lane & 1) as usize;
            }
            for lane in set_bits(!(overlapping | T::Wide::<S>::bits(verdict.apart)) & ((1 << pairs.len()) - 1)) {
                let relation = relate(bodies, pairs[lane]);
                self.entries[kept % MOST_AT_ONCE] = Entry::new(pairs[lane], relation).0;
                kept += usize::from(relation != Relation::Apart);
            }
        }
        self.count = kept;
    }

    fn test_others(&mut self, bodies: &Bodies<T>, count: usize) {
        let (mut kinds, mut starts) = ([0u8; MOST_AT_ONCE], [0u16; 64]);
        for (pair, kind) in self.others[..count].iter_mut().zip(&mut kinds) {
            let [a, b] = [bodies.placed[pair[0] as usize].kind(), bodies.placed[pair[1] as usize].kind()];
            *pair = core::hint::select_unpredictable(a < b, *pair, [pair[1], pair[0]]);
            *kind = a.min(b) * 8 + a.max(b);
            starts[usize::from(*kind) % 64] += 1;
        }
        starts.iter_mut().fold(0, |total, start| total + core::mem::replace(start, total));
        for (&pair, &kind) in self.others[..count].iter().zip(&kinds) {
            let start = &mut starts[usize::from(kind) % 64];
            self.pairs[usize::from(*start) % MOST_AT_ONCE] = pair;
            *start += 1;
        }
        for &pair in &self.pairs[..count] {
            let relation = bodies.placed[pair[0] as usize].relate_parts(&bodies.placed[pair[1] as usize]);
            self.entries[self.count % MOST_AT_ONCE] = Entry::new(pair, relation).0;
            self.count += usize::from(relation != Relation::Apart);
        }
    }
}

/// The verdict on two circles from their rounded boxes, which are at hand while the circles are far off in memory.
///
/// With `m` the largest coordinate, a side is off by at most `um`. So each coordinate of a centre, and a radius, is
/// off by at most `2um` once computed, and the gap by `(2√2 + 2) · 2um < 10um`. What holds for circles larger and
/// smaller by more than that holds for the true ones.
#[cfg_attr(not(debug_assertions), inline(always))]
fn circles_by_their_boxes<T: Real, F: Float<Element = T>>(a: Aabb<F>, b: Aabb<F>) -> Verdict<F::Mask> {
    let largest = a.union(b).max_norm();
    let doubt = largest * largest.constant(12.0 * T::ROUNDOFF) + largest.constant(T::MIN_NORMAL);
    let (own, other) = (a.size().x * doubt.constant(0.5), b.size().x * doubt.constant(0.5));
    let centers = [a.center(), b.center()];
    Verdict {
        apart: point_gap::estimate(centers, [own, other, doubt]).signs().positive,
        overlapping: point_gap::estimate(centers, [own, other, -doubt]).signs().negative & doubt.below(own + other),
    }
}
