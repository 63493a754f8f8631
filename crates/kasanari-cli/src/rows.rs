//! A finding as a row of text, CSV or JSON.

use std::{borrow::Cow, fmt::Write};

use anstyle::{AnsiColor, Style};
use kasanari_scene::{Closeness, Finding, Name, Scene, is_unprintable, printable};
use unicode_width::UnicodeWidthStr;

use crate::args::Format;

const CSV_HEADER: &str = "a,b,relation,gap,depth,x,y\n";

/// A longer name pushes the rest of its own row to the right, and not every row's.
const WIDEST_COLUMN: usize = 40;

pub struct Rows<'a> {
    scene: &'a Scene,
    format: Format,
    pub on_terminal: bool,
    has_colour: bool,
    /// Rows are printed before the later ones are known, so the columns fit any name in the scene.
    name_width: usize,
}

impl<'a> Rows<'a> {
    pub fn new(scene: &'a Scene, format: Format, on_terminal: bool, has_colour: bool) -> Self {
        let widths = scene.entries().map(|entry| shown(entry.name()).width()).filter(|&width| width <= WIDEST_COLUMN);
        let name_width = if format == Format::Text { widths.max().unwrap_or(0) } else { 0 };
        Self { scene, format, on_terminal, has_colour, name_width }
    }

    /// Some rows, with what goes before them if they are the first.
    pub fn print(&self, findings: &[Finding], are_first: bool) -> String {
        let mut out = String::with_capacity(128 * findings.len());
        // Looked up in a loop of their own, the names' cache misses overlap.
        let names_of = |finding: &Finding| [finding.a, finding.b].map(|index| self.scene.entry(index).name());
        let names: Vec<_> = findings.iter().map(names_of).collect();
        for (index, (finding, names)) in findings.iter().zip(names).enumerate() {
            let is_first = are_first && index == 0;
            match self.format {
                Format::Text => self.push_text(&mut out, names, finding),
                Format::Csv => {
                    out.push_str(if is_first { CSV_HEADER } else { "" });
                    self.push_csv(&mut out, names, finding);
                }
                Format::Json => {
                    out.push_str(if is_first { "[\n" } else { ",\n" });
                    push_json(&mut out, names, finding);
                }
            }
        }
        out
    }

    /// What goes after the last row.
    pub fn ending(&self, is_empty: bool) -> &'static str {
        match (self.format, is_empty) {
            (Format::Csv, true) => CSV_HEADER,
            (Format::Json, true) => "[]\n",
            (Format::Json, false) => "\n]\n",
            _ => "",
        }
    }

    fn push_text(&self, out: &mut String, names: [Name; 2], finding: &Finding) {
        for name in names.map(shown) {
            out.push_str(&name);
            out.extend(std::iter::repeat_n(' ', self.name_width.saturating_sub(name.width()) + 2));
        }
        let (colour, measure) = match finding.closeness {
            Closeness::Overlapping => (AnsiColor::Red, format!("depth {}", brief(finding.depth, 6))),
            Closeness::Touching => (AnsiColor::Yellow, String::new()),
            Closeness::Near => (AnsiColor::Blue, format!("gap {}", brief_gap(finding.gap))),
        };
        let style = if self.has_colour { colour.on_default() } else { Style::new() };
        let [x, y] = finding.point.map(|coordinate| brief(coordinate, 10));
        let _ = writeln!(out, "{style}{:11}{style:#}  {measure:17}  at {x}, {y}", finding.closeness);
    }

    fn push_csv(&self, out: &mut String, names: [Name; 2], finding: &Finding) {
        for name in names {
            match name {
                Name::Given(name) => self.push_cell(out, name),
                Name::Position(position) => out.extend(["#", itoa::Buffer::new().format(position)]),
            }
            out.push(',');
        }
        out.push_str(finding.closeness.as_str());
        for (_, value) in measurements(finding) {
            out.push(',');
            push_number(out, value);
        }
        out.push('\n');
    }

    fn push_cell(&self, out: &mut String, name: &str) {
        // A file may keep line breaks and tabs. Other controls would act on whoever prints it.
        let is_kept = |c: char| !is_unprintable(c) || (!self.on_terminal && matches!(c, '\n' | '\r' | '\t'));
        let name = if name.chars().all(is_kept) { name.into() } else { printable(name) };
        let is_formula = name.starts_with(['\t', '\r'])
            || (name.trim_start().starts_with(['=', '+', '-', '@']) && !name.parse().is_ok_and(f64::is_finite));
        let prefix = if is_formula { "'" } else { "" };
        if name.contains([',', ';', '"', '\n', '\r', '\t']) {
            out.extend(["\"", prefix, &name.replace('"', "\"\""), "\""]);
        } else {
            out.extend([prefix, &name]);
        }
    }
}

fn push_json(out: &mut String, names: [Name; 2], finding: &Finding) {
    for (opening, name) in ["{\"a\":\"", "\",\"b\":\""].into_iter().zip(names) {
        out.push_str(opening);
        for c in name.to_string().chars() {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                _ if is_unprintable(c) => out.push_str(&format!("\\u{:04x}", u32::from(c))),
                _ => out.push(c),
            }
        }
    }
    out.extend(["\",\"relation\":\"", finding.closeness.as_str(), "\""]);
    for (key, value) in measurements(finding) {
        out.extend([",\"", key, "\":"]);
        push_number(out, value);
    }
    out.push('}');
}

fn measurements(finding: &Finding) -> [(&'static str, f64); 4] {
    [("gap", finding.gap), ("depth", finding.depth), ("x", finding.point[0]), ("y", finding.point[1])]
}

fn shown(name: Name<'_>) -> Cow<'_, str> {
    match name {
        Name::Given(name) => printable(name),
        Name::Position(_) => name.to_string().into(),
    }
}

/// The shortest digits that read back as the same number.
fn push_number(out: &mut String, value: f64) {
    let mut buffer = zmij::Buffer::new();
    let digits = if value == 0.0 { "0" } else { buffer.format(value) };
    out.push_str(digits.strip_suffix(".0").unwrap_or(digits));
}

/// A number rounded to some significant digits.
fn brief(value: f64, digits: usize) -> String {
    let mut out = String::new();
    push_number(&mut out, format!("{value:.*e}", digits - 1).parse().unwrap_or(value));
    out
}

/// A gap cut to six digits and never rounded up, which could make it look as large as the clearance.
fn brief_gap(gap: f64) -> String {
    let shortest = format!("{gap:e}");
    let (digits, exponent) = shortest.split_once('e').unwrap_or((&shortest, "0"));
    brief(format!("{digits:.7}e{exponent}").parse().unwrap_or(gap), 6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_numbers_do_not_contradict_the_verdict() {
        assert_eq!(brief_gap(0.2f64.next_down()), "0.199999");
        assert_eq!(brief_gap(0.15), "0.15");
        assert_eq!(brief_gap(5e-324), "5e-324");
        assert_eq!(brief(1.234_567_89e-12, 6), "1.23457e-12");
        assert_eq!(brief(-0.0, 6), "0");
    }
}
