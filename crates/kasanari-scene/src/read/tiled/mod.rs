//! Tiled's TMX maps.
//!
//! The `tiled` crate is not used, because it reads coordinates as `f32`, which loses their decimals, unpacks layers
//! without a limit, and gives up the whole map for one bad object. The tests compare the two.

mod cells;
mod files;
mod form;
mod layer;
mod object;
mod place;
mod tally;
mod tileset;
mod xml;

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    path::Path,
};

use crate::{
    Error, Scene,
    scene::{Labels, Origin},
    text::{listed, quoted},
};
use files::Files;
use form::{Form, Sketch};
use layer::{Layer, check_cell_count, flatten};
use place::{ORIGIN, Pair, Placement, sum, whole};
use tally::Tally;
use tileset::{ID_BITS, Tilesets};
use xml::Element;

pub fn read(text: &str, path: &Path, solid: &[String], scene: &mut Scene) -> Result<(), Error> {
    let root = xml::parse(text, "map")?;
    if let Some(orientation) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(root.fault(format_args!(
            "the map is {}, and only orthogonal maps can be read; in Tiled, change Orientation under Map > Map \
             Properties, or give the shapes as a JSON scene",
            quoted(orientation)
        )));
    }
    let mut layers = Vec::new();
    let mut names = BTreeSet::new();
    flatten(&root, (ORIGIN, false), solid, &mut layers, &mut names)?;
    if let Some(unknown) = solid.iter().find(|name| !names.contains(name.as_str())) {
        let known = if names.is_empty() { "none".into() } else { listed(names) };
        return Err(Error::new(format_args!("no tile layer is called {}; the map has {known}", quoted(unknown))));
    }
    check_cell_count(&layers)?;

    let mut files = Files::default();
    let tilesets = files.tilesets(&root, path)?;
    let cell = whole(root.required::<u32>("tilewidth")?, root.required::<u32>("tileheight")?);
    let mut map = Map { path, files, tilesets, cell, scene, tally: Tally::default() };
    for layer in &layers {
        if layer.has_tiles() { map.add_tiles(layer)? } else { map.add_objects(layer)? }
    }
    map.tally.write_notes(&mut map.scene.notes);
    Ok(())
}

/// What one global id puts into each cell that holds it.
#[derive(Default)]
struct Stamp {
    sketches: Vec<Sketch>,
    class: u32,
}

struct Map<'a> {
    path: &'a Path,
    files: Files,
    tilesets: Tilesets,
    cell: Pair,
    scene: &'a mut Scene,
    tally: Tally,
}

impl Map<'_> {
    fn add_objects(&mut self, layer: &Layer) -> Result<(), Error> {
        let in_layer = Labels { layer: self.scene.label(layer.name), ..Labels::default() };
        for element in layer.element.all("object") {
            self.tally.objects += 1;
            let origin = Origin { position: self.tally.objects, line: element.line };
            match self.object(element) {
                Ok((object, sketches)) => {
                    self.tally.texts += usize::from(sketches.is_empty());
                    let labels = Labels { class: self.scene.label(object.class()), ..in_layer };
                    self.scene.add(object.name(), labels, origin, self.tally.parts(&sketches, layer.offset))?;
                }
                Err(error) => {
                    let cause = error.relative_to(&self.scene.file);
                    self.scene.add(element.get("name").unwrap_or(""), in_layer, origin, Err(cause))?;
                }
            }
        }
        Ok(())
    }

    fn object(&mut self, element: &Element) -> Result<(object::Object, Vec<Sketch>), Error> {
        let (mut object, template) = self.files.object(element, self.path)?;
        let (tilesets, gid) = match (element.integer("gid")?, &template) {
            (Some(gid), _) => (&self.tilesets, gid),
            (None, Some(template)) => (self.files.tilesets_of(template)?, template.gid.unwrap_or(0)),
            (None, None) => (&self.tilesets, 0),
        };
        if gid & ID_BITS == 0 {
            let sketches = Vec::from_iter(object.sketch(&Placement::IN_PLACE));
            return Ok((object, sketches));
        }
        let tile = tilesets.tile(gid).ok_or_else(|| Error::new(format_args!("no tileset has the tile {gid}")))?;
        if object.class().is_empty() {
            object.class = Some(tile.class().into());
        }
        let sketches = tile.in_object(&object)?;
        Ok((object, sketches))
    }

    fn add_tiles(&mut self, layer: &Layer) -> Result<(), Error> {
        // Two layers may have one name, and are still two groups.
        let group = self.scene.distinct_label(layer.name);
        let mut stamps = HashMap::new();
        for block in layer.blocks()? {
            let gids = cells::decode(block.data, block.element, block.cells)?;
            let origin = Origin { position: 0, line: block.element.line };
            let cell_at = |index: usize| {
                let [column, row] = block.corner.map(i64::from);
                [column + (index % block.width) as i64, row + (index / block.width) as i64]
            };
            let name = |index: usize| format!("{}[{}:{}]", layer.name, cell_at(index)[0], cell_at(index)[1]);

            // A few packed bytes can stand for millions of shapes, so they are counted before any is built.
            let mut start = 0;
            let (mut shapes, mut corners) = (0, 0);
            for run in gids.chunk_by(|a, b| a == b) {
                let stamp: &Stamp = match stamps.entry(run[0]) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(match self.stamp(run[0], layer) {
                        Ok(stamp) => stamp,
                        Err(cause) => {
                            let cause = format!("{cause}; every cell with this tile is left out");
                            self.scene.add(&name(start), Labels::default(), origin, Err(cause))?;
                            Stamp::default()
                        }
                    }),
                };
                start += run.len();
                shapes += run.len() * stamp.sketches.len();
                corners += run.len() * stamp.sketches.iter().map(|sketch| sketch.points.len()).sum::<usize>();
                self.scene.check_room(shapes, corners).map_err(|error| error.at_line(origin.line))?;
            }

            for (index, gid) in gids.iter().enumerate().filter(|&(_, &gid)| gid != 0) {
                let Stamp { sketches, class } = &stamps[gid];
                if !sketches.is_empty() {
                    let [column, row] = cell_at(index).map(|count| count as f64);
                    let corner = sum(layer.offset, whole(column * self.cell[0].value, row * self.cell[1].value));
                    let labels = Labels { group, layer: group, class: *class };
                    self.scene.add(&name(index), labels, origin, self.tally.parts(sketches, corner))?;
                }
            }
        }
        Ok(())
    }

    fn stamp(&mut self, gid: u32, layer: &Layer) -> Result<Stamp, String> {
        let mut stamp = Stamp::default();
        if gid & ID_BITS == 0 {
            return Ok(stamp);
        }
        if let Some(tile) = self.tilesets.tile(gid) {
            stamp.sketches = tile.in_cell(self.cell).map_err(|error| error.to_string())?;
            stamp.class = self.scene.label(tile.class());
            stamp.sketches.iter().try_for_each(|sketch| sketch.part_at(ORIGIN).map(drop))?;
        }
        if stamp.sketches.is_empty() && layer.is_solid {
            stamp.sketches.extend(Form::Rectangle.sketch(self.cell, &Placement::IN_PLACE));
        } else if stamp.sketches.is_empty() && self.tally.hollow_layers.last().is_none_or(|last| last != layer.name) {
            self.tally.hollow_layers.push(layer.name.to_owned());
        }
        Ok(stamp)
    }
}
