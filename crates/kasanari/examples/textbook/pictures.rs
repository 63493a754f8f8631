//! For each method, the places where a circle's centre gives a hit, found by running the method on every pixel.

use std::error::Error;
use std::path::Path;

use kasanari::prelude::*;

use crate::methods::{Step, cases, early_exit, shortcut};
use crate::svg::{BLUE, Figure, GREY, INK, RED};

const RADIUS: f32 = 2.5;
const PALE_BLUE: &str = "#c9defa";
const PALE_GREEN: &str = "#c3ebdf";
const PALE_AMBER: &str = "#fbe5b9";

pub fn draw(folder: &Path) -> Result<(), Box<dyn Error>> {
    let (a, b, half) = ([-4.0, -2.0], [4.0, 2.0], [5.0, 2.0]);
    let (segment, rect) = (Segment::new(a, b)?, Rect::new(-Vector::from(half), half)?);
    let drawn_rect = Rect::from_center_size([0.0, 0.0], half.map(|half| 2.0 * f64::from(half)))?;

    let mut figure = start("Early exit: which step finds the hit");
    for (step, color) in [(Step::End, PALE_AMBER), (Step::Foot, PALE_BLUE)] {
        paint(&mut figure, color, |circle| early_exit(circle, &segment) == Some(step));
    }
    figure.shape(Segment::new(a.map(f64::from), b.map(f64::from))?, INK);
    figure.label([-4.2, -3.0], "1. an end is inside", INK);
    figure.label([-0.5, 1.3], "2. the foot is inside", INK);
    figure.save(folder.join("textbook-early-exit.svg"))?;

    let mut figure = start("Cases: which step finds the hit");
    let steps = [(Step::Corner, PALE_AMBER), (Step::HorizontalBand, PALE_BLUE), (Step::VerticalBand, PALE_GREEN)];
    for (step, color) in steps {
        paint(&mut figure, color, |circle| cases(circle, &rect) == Some(step));
    }
    figure.shape(drawn_rect, INK);
    figure.label([-5.0, 3.0], "1. a corner is inside", INK);
    figure.label([0.0, 0.0], "2. horizontal band", INK);
    figure.label([0.0, 3.2], "3. vertical band", INK);
    figure.save(folder.join("textbook-cases.svg"))?;

    let mut figure = start("Shortcut: a centre in the red gives a false hit");
    paint(&mut figure, PALE_BLUE, |circle| circle.intersects(&rect));
    paint(&mut figure, RED, |circle| shortcut(circle, &rect).is_some() && !circle.intersects(&rect));
    let radius = f64::from(RADIUS);
    figure.shape(drawn_rect, INK);
    figure.ghost(Rect::from_center_size([0.0, 0.0], drawn_rect.size() + Vector::new(radius, radius) * 2.0)?, GREY);
    figure.label([0.0, 3.0], "true hits", BLUE);
    figure.label([0.0, 5.0], "the boxes meet within the dashes", GREY);
    figure.save(folder.join("textbook-shortcut.svg"))?;

    Ok(())
}

fn start(caption: &str) -> Figure {
    let mut figure = Figure::new(1, [640.0, 440.0], 40.0);
    figure.panel(caption);
    figure
}

fn paint(figure: &mut Figure, color: &str, is_in: impl Fn(&Circle<f32>) -> bool) {
    let is_center = |at: [f64; 2]| Circle::new(at.map(|at| at as f32), RADIUS).is_ok_and(|circle| is_in(&circle));
    figure.region([7.5, 5.5], 0.025, color, is_center);
}
