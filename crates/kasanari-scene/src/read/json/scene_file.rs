//! One entry of the JSON scene file.

use std::{borrow::Cow, iter};

use kasanari::ShapeKind;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::bodies::{label, object};
use crate::{
    figure::{Figure, Xy},
    part::Part,
    scene::Record,
};

/// The keys of every type of shape. The library's own `Deserialize` will not do: it would check the floats, where the
/// decimals count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<'a> {
    #[serde(rename = "type")]
    kind: ShapeKind,
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    group: Option<&'a RawValue>,
    at: Option<Pair>,
    a: Option<Pair>,
    b: Option<Pair>,
    center: Option<Pair>,
    min: Option<Pair>,
    max: Option<Pair>,
    radius: Option<f64>,
    points: Option<Vec<Pair>>,
    holes: Option<Vec<Vec<Pair>>>,
    even_odd: Option<bool>,
    /// Such a shape is then refused for its size, which says more than an unknown key would.
    #[serde(rename = "past_limit")]
    _past_limit: Option<bool>,
}

/// A point. For a list that is too long, a plain array would give only "trailing characters".
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "smallvec::SmallVec<[f64; 2]>")]
struct Pair(Xy);

impl TryFrom<smallvec::SmallVec<[f64; 2]>> for Pair {
    type Error = String;

    fn try_from(numbers: smallvec::SmallVec<[f64; 2]>) -> Result<Self, String> {
        numbers[..].try_into().map(Self).map_err(|_| format!("a point needs 2 numbers, not {}", numbers.len()))
    }
}

/// Enough of a bad entry to name it.
#[derive(Deserialize)]
struct NameOnly<'a> {
    #[serde(borrow)]
    name: &'a RawValue,
}

pub fn record(text: &str) -> Record<'_> {
    parse(text).unwrap_or_else(|cause| {
        let name = object::<NameOnly>(text).ok().and_then(|entry| label(entry.name));
        Record { name: name.unwrap_or_default(), group: "".into(), parts: Err(cause) }
    })
}

fn parse(text: &str) -> Result<Record<'_>, String> {
    let keys: Keys = object(text)?;
    let (name, group) = (text_of(keys.name, "name")?, text_of(keys.group, "group")?);
    Ok(Record { name, group, parts: Part::all_from_text([keys.figure()?], text) })
}

fn text_of<'a>(value: Option<&'a RawValue>, key: &str) -> Result<Cow<'a, str>, String> {
    value.map_or(Some("".into()), label).ok_or_else(|| format!("`{key}` must be text or a number"))
}

fn take<T>(value: &mut Option<T>, key: &str) -> Result<T, String> {
    value.take().ok_or_else(|| format!("missing field `{key}`"))
}

impl Keys<'_> {
    fn figure(mut self) -> Result<Figure, String> {
        let kind = self.kind;
        let radius = match kind {
            ShapeKind::Circle | ShapeKind::Capsule => take(&mut self.radius, "radius")?,
            ShapeKind::Convex => self.radius.take().unwrap_or(0.0),
            _ => 0.0,
        };
        let ring = |points: Vec<Pair>| points.into_iter().map(|point| point.0).collect::<Vec<Xy>>();
        let figure = match kind {
            ShapeKind::Point => Figure::new(kind, &[take(&mut self.at, "at")?.0], radius),
            ShapeKind::Circle => Figure::new(kind, &[take(&mut self.center, "center")?.0], radius),
            ShapeKind::Rect => {
                Figure::new(kind, &[take(&mut self.min, "min")?.0, take(&mut self.max, "max")?.0], radius)
            }
            ShapeKind::Segment | ShapeKind::Capsule => {
                Figure::new(kind, &[take(&mut self.a, "a")?.0, take(&mut self.b, "b")?.0], radius)
            }
            ShapeKind::Convex | ShapeKind::Polyline => {
                Figure::new(kind, &ring(take(&mut self.points, "points")?), radius)
            }
            ShapeKind::Polygon => {
                let outline = take(&mut self.points, "points")?;
                let polygon =
                    Figure::polygon(iter::once(outline).chain(self.holes.take().into_iter().flatten()).map(ring));
                if self.even_odd.take() == Some(true) { polygon.into_even_odd() } else { polygon }
            }
        };
        let left_over = [
            ("at", self.at.is_some()),
            ("a", self.a.is_some()),
            ("b", self.b.is_some()),
            ("center", self.center.is_some()),
            ("min", self.min.is_some()),
            ("max", self.max.is_some()),
            ("radius", self.radius.is_some()),
            ("points", self.points.is_some()),
            ("holes", self.holes.is_some()),
            ("even_odd", self.even_odd.is_some()),
        ];
        match left_over.into_iter().find(|&(_, is_left)| is_left) {
            Some((key, _)) => Err(format!("a {} has no field `{key}`", format!("{kind:?}").to_lowercase())),
            None => Ok(figure),
        }
    }
}
