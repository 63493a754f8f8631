//! GeoJSON (RFC 7946), as plane coordinates.

use std::{borrow::Cow, collections::BTreeMap};

use geojson::{Geometry, GeometryValue, Position};
use kasanari::ShapeKind;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::bodies::{add_bodies, label, object};
use crate::{
    Error, Scene, YAxis,
    figure::{Figure, Xy},
    part::{Part, Parts},
    scene::Record,
    text::quoted,
};

/// A feature with its geometry still as text: one bad geometry then spoils only its own feature, and the digits of
/// its numbers can be counted.
#[derive(Deserialize)]
struct Feature<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
    /// Present but `null` for a feature that has no place.
    #[serde(borrow, default, deserialize_with = "present")]
    geometry: Option<&'a RawValue>,
}

/// The one empty geometry that the `geojson` crate refuses.
#[derive(Deserialize)]
#[serde(tag = "type")]
enum Empty {
    Point {
        #[serde(rename = "coordinates")]
        _none: [f64; 0],
    },
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// Whether an object of this type is one body: a feature or a bare geometry.
pub fn is_body(kind: &str) -> bool {
    matches!(kind, "Feature" | "GeometryCollection")
        || matches!(kind.strip_prefix("Multi").unwrap_or(kind), "Point" | "LineString" | "Polygon")
}

pub fn read<'a>(
    text: &'a str,
    features: impl ExactSizeIterator<Item = &'a str>,
    scene: &mut Scene,
) -> Result<(), Error> {
    let count = features.len();
    scene.y_axis = YAxis::Up;
    add_bodies(text, features, scene, record)?;
    scene.note_empty_bodies(count, "feature");
    Ok(())
}

fn record(text: &str) -> Record<'_> {
    let (name, parts) = match object::<Feature>(text) {
        Ok(feature) => (feature.name(), feature.parts(text)),
        Err(cause) => (None, Err(cause)),
    };
    Record { name: name.unwrap_or_default(), group: "".into(), parts }
}

impl<'a> Feature<'a> {
    fn name(&self) -> Option<Cow<'a, str>> {
        let properties = self.properties.and_then(|raw| object::<BTreeMap<String, &RawValue>>(raw.get()).ok());
        // In reverse order "name" comes before "Name" and "NAME".
        let names = properties.into_iter().flatten().rev().filter(|(key, _)| key.eq_ignore_ascii_case("name"));
        names.map(|(_, value)| value).chain(self.id).filter_map(label).find(|name| !name.is_empty())
    }

    fn parts(&self, own_text: &str) -> Result<Parts, String> {
        let text = match (self.kind.as_str(), self.geometry.map(RawValue::get)) {
            ("Feature", Some("null")) => return Ok(Parts::new()),
            ("Feature", Some(geometry)) => geometry,
            ("Feature", None) => return Err("missing field `geometry`".into()),
            (kind, _) if is_body(kind) => own_text,
            (kind, _) => return Err(format!("{} is not a type of feature or geometry", quoted(kind))),
        };
        let mut figures = Vec::new();
        match object(text) {
            Ok(geometry) => flatten(&geometry, &mut figures)?,
            Err(_) if object::<Empty>(text).is_ok() => {}
            Err(cause) => return Err(cause),
        }
        Part::all_from_text(figures, text)
    }
}

fn flatten(geometry: &Geometry, figures: &mut Vec<Figure>) -> Result<(), String> {
    use std::slice::from_ref;
    match &geometry.value {
        GeometryValue::Point { coordinates } => add_points(from_ref(coordinates), figures),
        GeometryValue::MultiPoint { coordinates } => add_points(coordinates, figures),
        GeometryValue::LineString { coordinates } => add_lines(from_ref(coordinates), figures),
        GeometryValue::MultiLineString { coordinates } => add_lines(coordinates, figures),
        GeometryValue::Polygon { coordinates } => add_polygons(from_ref(coordinates), figures),
        GeometryValue::MultiPolygon { coordinates } => add_polygons(coordinates, figures),
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|geometry| flatten(geometry, figures))
        }
    }
}

fn add_points(points: &[Position], figures: &mut Vec<Figure>) -> Result<(), String> {
    figures.extend(plane(points)?.into_iter().map(|point| Figure::new(ShapeKind::Point, &[point], 0.0)));
    Ok(())
}

fn add_lines(lines: &[Vec<Position>], figures: &mut Vec<Figure>) -> Result<(), String> {
    for line in lines.iter().filter(|line| !line.is_empty()) {
        figures.push(Figure::new(ShapeKind::Polyline, &plane(line)?, 0.0));
    }
    Ok(())
}

fn add_polygons(polygons: &[Vec<Vec<Position>>], figures: &mut Vec<Figure>) -> Result<(), String> {
    for rings in polygons.iter().filter(|rings| !rings.iter().all(Vec::is_empty)) {
        figures.push(Figure::polygon(rings.iter().map(|ring| plane(ring)).collect::<Result<Vec<_>, _>>()?));
    }
    Ok(())
}

/// Drops the altitudes.
fn plane(positions: &[Position]) -> Result<Vec<Xy>, String> {
    let xy = |position: &Position| position.as_slice().first_chunk().copied();
    positions.iter().map(xy).collect::<Option<_>>().ok_or_else(|| "a position has fewer than 2 numbers".into())
}
