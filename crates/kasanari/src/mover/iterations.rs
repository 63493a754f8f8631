//! The slide iterations: the straight parts of a move, and the choice of the next one.

use super::Response;
use super::state::{Block, Blocks, Mover};
use crate::kernel::Relation;
use crate::math::{Real, Vec2, Vector};
use crate::query::relate::relate_dyn;
use crate::rounding::back_off;
use crate::shape::TransformScratch;

/// A move ends after this many iterations, so that a ball between two walls comes to an end.
const MAX_ITERATIONS: usize = 1024;

impl<'a, T: Real> Mover<'a, T> {
    /// Makes as much of `desired` as can be made.
    ///
    /// Where several pieces block at once, each is tried in turn: at a seam, the side of the next tile is among them,
    /// and sliding along that leads nowhere. Only what really turns the mover is reported.
    pub fn travel(&mut self, mut desired: Vec2, may_step: bool) {
        let (mut blocks, mut found) = (Blocks::new(), Blocks::new());
        let (mut motion, mut tried) = (desired, 0);
        for _ in 0..MAX_ITERATIONS {
            let (from, trying) = (self.pose.position, usize::checked_sub(tried, 1));
            let share = self.go(motion, &mut found);
            if found.is_empty() || (self.pose.position - from).max_norm().to_f64() > self.near() {
                if let Some(block) = trying.map(|at| &blocks[at]) {
                    self.report_alike(&blocks, block);
                    desired = if block.response == Response::Bounce { motion } else { desired };
                }
                (desired, tried) = (desired * (1.0 - share), 0);
                self.spent += (1.0 - self.spent) * share;
                blocks.clear();
            }
            if found.is_empty() {
                return;
            }
            for block in &found {
                if !blocks.iter().any(|old| old.piece() == block.piece() && old.is_alike(block)) {
                    blocks.push(*block);
                }
            }
            while tried < blocks.len()
                && blocks[..tried].iter().any(|old| old.is_within(4.0 * f64::EPSILON, &blocks[tried]))
            {
                tried += 1;
            }
            let stops =
                blocks.iter().any(|block| block.response == Response::Stop && !self.is_only_met_at_corner(block))
                    || blocks.get(tried).is_none_or(|block| block.response == Response::Stop);
            motion = if stops { Vec2::ZERO } else { self.deflect(desired, &blocks[tried]) };
            tried += 1;
            if motion.max_norm() > 4.0 * f64::EPSILON * desired.max_norm() {
                continue;
            }
            let Some(share) = self.get_past(desired, &blocks, may_step) else {
                return self.report_corner(&blocks);
            };
            (desired, motion, tried) = (desired * (1.0 - share), desired * (1.0 - share), 0);
            self.spent += (1.0 - self.spent) * share;
            blocks.clear();
        }
    }

    /// Where sliding leads nowhere, tries a gap and then a step. Returns the share of `desired` that this used.
    fn get_past(&mut self, desired: Vec2, blocks: &[Block], may_step: bool) -> Option<f64> {
        if blocks.iter().any(|block| block.response != Response::Slide) {
            return None;
        }
        self.squeeze_in(desired, blocks).or_else(|| may_step.then(|| self.step_up(desired, blocks))?)
    }

    fn deflect(&self, desired: Vec2, block: &Block) -> Vec2 {
        let normal = block.hit.normal;
        match block.response {
            _ if desired.dot(normal) >= 0.0 => desired,
            Response::Bounce => desired.reflected(normal),
            _ => self.walk_along(desired, block),
        }
    }

    fn report_alike(&mut self, blocks: &[Block], chosen: &Block) {
        for block in blocks.iter().filter(|block| block.is_alike(chosen)) {
            self.report(self.hit(block, self.spent));
        }
    }

    /// Reports what holds the mover where it has come to a stop.
    fn report_corner(&mut self, blocks: &[Block]) {
        let all_at_corners = blocks.iter().all(|block| self.is_only_met_at_corner(block));
        for block in blocks {
            if all_at_corners || !self.is_only_met_at_corner(block) {
                self.report(self.hit(block, self.spent));
            }
        }
    }

    fn is_only_met_at_corner(&self, block: &Block) -> bool {
        self.only_grazes(&self.at(self.pose.position, &mut TransformScratch::default()), &block.piece, block.hit.normal)
    }

    /// Moves straight on, until the end of `motion` or the `blocks` that come first. Returns the share that it used.
    pub fn go(&mut self, motion: Vec2, blocks: &mut Blocks<'a>) -> f64 {
        if motion == Vec2::ZERO {
            blocks.clear();
            return 1.0;
        }
        let mut skips_grazes = true;
        loop {
            self.find_blocks(motion, skips_grazes, blocks);
            let first = blocks.first().map(|block| block.hit);
            let is_there = first.is_some_and(|first| -first.t * motion.dot(first.normal) <= self.near());
            // Closing a gap that mending a rounding has left would only open it again: that is jitter. Across an axis
            // it can be closed for good, but straight across, or the mover would creep along.
            if is_there && first.is_some_and(|first| first.t == 0.0 || (first.normal.x != 0.0 && first.normal.y != 0.0))
            {
                return 0.0;
            }
            let share = if is_there { 0.0 } else { first.map_or(1.0, |first| first.t) };
            let goal = self.pose.position.wide() + motion * share;
            if let Some(position) = self.landing(goal, blocks) {
                self.go_to(position);
                return share;
            }
            // The grazed pieces leave no room after all, so they block.
            if !core::mem::replace(&mut skips_grazes, false) {
                return self.stop_short(motion, share);
            }
        }
    }

    /// Finds what blocks the way first. The bodies that are passed before that are noted.
    pub fn find_blocks(&mut self, motion: Vec2, skips_grazes: bool, blocks: &mut Blocks<'a>) {
        loop {
            self.look_ahead(motion, skips_grazes, blocks);
            let mut all_block = true;
            for block in blocks.iter_mut() {
                match self.ask(self.hit(block, self.spent + (1.0 - self.spent) * block.hit.t)) {
                    Some(response) => block.response = response,
                    None => all_block = false,
                }
            }
            if all_block {
                return;
            }
        }
    }

    /// The response to a hit, if the body blocks.
    pub fn ask(&mut self, hit: crate::world::BodyHit<T>) -> Option<Response> {
        if self.passed.contains(&hit.id.index) {
            return None;
        }
        let response = (self.respond)(&hit);
        if response == Response::Cross {
            self.report(hit);
        }
        let passes = matches!(response, Response::Ignore | Response::Cross);
        self.passed.extend(passes.then_some(hit.id.index));
        (!passes).then_some(response)
    }

    /// A clear position within rounding of `goal`: one that touches what blocks there, if one can be found.
    pub fn landing(&self, mut goal: Vec2, blocks: &[Block]) -> Option<Vector<T>> {
        let mut scratch = TransformScratch::default();
        for Block { hit, piece, .. } in blocks {
            if hit.normal.x == 0.0 || hit.normal.y == 0.0 {
                // Against a side along an axis, the coordinate follows from the side itself, and not from a time.
                let own = self.at(Vector::ZERO, &mut scratch).bounds();
                let side = if hit.normal.x + hit.normal.y > 0.0 { own.min } else { own.max };
                *(if hit.normal.x == 0.0 { &mut goal.y } else { &mut goal.x }) =
                    if hit.normal.x == 0.0 { hit.point.y - side.y } else { hit.point.x - side.x };
            } else if let Some(round) = self.round_number_near(goal) {
                let own = self.at(round, &mut scratch);
                if relate_dyn(own, *piece) == Relation::Touching {
                    goal = round.wide();
                }
            }
        }
        self.mended(goal.narrow())
    }

    /// A position with few digits that only rounding tells from `goal`.
    fn round_number_near(&self, goal: Vec2) -> Option<Vector<T>> {
        let unit = f64::from_bits((64.0 * self.rounding).max(f64::MIN_POSITIVE).to_bits() >> 52 << 52);
        let round = Vec2::new(libm::round(goal.x / unit), libm::round(goal.y / unit)) * unit;
        ((round - goal).max_norm() <= self.rounding).then(|| round.narrow())
    }

    /// Pushes a position out of the overlaps that rounding has made, by as little as will do.
    pub fn mended(&self, mut position: Vector<T>) -> Option<Vector<T>> {
        for round in 0..8 {
            let Some(overlap) = self.deepest_overlap(position) else {
                // Rounding can take a mover that is no thicker than it right through a polygon's edge.
                let is_buried = self.thickness <= 16.0 * self.near()
                    && !self.overlapped(self.at(position, &mut TransformScratch::default())).is_empty();
                return (!is_buried).then_some(position);
            };
            if overlap.first.depth > 4.0 * self.near() + 4.0 * f64::EPSILON * overlap.first.on_b.max_norm() {
                return None;
            }
            let is_along_axis = overlap.normal.x == 0.0 || overlap.normal.y == 0.0;
            let extra = self.rounding / 4.0 * f64::from(round + u32::from(!is_along_axis));
            position = (position.wide() + overlap.normal * (overlap.first.depth.max(0.0) + extra)).narrow();
        }
        None
    }

    /// Moves to a clear position ever farther before `share` of the motion, and returns its share.
    #[cold]
    fn stop_short(&mut self, motion: Vec2, share: f64) -> f64 {
        let (start, step) = (self.pose.position.wide(), (self.rounding / motion.max_norm()).max(f64::EPSILON * share));
        let mut accept = |back: f64| Some((self.mended((start + motion * (share - back)).narrow())?, share - back));
        let (position, share) = back_off(step, share, f64::INFINITY, &mut accept).unwrap_or((self.pose.position, 0.0));
        self.go_to(position);
        share
    }
}

impl Block<'_> {
    /// Whether the two would turn the mover the same way.
    fn is_alike(&self, other: &Self) -> bool {
        self.is_within(1e-12, other)
    }

    /// Only a normal within rounding of one that was tried leads nowhere new: a tilt of 1e-13 can run into a side.
    fn is_within(&self, angle: f64, other: &Self) -> bool {
        self.response == other.response && (self.hit.normal - other.hit.normal).max_norm() < angle
    }

    fn piece(&self) -> (u32, usize, Option<usize>) {
        (self.index, self.part, self.edge)
    }
}

/// The part of `motion` that lies along a surface. Along an axis it is exact.
pub fn along(motion: Vec2, normal: Vec2) -> Vec2 {
    normal.right() * motion.dot(normal.right())
}
