//! What is counted while a map is read, for its notes.

use super::{form::Sketch, place::Pair};
use crate::{
    part::Parts,
    text::{counted, listed},
};

#[derive(Default)]
pub struct Tally {
    pub objects: u32,
    pub texts: usize,
    curves: usize,
    tolerance: f64,
    /// The layers in which some tiles were left out for having no shapes.
    pub hollow_layers: Vec<String>,
}

impl Tally {
    /// The parts of one body.
    pub fn parts(&mut self, sketches: &[Sketch], offset: Pair) -> Result<Parts, String> {
        for tolerance in sketches.iter().filter_map(|sketch| sketch.tolerance) {
            self.curves += 1;
            self.tolerance = self.tolerance.max(tolerance);
        }
        sketches.iter().map(|sketch| sketch.part_at(offset)).collect()
    }

    pub fn write_notes(&self, notes: &mut Vec<String>) {
        if self.curves > 0 {
            let curves = counted(self.curves, "ellipse");
            notes.push(format!("approximated {curves} by polygon, within {} pixels of the curve", self.tolerance));
        }
        if self.texts > 0 {
            notes.push(format!("left out {}", counted(self.texts, "text object")));
        }
        if !self.hollow_layers.is_empty() {
            let layers = listed(self.hollow_layers.iter().map(String::as_str));
            notes.push(format!(
                "left out the tiles without collision shapes in {layers}; --solid LAYER fills their cells"
            ));
        }
    }
}
