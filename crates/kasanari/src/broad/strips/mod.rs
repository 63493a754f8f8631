//! All pairs of boxes that meet, from nothing, in a few passes that read memory in order.
//!
//! The plane is cut into horizontal strips, each several boxes high. Every box is put in the [`Bins`] of the strips
//! that it reaches, and a [`Sweeper`] then goes through each strip from left to right.
//!
//! The [`Layout`] is a guess from a sample. A bad one costs time and never a pair; and each step gives up when it has
//! cost too much, so that the tree can take over.

mod bins;
mod layout;
mod sweeper;

pub(crate) use bins::Bins;
pub(crate) use layout::Layout;
pub(crate) use sweeper::Sweeper;

/// Strips do not suit these boxes. The pairs that were handed on so far are not all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsuited;

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::broad::CollisionFilter;
    use crate::math::{Aabb, Real, Vec2};

    /// With the boxes in two sets of bins, as two threads would leave them.
    fn by_strips<T: Real>(boxes: &[Aabb<T>], filters: &[CollisionFilter]) -> Result<Vec<[u32; 2]>, Unsuited> {
        let (layout, mut bins, mut found) = (Layout::of(boxes)?, [Bins::default(), Bins::default()], Vec::new());
        let half = boxes.len() / 2;
        bins[0].fill(&layout, &boxes[..half], 0)?;
        bins[1].fill(&layout, &boxes[half..], half)?;
        Sweeper::default().sweep((&layout, 0..layout.strips), &bins, filters, &mut |batch| {
            for (at, &[a, b]) in batch.items[..batch.len].iter().enumerate() {
                assert!([batch.boxes[0][at], batch.boxes[1][at]] == [a, b].map(|item| boxes[item as usize].sides()));
                found.push([a.min(b), a.max(b)]);
            }
        })?;
        found.sort();
        Ok(found)
    }

    fn by_brute_force<T: Real>(boxes: &[Aabb<T>], filters: &[CollisionFilter]) -> Vec<[u32; 2]> {
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| [a, b]));
        all.filter(|&[a, b]| boxes[a].meets(boxes[b]) && (filters.is_empty() || filters[a].pairs_with(filters[b])))
            .map(|pair| pair.map(|item| item as u32))
            .collect()
    }

    fn agree_on_many_layouts<T: Real>(scales: [f64; 3]) {
        let (mut random, mut suited) = (fastrand::Rng::with_seed(1), 0);
        for trial in 0..90 {
            let (count, scale) = ([0, 1, 2, 17, 130, 700][trial % 6], scales[trial / 6 % 3]);
            let field =
                Vec2::new(*random.choice(&[0.0, 30.0, 300.0]).unwrap(), *random.choice(&[20.0, 200.0]).unwrap());
            let boxes = (0..count).map(|_| {
                // Whole numbers, so that many boxes just touch. A few are long, tall, far away or absent.
                let mut corner = Vec2::new((random.f64() * field.x).floor(), (random.f64() * field.y).floor());
                let mut size = Vec2::new(random.u8(0..4).into(), random.u8(0..4).into());
                match random.u8(..60) {
                    0 => size.x = 200.0,
                    1 => size.y = 150.0,
                    2 => corner = corner * -1e4,
                    3 => return Aabb::empty(),
                    _ => {}
                }
                Aabb::between(corner * scale, (corner + size) * scale).cast::<T>()
            });
            let boxes: Vec<_> = boxes.collect();
            let filters: Vec<_> = (0..count * (trial / 18 % 2))
                .map(|_| CollisionFilter { layers: random.u32(1..4), mask: random.u32(1..4) })
                .collect();
            let expected = by_brute_force(&boxes, &filters);
            crate::at_each_simd_level(|level| {
                if let Ok(found) = by_strips(&boxes, &filters) {
                    assert_eq!(found, expected, "trial {trial} at {level}");
                    suited += usize::from(count == 700);
                }
            });
        }
        assert!(suited > 8, "strips gave up on nearly every large scene");
    }

    #[test]
    fn strips_find_each_pair_once() {
        agree_on_many_layouts::<f32>([1.0, 1e-44, 1e11]);
        agree_on_many_layouts::<f64>([1.0, 1e-322, 1e11]);
    }

    #[test]
    fn strips_give_up_on_a_heap_of_boxes_that_ignore_each_other() {
        let boxes = [Aabb::between(Vec2::ZERO, Vec2::new(1.0, 1.0)); 2000];
        assert!(by_strips(&boxes, &[CollisionFilter { layers: 1, mask: 2 }; 2000]).is_err());
    }
}
