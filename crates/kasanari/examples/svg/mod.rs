//! A small SVG writer for the manual's pictures: a grid of captioned panels, each with y up and the origin central.

#![allow(dead_code, reason = "each example uses a part of it")]

use std::path::Path;

use kasanari::prelude::*;

pub const INK: &str = "#1f2937";
pub const GREY: &str = "#8b95a5";
pub const BLUE: &str = "#2f7de1";
pub const GREEN: &str = "#12a37f";
pub const AMBER: &str = "#e59400";
pub const RED: &str = "#e5383b";

const CAPTION_HEIGHT: f64 = 34.0;

pub struct Figure {
    body: String,
    columns: u32,
    panels: u32,
    /// Of a panel, in pixels.
    size: Vector<f64>,
    /// Pixels to a unit.
    scale: f64,
    origin: Vector<f64>,
}

impl Figure {
    pub fn new(columns: u32, panel_size: [f64; 2], scale: f64) -> Self {
        Self { body: String::new(), columns, panels: 0, size: panel_size.into(), scale, origin: Vector::ZERO }
    }

    /// Starts the next panel, which is where all is drawn from now on.
    pub fn panel(&mut self, caption: &str) {
        let [column, row] = [self.panels % self.columns, self.panels / self.columns].map(f64::from);
        self.origin = Vector::new(column * self.size.x, row * (self.size.y + CAPTION_HEIGHT)) + self.size / 2.0;
        self.panels += 1;
        self.label([0.0, -(self.size.y / 2.0 + 10.0) / self.scale], caption, INK);
    }

    pub fn shape(&mut self, shape: impl Into<Shape<f64>>, color: &str) {
        let shape = shape.into();
        let fill = if shape.area() > 0.0 { color } else { "none" };
        let width = if matches!(shape, Shape::Point(_)) { 8 } else { 2 };
        self.path(&self.outline(&shape), &format!(r#"fill="{fill}" stroke="{color}" stroke-width="{width}""#));
    }

    /// A dashed outline, for where a shape was or would be.
    pub fn ghost(&mut self, shape: impl Into<Shape<f64>>, color: &str) {
        self.path(&self.outline(&shape.into()), &format!(r#"fill="none" stroke="{color}" stroke-dasharray="4 4""#));
    }

    pub fn dot(&mut self, at: impl Into<[f64; 2]>, color: &str) {
        self.path(&format!("M{}h0", self.place(at)), &format!(r#"stroke="{color}" stroke-width="8""#));
    }

    pub fn arrow(&mut self, from: impl Into<[f64; 2]>, to: impl Into<[f64; 2]>, color: &str) {
        let (from, to) = (Vector::from(from.into()), Vector::from(to.into()));
        let back = (from - to) * (7.0 / self.scale / (from - to).length());
        let side = Vector::new(-back.y, back.x) / 2.0;
        let data = self.chain([from, to]) + &self.chain([to + back + side, to, to + back - side]);
        self.path(&data, &format!(r#"fill="none" stroke="{color}" stroke-width="1.8""#));
    }

    pub fn label(&mut self, at: impl Into<[f64; 2]>, text: &str, color: &str) {
        let (at, text) = (self.place(at), text.replace('&', "&amp;").replace('<', "&lt;"));
        self.body += &format!("<text transform=\"translate({at})\" y=\"5\" fill=\"{color}\">{text}</text>\n");
    }

    /// Paints the squares of this side, within `reach` of the origin, whose centres `is_in` accepts.
    pub fn region(&mut self, reach: [f64; 2], side: f64, color: &str, is_in: impl Fn([f64; 2]) -> bool) {
        let [columns, rows] = reach.map(|reach| (2.0 * reach / side).round() as u32);
        let at = |column: u32, row: u32| [side * f64::from(column) - reach[0], side * f64::from(row) - reach[1]];
        let (mut data, pixels) = (String::new(), side * self.scale);
        for row in 0..rows {
            let cells: Vec<_> = (0..columns).map(|x| (x, is_in(at(x, row).map(|at| at + side / 2.0)))).collect();
            for run in cells.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
                let width = pixels * run.len() as f64;
                data += &format!("M{}h{width:.1}v-{pixels:.1}h-{width:.1}z", self.place(at(run[0].0, row)));
            }
        }
        self.path(&data, &format!(r#"fill="{color}" fill-opacity="1""#));
    }

    pub fn save(self, path: impl AsRef<Path>) -> std::io::Result<()> {
        let width = f64::from(self.columns) * self.size.x;
        let height = f64::from(self.panels.div_ceil(self.columns)) * (self.size.y + CAPTION_HEIGHT);
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle"
fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">
<rect width="100%" height="100%" fill="white"/>
<style>path:not([fill-opacity]) {{ fill-opacity: 0.16 }}</style>
{}</svg>
"#,
            self.body
        );
        std::fs::write(path, svg)
    }

    fn path(&mut self, data: &str, style: &str) {
        self.body += &format!("<path {style} d=\"{data}\"/>\n");
    }

    fn place(&self, point: impl Into<[f64; 2]>) -> String {
        let [x, y] = point.into();
        format!("{:.1} {:.1}", self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }

    fn chain(&self, points: impl IntoIterator<Item = Vector<f64>>) -> String {
        format!("M{}", points.into_iter().map(|point| self.place(point)).collect::<Vec<_>>().join("L"))
    }

    fn outline(&self, shape: &Shape<f64>) -> String {
        match shape {
            Shape::Point(point) => self.chain([point.at(); 2]),
            Shape::Segment(segment) => self.chain([segment.a(), segment.b()]),
            Shape::Circle(circle) => self.rounded(&[circle.center(); 2], circle.radius()),
            Shape::Rect(rect) => self.chain(rect.points()) + "z",
            Shape::Capsule(capsule) => self.rounded(&[capsule.a(), capsule.b()], capsule.radius()),
            Shape::Convex(convex) => self.rounded(&convex.points().collect::<Vec<_>>(), convex.radius()),
            Shape::Polygon(polygon) => {
                polygon.holes().fold(self.chain(polygon.points()) + "z", |data, hole| data + &self.chain(hole) + "z")
            }
            Shape::Polyline(polyline) => self.chain(polyline.points()),
        }
    }

    /// Convex corners grown by a radius: each side moved outward, and arcs between.
    fn rounded(&self, corners: &[Vector<f64>], radius: f64) -> String {
        let side = |index: usize| {
            let (from, to) = (corners[index % corners.len()], corners[(index + 1) % corners.len()]);
            let along = if from == to { Vector::new([1.0, -1.0][index % 2], 0.0) } else { to - from };
            let out = Vector::new(along.y, -along.x) * (radius / along.length());
            [self.place(from + out), self.place(to + out)]
        };
        // A shade small, so that a half circle is never drawn as less when its ends are rounded.
        let pixels = if corners.len() == 2 { 0.98 } else { 1.0 } * radius * self.scale;
        let sides =
            (0..corners.len()).map(|at| format!("L{}A{pixels:.1} {pixels:.1} 0 0 0 {}", side(at)[1], side(at + 1)[0]));
        format!("M{}{}z", side(0)[0], sides.collect::<String>())
    }
}

/// Red for overlapping, amber for touching, and otherwise `apart`.
pub fn color_of(relation: Relation, apart: &str) -> &str {
    match relation {
        Relation::Apart => apart,
        Relation::Touching => AMBER,
        Relation::Overlapping => RED,
    }
}
