use super::Unsuited;
use crate::broad::sample::Sample;
use crate::math::{Aabb, Float, Format, Real};

/// A higher strip has fewer boxes that reach into the next, and more that are tested in vain.
const BOXES_HIGH: f64 = 10.0;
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
        let within = ((at - self.origin) * self.factor).fast_max(at.constant(0.0)).fast_min(self.last);
        within + at.constant(0.5 / F::Element::ROUNDOFF)
    }
}

impl<T: Real> Scale<T> {
    fn new(start: f64, length: f64, cells: usize) -> Self {
        let last = (cells - 1) as f64;
        let factor = if length > 0.0 { T::from_f64(last / length).fast_min(T::HUGE) } else { T::ZERO };
        Self { origin: T::from_f64(start), factor, last: T::from_f64(last) }
    }

    #[inline(always)]
    pub fn splat<F: Float<Element = T>>(self, like: F) -> Scale<F> {
        Scale { origin: like.splat(self.origin), factor: like.splat(self.factor), last: like.splat(self.last) }
    }
}

/// Where the strips lie.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    sample: Sample,
    pub strips: usize,
}

impl Layout {
    pub fn of<T: Real>(boxes: &[Aabb<T>]) -> Result<Self, Unsuited> {
        let sample @ Sample { extent, box_size, .. } = Sample::of(boxes.len(), |at| boxes[at]);
        let strips = ((extent.y / (BOXES_HIGH * box_size.y)) as usize).min(boxes.len() / FEWEST_IN_A_STRIP);
        let strips = (strips + 1).min(MOST_STRIPS);
        let is_column = extent.x < 4.0 * box_size.x && extent.y > 4.0 * BOXES_HIGH * box_size.y * strips as f64;
        if is_column { Err(Unsuited) } else { Ok(Self { sample, strips }) }
    }

    pub(super) fn across<T: Real>(&self) -> Scale<T> {
        Scale::new(self.sample.start.y, self.sample.extent.y, self.strips)
    }

    /// For a strip of this many boxes, and the bits in the number of a cell. A cell is about half a box wide.
    pub(super) fn along<T: Real>(&self, count: usize) -> (Scale<T>, u32) {
        let cells = ((1.5 * self.sample.extent.x / self.sample.box_size.x) as usize).min(4 * count).clamp(1, 1 << 16);
        let bits = cells.next_power_of_two().ilog2();
        (Scale::new(self.sample.start.x, self.sample.extent.x, 1 << bits), bits)
    }
}
