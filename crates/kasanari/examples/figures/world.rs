//! Queries of a world, and bodies moving in one.

use kasanari::prelude::*;

use crate::svg::{BLUE, Figure, GREEN, GREY, RED};

/// Starts a panel with all the bodies, the `marked` ones in a colour.
fn show(figure: &mut Figure, caption: &str, world: &World<f64>, marked: &[Id], color: &str) {
    figure.panel(caption);
    for (id, shape) in world.ids().filter_map(|id| Some((id, world.shape(id)?))) {
        figure.shape(shape.clone(), if marked.contains(&id) { color } else { GREY });
    }
}

pub fn queries() -> Result<Figure, Error> {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(5));
    let shapes: [Shape<f64>; 3] = [
        Circle::new([0.0, 0.0], 0.8)?.into(),
        Convex::regular([0.0, 0.0], 1.0, 3)?.into(),
        Capsule::new([-0.6, 0.0], [0.6, 0.0], 0.4)?.into(),
    ];
    for index in 0..20 {
        let at = [index % 5, index / 5].map(|cell| 2.2 * cell as f64 + 1.4 * random.f64());
        world.add(Body::new(shapes[index % 3].clone()).at([at[0] - 5.1, at[1] - 4.0]).turned(6.0 * random.f64()))?;
    }
    let mut figure = Figure::new(4, [215.0, 180.0], 16.0);

    let paired: Vec<Id> = world.pairs().flat_map(|pair| [pair.a, pair.b]).collect();
    show(&mut figure, "pairs", &world, &paired, RED);

    let area = Convex::new([[-4.0, -2.5], [3.5, -0.5], [0.0, 3.0]])?;
    show(&mut figure, "query", &world, &world.query(&area).map(|found| found.id).collect::<Vec<_>>(), RED);
    figure.shape(area, BLUE);

    let spot = Point::new([1.0, 0.0])?;
    let nearest: Vec<Id> = world.nearest(&spot, 3).iter().map(|neighbor| neighbor.id).collect();
    show(&mut figure, "nearest, 3", &world, &nearest, RED);
    figure.shape(spot, BLUE);

    let ray = Ray::new([-6.0, -4.5], [12.0, 8.0])?;
    let hits = world.cast_all(&ray);
    show(&mut figure, "cast_all", &world, &hits.iter().map(|hit| hit.id).collect::<Vec<_>>(), RED);
    figure.arrow(ray.origin(), ray.origin() + ray.direction(), BLUE);
    hits.iter().for_each(|hit| figure.dot(hit.point, RED));
    Ok(figure)
}

pub fn responses() -> Result<Figure, Error> {
    let mut figure = Figure::new(4, [215.0, 170.0], 16.0);
    for response in [Response::Stop, Response::Slide, Response::Bounce, Response::Cross] {
        let mut world = World::new();
        for x in [-6.0, -4.0, -2.0, 0.0, 2.0, 4.0] {
            world.insert(Rect::new([x, -2.0], [x + 2.0, -1.0])?);
        }
        show(&mut figure, &format!("{response:?}"), &world, &[], GREY);

        let (ball, motion) = (Circle::new([-4.5, 3.5], 1.0)?, Vector::new(9.0, -7.0));
        let mover = world.insert(ball);
        let slide = world.move_and_slide_with(mover, motion, &SlideOptions::default(), |_, _| response)?;
        let (turn, end) = (ball.center() + motion * slide.hits[0].t, ball.center() + slide.moved);
        figure.ghost(ball, BLUE);
        figure.shape(ball.translated(slide.moved)?, BLUE);
        figure.shape(Segment::new(ball.center(), turn)?, BLUE);
        figure.arrow(if response == Response::Stop { ball.center() } else { turn }, end, BLUE);
        slide.hits.iter().for_each(|hit| figure.dot(hit.point, RED));
    }
    Ok(figure)
}

/// A box that runs to the right under gravity, with the options off and on.
pub fn platformer() -> Result<Figure, Error> {
    let up = SlideOptions { up: Some([0.0, 1.0]), ..SlideOptions::default() };
    let ground = |top: &[[f64; 2]]| Polygon::new([[6.0, -4.0], [-6.0, -4.0]].iter().chain(top).copied());
    let steps =
        [[-6.0, -3.0], [-2.0, -3.0], [-2.0, -2.4], [0.0, -2.4], [0.0, -1.8], [2.0, -1.8], [2.0, -1.2], [6.0, -1.2]];
    let levels = [
        ("step_height", ground(&steps)?, SlideOptions { step_height: 0.7, ..up }, 45),
        (
            "max_slope",
            ground(&[[-6.0, -3.0], [-1.0, -3.0], [2.0, 1.0], [6.0, 1.0]])?,
            SlideOptions { max_slope: Some(45_f64.to_radians()), ..up },
            70,
        ),
        (
            "snap_distance",
            ground(&[[-6.0, 1.0], [-3.5, 1.0], [2.0, -3.0], [6.0, -3.0]])?,
            SlideOptions { snap_distance: 0.5, ..up },
            36,
        ),
    ];
    let mut figure = Figure::new(3, [285.0, 190.0], 20.0);
    for (name, ground, options, frames) in levels {
        let mut world = World::new();
        let start = ground.points().nth(2).unwrap_or_default() + Vector::new(1.0, 0.8);
        world.insert(ground);
        show(&mut figure, name, &world, &[], GREY);
        for (options, color, word) in [(up, GREEN, "off"), (options, BLUE, "on")] {
            let (mut world, runner) = (world.clone(), Rect::from_center_size([0.0, 0.0], [1.0, 1.6])?);
            let id = world.add(Body::new(runner).at(start))?;
            let (mut trace, mut fall) = (vec![start], 0.0);
            for _ in 0..frames {
                fall += 0.003;
                let slide = world.move_and_slide_with(id, [0.2, -fall], &options, |_, _| Response::Slide)?;
                fall = if slide.floor.is_some() { 0.0 } else { fall };
                trace.push(slide.position);
            }
            let end = trace[trace.len() - 1];
            figure.ghost(Polyline::new(trace)?, color);
            figure.shape(runner.translated(end)?, color);
            figure.label(end + Vector::new(0.0, 1.4), word, color);
        }
    }
    Ok(figure)
}
