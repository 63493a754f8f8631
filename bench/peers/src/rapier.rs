//! rapier's character controller.

use crate::single::parry_shapes::{Form, Placed, vector};
use harness::Contender;
use harness::input::{Figure, Level, STEP_HEIGHT, Walk};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, Pose};

/// The answer to a walk is how far from its start it ends. The mover is not in the world, so rapier is
/// spared the upkeep of its tree.
pub fn walks(level: &Level, mover: &Figure, walks: &[Walk]) -> Contender<'static> {
    let mut world = PhysicsWorld::new();
    for solid in &level.solids {
        let Placed { pose, shape } = Placed::new(solid, Form::Mesh);
        world.insert_collider(ColliderBuilder::new(shape).position(pose), None);
    }
    world.step();
    let (controller, mover) = (controller(level), Placed::new(mover, Form::Mesh).shape);
    let call = move |walk: &Walk| {
        let (queries, mut position) = (world.query_pipeline(), vector(walk.start));
        for &motion in &walk.motions {
            let pose = Pose::from_translation(position);
            position += controller.move_shape(1.0 / 60.0, &queries, &*mover, &pose, vector(motion), |_| {}).translation;
        }
        position.distance(vector(walk.start))
    };
    Contender::new("rapier", walks.to_vec(), call, f64::from)
}

fn controller(level: &Level) -> KinematicCharacterController {
    let stock = KinematicCharacterController::default();
    if !level.has_gravity {
        let max_slope_climb_angle = std::f32::consts::PI;
        return KinematicCharacterController {
            snap_to_ground: None,
            max_slope_climb_angle,
            min_slope_slide_angle: 0.0,
            ..stock
        };
    }
    let step = CharacterLength::Absolute(STEP_HEIGHT as f32);
    let autostep = CharacterAutostep {
        max_height: step,
        min_width: CharacterLength::Absolute(1.0),
        include_dynamic_bodies: false,
    };
    KinematicCharacterController { autostep: Some(autostep), snap_to_ground: Some(step), ..stock }
}
