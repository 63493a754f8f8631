//! Tiles: their collision shapes, and where Tiled draws them.

use std::{collections::HashMap, rc::Rc};

use super::{
    form::{Form, Sketch},
    object::Object,
    place::{ORIGIN, Pair, Placement, Ratio, Step, sum, whole},
    xml::Element,
};
use crate::{Error, limits::TILE_CORNERS, number::Number};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// The bits of a global id below the flags. The fourth flag is for hexagons, but can outlive a change of orientation.
pub const ID_BITS: u32 = (1 << 28) - 1;

/// Where a tile object's position lies in its box, in halves of the width and height.
const ALIGNMENTS: [(&str, [u8; 2]); 10] = [
    ("unspecified", [0, 2]),
    ("topleft", [0, 0]),
    ("top", [1, 0]),
    ("topright", [2, 0]),
    ("left", [0, 1]),
    ("center", [1, 1]),
    ("right", [2, 1]),
    ("bottomleft", [0, 2]),
    ("bottom", [1, 2]),
    ("bottomright", [2, 2]),
];

pub struct Tileset {
    /// The tiles that have an element of their own.
    tiles: HashMap<u32, Tile>,
    plain_tile: Tile,
    offset: Pair,
    alignment: [u8; 2],
    fills_cell: bool,
    keeps_aspect: bool,
}

struct Tile {
    size: Pair,
    class: String,
    /// A fault here matters only if the tile is used.
    shapes: Result<Vec<Object>, Error>,
}

impl Tileset {
    pub fn parse(element: &Element, mut object: impl FnMut(&Element) -> Result<Object, Error>) -> Result<Self, Error> {
        const SIZE: [&str; 2] = ["width", "height"];
        let size = element.pair(["tilewidth", "tileheight"], ORIGIN)?;
        let mut tiles = HashMap::new();
        for tile in element.all("tile") {
            // In a collection of images, a tile is its own image or a part of it.
            let image_size = tile.child("image").map_or(Ok(size), |image| image.pair(SIZE, size))?;
            let shapes = tile.all("objectgroup").flat_map(|group| group.all("object")).map(&mut object).collect();
            let class = tile.class().unwrap_or("").to_owned();
            tiles.insert(tile.required("id")?, Tile { size: tile.pair(SIZE, image_size)?, class, shapes });
        }
        Ok(Self {
            tiles,
            plain_tile: Tile { size, class: String::new(), shapes: Ok(Vec::new()) },
            offset: element.child("tileoffset").map_or(Ok(ORIGIN), |offset| offset.pair(["x", "y"], ORIGIN))?,
            alignment: element.choice("objectalignment", &ALIGNMENTS)?,
            fills_cell: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        })
    }
}

/// The tilesets of a map or template, each with its first global id.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl FromIterator<(u32, Rc<Tileset>)> for Tilesets {
    fn from_iter<I: IntoIterator<Item = (u32, Rc<Tileset>)>>(tilesets: I) -> Self {
        let mut tilesets = Vec::from_iter(tilesets);
        tilesets.sort_by_key(|&(first, _)| first);
        Self(tilesets)
    }
}

impl Tilesets {
    pub fn tile(&self, gid: u32) -> Option<FlippedTile<'_>> {
        let id = gid & ID_BITS;
        let (first, set) = self.0[..self.0.partition_point(|&(first, _)| first <= id)].last()?;
        Some(FlippedTile { set, tile: set.tiles.get(&(id - first)).unwrap_or(&set.plain_tile), gid })
    }
}

/// A tile as a global id shows it.
pub struct FlippedTile<'a> {
    set: &'a Tileset,
    tile: &'a Tile,
    gid: u32,
}

impl FlippedTile<'_> {
    pub fn class(&self) -> &str {
        &self.tile.class
    }

    /// Its shapes in a cell whose top left corner is the origin. A large tile sticks out at the top and the right.
    pub fn in_cell(&self, cell: Pair) -> Result<Vec<Sketch>, Error> {
        let size = if self.set.fills_cell { cell } else { self.tile.size };
        self.sketches(&self.drawn(size, [Number::ZERO, cell[1] - size[1]]))
    }

    /// Its shapes, or else its box, when an object shows it.
    pub fn in_object(&self, object: &Object) -> Result<Vec<Sketch>, Error> {
        let size = [0, 1].map(|axis| if object.size[axis].value == 0.0 { self.tile.size } else { object.size }[axis]);
        let halves = whole(self.set.alignment[0], self.set.alignment[1]);
        let corner = [0, 1].map(|axis| -(size[axis].half() * halves[axis]));
        let placement = self.drawn(size, corner).then(&object.placement());
        let mut sketches = self.sketches(&placement)?;
        if sketches.is_empty() {
            sketches.extend(Form::Rectangle.sketch(self.tile.size, &placement));
        }
        Ok(sketches)
    }

    fn sketches(&self, placement: &Placement) -> Result<Vec<Sketch>, Error> {
        let objects = self.tile.shapes.as_ref().map_err(Clone::clone)?;
        // Templates let a small file repeat a large outline without end.
        let mut corners = 0;
        let within_limit = |sketch: Sketch| {
            corners += sketch.points.len();
            let refusal = || Error::new(format_args!("the tile has more than the limit of {TILE_CORNERS} corners"));
            (corners <= TILE_CORNERS).then_some(sketch).ok_or_else(refusal)
        };
        objects.iter().filter_map(|object| object.sketch(placement)).map(within_limit).collect()
    }

    /// From the tile's own pixels to a box of this size and top left corner.
    fn drawn(&self, size: Pair, corner: Pair) -> Placement {
        let mut ratios = [0, 1].map(|axis| Ratio { to: size[axis], from: self.tile.size[axis] });
        if self.set.keeps_aspect {
            ratios = [ratios[usize::from(ratios[1].factor() < ratios[0].factor())]; 2];
        }
        let is_set = |flag| self.gid & flag != 0;
        let [half_width, half_height] = size.map(Number::half);
        // A tile on its side keeps its bottom left corner.
        let middle =
            if is_set(FLIPPED_DIAGONALLY) { [half_height, size[1] - half_width] } else { [half_width, half_height] };
        let offset = [0, 1].map(|axis| ratios[axis].of(self.set.offset[axis]));

        let mut steps = vec![Step::Shift(self.tile.size.map(|side| -side.half())), Step::Stretch(ratios)];
        steps.extend(is_set(FLIPPED_DIAGONALLY).then_some(Step::SwapAxes));
        steps.extend(is_set(FLIPPED_ACROSS).then_some(Step::Flip(0)));
        steps.extend(is_set(FLIPPED_DOWN).then_some(Step::Flip(1)));
        steps.push(Step::Shift(sum(sum(middle, offset), corner)));
        Placement(steps)
    }
}
