//! The shapes of one body.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use crate::broad::tree::{ITEMS, PathProbe, SearchFilter, Tree};
use crate::error::Error;
use crate::exact::RadiusSum;
use crate::math::{Aabb, Real, Vec2};
use crate::query::relate::{Relate, Relation, relate_dyn};
use crate::query::{Cast, Geometry, Hit};
use crate::shape::form::ask;
use crate::shape::{Pose, Shape, View, Viewed};

#[derive(Clone, Debug)]
pub enum Parts<T: Real> {
    One(Shape<T>),
    Many(Box<Compound<T>>),
}

#[derive(Clone, Debug)]
pub struct Compound<T: Real> {
    shapes: Vec<Shape<T>>,
    /// The order of the shapes in the tree, which no move spoils.
    order: Vec<u64>,
    tree: Tree<T>,
}

impl<T: Real> Parts<T> {
    pub fn new(shapes: Vec<Shape<T>>) -> Result<Self, Error> {
        match <[Shape<T>; 1]>::try_from(shapes) {
            Ok([shape]) => Ok(Self::One(shape)),
            Err(shapes) if shapes.is_empty() => Err(Error::Empty),
            Err(shapes) => {
                let order = Tree::good_order(shapes.len(), |at| shapes[at as usize].view().bounds());
                let mut compound = Compound { shapes, order, tree: Tree::default() };
                compound.index();
                Ok(Self::Many(Box::new(compound)))
            }
        }
    }

    #[inline(always)]
    pub fn shapes(&self) -> &[Shape<T>] {
        match self {
            Self::One(shape) => core::slice::from_ref(shape),
            Self::Many(compound) => &compound.shapes,
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb<T> {
        match self {
            Self::One(shape) => shape.view().bounds(),
            Self::Many(compound) => compound.tree.bounds(),
        }
    }

    /// A number below 8, the same for parts that take the same path through a test. A circle is 0.
    #[inline(always)]
    pub fn kind(&self) -> u8 {
        match self {
            Self::One(Shape::Circle(_)) => 0,
            Self::One(Shape::Point(_)) => 1,
            Self::One(Shape::Segment(_)) => 2,
            Self::One(Shape::Rect(_)) => 3,
            Self::One(Shape::Capsule(_)) => 4,
            Self::One(Shape::Convex(_)) => 5,
            Self::One(Shape::Polygon(_) | Shape::Polyline(_)) => 6,
            Self::Many(_) => 7,
        }
    }

    /// Reads from each cache line that a test of one small shape needs.
    #[inline(always)]
    pub fn touch(&self) -> u64 {
        match self {
            Self::One(Shape::Convex(convex)) => convex.touch(),
            _ => 0,
        }
    }

    /// Moves `placed`, a copy of these parts, to `pose`, and makes `bounds` its box. On failure both are unchanged.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(&self, pose: &Pose<T>, placed: &mut Self, bounds: &mut Aabb<T>) -> Result<(), Error> {
        match (self, placed) {
            (Self::One(shape), Self::One(placed)) => shape.place(pose, placed, bounds),
            (_, Self::Many(placed)) => placed.place(self.shapes(), &{ *pose }).map(|new| *bounds = new),
            (Self::Many(_), Self::One(_)) => Err(Error::Empty),
        }
    }

    /// Visits at least the shapes whose boxes meet `area`, with their positions, until `visit` returns true.
    #[inline(always)]
    pub fn any_near<'a>(&'a self, area: Aabb<T>, mut visit: impl FnMut(usize, &'a Shape<T>) -> bool) -> bool {
        match self {
            Self::One(shape) => visit(0, shape),
            Self::Many(compound) => compound.any_near(area, &mut visit),
        }
    }

    /// The closest relation of any shape to `other`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relate(&self, other: &impl Geometry<T>) -> Relation {
        match self {
            Self::One(shape) => shape.relate(other),
            Self::Many(_) => self.relate_within(other.view(), T::ZERO),
        }
    }

    /// Whether the gap from any shape to `other` is at most `distance`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_within(&self, other: &impl Geometry<T>, distance: T) -> bool {
        Relation::Apart
            != match self {
                Self::One(shape) => ask(Relate(distance), shape, other),
                Self::Many(_) => self.relate_within(other.view(), distance),
            }
    }

    /// The least distance of any shape to `other`, if that is within `limit`; and else something more than `limit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn distance(&self, other: &impl Geometry<T>, limit: T) -> T {
        if let Self::One(Shape::Circle(circle)) = self {
            return other.distance(circle);
        }
        let mut least = T::INFINITE;
        self.any_near(other.bounds().aabb.grown(limit.fast_min(T::HUGE)), |_, shape| {
            least = least.fast_min(other.distance(shape));
            least == T::ZERO
        });
        least
    }

    /// The closest relation of any shape to `other`, grown by `margin`.
    #[inline(never)]
    fn relate_within(&self, other: View<'_, T>, margin: T) -> Relation {
        let mut closest = Relation::Apart;
        self.any_near(other.core.bounds().grown_outward(other.radius).grown(margin), |_, shape| {
            let radii = RadiusSum([shape.view().radius, other.radius, margin]);
            closest = closest.max(relate_dyn(shape.view().core.wide(), other.core.wide(), radii.wide()));
            closest == Relation::Overlapping
        });
        closest
    }

    /// The first hit on any shape, and which shape that is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn first_hit(&self, cast: &impl Cast<T>) -> Option<(usize, Hit<T>)> {
        match self {
            Self::One(Shape::Circle(circle)) => Some((0, cast.first_hit(circle)?)),
            Self::One(Shape::Rect(rect)) => Some((0, cast.first_hit(rect)?)),
            Self::One(shape) => Some((0, cast.first_hit(shape)?)),
            Self::Many(compound) => compound.first_hit(cast.path(), &|shape| cast.first_hit(shape)),
        }
    }

    /// The closest relation of any two shapes of two bodies.
    #[inline(never)]
    pub fn relate_parts(&self, other: &Self) -> Relation {
        match (self, other) {
            (parts, Self::One(shape)) | (Self::One(shape), parts) => parts.relate(shape),
            (Self::Many(a), Self::Many(b)) => {
                let mut closest = Relation::Apart;
                a.tree.search_pairs::<ITEMS>(&b.tree, T::ZERO, |own, others| {
                    let (own, others) = (a.shapes[own as usize].view().wide(), b.shapes[others as usize].view().wide());
                    closest = closest.max(relate_dyn(own.core, others.core, RadiusSum::of(own.radius, others.radius)));
                    if closest == Relation::Overlapping { -T::ONE } else { T::ZERO }
                });
                closest
            }
        }
    }
}

impl<T: Real> Compound<T> {
    fn index(&mut self) -> Aabb<T> {
        self.tree.pack(self.shapes.len(), |at| self.order[at] as u32, |at| self.shapes[at as usize].view().bounds());
        self.tree.bounds()
    }

    #[inline(never)]
    fn place(&mut self, local: &[Shape<T>], pose: &Pose<T>) -> Result<Aabb<T>, Error> {
        if local.iter().all(|shape| shape.is_safe_at(pose)) {
            local
                .iter()
                .zip(&mut self.shapes)
                .try_for_each(|(shape, placed)| shape.place(pose, placed, &mut Aabb::empty()))?;
        } else {
            self.shapes = local.iter().map(|shape| shape.transformed(*pose)).collect::<Result<_, _>>()?;
        }
        Ok(self.index())
    }

    #[inline(never)]
    fn first_hit(
        &self,
        (start, motion, length): (Aabb<T>, Vec2, T),
        cast: &dyn Fn(&Shape<T>) -> Option<Hit<T>>,
    ) -> Option<(usize, Hit<T>)> {
        let mut first: Option<(usize, Hit<T>)> = None;
        self.tree.search::<ITEMS>(&PathProbe::new(start, motion), SearchFilter::All, length, &mut |at, _| {
            let is_sooner = |hit: &Hit<T>| first.is_none_or(|(part, old)| (hit.t, at as usize) < (old.t, part));
            first = cast(&self.shapes[at as usize]).filter(is_sooner).map(|hit| (at as usize, hit)).or(first);
            first.map_or(length, |(_, hit)| PathProbe::just_after(hit.t))
        });
        first
    }

    #[inline(never)]
    fn any_near<'a>(&'a self, area: Aabb<T>, visit: &mut dyn FnMut(usize, &'a Shape<T>) -> bool) -> bool {
        let visit = |at: u32| if visit(at as usize, &self.shapes[at as usize]) { Break(()) } else { Continue(()) };
        self.tree.visit(area, SearchFilter::All, visit).is_break()
    }
}
