//! The shapes of one body. Several make a composite, whose pieces are those shapes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Composite, MovingBox};
use crate::broad::{DistanceProbe, ITEMS, SearchFilter, Tree};
use crate::error::Error;
use crate::exact::RadiusSum;
use crate::math::{Aabb, Real};
use crate::rounding::box_margin;
use crate::shape::{ConvexCore, Pose, Shape, Viewed};

#[derive(Clone, Debug)]
pub(crate) enum Parts<T: Real> {
    One(Shape<T>),
    Many(Box<Compound<T>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Compound<T: Real> {
    shapes: Vec<Shape<T>>,
    /// The order of the shapes in the tree, which no move spoils.
    order: Vec<u64>,
    tree: Tree<f64>,
}

/// A shape of a compound, and its position in the list that was given.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a, T: Real> {
    pub number: u32,
    pub shape: &'a Shape<T>,
}

impl<T: Real> Parts<T> {
    #[inline(never)]
    pub fn new(shapes: Vec<Shape<T>>) -> Result<Self, Error> {
        match <[Shape<T>; 1]>::try_from(shapes) {
            Ok([shape]) => Ok(Self::One(shape)),
            Err(shapes) if shapes.is_empty() => Err(Error::Empty),
            Err(shapes) => {
                let order = Tree::good_order(shapes.len(), &|at| shapes[at as usize].view().wide().bounds());
                let mut compound = Compound { shapes, order, tree: Tree::default() };
                compound.index();
                Ok(Self::Many(Box::new(compound)))
            }
        }
    }

    pub fn shapes(&self) -> &[Shape<T>] {
        match self {
            Self::One(shape) => core::slice::from_ref(shape),
            Self::Many(compound) => &compound.shapes,
        }
    }

    /// A sum of two `f32` that is rounded to `f64` and then to `f32` is as if rounded once, which [`Aabb`] needs.
    #[inline]
    pub fn bounds(&self) -> Aabb<T> {
        match self {
            Self::One(shape) => shape.view().bounds(),
            Self::Many(compound) => compound.tree.bounds().cast(),
        }
    }

    pub fn wide_bounds(&self) -> Aabb {
        match self {
            Self::One(shape) => shape.view().wide().bounds(),
            Self::Many(compound) => compound.tree.bounds(),
        }
    }

    /// Moves `placed`, a copy of these parts, to `pose`, and makes `bounds` its box. On failure both are unchanged.
    #[inline(always)]
    pub fn place(&self, pose: &Pose<T>, placed: &mut Self, bounds: &mut Aabb<T>) -> Result<(), Error> {
        match (self, placed) {
            (Self::One(shape), Self::One(placed)) => shape.place(pose, placed, bounds),
            (_, Self::Many(placed)) => placed.place(self.shapes(), &{ *pose }).map(|new| *bounds = new),
            (Self::Many(_), Self::One(_)) => Err(Error::Empty),
        }
    }

    /// Visits at least the shapes whose boxes meet `area`, until `visit` returns true.
    #[inline]
    pub fn any_in_box<'a>(&'a self, area: Aabb, mut visit: impl FnMut(Part<'a, T>) -> bool) -> bool {
        match self {
            Self::One(shape) => visit(Part { number: 0, shape }),
            Self::Many(compound) => {
                compound.any_near(&ConvexCore::Box(area), &RadiusSum::none(), |part, _| visit(part))
            }
        }
    }
}

impl<T: Real> Compound<T> {
    fn part(&self, number: u32) -> Part<'_, T> {
        Part { number, shape: &self.shapes[number as usize] }
    }

    fn index(&mut self) {
        let box_of = |at: u32| self.shapes[at as usize].view().wide().bounds();
        self.tree.pack(self.shapes.len(), |at| self.order[at] as u32, box_of);
    }

    #[inline(never)]
    fn place(&mut self, local: &[Shape<T>], pose: &Pose<T>) -> Result<Aabb<T>, Error> {
        if local.iter().all(|shape| shape.is_safe_at(pose)) {
            for (shape, placed) in local.iter().zip(&mut self.shapes) {
                shape.place(pose, placed, &mut Aabb::empty())?;
            }
        } else {
            self.shapes = local.iter().map(|shape| shape.transformed(*pose)).collect::<Result<_, _>>()?;
        }
        self.index();
        Ok(self.tree.bounds().cast())
    }
}

/// The boxes in the tree include the parts' own radii.
impl<'a, T: Real> Composite for &'a Compound<T> {
    type Piece = Part<'a, T>;

    fn number(part: &Part<'a, T>) -> u32 {
        part.number
    }

    fn any_near(self, core: &ConvexCore, radii: &RadiusSum, mut visit: impl FnMut(Part<'a, T>, bool) -> bool) -> bool {
        self.tree
            .any_item(core.bounds().grown(radii.upper_bound()), SearchFilter::All, |at| visit(self.part(at), false))
    }

    /// `radii` must be zero, as the distance between two rounded boxes may be too great.
    fn any_pair(self, other: Self, radii: &RadiusSum, visit: &mut dyn FnMut([Part<'a, T>; 2], bool) -> bool) -> bool {
        debug_assert!(radii.is_zero());
        let mut has_ended = false;
        self.tree.search_pairs(ITEMS, &other.tree, 0.0, &mut |own, others| {
            has_ended = visit([self.part(own), other.part(others)], false);
            if has_ended { -1.0 } else { 0.0 }
        });
        has_ended
    }

    fn search_path(self, path: &MovingBox, limit: f64, visit: &mut dyn FnMut(Part<'a, T>) -> f64) {
        let probe = path.probe(self.tree.bounds());
        self.tree.search(ITEMS, &probe, SearchFilter::All, limit, &mut |at, _| visit(self.part(at)));
    }

    fn search_nearest(self, area: Aabb, limit: f64, visit: &mut dyn FnMut(Part<'a, T>) -> f64) {
        let probe = DistanceProbe(area.grown(box_margin(area.max_norm() + self.tree.bounds().max_norm())));
        self.tree.search(ITEMS, &probe, SearchFilter::All, limit, &mut |at, _| visit(self.part(at)));
    }
}
