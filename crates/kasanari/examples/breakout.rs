//! Breakout that plays itself, with a ball that moves more than a brick's height in a frame.
//!
//! `cargo run --example breakout`

use kasanari::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Wall,
    Brick,
    Paddle,
    Ball,
}

fn main() -> Result<(), Error> {
    let mut world = World::<f32, Piece>::new();
    let walls = Polyline::new([[0.0, 0.0], [0.0, 400.0], [320.0, 400.0], [320.0, 0.0]])?;
    world.add(Body::new(walls).data(Piece::Wall))?;
    let brick = Body::new(Rect::new([0.0, 0.0], [32.0, 12.0])?).data(Piece::Brick);
    let mut bricks = 50;
    for index in 0..bricks {
        world.add(brick.clone().at([32.0 * (index % 10) as f32, 280.0 + 12.0 * (index / 10) as f32]))?;
    }
    let paddle = Body::new(Capsule::new([-24.0, 0.0], [24.0, 0.0], 4.0)?).at([160.0, 20.0]).data(Piece::Paddle);
    let ball = Body::new(Circle::new([0.0, 0.0], 4.0)?).at([160.0, 28.0]).data(Piece::Ball);
    let (paddle, ball) = (world.add(paddle)?, world.add(ball)?);

    let (mut velocity, mut paddle_x, mut frames) = (Vector::new(7.0, 16.0), 160.0, 0);
    while bricks > 0 {
        let flight = world.move_and_slide_with(ball, velocity, &SlideOptions::default(), |_, _| Response::Bounce)?;
        for hit in &flight.hits {
            // Two bricks can be hit at once, and the ball turns only once.
            if velocity.dot(hit.normal) < 0.0 {
                velocity = velocity.reflected(hit.normal);
            }
            match world.data(hit.id) {
                Some(Piece::Brick) => {
                    world.remove(hit.id)?;
                    bricks -= 1;
                }
                Some(Piece::Paddle) => velocity = Vector::new(9.0 * (frames as f32).sin(), 16.0),
                _ => {}
            }
        }
        // The paddle chases the ball, as far as the walls let it.
        paddle_x = world.move_and_slide(paddle, [flight.position.x - paddle_x, 0.0])?.position.x;

        frames += 1;
        assert!(flight.position.y > 0.0, "the ball is lost");
        assert!((4.0..=316.0).contains(&flight.position.x), "the ball went through a wall");
        assert!(frames < 20_000, "{bricks} bricks are left");
    }
    println!("cleared in {frames} frames");
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
