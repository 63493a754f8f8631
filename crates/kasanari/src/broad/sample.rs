//! A guess at where most boxes lie, and how large they are. Only time depends on it.

use crate::math::{Aabb, Real, Vec2, Vector};

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub start: Vec2,
    pub extent: Vec2,
    pub box_size: Vec2,
}

impl Sample {
    /// Each figure is the median of those of three draws, so that no one box can spoil it.
    pub fn of<T: Real>(len: usize, box_at: impl Fn(usize) -> Aabb<T>) -> Self {
        if len == 0 {
            return Self::default();
        }
        let count = (len / 16).clamp(4, 256);
        let [a, b, c] = [0, 1, 2].map(|draw| {
            let (mut area, mut sizes) = (Aabb::empty(), Vector::ZERO);
            for step in draw * count..(draw + 1) * count {
                // Steps of the golden ratio fall in with no pattern of the items.
                let bounds = box_at(((u64::from((step as u32).wrapping_mul(0x9e37_79b9)) * len as u64) >> 32) as usize);
                (area, sizes) = (area.union(bounds), sizes + bounds.size().max(Vector::ZERO));
            }
            [area.min.wide(), area.max.wide(), sizes.wide() / count as f64]
        });
        let [min, max, box_size] = core::array::from_fn(|at| a[at].min(b[at]).max(a[at].max(b[at]).min(c[at])));
        // A draw falls short of each end by about one of its gaps.
        let margin = (max - min) / count as f64;
        if min.x <= max.x {
            Self { start: min - margin, extent: max - min + margin * 2.0, box_size }
        } else {
            Self::default()
        }
    }

    /// How many times wider than high a group of these boxes should be, so that few groups meet: 1 unless they are
    /// long, thin and closely stacked.
    pub fn aspect(&self, len: usize) -> f64 {
        let room = self.extent.x * self.extent.y / len as f64;
        let spacing = libm::sqrt(room);
        // Along a line across the boxes, they follow each other at their room over their length.
        let [width, height] = [
            self.box_size.x + room / (self.box_size.y + spacing),
            self.box_size.y + room / (self.box_size.x + spacing),
        ];
        let aspect = width / height;
        if aspect.max(1.0 / aspect) > 4.0 { aspect.clamp(1e-9, 1e9) } else { 1.0 }
    }
}
