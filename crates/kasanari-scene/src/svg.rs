//! A scene as an SVG picture.

use std::{
    fmt,
    io::{self, Write},
};

use kasanari::ShapeKind;
use quick_xml::escape::escape;

use crate::{
    Closeness, Entry, Finding, Scene, YAxis,
    figure::{Figure, Xy, bounds_of},
    text::{counted, printable},
};

/// The longer side of the scene, in pixels.
const SIDE: f64 = 1400.0;
const MARGIN: f64 = 28.0;
const LEGEND_HEIGHT: f64 = 64.0;
const LEGEND_WIDTH: f64 = 760.0;

/// The most rings of each kind. More would hide the scene, and no viewer would open the file.
const MOST_RINGS: usize = 20_000;

/// The kinds of pair differ in their line as well as their colour.
const STYLE: &str = "\
text{font:16px sans-serif;fill:#1f2933}\
.shapes{fill:#c5ced8;stroke:#66788a;fill-opacity:.55;stroke-width:.6;fill-rule:evenodd;\
stroke-linejoin:round;stroke-linecap:round}\
.shapes>g:hover{fill-opacity:1;stroke:#000}\
.line{fill:none;stroke-width:1.6}\
.dot{fill-opacity:1;stroke-width:1.2}\
.overlapping{fill:#f08a86;stroke:#c4161c}\
.touching{fill:#f7cd72;stroke:#b36b00}\
.near{fill:#93c0f0;stroke:#1560bd}\
.rings{fill-opacity:.15}\
.rings.near{stroke-dasharray:4 2}\
.rings.overlapping{fill-opacity:.4}";

/// A drawing of a scene, with findings marked on it.
///
/// ```
/// # use kasanari_scene::*;
/// # let scene = Scene::from_reader(&b"x,y,r\n0,0,2\n3,0,2"[..], "two.csv", &ReadOptions::default())?;
/// let mut picture = Picture::new(&scene, scene.y_axis());
/// picture.mark(&scene.findings(&CheckOptions::default())?);
/// let mut svg = Vec::new();
/// picture.write(&mut svg)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Picture<'a> {
    scene: &'a Scene,
    view: View,
    /// Each entry's closest finding, which gives it its colour.
    closest: Vec<Option<Closeness>>,
    rings: [Vec<Finding>; 3],
    counts: [usize; 3],
}

impl<'a> Picture<'a> {
    /// The scene with nothing marked yet.
    pub fn new(scene: &'a Scene, y_axis: YAxis) -> Self {
        let view = View::new(scene, y_axis);
        Self { scene, view, closest: vec![None; scene.len()], rings: Default::default(), counts: [0; 3] }
    }

    /// Colours the bodies of these findings, and rings their points: the first 20,000 of each kind.
    ///
    /// # Panics
    /// If a finding is of another, larger scene.
    pub fn mark(&mut self, findings: &[Finding]) {
        for finding in findings {
            for index in [finding.a, finding.b] {
                self.closest[index] = self.closest[index].max(Some(finding.closeness));
            }
            let kind = finding.closeness as usize;
            self.counts[kind] += 1;
            if self.rings[kind].len() < MOST_RINGS {
                self.rings[kind].push(*finding);
            }
        }
    }

    /// Writes the SVG document.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let [width, height] = self.view.size.map(f64::ceil);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, r##"<style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/><g class="shapes">"##)?;
        // Marked bodies are drawn last, so that nothing covers them.
        for closeness in [None].into_iter().chain(Closeness::ALL.into_iter().rev().map(Some)) {
            let mut entries = self.scene.entries().filter(|entry| self.closest[entry.index()] == closeness);
            entries.try_for_each(|entry| self.write_body(&mut out, entry, closeness))?;
        }
        writeln!(out, "</g>")?;
        Closeness::ALL.into_iter().rev().try_for_each(|closeness| self.write_rings(&mut out, closeness))?;
        self.write_legend(&mut out)?;
        writeln!(out, "</svg>")?;
        out.flush()
    }

    fn write_body(&self, out: &mut impl Write, entry: Entry, closeness: Option<Closeness>) -> io::Result<()> {
        match closeness {
            Some(closeness) => write!(out, r#"<g class="{closeness}">"#)?,
            None => write!(out, "<g>")?,
        }
        let group = entry.group().map(|group| format!(", group {group}")).unwrap_or_default();
        write!(out, "<title>{}</title>", text(format_args!("{} (line {}{group})", entry.name(), entry.line())))?;
        entry.parts().iter().try_for_each(|part| self.view.write_figure(out, &part.figure))?;
        writeln!(out, "</g>")
    }

    fn write_rings(&self, out: &mut impl Write, closeness: Closeness) -> io::Result<()> {
        // A rare kind gets large rings, to be seen at a glance; a common one small rings that leave the scene visible.
        let rings = &self.rings[closeness as usize];
        let radius = (90.0 / (rings.len() as f64).sqrt()).clamp(2.5, 18.0);
        writeln!(out, r#"<g class="rings {closeness}" stroke-width="{}">"#, Px((radius / 5.0).max(0.9)))?;
        for finding in rings {
            let [a, b] = [finding.a, finding.b].map(|index| self.scene.entry(index).name());
            let measure = match closeness {
                Closeness::Near => format!(", gap {}", finding.gap),
                Closeness::Touching => String::new(),
                Closeness::Overlapping => format!(", depth {}", finding.depth),
            };
            let title = text(format_args!("{a} and {b}: {closeness}{measure}"));
            let [x, y] = self.view.place(finding.point).map(Px);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{}"><title>{title}</title></circle>"#, Px(radius))?;
        }
        writeln!(out, "</g>")
    }

    fn write_legend(&self, out: &mut impl Write) -> io::Result<()> {
        let direction = if self.view.y_axis == YAxis::Up { "up" } else { "down" };
        let file = std::path::Path::new(&self.scene.file).file_name().unwrap_or_default().display();
        let shapes = counted(self.scene.len(), "shape");
        let cut = if self.counts.iter().any(|&count| count > MOST_RINGS) { "; not every pair has a ring" } else { "" };
        let heading = text(format_args!("{file}: {shapes}, y {direction}{cut}"));
        writeln!(out, r#"<text x="{MARGIN}" y="28">{heading}</text>"#)?;
        for (closeness, column) in Closeness::ALL.into_iter().zip(0..) {
            let x = MARGIN + 9.0 + 220.0 * f64::from(column);
            write!(out, r#"<circle class="rings {closeness}" stroke-width="2.5" cx="{x}" cy="52" r="8"/>"#)?;
            writeln!(out, r#"<text x="{}" y="58">{} {closeness}</text>"#, x + 18.0, self.counts[closeness as usize])?;
        }
        Ok(())
    }
}

fn text(content: fmt::Arguments) -> String {
    escape(printable(&content.to_string())).into_owned()
}

/// From the file's units to pixels. Viewers compute in `f32`, so a scene far from its origin must be moved here.
#[derive(Debug)]
struct View {
    bounds: [Xy; 2],
    extent: f64,
    y_axis: YAxis,
    size: Xy,
}

impl View {
    fn new(scene: &Scene, y_axis: YAxis) -> Self {
        let corners = scene.parts.iter().flat_map(|part| part.figure.bounds());
        let bounds = if scene.is_empty() { [[0.0; 2]; 2] } else { bounds_of(corners) };
        let [width, height] = [0, 1].map(|axis| bounds[1][axis] - bounds[0][axis]);
        let mut view = Self { bounds, extent: width.max(height).max(f64::MIN_POSITIVE), y_axis, size: [0.0; 2] };
        view.size =
            [(view.length(width) + 2.0 * MARGIN).max(LEGEND_WIDTH), view.length(height) + 2.0 * MARGIN + LEGEND_HEIGHT];
        view
    }

    fn length(&self, length: f64) -> f64 {
        // Far from the origin, the bounds can lose a radius in rounding.
        (length / self.extent).min(1.0) * SIDE
    }

    fn place(&self, [x, y]: Xy) -> Xy {
        let [min, max] = self.bounds;
        let from_top = if self.y_axis == YAxis::Up { max[1] - y } else { y - min[1] };
        [MARGIN + self.length(x - min[0]), LEGEND_HEIGHT + MARGIN + self.length(from_top)]
    }

    fn write_figure(&self, out: &mut impl Write, figure: &Figure) -> io::Result<()> {
        let radius = self.length(figure.radius());
        let points = || figure.points().iter().map(|&point| self.place(point));
        let [min, max] = bounds_of(points());
        let [x, y] = min.map(Px);
        match figure.kind() {
            _ if min == max && radius == 0.0 => write!(out, r#"<circle class="dot" cx="{x}" cy="{y}" r="2.5"/>"#),
            _ if min == max => write!(out, r#"<circle cx="{x}" cy="{y}" r="{}"/>"#, Px(radius)),
            _ if radius > 0.0 => write_rounded(out, points().collect(), radius),
            ShapeKind::Rect if min[0] < max[0] && min[1] < max[1] => {
                write!(out, r#"<path d="M{x} {y}H{}V{}H{x}Z"/>"#, Px(max[0]), Px(max[1]))
            }
            kind => {
                let (class, end) = if matches!(kind, ShapeKind::Convex | ShapeKind::Polygon) {
                    ("", "Z")
                } else {
                    (r#" class="line""#, "")
                };
                write!(out, r#"<path{class} d=""#)?;
                for ring in figure.rings() {
                    for (index, &point) in ring.iter().enumerate() {
                        let [x, y] = self.place(point).map(Px);
                        write!(out, "{}{x} {y}", if index == 0 { 'M' } else { ' ' })?;
                    }
                    write!(out, "{end}")?;
                }
                write!(out, r#""/>"#)
            }
        }
    }
}

/// A capsule or a rounded convex: each edge moved outwards, with arcs between.
fn write_rounded(out: &mut impl Write, mut core: Vec<Xy>, radius: f64) -> io::Result<()> {
    core.dedup();
    if core.first() == core.last() {
        core.pop();
    }
    let edges = || core.iter().zip(core.iter().cycle().skip(1));
    let is_clockwise = edges().map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() >= 0.0;
    let moved = |(a, b): (&Xy, &Xy)| {
        let outward = if is_clockwise { radius } else { -radius } / (b[0] - a[0]).hypot(b[1] - a[1]);
        [a, b].map(|end| [Px(end[0] + (b[1] - a[1]) * outward), Px(end[1] - (b[0] - a[0]) * outward)])
    };
    let (radius, sweep) = (Px(radius), u8::from(is_clockwise));
    for (index, [[ax, ay], [bx, by]]) in edges().chain(edges().take(1)).map(moved).enumerate() {
        match index {
            0 => write!(out, r#"<path d="M{bx} {by}"#)?,
            _ => write!(out, "A{radius} {radius} 0 0 {sweep} {ax} {ay}L{bx} {by}")?,
        }
    }
    write!(out, r#"Z"/>"#)
}

/// A length in pixels, fine enough for a hundredfold zoom.
#[derive(Clone, Copy)]
struct Px(f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 * 1e3).round() / 1e3).fmt(f)
    }
}
