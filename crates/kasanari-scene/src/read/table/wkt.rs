//! Well-known text, as it stands in a table's cell.

use kasanari::ShapeKind;
use wkt::{
    Wkt,
    types::{LineString, Point, Polygon},
};

use crate::{
    figure::{Figure, Xy},
    limits,
    part::{Part, Parts},
    text::quoted,
};

pub fn parts(cell: &str) -> Result<Parts, String> {
    // PostGIS puts the coordinate system in front.
    let text = cell.strip_prefix("SRID=").and_then(|rest| rest.split_once(';')).map_or(cell, |(_, text)| text);
    let geometry = check_extent(text).and_then(|()| text.parse().map_err(str::to_lowercase));
    let mut figures = Vec::new();
    flatten(&geometry.map_err(|cause| format!("{} is not valid WKT: {cause}", quoted(cell)))?, &mut figures);
    Part::all_from_text(figures, text)
}

/// The parser recurses without limit, and stops after the first geometry without a word about the rest.
fn check_extent(text: &str) -> Result<(), String> {
    let tag = text.split('(').next().unwrap_or(text).to_ascii_uppercase();
    if tag.find("EMPTY").is_some_and(|at| at + "EMPTY".len() < text.len()) {
        return Err("text follows EMPTY".into());
    }
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if depth == limits::NESTING => return Err(format!("it is nested more than {depth} deep")),
            b'(' => depth += 1,
            b')' if depth <= 1 && offset + 1 < text.len() => return Err("text follows its last bracket".into()),
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn flatten(geometry: &Wkt<f64>, figures: &mut Vec<Figure>) {
    match geometry {
        Wkt::Point(one) => figures.extend(point(one)),
        Wkt::MultiPoint(many) => figures.extend(many.points().iter().filter_map(point)),
        Wkt::LineString(one) => figures.extend(line(one)),
        Wkt::MultiLineString(many) => figures.extend(many.line_strings().iter().filter_map(line)),
        Wkt::Polygon(one) => figures.extend(polygon(one)),
        Wkt::MultiPolygon(many) => figures.extend(many.polygons().iter().filter_map(polygon)),
        Wkt::GeometryCollection(many) => many.geometries().iter().for_each(|one| flatten(one, figures)),
    }
}

fn point(point: &Point<f64>) -> Option<Figure> {
    point.coord().map(|at| Figure::new(ShapeKind::Point, &[[at.x, at.y]], 0.0))
}

fn line(line: &LineString<f64>) -> Option<Figure> {
    (!line.coords().is_empty()).then(|| Figure::new(ShapeKind::Polyline, &plane(line), 0.0))
}

fn polygon(polygon: &Polygon<f64>) -> Option<Figure> {
    (!polygon.rings().is_empty()).then(|| Figure::polygon(polygon.rings().iter().map(plane)))
}

fn plane(line: &LineString<f64>) -> Vec<Xy> {
    line.coords().iter().map(|at| [at.x, at.y]).collect()
}
