//! What the JSON formats share: telling them apart, and parsing their bodies in parallel.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use rayon::prelude::*;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{BLOCK, geojson, scene_file};
use crate::{
    Error, Scene,
    scene::{Origin, Record},
    text::{Lines, quoted},
};

const EXPECTED: &str = "a scene, {\"shapes\": [...]}, or a GeoJSON object";

/// The members of the outermost object, not yet parsed.
#[derive(Default)]
struct Document<'a> {
    lists: BTreeMap<String, Vec<&'a RawValue>>,
    others: BTreeMap<String, &'a RawValue>,
}

impl<'de> Visitor<'de> for Document<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.lists.contains_key(&key) || self.others.contains_key(&key) {
                return Err(de::Error::custom(format_args!("the key {} is given twice", quoted(&key))));
            } else if key == "shapes" || key == "features" {
                self.lists.insert(key, map.next_value()?);
            } else {
                self.others.insert(key, map.next_value()?);
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Document<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

pub fn read(text: &str, scene: &mut Scene) -> Result<(), Error> {
    let Document { lists, others } = serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or("");
        let message = format!("{} in column {}, at {}", cause(&error), error.column(), quoted(rest));
        Error::new(message).at_line(error.line() as u32)
    })?;
    let kind = others.get("type").and_then(|kind| serde_json::from_str::<String>(kind.get()).ok());
    if others.contains_key("tiledversion") || others.contains_key("tilewidth") {
        return Err(Error::new("this is Tiled's JSON form; in Tiled, use File > Save As and choose the TMX format"));
    }
    match (kind.as_deref(), lists.get("shapes"), lists.get("features")) {
        (Some("FeatureCollection"), _, Some(features)) => {
            geojson::read(text, features.iter().map(|raw| raw.get()), scene)
        }
        (Some("FeatureCollection"), _, None) => Err(Error::new("the FeatureCollection has no \"features\"")),
        (Some(kind), None, _) if geojson::is_body(kind) => geojson::read(text, [text.trim()].into_iter(), scene),
        (_, Some(shapes), None) if others.is_empty() => {
            add_bodies(text, shapes.iter().map(|raw| raw.get()), scene, scene_file::record)
        }
        _ => Err(match others.first_key_value() {
            Some((key, value)) => Error::new(format_args!("unexpected key {}; expected {EXPECTED}", quoted(key)))
                .at_line(Lines::new(text).of(value.get())),
            None => Error::new(format_args!("expected {EXPECTED}")),
        }),
    }
}

/// Parses slices of `text`, each one body, and adds them in order.
pub fn add_bodies<'a>(
    text: &'a str,
    mut bodies: impl ExactSizeIterator<Item = &'a str>,
    scene: &mut Scene,
    parse: fn(&'a str) -> Record<'a>,
) -> Result<(), Error> {
    scene.check_room(bodies.len(), 0)?;
    let (mut lines, mut position) = (Lines::new(text), 0);
    let mut records = Vec::new();
    while bodies.len() > 0 {
        let block: Vec<&str> = bodies.by_ref().take(BLOCK).collect();
        block.par_iter().map(|body| parse(body)).collect_into_vec(&mut records);
        for (body, record) in block.into_iter().zip(records.drain(..)) {
            position += 1;
            scene.add_record(record, Origin { position, line: lines.of(body) })?;
        }
    }
    Ok(())
}

/// An error's message without its place, which counts from the start of whatever slice was parsed.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Parses an object. Left to itself, serde would also take a list of the members' values.
pub fn object<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    if !text.starts_with('{') {
        return Err(format!("expected an object, found {}", quoted(text)));
    }
    serde_json::from_str(text).map_err(|error| cause(&error))
}

/// A string, or a number as it is written.
pub fn label(value: &RawValue) -> Option<Cow<'_, str>> {
    let text = value.get();
    match text.as_bytes().first()? {
        b'"' if !text.contains('\\') => Some(text[1..text.len() - 1].into()),
        b'"' => serde_json::from_str::<String>(text).ok().map(Cow::Owned),
        b'-' | b'0'..=b'9' => Some(text.into()),
        _ => None,
    }
}
