//! From a file to a scene.

mod geojson;
mod json;
mod scene_file;
mod table;
mod tiled;
mod wkt;

use std::{fs::File, io::Read, path::Path};

use crate::{
    Error, Scene, limits,
    text::{Lines, counted},
};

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

    fn note_empty_bodies(&mut self, found: usize, noun: &str) {
        let empty = found - self.len() - self.problems().len();
        if empty > 0 {
            self.notes.push(format!("left out {} with an empty geometry", counted(empty, noun)));
        }
    }
}

fn parse(text: Result<String, Error>, path: &Path, options: &ReadOptions) -> Result<Scene, Error> {
    let mut scene = Scene::new(path.display().to_string());
    // A table's title may start with any character, so there the file's name decides.
    let is_table =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"));
    let result = text.and_then(|text| match text.trim_start().chars().next() {
        None => Err(Error::new("the file is empty")),
        Some('<') if !is_table => tiled::read(&text, path, options, &mut scene),
        _ if !options.solid.is_empty() => Err(Error::new("only a Tiled TMX map has layers to make solid")),
        Some('{' | '[') if !is_table => json::read(&text, &mut scene),
        _ if path.extension().is_some_and(|end| end == "json" || end == "geojson") => json::read(&text, &mut scene),
        _ => table::read(&text, &mut scene),
    });
    result.map(|()| scene).map_err(|error| error.in_file(path.display()))
}

fn open(path: &Path) -> Result<String, Error> {
    let file = File::open(path).map_err(Error::new)?;
    let size = file.metadata().map_err(Error::new)?.len();
    read_text(file, size)
}

fn read_text(reader: impl Read, expected_size: u64) -> Result<String, Error> {
    let check_size = |size: u64| match size > limits::FILE_BYTES {
        true => Err(Error::new(format_args!("the file is larger than the limit of {} bytes", limits::FILE_BYTES))),
        false => Ok(()),
    };
    check_size(expected_size)?;
    let mut bytes = Vec::with_capacity(expected_size as usize);
    check_size(reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::new)? as u64)?;

    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = Lines::new(&text).at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(Error::new("this is not UTF-8 text; save the file as UTF-8").at_line(line));
    }
    Ok(text.into_owned())
}
