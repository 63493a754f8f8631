//! The broad phase: which parts are close enough to be judged.

use std::cmp::Reverse;

use kasanari::{Body, Rect, World};

use super::{CheckOptions, LARGEST};
use crate::{Error, Scene, part::Part};

/// The layer of every body whose group has none of its own.
const SHARED_LAYER: u32 = 1;

pub struct Candidates<'a> {
    scene: &'a Scene,
    options: CheckOptions,
    /// A box for each part, in the same order.
    boxes: World<f64>,
    /// The layer of each group. The tree prunes by layer, so a large group need not be searched for its own members.
    layers: Vec<u32>,
}

impl<'a> Candidates<'a> {
    pub fn new(scene: &'a Scene, options: &CheckOptions) -> Self {
        let layers = layers_of_groups(scene, options);
        let mut boxes = World::with_capacity(scene.parts.len());
        for entry in scene.entries() {
            for part in entry.parts() {
                let body = Body::new(grown_bounds(part, 0.0)).layers(layers[entry.group_number() as usize]);
                boxes.add(body).expect("a box at the origin is within the limits");
            }
        }
        Self { scene, options: *options, boxes, layers }
    }

    /// Visits the parts of later entries that may be listed with this part.
    pub fn for_each_later(&self, part: &Part, mut visit: impl FnMut(&Part) -> Result<(), Error>) -> Result<(), Error> {
        let group_of = |part: &Part| self.scene.entry(part.entry as usize).group_number();
        let entry = self.scene.entry(part.entry as usize);
        let own_group = Some(entry.group_number()).filter(|&group| group != 0 && !self.options.within_groups);
        let other_layers = !self.layers[entry.group_number() as usize] | SHARED_LAYER;
        let first_later = entry.part_range().end;
        let later = self.boxes.select().layers(other_layers).filter(|id, _| id.index() >= first_later);
        later
            .query(&grown_bounds(part, self.options.clearance.length))
            .map(|found| &self.scene.parts[found.id.index()])
            .filter(|other| own_group.is_none_or(|group| group != group_of(other)))
            .try_for_each(&mut visit)
    }
}

fn layers_of_groups(scene: &Scene, options: &CheckOptions) -> Vec<u32> {
    let mut layers = vec![SHARED_LAYER; scene.label_count()];
    if !options.within_groups {
        let mut sizes = vec![0; layers.len()];
        scene.entries().for_each(|entry| sizes[entry.group_number() as usize] += entry.parts().len());
        let mut groups: Vec<usize> = (1..layers.len()).collect();
        groups.sort_by_key(|&group| Reverse(sizes[group]));
        groups.into_iter().zip(1..u32::BITS).for_each(|(group, bit)| layers[group] = 1 << bit);
    }
    layers
}

/// A box that holds every point within `reach` of the part, whether its numbers are read as decimals or as floats.
fn grown_bounds(part: &Part, reach: f64) -> Rect<f64> {
    let [min, max] = part.figure.bounds();
    // Reading a coordinate, the radius and the reach, and the three sums, each err by at most half an epsilon of the
    // largest magnitude involved.
    let margin = |axis: usize| reach + 4.0 * f64::EPSILON * (min[axis].abs().max(max[axis].abs()) + reach);
    // Clamping keeps order, so boxes that met still meet.
    let corner = |of: [f64; 2], sign: f64| [0, 1].map(|axis| (of[axis] + sign * margin(axis)).clamp(-LARGEST, LARGEST));
    Rect::new(corner(min, -1.0), corner(max, 1.0)).expect("the corners are clamped to the limit")
}
