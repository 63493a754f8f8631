//! The shortest move that takes a shape out of many obstacles together.
//!
//! Each pair of convex pieces rules out a [`Region`] of moves. The shortest move outside them all is the nearest
//! point of a rim, or a crossing of two rims. Such candidates are tried shortest first, and a region joins in only
//! when it blocks one, so the work depends on the tangle and not on the size of the shapes.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::region::{Region, Rim};
use crate::math::{Aabb, Vec2};
use crate::query::pieces::each_piece_pair;
use crate::shape::View;

/// The search gives up when this many regions block it, or when it has looked at sixteen times as many. Its time grows
/// with up to the cube of that.
const MOST_REGIONS: usize = 256;

/// Visits the obstacles that meet an area, each with a number of its own.
pub type Obstacles<'a, 'b> = &'b dyn Fn(Aabb<f64>, &mut dyn FnMut(u64, View<'a, f64>));

pub struct Escape<'a, 'b> {
    mover: View<'b, f64>,
    obstacles: Obstacles<'a, 'b>,
    /// The size of a rounding of the mover's coordinates.
    rounding: f64,
    /// Depths below this may be errors of the search itself.
    noise: f64,
    most_regions: usize,
    /// Every shorter move is known to be blocked.
    least_length: f64,
    seen: BTreeSet<(u64, [Option<u32>; 2])>,
    has_seen_all: bool,
    waiting: Vec<Region>,
    blocking: Vec<Region>,
    rims: Vec<Rim>,
    /// Moves, each with the direction that leads away from its rims by one unit.
    candidates: Vec<[Vec2; 2]>,
    /// The bits of their lengths, which sort as the lengths do, and their positions.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<'a, 'b> Escape<'a, 'b> {
    pub fn new(mover: View<'b, f64>, obstacles: Obstacles<'a, 'b>, rounding: f64) -> Self {
        Self {
            mover,
            obstacles,
            rounding,
            noise: 0.0,
            most_regions: MOST_REGIONS,
            least_length: 0.0,
            seen: BTreeSet::new(),
            has_seen_all: false,
            waiting: Vec::new(),
            blocking: Vec::new(),
            rims: Vec::new(),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Gives up sooner, for a caller that has another way to an answer.
    pub fn within(self, most_regions: usize) -> Self {
        Self { most_regions, ..self }
    }

    /// Offers moves to `accept`, which rounds and tests them exactly, and returns what it makes of the shortest.
    pub fn search<R>(mut self, mut accept: impl FnMut(Vec2) -> Option<R>) -> Option<R> {
        let (mut best, mut was_buried) = (None, false);
        self.offer(Vec2::ZERO, Vec2::ZERO);
        while let Some(Reverse((length, at))) = self.queue.pop() {
            let ([offset, away], length) = (self.candidates[at], f64::from_bits(length));
            let is_spent = self.blocking.len() > self.most_regions || self.seen.len() > 16 * self.most_regions;
            if is_spent || best.as_ref().is_some_and(|&(_, shortest)| length >= shortest) {
                break;
            }
            if self.blocking.iter().rev().any(|region| region.holds(offset, self.noise)) {
                continue;
            }
            if !was_buried {
                self.least_length = 0.999 * length - 4.0 * self.noise;
            }
            self.gather(offset, self.noise + self.rounding);
            if self.admit_deepest(offset, self.noise) {
                continue;
            }
            let nudge = away * (self.rounding + self.noise);
            // Out of a narrow wedge a nudge is long, so it waits its turn among the other moves.
            let (now, later) = [0.0, 0.125, 1.0, 4.0].split_at(if away.dot(away) > 4.0 { 1 } else { 4 });
            let Some(result) = now.iter().find_map(|&times| accept(offset + nudge * times)) else {
                later.iter().for_each(|&times| self.offer(offset + nudge * times, Vec2::ZERO));
                // Wholly inside a polygon, no edge blocks the move, so the nearest one has to show the way.
                was_buried = true;
                self.admit_nearest(offset);
                continue;
            };
            if best.replace((result, length)).is_some() || !was_buried {
                break;
            }
            // An edge that never blocked may still offer a shorter way out.
            self.gather(Vec2::ZERO, length);
            while self.blocking.len() < self.most_regions / 4 && self.admit_deepest(Vec2::ZERO, -length) {}
        }
        best.map(|(result, _)| result)
    }

    fn offer(&mut self, offset: Vec2, away: Vec2) {
        let length = offset.length();
        if length >= self.least_length {
            self.queue.push(Reverse((length.to_bits(), self.candidates.len())));
            self.candidates.push([offset, away]);
        }
    }

    /// Sets up the regions that come within `margin` of a move.
    fn gather(&mut self, offset: Vec2, margin: f64) {
        if self.has_seen_all {
            return;
        }
        let mover = self.mover;
        (self.obstacles)(mover.bounds().shifted(offset).grown(margin), &mut |number, obstacle| {
            let reach = mover.radius + obstacle.radius;
            each_piece_pair([mover.core, obstacle.core], offset, reach + margin, &mut |[a, b]| {
                if self.seen.len() <= 16 * self.most_regions && self.seen.insert((number, [a.edge, b.edge])) {
                    let extent = a.core.bounds().union(b.core.bounds()).half_perimeter() + reach;
                    self.noise = self.noise.max(8.0 * f64::EPSILON * extent);
                    self.waiting.push(Region::new([a.core, b.core], reach));
                }
            });
        });
    }

    fn admit_nearest(&mut self, offset: Vec2) {
        let first = self.mover.bounds().half_perimeter().max(offset.length()) / 4.0 + self.rounding;
        let (mut margin, mut growth) = (first, 4.0);
        while margin < 1e19 && self.seen.len() <= 16 * self.most_regions {
            self.gather(offset, margin);
            if self.admit_deepest(offset, -margin) {
                return;
            }
            // From a tiny scale, equal steps would take hundreds of rounds to reach the limit.
            growth = if margin > 1e6 * first { growth * growth } else { growth };
            margin = if margin < 5e18 { (margin * growth).min(5e18) } else { f64::INFINITY };
        }
        self.has_seen_all = true;
    }

    /// Lets the waiting region in which `offset` is deepest join the search, if that is deeper than `least`.
    fn admit_deepest(&mut self, offset: Vec2, least: f64) -> bool {
        let near = self.waiting.iter().enumerate().filter(|(_, region)| region.holds(offset, least));
        let deepest = near.map(|(at, region)| (at, region.depth(offset))).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((at, _)) = deepest else { return false };
        let (region, earlier) = (self.waiting.swap_remove(at), self.rims.len());
        for rim in region.rim() {
            self.offer(rim.nearest(), rim.outward_at(rim.nearest()));
            for other in 0..earlier {
                let other = self.rims[other];
                for point in rim.crossings(other, self.noise) {
                    let (m, n) = (rim.outward_at(point), other.outward_at(point));
                    self.offer(point, (m + n) * (1.0 / (1.0 + m.dot(n)).max(1e-3)));
                }
            }
            self.rims.push(rim);
        }
        self.blocking.push(region);
        true
    }
}
