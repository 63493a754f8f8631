//! The obstacles around a mover. A move looks about itself several times, so the tree is asked once for all of them.

use core::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use super::mover::Mover;
use crate::broad::tree::{ITEMS, Path, Tree, Wanted};
use crate::math::{Aabb, Real, Vec2};
use crate::shape::{Shape, Viewed};

/// A shape of a body: the body's index, the shape's position in it, and the shape.
type Visit<'a, 'b, T, R> = &'b mut dyn FnMut(u32, usize, &'a Shape<T>) -> R;

pub struct Nearby<'a, T: Real> {
    tree: &'a Tree<T>,
    /// `shapes` are all that meet this area.
    known: Aabb<T>,
    shapes: SmallVec<[Kept<'a, T>; MOST_KEPT]>,
}

/// The same after the shape's box.
type Kept<'a, T> = (Aabb<T>, u32, u32, &'a Shape<T>);

const MOST_KEPT: usize = 16;

impl<'a, T: Real> Nearby<'a, T> {
    #[inline(always)]
    pub fn new(tree: &'a Tree<T>) -> Self {
        Self { tree, known: Aabb::empty(), shapes: SmallVec::new() }
    }
}

impl<'a, T: Real> Mover<'a, T> {
    /// Notes the shapes in `area`, unless they are many.
    pub fn survey(&mut self, area: Aabb<f64>) {
        let (area, mut shapes) = (area.cast::<T>(), core::mem::take(&mut self.nearby.shapes));
        let is_crowded = self.any_in_tree(area, |index, part, shape| {
            let is_full = shapes.len() == MOST_KEPT;
            shapes.extend((!is_full).then(|| (shape.view().bounds(), index, part as u32, shape)));
            is_full
        });
        (self.nearby.known, self.nearby.shapes) = (if is_crowded { Aabb::empty() } else { area }, shapes);
    }

    /// Visits at least the obstacles' shapes that meet `area`, until `visit` returns true.
    #[inline]
    pub fn any_shape(&self, area: Aabb<f64>, visit: Visit<'a, '_, T, bool>) -> bool {
        let area = area.cast::<T>();
        if !self.nearby.known.holds(area) {
            return self.any_in_tree(area, visit);
        }
        let mut shapes =
            self.nearby.shapes.iter().filter(|(bounds, index, ..)| bounds.meets(area) && !self.passed.contains(index));
        shapes.any(|&(_, index, part, shape)| visit(index, part as usize, shape))
    }

    /// Visits at least the obstacles' shapes that a box meets on its way by `motion`. Each visit returns the share of
    /// the way that is still of interest.
    pub fn each_shape_along(&self, start: Aabb<f64>, motion: Vec2, visit: Visit<'a, '_, T, f64>) {
        let way = |share: f64| {
            start.union(start.shifted(motion * share)).grown(4.0 * T::ROUNDOFF * motion.max_norm() * share)
        };
        let mut share = 1.0;
        let mut shorten = |index: u32, part: usize, shape: &'a Shape<T>, share: &mut f64| {
            *share = visit(index, part, shape);
            false
        };
        if self.nearby.known.holds(way(1.0).cast()) {
            self.any_shape(way(1.0), &mut |index, part, shape| shorten(index, part, shape, &mut share));
            return;
        }
        self.nearby.tree.search::<ITEMS>(&Path::new(start.cast::<T>(), motion), self.wanted(), T::ONE, &mut |index| {
            if self.is_obstacle(index) {
                self.bodies.placed[index as usize]
                    .any_near(way(share).cast(), |part, shape| shorten(index, part, shape, &mut share));
            }
            T::from_f64(share).step_up()
        });
    }

    fn any_in_tree(&self, area: Aabb<T>, mut visit: impl FnMut(u32, usize, &'a Shape<T>) -> bool) -> bool {
        let visit = |index: u32| {
            let stops = self.is_obstacle(index)
                && self.bodies.placed[index as usize].any_near(area, |part, shape| visit(index, part, shape));
            if stops { Break(()) } else { Continue(()) }
        };
        self.nearby.tree.visit(area, self.wanted(), visit).is_break()
    }

    #[inline(always)]
    fn is_obstacle(&self, index: u32) -> bool {
        index != self.index && !self.bodies.share_group(index, self.index) && !self.passed.contains(&index)
    }

    fn wanted(&self) -> Wanted {
        Wanted::PairsWith(self.bodies.tag(self.index as usize))
    }
}
