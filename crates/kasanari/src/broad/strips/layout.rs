use super::Unsuited;
use crate::math::{Aabb, Float, Format, Real, Vec2, Vector};

/// A higher strip has fewer boxes that reach into the next, and more that are tested in vain.
const BOXES_HIGH: f64 = 9.0;
/// Each strip is a stream of writes, and has some costs of its own.
pub(super) const MOST_STRIPS: usize = 1024;
const FEWEST_IN_A_STRIP: usize = 64;

/// Cuts a line into cells. The first and the last go on for ever.
#[derive(Clone, Copy)]
pub(super) struct Scale<F> {
    origin: F,
    factor: F,
    last: F,
}

impl<F: Float> Scale<F> {
    /// The number of a cell, in the low bits of a float. No step reverses an order, however it rounds.
    #[inline(always)]
    pub fn cell(self, at: F) -> F {
        let within = ((at - self.origin) * self.factor).greater(at.constant(0.0)).lesser(self.last);
        within + at.constant(0.5 / F::Element::ROUNDOFF)
    }
}

impl<T: Real> Scale<T> {
    fn new(start: f64, length: f64, cells: usize) -> Self {
        let last = (cells - 1) as f64;
        let factor = if length > 0.0 { T::from_f64(last / length).lesser(T::HUGE) } else { T::ZERO };
        Self { origin: T::from_f64(start), factor, last: T::from_f64(last) }
    }

    #[inline(always)]
    pub fn spread<F: Float<Element = T>>(self, like: F) -> Scale<F> {
        Scale { origin: like.filled(self.origin), factor: like.filled(self.factor), last: like.filled(self.last) }
    }
}

/// Where most boxes lie, and how large they are.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    start: Vec2,
    extent: Vec2,
    box_size: Vec2,
    pub strips: usize,
}

impl Layout {
    /// Each figure is the median of those of three samples, so that no one box can spoil it.
    pub fn of<T: Real>(boxes: &[Aabb<T>]) -> Result<Self, Unsuited> {
        let count = (boxes.len() / 16).clamp(4, 256);
        let [a, b, c] = [0, 1, 2].map(|sample| {
            let (mut area, mut sizes) = (Aabb::empty(), Vector::ZERO);
            for draw in sample * count..(sample + 1) * count {
                // Steps of the golden ratio fall in with no pattern of the items.
                let at = (u64::from((draw as u32).wrapping_mul(0x9e37_79b9)) * boxes.len() as u64) >> 32;
                let bounds = boxes.get(at as usize).copied().unwrap_or(Aabb::empty());
                (area, sizes) = (area.union(bounds), sizes + bounds.size().max(Vector::ZERO));
            }
            [area.min.wide(), area.max.wide(), sizes.wide() / count as f64]
        });
        let [min, max, box_size] = core::array::from_fn(|at| a[at].min(b[at]).max(a[at].max(b[at]).min(c[at])));
        // A sample falls short of each end by about one of its gaps.
        let margin = (max - min) / count as f64;
        let (start, extent) =
            if min.x <= max.x { (min - margin, max - min + margin * 2.0) } else { Default::default() };
        let strips = ((extent.y / (BOXES_HIGH * box_size.y)) as usize).min(boxes.len() / FEWEST_IN_A_STRIP);
        let strips = (strips + 1).min(MOST_STRIPS);
        let is_column = extent.x < 4.0 * box_size.x && extent.y > 4.0 * BOXES_HIGH * box_size.y * strips as f64;
        if is_column { Err(Unsuited) } else { Ok(Self { start, extent, box_size, strips }) }
    }

    pub(super) fn across<T: Real>(&self) -> Scale<T> {
        Scale::new(self.start.y, self.extent.y, self.strips)
    }

    /// For a strip of this many boxes, and the bits in the number of a cell. A cell is about half a box wide.
    pub(super) fn along<T: Real>(&self, count: usize) -> (Scale<T>, u32) {
        let cells = ((1.5 * self.extent.x / self.box_size.x) as usize).min(4 * count).clamp(1, 1 << 16);
        let bits = cells.next_power_of_two().ilog2();
        (Scale::new(self.start.x, self.extent.x, 1 << bits), bits)
    }
}
