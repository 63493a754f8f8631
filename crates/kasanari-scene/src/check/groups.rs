//! Which parts are never paired: those of one group, and those of one body.

use std::cmp::Reverse;

use super::options::CheckOptions;
use crate::{Scene, part::Part};

/// The layer of every group that has none of its own.
const SHARED_LAYER: u32 = 1;

/// The scene's groups, and one more for each other body of several parts. Group 0 is none.
pub struct Groups {
    of_entries: Vec<u32>,
    /// The tree prunes by layer, so a large group with a layer of its own is not searched for its own members.
    layers: Vec<u32>,
}

impl Groups {
    pub fn new(scene: &Scene, options: &CheckOptions) -> Self {
        let mut sizes = vec![0; scene.label_count()];
        let mut of_entries = Vec::with_capacity(scene.len());
        for entry in scene.entries() {
            let mut group = if options.within_groups { 0 } else { entry.group_number() as usize };
            if group == 0 && entry.parts().len() > 1 {
                group = sizes.len();
                sizes.push(0);
            }
            sizes[group] += entry.parts().len();
            of_entries.push(group as u32);
        }
        let mut largest_first: Vec<usize> = (1..sizes.len()).collect();
        largest_first.sort_by_key(|&group| Reverse(sizes[group]));
        let mut layers = vec![SHARED_LAYER; sizes.len()];
        largest_first.into_iter().zip(1..u32::BITS).for_each(|(group, bit)| layers[group] = 1 << bit);
        Self { of_entries, layers }
    }

    pub fn of(&self, part: &Part) -> u32 {
        self.of_entries[part.entry as usize]
    }

    pub fn layer(&self, group: u32) -> u32 {
        self.layers[group as usize]
    }

    /// The layers in which a group's partners lie.
    pub fn mask(&self, group: u32) -> u32 {
        !self.layer(group) | SHARED_LAYER
    }
}
