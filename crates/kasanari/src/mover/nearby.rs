//! The obstacles around a mover. A move looks about itself several times, so the tree is asked once for all of them.

use smallvec::SmallVec;

use super::state::Mover;
use crate::broad::{ITEMS, PathProbe, SearchFilter, Tree};
use crate::composite::Part;
use crate::math::{Aabb, Real, Vec2};
use crate::shape::{Shape, Viewed};
use crate::world::Bodies;

pub struct Nearby<'a, T: Real> {
    tree: &'a Tree<T>,
    /// `shapes` are all that meet this area.
    known: Aabb<T>,
    shapes: SmallVec<[Kept<'a, T>; MOST_KEPT]>,
}

/// A shape's box, its body's index, its position in that body, and the shape.
type Kept<'a, T> = (Aabb<T>, u32, u32, &'a Shape<T>);

const MOST_KEPT: usize = 16;

impl<'a, T: Real> Nearby<'a, T> {
    pub fn new(tree: &'a Tree<T>) -> Self {
        Self { tree, known: Aabb::empty(), shapes: SmallVec::new() }
    }
}

impl<'a, T: Real> Mover<'a, T> {
    /// Notes the shapes that a move can reach, unless they are many.
    pub fn survey(&mut self, motion: Vec2) {
        let bounds = self.bodies.boxes[self.index as usize].cast::<f64>();
        let travel =
            motion.x.abs() + motion.y.abs() + self.platformer.map_or(0.0, |platformer| platformer.snap_distance);
        if travel >= 2.0 * bounds.half_perimeter() {
            return;
        }
        let (area, shapes) = (bounds.grown(travel + 16.0 * self.near()).cast::<T>(), &mut self.nearby.shapes);
        let is_crowded = any_in_tree((self.bodies, self.nearby.tree, self.index), area, |index, part, shape| {
            let is_full = shapes.len() == MOST_KEPT;
            if !is_full {
                shapes.push((shape.view().bounds(), index, part as u32, shape));
            }
            is_full
        });
        self.nearby.known = if is_crowded { Aabb::empty() } else { area };
    }

    /// Visits at least the obstacles' shapes that meet `area`, until `visit` returns true.
    #[inline]
    pub fn any_shape(&self, area: Aabb, mut visit: impl FnMut(u32, usize, &'a Shape<T>) -> bool) -> bool {
        let area = area.cast::<T>();
        let mut visit =
            |index: u32, part: usize, shape: &'a Shape<T>| !self.passed.contains(&index) && visit(index, part, shape);
        if !self.nearby.known.holds(area) {
            return any_in_tree((self.bodies, self.nearby.tree, self.index), area, &mut visit);
        }
        let mut shapes = self.nearby.shapes.iter().filter(|(bounds, ..)| bounds.meets(area));
        shapes.any(|&(_, index, part, shape)| visit(index, part as usize, shape))
    }

    /// Visits at least the obstacles' shapes that a box meets on its way by `motion`. Each visit returns the share of
    /// the way that is still of interest.
    pub fn each_shape_along(&self, start: Aabb, motion: Vec2, mut visit: impl FnMut(u32, usize, &'a Shape<T>) -> f64) {
        let way = |share: f64| start.swept(motion * share).grown(4.0 * T::ROUNDOFF * motion.max_norm() * share);
        let mut share = 1.0;
        let mut shorten = |index: u32, part: usize, shape: &'a Shape<T>, share: &mut f64| {
            *share = visit(index, part, shape);
            false
        };
        if self.nearby.known.holds(way(1.0).cast()) {
            self.any_shape(way(1.0), |index, part, shape| shorten(index, part, shape, &mut share));
            return;
        }
        let wanted = SearchFilter::PairsWith(self.bodies.filter(self.index as usize));
        self.nearby.tree.search(ITEMS, &PathProbe::new(start.cast::<T>(), motion), wanted, T::ONE, &mut |index, _| {
            if can_block(self.bodies, index, self.index) && !self.passed.contains(&index) {
                self.bodies.placed[index as usize]
                    .any_in_box(way(share), |part| shorten(index, part.number as usize, part.shape, &mut share));
            }
            T::from_f64(share).next_up()
        });
    }
}

/// Visits at least the shapes that meet `area` and can block the body `own`, until `visit` returns true.
#[inline]
fn any_in_tree<'a, T: Real>(
    (bodies, tree, own): (&'a Bodies<T>, &Tree<T>, u32),
    area: Aabb<T>,
    mut visit: impl FnMut(u32, usize, &'a Shape<T>) -> bool,
) -> bool {
    tree.any_item(area, SearchFilter::PairsWith(bodies.filter(own as usize)), |index| {
        let visit = |part: Part<'a, T>| visit(index, part.number as usize, part.shape);
        can_block(bodies, index, own) && bodies.placed[index as usize].any_in_box(area.cast(), visit)
    })
}

fn can_block<T: Real>(bodies: &Bodies<T>, index: u32, own: u32) -> bool {
    index != own && !bodies.share_group(index, own)
}
