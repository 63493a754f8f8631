//! All pairs of a scene, by parry's tree and by broccoli's. Both use parry's shape tests.

use super::Real;
use super::parry::partitioning::{BvhLeafUpdateStatus, BvhWorkspace};
use super::parry_queries::{World, bodies};
use super::parry_shapes::{Body, vector};
use harness::input::{Frame, Scene};
use harness::{Contender, Runner};
use std::hint::black_box;

/// Optimising parry's tree in every frame costs more than it saves.
const FRAMES_PER_OPTIMIZATION: usize = 4;
/// How far the box of a moving body is widened, so that it stays put for a few frames.
const MARGIN: Real = 0.4;

pub fn runners(scene: &Scene) -> Vec<Runner<'_>> {
    vec![
        Runner::new("parry-refit", scene, refitting),
        Runner::new("parry-cached", scene, |scene| {
            let mut cached = Cached::new(scene);
            move |frame: &Frame| cached.step(frame)
        }),
        Runner::new("broccoli", scene, |scene| {
            let (mut bodies, mut boxes) = (bodies(scene), Vec::new());
            move |frame: &Frame| {
                place(&mut bodies, frame);
                broccoli_pairs(&bodies, &mut boxes)
            }
        }),
    ]
}

pub fn all_pairs(scenes: &[Scene]) -> Vec<Contender<'static>> {
    let cases = || scenes.iter().map(bodies).collect();
    let count = |pairs: usize| pairs as f64;
    let parry = |bodies: &Vec<Body>| parry_pairs(&World::new(bodies.clone()), &mut BvhWorkspace::default());
    vec![
        Contender::new("broccoli", cases(), |bodies: &Vec<Body>| broccoli_pairs(bodies, &mut Vec::new()), count),
        Contender::new("parry", cases(), parry, count),
    ]
}

fn place(bodies: &mut [Body], frame: &Frame) {
    bodies.iter_mut().zip(&frame.positions).for_each(|(body, &position)| body.position = vector(position));
    bodies.iter_mut().zip(&frame.angles).for_each(|(body, &angle)| body.turn_to(angle as Real));
}

#[inline]
fn test(bodies: &[Body], a: u32, b: u32) -> bool {
    bodies[a as usize].meets(&bodies[b as usize])
}

/// Stands for handing a pair to the user, and counts it.
#[inline]
fn report(a: u32, b: u32, meets: bool) -> usize {
    black_box((a, b));
    meets.into()
}

/// broccoli is made to be built anew in each frame.
fn broccoli_pairs(bodies: &[Body], boxes: &mut Vec<(broccoli::axgeom::Rect<Real>, u32)>) -> usize {
    boxes.clear();
    boxes.extend(
        bodies
            .iter()
            .map(Body::bounds)
            .zip(0..)
            .map(|(bounds, index)| (broccoli::rect(bounds.mins.x, bounds.maxs.x, bounds.mins.y, bounds.maxs.y), index)),
    );
    let mut pairs = 0;
    broccoli::Tree::new(boxes).find_colliding_pairs(|a, b| pairs += report(a.1, b.1, test(bodies, a.1, b.1)));
    pairs
}

fn parry_pairs(world: &World, workspace: &mut BvhWorkspace) -> usize {
    let mut pairs = 0;
    world
        .tree
        .traverse_bvtt_single_tree::<false>(workspace, &mut |a, b| pairs += report(a, b, test(&world.bodies, a, b)));
    pairs
}

/// Tight boxes, a refit and a walk of the whole tree in every frame.
fn refitting(scene: &Scene) -> impl FnMut(&Frame) -> usize {
    let (mut world, mut workspace, mut frames) = (World::new(bodies(scene)), BvhWorkspace::default(), 0_usize);
    move |frame| {
        place(&mut world.bodies, frame);
        frame.replaced.iter().for_each(|&body| world.tree.remove(body as u32));
        for (body, leaf) in world.bodies[..frame.positions.len()].iter().zip(0..) {
            world.tree.insert_or_update_partially(body.bounds(), leaf, 0.0);
        }
        frames += 1;
        if frames.is_multiple_of(FRAMES_PER_OPTIMIZATION) {
            world.tree.optimize_incremental(&mut workspace);
        }
        world.tree.refit(&mut workspace);
        parry_pairs(&world, &mut workspace)
    }
}

/// parry's change detection, used as rapier uses it: widened boxes, a walk of the changed part of the tree
/// only, and pairs kept from frame to frame. A pair of still bodies is tested once.
struct Cached {
    world: World,
    workspace: BvhWorkspace,
    frames: usize,
    still_pairs: Vec<(u32, u32)>,
    /// Pairs of boxes that meet, of which one or both move.
    candidates: Vec<(u32, u32)>,
    changed: Vec<u32>,
    changed_before: Vec<u32>,
    is_changed: Vec<bool>,
}

impl Cached {
    fn new(scene: &Scene) -> Self {
        let (mut world, mut workspace) = (World::new(bodies(scene)), BvhWorkspace::default());
        // The first refit marks every leaf as changed, and the second clears the marks.
        world.tree.refit(&mut workspace);
        world.tree.refit(&mut workspace);
        let moving = scene.simulation().advance().positions.len() as u32;
        let (mut still_pairs, mut candidates) = (Vec::new(), Vec::new());
        world.tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            if a.min(b) < moving {
                candidates.push((a, b));
            } else if test(&world.bodies, a, b) {
                still_pairs.push((a, b));
            }
        });
        let (changed, changed_before, is_changed) = (Vec::new(), Vec::new(), vec![false; scene.len()]);
        Self { world, workspace, frames: 0, still_pairs, candidates, changed, changed_before, is_changed }
    }

    fn step(&mut self, frame: &Frame) -> usize {
        place(&mut self.world.bodies, frame);
        self.update_tree(frame);
        let Self { world, workspace, candidates, changed, is_changed, .. } = self;
        changed.iter().for_each(|&leaf| is_changed[leaf as usize] = true);
        candidates.retain(|&(a, b)| !(is_changed[a as usize] | is_changed[b as usize]));
        world.tree.traverse_bvtt_single_tree::<true>(workspace, &mut |a, b| {
            if is_changed[a as usize] | is_changed[b as usize] {
                candidates.push((a, b));
            }
        });
        changed.iter().for_each(|&leaf| is_changed[leaf as usize] = false);
        let moving: usize = candidates.iter().map(|&(a, b)| report(a, b, test(&world.bodies, a, b))).sum();
        moving + self.still_pairs.iter().map(|&(a, b)| report(a, b, true)).sum::<usize>()
    }

    fn update_tree(&mut self, frame: &Frame) {
        let World { tree, bodies } = &mut self.world;
        let few_move = frame.positions.len() * 16 < bodies.len();
        std::mem::swap(&mut self.changed, &mut self.changed_before);
        self.changed.clear();
        frame.replaced.iter().for_each(|&body| tree.remove(body as u32));
        for (body, leaf) in bodies[..frame.positions.len()].iter().zip(0..) {
            let status = if few_move {
                tree.reinsert_or_update_with_change_detection(body.bounds(), leaf, MARGIN)
            } else {
                tree.insert_or_update_partially(body.bounds(), leaf, MARGIN)
            };
            if status != BvhLeafUpdateStatus::Unchanged {
                self.changed.push(leaf);
            }
        }
        if few_move && frame.replaced.is_empty() {
            return tree.refit_partial(&self.changed_before, &self.changed);
        }
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_PER_OPTIMIZATION) {
            tree.optimize_incremental(&mut self.workspace);
        }
        tree.refit(&mut self.workspace);
    }
}
