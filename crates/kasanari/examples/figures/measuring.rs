//! Closest points, contacts, crossings and casts.

use kasanari::prelude::*;

use crate::svg::{BLUE, Figure, GREEN, INK, RED};

pub fn contacts() -> Result<Figure, Error> {
    let mut figure = Figure::new(4, [210.0, 170.0], 16.0);
    let wedge = Convex::new([[0.5, -4.0], [5.5, -4.0], [4.0, 3.0]])?;

    figure.panel("closest_points");
    let ball = Circle::new([-3.0, 1.5], 2.5)?;
    let closest = ball.closest_points(&wedge);
    figure.shape(ball, BLUE);
    figure.shape(wedge.clone(), GREEN);
    figure.shape(Segment::new(closest.on_a, closest.on_b)?, INK);
    figure.dot(closest.on_a, INK);
    figure.dot(closest.on_b, INK);

    let pairs: [(Shape<f64>, Shape<f64>); 2] = [
        (Circle::new([0.0, 0.5], 3.0)?.into(), wedge.translated([-1.5, 0.0])?.into()),
        (Rect::new([-3.0, -2.5], [2.0, 2.0])?.into(), Rect::new([-5.0, -4.0], [5.0, -0.8])?.into()),
    ];
    for (a, b) in pairs {
        let Some(contact) = a.contact(&b) else { continue };
        figure.panel(["contact: one point", "contact: two points"][contact.points.len() - 1]);
        figure.ghost(a.translated(contact.normal * contact.depth)?, BLUE);
        figure.shape(a, BLUE);
        figure.shape(b, GREEN);
        for point in contact.points {
            figure.arrow(point.on_a, point.on_b, INK);
            figure.dot(point.on_a, INK);
        }
    }

    figure.panel("crossings");
    let pill = Capsule::new([-2.0, 0.0], [2.0, 0.0], 3.0)?;
    let path = Polyline::new([[-5.5, -3.5], [-1.0, 3.0], [1.5, 3.0], [5.0, 4.5], [3.0, -4.0]])?;
    let crossings = pill.crossings(&path);
    figure.shape(pill, BLUE);
    figure.shape(path, GREEN);
    for crossing in crossings {
        match crossing {
            Crossing::Point(at) => figure.dot(at, INK),
            Crossing::Stretch { from, to } | Crossing::Arc { from, to, .. } => {
                figure.shape(Capsule::new(from, to, 0.08)?, INK);
            }
        }
    }
    Ok(figure)
}

pub fn casts() -> Result<Figure, Error> {
    let mut figure = Figure::new(3, [280.0, 170.0], 16.0);
    let rock = Convex::new([[0.0, -3.5], [5.0, -3.0], [5.5, 1.0], [2.5, 3.0]])?;

    figure.panel("Ray: cast and exit");
    let ray = Ray::new([-7.0, -2.0], [14.0, 2.0])?;
    let target = rock.translated([-2.5, 0.0])?;
    figure.shape(target.clone(), GREEN);
    figure.arrow(ray.origin(), ray.origin() + ray.direction(), BLUE);
    [ray.cast(&target), ray.exit(&target)].into_iter().flatten().for_each(|hit| mark(&mut figure, hit));

    let floor = Rect::new([-3.0, -3.5], [3.0, -1.0])?;
    let sweeps: [([f64; 2], [f64; 2], Shape<f64>); 2] =
        [([-6.0, 1.0], [13.0, -2.0], rock.into()), ([-6.0, 0.5], [12.0, 0.0], floor.into())];
    for (center, motion, target) in sweeps {
        let (ball, motion) = (Circle::new(center, 1.5)?, Vector::from(motion));
        let hit = Sweep::new(&ball, motion)?.cast(&target);
        figure.panel(
            &hit.map_or("Sweep: grazing is no hit".to_owned(), |hit| format!("Sweep: a hit at t = {:.2}", hit.t)),
        );
        figure.shape(target, GREEN);
        figure.shape(ball, BLUE);
        figure.arrow(center, ball.center() + motion, BLUE);
        figure.ghost(ball.translated(motion * hit.map_or(1.0, |hit| hit.t))?, BLUE);
        hit.into_iter().for_each(|hit| mark(&mut figure, hit));
    }
    Ok(figure)
}

fn mark(figure: &mut Figure, hit: Hit<f64>) {
    figure.arrow(hit.point, hit.point + hit.normal * 2.0, RED);
    figure.dot(hit.point, RED);
}
