//! From a file to a scene.

mod json;
mod source;
mod table;
mod tiled;

use std::{io::Read, path::Path};

use crate::{Error, Scene};
use source::{open, read_text};

/// How many bodies are parsed in parallel before they are added to the scene.
const BLOCK: usize = 16_384;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The layers of a Tiled map in which a tile without collision shapes fills its whole cell. The name of a group
    /// layer stands for all the layers in it.
    pub solid: Vec<String>,
}

impl ReadOptions {
    /// The options with these [`solid`](Self::solid) layers.
    pub fn solid(layers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { solid: layers.into_iter().map(Into::into).collect() }
    }
}

impl Scene {
    /// Reads a JSON scene, a CSV or TSV table, GeoJSON or a Tiled TMX map.
    ///
    /// # Errors
    /// If the file as a whole cannot be read. A bad shape is not an error here, but one of the
    /// [`problems`](Self::problems).
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        parse(open(path), path, options)
    }

    /// Reads from a stream or from memory. `path` names it in errors, and a map's tilesets and templates are looked
    /// for beside it.
    ///
    /// # Errors
    /// Those of [`read`](Self::read).
    pub fn from_reader(reader: impl Read, path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        parse(read_text(reader, 0), path.as_ref(), options)
    }
}

fn parse(text: Result<String, Error>, path: &Path, options: &ReadOptions) -> Result<Scene, Error> {
    let mut scene = Scene::new(path.display().to_string());
    let is_named =
        |ends: [&str; 2]| path.extension().is_some_and(|end| ends.iter().any(|e| end.eq_ignore_ascii_case(e)));
    // A table's title may start with any character, so there the file's name decides.
    let is_table = is_named(["csv", "tsv"]);
    let result = text.and_then(|text| match text.trim_start().chars().next() {
        None => Err(Error::new("the file is empty")),
        Some('<') if !is_table => tiled::read(&text, path, &options.solid, &mut scene),
        _ if !options.solid.is_empty() => Err(Error::new("only a Tiled TMX map has layers to make solid")),
        Some('{' | '[') if !is_table => json::read(&text, &mut scene),
        _ if is_named(["json", "geojson"]) => json::read(&text, &mut scene),
        _ => table::read(&text, &mut scene),
    });
    result.map(|()| scene).map_err(|error| error.in_file(path.display()))
}
