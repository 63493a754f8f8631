//! The crossings of all pairs of pieces, put in order and made distinct.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::Crossing;
use crate::broad::{SearchFilter, Tree};
use crate::exact::cmp_lines;
use crate::math::{Aabb, Real, Vec2, sort_by};

#[derive(Default)]
pub(super) struct CrossingSet {
    points: SmallVec<[Vec2; 8]>,
    /// Each after the line that it lies on, as its own ends may be rounded off that.
    stretches: SmallVec<[[[Vec2; 2]; 2]; 2]>,
    arcs: Vec<(Vec2, f64, [Vec2; 2])>,
}

impl CrossingSet {
    /// A stretch lies on `line`.
    pub fn add(&mut self, crossing: Crossing<f64>, line: [Vec2; 2]) {
        match crossing {
            Crossing::Point(point) => self.points.push(point),
            Crossing::Stretch { from, to } => self.stretches.push([Vec2::sorted(line), [from, to]]),
            Crossing::Arc { center, radius, from, to } => self.arcs.push((center, radius, [from, to])),
        }
    }

    /// For those that are no stretches.
    pub fn extend(&mut self, crossings: impl Iterator<Item = Crossing<f64>>) {
        crossings.for_each(|crossing| self.add(crossing, [Vec2::ZERO; 2]));
    }

    pub fn to_list<T: Real>(&self) -> Vec<Crossing<T>> {
        let mut list: Vec<Crossing<T>> = self.points.iter().map(|&point| Crossing::Point(point).narrow()).collect();
        list.dedup();
        list.extend(self.stretches.iter().map(|&[_, [from, to]]| Crossing::Stretch { from, to }.narrow()));
        for &(center, radius, [from, to]) in &self.arcs {
            list.push(Crossing::Arc { center, radius, from, to }.narrow());
        }
        list
    }

    /// Makes one of the stretches that run on along one line.
    pub fn join_stretches(&mut self) {
        if self.stretches.len() < 2 {
            return;
        }
        sort_by(&mut self.stretches, |a, b| cmp_lines(a[0], b[0]).then_with(|| a[1][0].order(&b[1][0])));
        self.stretches.dedup_by(|[next_line, next], [line, kept]| {
            let joins = cmp_lines(*next_line, *line).is_eq() && !kept[1].precedes(next[0]);
            if joins && kept[1].precedes(next[1]) {
                kept[1] = next[1];
            }
            joins
        });
        sort_by(&mut self.stretches, |[_, a], [_, b]| a[0].order(&b[0]).then_with(|| a[1].order(&b[1])));
    }

    pub fn drop_repeats(&mut self, tolerance: f64) {
        let is_near = |a: Vec2, b: Vec2| (a - b).max_norm() <= tolerance;
        sort_by(&mut self.arcs, |a, b| a.0.order(&b.0).then_with(|| a.2[0].order(&b.2[0])));
        self.arcs.dedup_by(|a, b| a.0 == b.0 && is_near(a.2[0], b.2[0]));
        self.points.sort_unstable_by(Vec2::order);
        self.points.dedup();
        let has_only_points = self.stretches.is_empty() && self.arcs.is_empty();
        if has_only_points && self.points.windows(2).all(|pair| pair[1].x - pair[0].x > tolerance) {
            return;
        }
        // A point goes if it lies on a stretch, on the end of an arc, or on an earlier point.
        let mut covers = self.stretches.iter().map(|stretch| stretch[1]).collect::<SmallVec<[[Vec2; 2]; 8]>>();
        self.arcs.iter().for_each(|&(_, _, [from, to])| covers.extend_from_slice(&[[from; 2], [to; 2]]));
        self.points.iter().for_each(|&point| covers.push([point; 2]));
        let area = |at: u32| Aabb::between(covers[at as usize][0], covers[at as usize][1]).grown(tolerance);
        let tree = (covers.len() > 8).then(|| Tree::sorted(covers.len(), &area));
        let mut own = covers.len() - self.points.len();
        self.points.retain(|&mut point| {
            let hides = |at: usize| at < own && is_near(point.nearest_on(covers[at][0], covers[at][1]), point);
            let is_hidden = match &tree {
                Some(tree) => tree.any_item(Aabb::at(point), SearchFilter::All, |at| hides(at as usize)),
                None => (0..own).any(hides),
            };
            own += 1;
            !is_hidden
        });
    }
}
