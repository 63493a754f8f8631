//! The shape tests on the pairs of bodies whose boxes meet, a batch at a time.
//!
//! Circles go through SIMD lanes. The other pairs are sorted by their kinds, so that each test takes the same
//! branches as the one before.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::bodies::Bodies;
use super::pair_list::Entry;
use super::parts::Parts;
use crate::exact::polynomials::point_gap;
use crate::math::simd::with_simd;
use crate::math::{Float, Lanes, Real, Vector, set_bits};
use crate::query::Relation;
use crate::shape::Shape;
use crate::tree::{MOST_AT_ONCE, Tree};

/// Room for one batch.
struct Workbench<T> {
    /// The x, y and radius of the first circle of each pair, and of the second.
    circles: [[T; MOST_AT_ONCE]; 6],
    /// The pairs of circles, and later the other pairs in order.
    pairs: [[u32; 2]; MOST_AT_ONCE],
    others: [[u32; 2]; MOST_AT_ONCE],
    /// The entries so far. Each test writes one, and the next overwrites it if it is apart: no branch to miss.
    entries: [u64; MOST_AT_ONCE],
    count: usize,
}

/// Adds the pairs that meet within these pairs of leaves.
pub fn find_among<T: Real>(bodies: &Bodies<T>, tree: &Tree<T>, leaf_pairs: &[[u32; 2]], found: &mut Vec<u64>) {
    let (pairs, circles) = ([[0; 2]; MOST_AT_ONCE], [[T::ZERO; MOST_AT_ONCE]; 6]);
    let mut bench = Workbench { circles, pairs, others: pairs, entries: [0; MOST_AT_ONCE], count: 0 };
    tree.item_pairs(leaf_pairs, &mut |candidates| {
        let (circles, others) = bench.take(bodies, candidates);
        with_simd!(simd => bench.test_circles(simd, bodies, circles));
        if others > 0 {
            bench.test_others(bodies, others);
        }
        found.extend_from_slice(&bench.entries[..bench.count]);
    });
}

#[inline(always)]
pub fn relate<T: Real>(bodies: &Bodies<T>, [a, b]: [u32; 2]) -> Relation {
    if bodies.share_group(a, b) {
        Relation::Apart
    } else {
        bodies.placed[a as usize].relate_parts(&bodies.placed[b as usize])
    }
}

impl<T: Real> Workbench<T> {
    /// Parts the pairs of circles from the others, and returns how many there are of each.
    ///
    /// The loop is short, so that many bodies are fetched from memory side by side.
    fn take(&mut self, bodies: &Bodies<T>, candidates: &[[u32; 2]]) -> (usize, usize) {
        let (mut circles, mut others, placed) = (0, 0, &bodies.placed[..]);
        if !bodies.has_groups() {
            for &pair in candidates {
                let (Parts::One(Shape::Circle(a)), Parts::One(Shape::Circle(b))) =
                    (&placed[pair[0] as usize], &placed[pair[1] as usize])
                else {
                    // Among mixed shapes this branch would often be missed, so all the rest go the other way.
                    break;
                };
                for (row, number) in
                    self.circles.iter_mut().zip([a.center.x, a.center.y, a.radius, b.center.x, b.center.y, b.radius])
                {
                    row[circles % MOST_AT_ONCE] = number;
                }
                circles += 1;
            }
        }
        self.pairs[..circles].copy_from_slice(&candidates[..circles]);
        for &pair in &candidates[circles..] {
            self.others[others % MOST_AT_ONCE] = pair;
            others += usize::from(!bodies.share_group(pair[0], pair[1]));
        }
        (circles, others)
    }

    #[inline(always)]
    fn test_circles<S: Simd>(&mut self, simd: S, bodies: &Bodies<T>, count: usize) {
        let (width, mut kept) = (T::Wide::<S>::WIDTH, 0);
        for (step, pairs) in self.pairs[..count].chunks(width).enumerate() {
            let mut rows = [T::Wide::<S>::broadcast(simd, T::ZERO); 6];
            for (row, numbers) in rows.iter_mut().zip(&self.circles) {
                *row = Lanes::load(simd, &numbers[step * width..]);
            }
            let [x, y, radius, other_x, other_y, other_radius] = rows;
            let centers = [Vector::new(x, y), Vector::new(other_x, other_y)];
            let signs = point_gap::estimate(centers, [radius, other_radius, x.constant(-0.0)]).signs();
            let overlapping = T::Wide::<S>::bits(signs.negative);
            for (lane, &pair) in pairs.iter().enumerate() {
                self.entries[kept % MOST_AT_ONCE] = Entry::new(pair, Relation::Overlapping).0;
                kept += (overlapping >> lane & 1) as usize;
            }
            for lane in set_bits(!(overlapping | T::Wide::<S>::bits(signs.positive)) & ((1 << pairs.len()) - 1)) {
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
