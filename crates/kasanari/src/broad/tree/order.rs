//! Sorting boxes along a Hilbert curve, which keeps neighbours together.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::broad::Sorter;
use crate::broad::sample::Sample;
use crate::math::{Aabb, Real, Vec2, unit_scale, with_simd};

/// Sorts items, held in the low half of each key, by the centres of their boxes. The high half is overwritten.
pub(super) fn sort_along_curve<T: Real>(keys: &mut [u64], sorter: &mut Sorter, box_of: &impl Fn(u32) -> Aabb<T>) {
    if keys.len() <= 8 {
        return;
    }
    let aspect =
        if keys.len() > 256 { Sample::of(keys.len(), |at| box_of(keys[at] as u32)).aspect(keys.len()) } else { 1.0 };
    let center = |key: u64| {
        let center = box_of(key as u32).center().wide();
        Vec2::new(center.x, center.y * aspect)
    };
    let area = Aabb::around(keys.iter().map(|&key| center(key)));
    let extent = area.size().max_norm();
    if extent == 0.0 {
        return;
    }
    // About 16 cells an item.
    let levels = (keys.len().ilog2() / 2 + 3).min(11);
    let lift = unit_scale(extent);
    let scale = (f64::from(1 << levels) - 1.0) / (extent * lift);
    with_simd!(simd => for chunk in keys.chunks_mut(16) {
        let (mut xs, mut ys) = ([0u32; 16], [0u32; 16]);
        for (lane, &key) in chunk.iter().enumerate() {
            // Adding 2^52 rounds to a whole number, and leaves it in the low bits.
            let whole = (1u64 << 52) as f64;
            let cell = (center(key) - area.min) * lift * scale + Vec2::new(whole, whole);
            (xs[lane], ys[lane]) = (cell.x.to_bits() as u32, cell.y.to_bits() as u32);
        }
        let steps = hilbert_steps(u32x16::from_slice(simd, &xs), u32x16::from_slice(simd, &ys), levels);
        for (key, &step) in chunk.iter_mut().zip(steps.as_slice()) {
            *key = u64::from(step) << 32 | *key & 0xffff_ffff;
        }
    });
    sorter.sort(keys, 2 * levels);

    // A crowded cell gets a finer curve of its own, so clusters and far outliers sort well too.
    let mut start = 0;
    while start + 8 < keys.len() {
        let cell = keys[start] >> 32;
        if keys[start + 8] >> 32 == cell {
            let crowd = keys[start..].iter().take_while(|&&key| key >> 32 == cell).count();
            sort_along_curve(&mut keys[start..start + crowd], sorter, box_of);
            start += crowd;
        } else {
            start += 1;
        }
    }
}

/// How far along the Hilbert curve through a grid of `2^levels` cells a side each cell lies.
#[inline(always)]
fn hilbert_steps<S: Simd>(mut x: u32x16<S>, mut y: u32x16<S>, levels: u32) -> u32x16<S> {
    let zero = u32x16::splat(x.simd, 0);
    let mut steps = zero;
    for level in (0..levels).rev() {
        let (right, high) = ((x >> level) & 1, (y >> level) & 1);
        // The curve visits the quadrants in the order low left, high left, high right, low right.
        steps = (steps << 2) | (right << 1) | (right ^ high);
        // In the low quadrants it is mirrored in a diagonal: the rising one on the left, the falling one on the right.
        let is_low = high - 1;
        let change = ((x ^ y) ^ (zero - right)) & is_low;
        (x, y) = (x ^ change, y ^ change);
    }
    steps
}
