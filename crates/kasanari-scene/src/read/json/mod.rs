//! Telling the JSON formats apart.

mod bodies;
mod geojson;
mod scene_file;

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{
    Error, Scene,
    text::{Lines, quoted},
};
use bodies::{add_bodies, cause};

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
