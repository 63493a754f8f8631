//! The chart: a line for each group, a dot for each row, on a logarithmic axis of ratios.

use super::summary::Group;
use std::collections::BTreeSet;
use svg::Document;
use svg::node::element::{Line, Path, Rectangle, Text};

const WIDTH: f64 = 940.0;
const PLOT_LEFT: f64 = 350.0;
const PLOT_RIGHT: f64 = 790.0;
const TOP: f64 = 92.0;
const LINE_HEIGHT: f64 = 21.0;
/// The axis runs from 2 to the first of these powers to 2 to the second. Rows beyond it are drawn at its ends.
const POWERS: (i32, i32) = (-4, 5);

const INK: &str = "#1f2328";
const FAINT: &str = "#656d76";
const GRID: &str = "#d8dee4";
const MET: &str = "#1f6fc4";
const MISSED: &str = "#d9620a";

pub fn draw(groups: &[Group]) -> Document {
    let bottom = TOP + LINE_HEIGHT * groups.len() as f64;
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, bottom + 16.0))
        .set("font-family", "system-ui, sans-serif")
        .set("font-size", 12)
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
        .add(text("How many times faster than the fastest peer", 16.0, 28.0, "start", INK).set("font-size", 17))
        .add(dots([(21, 48)], MET))
        .add(text("a row that meets its target", 30.0, 52.0, "start", FAINT))
        .add(dots([(221, 48)], MISSED))
        .add(text("a row under it", 230.0, 52.0, "start", FAINT))
        .add(upright(350.0, 40.0, 56.0, INK).set("stroke-width", 2))
        .add(text("the target", 358.0, 52.0, "start", FAINT))
        .add(text("median", 865.0, TOP - 8.0, "end", FAINT))
        .add(text("on target", WIDTH - 10.0, TOP - 8.0, "end", FAINT));
    for power in POWERS.0..=POWERS.1 {
        let x = position(2f64.powi(power));
        let name = if power < 0 { format!("1/{}", 1 << -power) } else { format!("{}x", 1 << power) };
        let name = match power {
            _ if power == POWERS.0 => format!("≤{name}"),
            _ if power == POWERS.1 => format!("≥{name}"),
            _ => name,
        };
        let color = if power == 0 { FAINT } else { GRID };
        chart = chart.add(upright(x, TOP, bottom, color)).add(text(&name, x, TOP - 8.0, "middle", FAINT));
    }
    for (index, group) in groups.iter().enumerate() {
        chart = add_group(chart, group, TOP + LINE_HEIGHT * (index as f64 + 0.5), index % 2 == 0);
    }
    chart
}

fn add_group(chart: Document, group: &Group, y: f64, shaded: bool) -> Document {
    let (missed, met) = group.ratios.split_at(group.count_under(group.target));
    // A crowded group is spread upwards and downwards, so that its bulk shows.
    let lanes = if group.ratios.len() > 8 { 5 } else { 1 };
    let places = |ratios: &[f64]| -> BTreeSet<(i32, i32)> {
        let place =
            |(&ratio, index): (&f64, i32)| (position(ratio) as i32, y as i32 + (index * 2 % lanes - lanes / 2) * 3);
        ratios.iter().zip(0..).map(place).collect()
    };
    let band = Rectangle::new().set("y", y - LINE_HEIGHT / 2.0).set("width", WIDTH).set("height", LINE_HEIGHT);
    chart
        .add(band.set("fill-opacity", if shaded { 0.035 } else { 0.0 }))
        .add(text(group.name, PLOT_LEFT - 14.0, y + 4.0, "end", INK))
        .add(dots(places(met), MET))
        .add(dots(places(missed), MISSED))
        .add(upright(position(group.target), y - 9.0, y + 9.0, INK).set("stroke-width", 2))
        .add(text(&format!("{:.1}x", group.median()), 865.0, y + 4.0, "end", INK))
        .add(text(&format!("{}/{}", met.len(), group.ratios.len()), WIDTH - 10.0, y + 4.0, "end", INK))
}

fn position(ratio: f64) -> f64 {
    let (low, high) = (f64::from(POWERS.0), f64::from(POWERS.1));
    (PLOT_LEFT + (ratio.log2().clamp(low, high) - low) / (high - low) * (PLOT_RIGHT - PLOT_LEFT)).round()
}

/// Round caps on strokes of no length keep thousands of dots small on disk.
fn dots(places: impl IntoIterator<Item = (i32, i32)>, color: &str) -> Path {
    let strokes: String = places.into_iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
    Path::new().set("d", strokes).set("stroke", color).set("stroke-width", 4.5).set("stroke-linecap", "round")
}

fn upright(x: f64, top: f64, bottom: f64, color: &str) -> Line {
    Line::new().set("x1", x).set("x2", x).set("y1", top).set("y2", bottom).set("stroke", color)
}

fn text(words: &str, x: f64, y: f64, anchor: &str, color: &str) -> Text {
    Text::new(words).set("x", x).set("y", y).set("text-anchor", anchor).set("fill", color)
}
