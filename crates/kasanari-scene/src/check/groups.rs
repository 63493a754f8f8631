//! Which parts are never paired: those of one group, and those of one body.
//!
//! Each group takes its own 16 of the 32 layers, and meets only the other 16. No such set lies within another, so any
//! two groups meet. The tree prunes by layer, so it skips any branch that holds a part's own group alone.

use super::options::CheckOptions;
use crate::{Scene, part::Part};

/// The layers, and the mask, of a part that is paired with any other.
const ALONE: u32 = u32::MAX;

/// The layers of each entry.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(scene: &Scene, options: &CheckOptions) -> Self {
        let mut last = 0xffff;
        let mut new_layers = || {
            last = next_with_as_many_bits(last);
            last
        };
        let mut of_groups = vec![None; scene.label_count()];
        let layers = scene.entries().map(|entry| match entry.group_number() as usize {
            group if group != 0 && !options.within_groups => *of_groups[group].get_or_insert_with(&mut new_layers),
            _ if entry.parts().len() > 1 => new_layers(),
            _ => ALONE,
        });
        Self(layers.collect())
    }

    pub fn layers(&self, part: &Part) -> u32 {
        self.0[part.entry as usize]
    }

    /// The layers in which a part's partners lie.
    pub fn mask(&self, part: &Part) -> u32 {
        match self.layers(part) {
            ALONE => ALONE,
            layers => !layers,
        }
    }
}

/// Of the lowest run of ones, the top one moves up and the others drop to the bottom. There are 601 million sets of 16,
/// far more than a scene may have shapes.
fn next_with_as_many_bits(bits: u32) -> u32 {
    let carried = bits + (1 << bits.trailing_zeros());
    carried | (bits ^ carried) >> (bits.trailing_zeros() + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_layers_for_the_largest_scene() {
        (0..crate::limits::SHAPES).fold(0xffff, |last, _| {
            let next = next_with_as_many_bits(last);
            assert!(next > last && next.count_ones() == 16);
            next
        });
    }
}
