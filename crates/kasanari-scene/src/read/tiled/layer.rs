//! A map's layers, taken out of their groups.

use std::collections::BTreeSet;

use super::{
    place::{ORIGIN, Pair, sum},
    xml::Element,
};
use crate::{Error, limits};

/// A tile or object layer, with what it takes from the groups around it.
pub struct Layer<'a> {
    pub element: &'a Element,
    pub name: &'a str,
    pub offset: Pair,
    pub is_solid: bool,
}

/// A rectangle of cells: a finite layer, or one chunk of an infinite one.
pub struct Block<'a> {
    pub data: &'a Element,
    pub element: &'a Element,
    pub corner: [i32; 2],
    pub width: usize,
    pub cells: usize,
}

/// Lists the layers under `parent`, and the names that can be made solid.
pub fn flatten<'a>(
    parent: &'a Element,
    (outer_offset, in_solid): (Pair, bool),
    solid: &[String],
    layers: &mut Vec<Layer<'a>>,
    names: &mut BTreeSet<&'a str>,
) -> Result<(), Error> {
    for element in parent.children.iter().filter(|child| matches!(&*child.name, "layer" | "objectgroup" | "group")) {
        let name = element.get("name").unwrap_or("");
        let offset = sum(outer_offset, element.pair(["offsetx", "offsety"], ORIGIN)?);
        let is_solid = in_solid || solid.iter().any(|solid| solid == name);
        names.extend((&*element.name != "objectgroup").then_some(name));
        if &*element.name == "group" {
            flatten(element, (offset, is_solid), solid, layers, names)?;
        } else {
            layers.push(Layer { element, name, offset, is_solid });
        }
    }
    Ok(())
}

impl<'a> Layer<'a> {
    pub fn has_tiles(&self) -> bool {
        &*self.element.name == "layer"
    }

    pub fn blocks(&self) -> Result<Vec<Block<'a>>, Error> {
        let Some(data) = self.element.child("data") else { return Ok(Vec::new()) };
        let block = |element: &'a Element, sized: &Element| {
            let corner = [sized.integer("x")?.unwrap_or(0), sized.integer("y")?.unwrap_or(0)];
            let width: usize = sized.required("width")?;
            Ok(Block { data, element, corner, width, cells: width.saturating_mul(sized.required("height")?) })
        };
        // An infinite layer that is empty has neither chunks nor cells.
        if data.child("chunk").is_some() || (data.text.is_empty() && data.children.is_empty()) {
            data.all("chunk").map(|chunk| block(chunk, chunk)).collect()
        } else {
            Ok(vec![block(data, self.element)?])
        }
    }
}

/// Refuses a map by its declared size, before anything is unpacked.
pub fn check_cell_count(layers: &[Layer]) -> Result<(), Error> {
    let mut cells = 0usize;
    for layer in layers {
        cells = layer.blocks()?.iter().fold(cells, |cells, block| cells.saturating_add(block.cells));
        if cells > limits::CELLS {
            return Err(layer
                .element
                .fault(format_args!("the map has more than the limit of {} cells", limits::CELLS)));
        }
    }
    Ok(())
}
