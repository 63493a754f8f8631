//! The shapes, their relations, and what exactness changes.

use kasanari::prelude::*;

use crate::svg::{AMBER, BLUE, Figure, GREEN, color_of};

fn frame() -> Result<Polygon<f64>, Error> {
    let outline = [[-5.0, -3.0], [5.0, -3.0], [5.0, 3.0], [2.0, 0.0], [0.0, 3.0], [-5.0, 3.0]];
    Polygon::with_holes(outline, [Rect::new([-4.0, -1.0], [-1.0, 2.0])?.points()])
}

pub fn kinds() -> Result<Figure, Error> {
    let kinds: [(&str, Shape<f64>); 8] = [
        ("Point", Point::new([0.0, 0.0])?.into()),
        ("Segment", Segment::new([-4.0, -2.0], [4.0, 2.0])?.into()),
        ("Circle", Circle::new([0.0, 0.0], 3.0)?.into()),
        ("Rect", Rect::new([-4.0, -2.5], [4.0, 2.5])?.into()),
        ("Capsule", Capsule::new([-3.0, -1.0], [3.0, 1.0], 2.0)?.into()),
        (
            "Convex, with a radius",
            Convex::new([[-4.0, -2.0], [3.0, -2.0], [4.0, 1.0], [-1.0, 2.5]])?.with_radius(1.0)?.into(),
        ),
        ("Polygon, with a hole", frame()?.into()),
        ("Polyline", Polyline::new([[-5.0, -2.0], [-2.0, 3.0], [0.0, -2.0], [2.0, 1.0], [5.0, -1.0]])?.into()),
    ];
    let mut figure = Figure::new(4, [200.0, 120.0], 14.0);
    for (name, shape) in kinds {
        figure.panel(name);
        figure.shape(shape, BLUE);
    }
    Ok(figure)
}

pub fn relations() -> Result<Figure, Error> {
    let ball = |x, radius| Circle::new([x, 0.0], radius).map(Shape::from);
    let tile = |corner: [f64; 2], opposite: [f64; 2]| Rect::new(corner, opposite).map(Shape::from);
    let bar = |a: [f64; 2], b: [f64; 2]| Segment::new(a, b).map(Shape::from);
    let pairs = [
        ("a gap", ball(-3.0, 2.5)?, tile([1.0, -2.0], [5.0, 2.0])?),
        ("in a hole", frame()?.into(), Circle::new([-2.5, 0.5], 0.75)?.into()),
        ("tangent", ball(-2.5, 3.0)?, ball(2.5, 2.0)?),
        ("tiles", tile([-4.0, -2.0], [0.0, 2.0])?, tile([0.0, -2.0], [4.0, 2.0])?),
        ("a tight fit", frame()?.into(), Circle::new([-2.5, 0.5], 1.5)?.into()),
        ("a T", bar([-4.0, 2.5], [4.0, 2.5])?, bar([0.0, 2.5], [0.0, -3.0])?),
        ("inside", tile([-4.5, -3.0], [4.5, 3.0])?, ball(1.0, 1.5)?),
        ("an X", bar([-4.0, -2.5], [4.0, 2.5])?, bar([-4.0, 2.5], [4.0, -2.5])?),
    ];
    let mut figure = Figure::new(4, [200.0, 120.0], 14.0);
    for (name, a, b) in pairs {
        let relation = a.relate(&b);
        figure.panel(&format!("{relation:?}: {name}"));
        figure.shape(a, color_of(relation, BLUE));
        figure.shape(b, color_of(relation, GREEN));
    }
    Ok(figure)
}

pub fn paths() -> Result<Figure, Error> {
    let ground = Segment::new([-5.0, 0.0], [5.0, 0.0])?;
    let paths: [(&str, &[[f64; 2]]); 4] = [
        ("at a corner", &[[-3.0, 3.0], [0.0, 0.0], [-1.0, -3.0]]),
        ("after a stretch", &[[-4.0, 3.0], [-2.0, 0.0], [2.0, 0.0], [4.0, -3.0]]),
        ("a tip", &[[-3.0, 3.0], [0.0, 0.0], [3.0, 3.0]]),
        ("the same side", &[[-4.0, 3.0], [-2.0, 0.0], [2.0, 0.0], [4.0, 3.0]]),
    ];
    let mut figure = Figure::new(4, [200.0, 120.0], 14.0);
    for (name, points) in paths {
        let path = Polyline::new(points.iter().copied())?;
        let relation = path.relate(&ground);
        figure.panel(&format!("{relation:?}: {name}"));
        figure.shape(ground, BLUE);
        figure.shape(path, color_of(relation, GREEN));
    }
    Ok(figure)
}

/// Each is a box with a detour from its left side.
pub fn outlines() -> Result<Figure, Error> {
    let detours: [(&str, &[[f64; 2]]); 4] = [
        ("A keyhole", &[[0.0, 0.0], [0.0, 2.0], [3.0, 2.0], [3.0, 0.0]]),
        ("An inverted hole", &[[2.0, 2.0], [2.0, -2.0]]),
        ("Two lobes", &[[-5.0, 2.0], [-5.0, -2.0]]),
        ("A spike", &[[-5.0, 1.0]]),
    ];
    let mut figure = Figure::new(4, [200.0, 120.0], 14.0);
    for (name, detour) in detours {
        let around = [[-2.0, 0.0], [-2.0, -3.0], [5.0, -3.0], [5.0, 3.0], [-2.0, 3.0], [-2.0, 0.0]];
        figure.panel(name);
        figure.shape(Polygon::new(around.iter().chain(detour).copied())?, BLUE);
    }
    Ok(figure)
}

/// Which side of a line each of 64 by 64 neighbouring `f32` points is on.
pub fn exactness() -> Result<Figure, Error> {
    let (a, b) = (Vector::new(6.5_f32, 6.5), Vector::new(17.3, 17.3));
    let line = Line::new(a, b)?;
    let point = |at: [f64; 2]| Vector::from(at.map(|steps| 0.7 + steps.floor() as f32 * f32::EPSILON / 2.0));
    let plain = |point: Vector<f32>| match (a - point).cross(b - point) {
        0.0 => Ok(Side::On),
        ..0.0 => Ok(Side::Right),
        _ => Ok(Side::Left),
    };
    let exact = |point: Vector<f32>| line.side(point);
    type Method<'a> = &'a dyn Fn(Vector<f32>) -> Result<Side, Error>;
    let methods: [(&str, Method); 2] = [("A plain cross product", &plain), ("Line::side", &exact)];

    let mut figure = Figure::new(2, [360.0, 340.0], 5.0);
    for (name, side_of) in methods {
        figure.panel(name);
        for (side, color) in [(Side::Left, BLUE), (Side::On, AMBER), (Side::Right, GREEN)] {
            figure.region([32.0, 32.0], 1.0, color, |at| side_of(point(at)) == Ok(side));
        }
    }
    Ok(figure)
}
