//! The convex pieces around a mover. A move looks about itself several times, so the tree is asked once for all of them.

use smallvec::SmallVec;

use crate::broad::{ITEMS, PathProbe, SearchFilter, Tree};
use crate::composite::{Composite, MovingBox, Part, Piece};
use crate::exact::RadiusSum;
use crate::kernel::ConvexView;
use crate::math::{Aabb, Real, Vec2};
use crate::shape::{ConvexCore, Core, Shape, Viewed};
use crate::world::{BitSet, Bodies, WorldCore};

/// A convex shape of a body, or an edge of any other.
#[derive(Clone, Copy)]
pub struct Obstacle<'a, T: Real> {
    pub piece: ConvexView<'a>,
    pub shape: &'a Shape<T>,
    pub index: u32,
    pub part: u32,
    pub edge: Option<u32>,
}

impl<'a, T: Real> Obstacle<'a, T> {
    #[inline(always)]
    pub fn new(
        index: u32,
        Part { number: part, shape }: Part<'a, T>,
        Piece { core, edge }: Piece<'a>,
        radius: f64,
    ) -> Self {
        Self { piece: ConvexView::new(core, radius), shape, index, part, edge }
    }

    /// What hits at one time are ordered by.
    pub fn key(&self) -> (u32, u32, Option<u32>) {
        (self.index, self.part, self.edge)
    }

    /// A polygon that touches itself may have several pieces with one number.
    pub fn is(&self, other: &Self) -> bool {
        self.key() == other.key() && self.piece.bounds == other.piece.bounds
    }

    /// The outward normal, if it is an edge of a simple polygon.
    pub fn outward(&self) -> Option<Vec2> {
        let is_simple = matches!(self.shape.view().core, Core::Outline(outline) if outline.is_simple);
        let [from, to] = self.edge.filter(|_| is_simple).map(|_| self.piece.core.first_edge())?;
        (to - from).right().unit()
    }

    /// The outward normals of the two sides that meet within `reach` of a point. An edge has two at each end.
    pub fn sides_at_corner(&self, point: Vec2, reach: f64) -> impl Iterator<Item = Vec2> {
        let polygon = self.piece.core.polygon();
        let corner = polygon.vertices().position(|corner| (corner - point).max_norm() <= reach + self.piece.radius);
        let sides = corner.map(|at| [polygon.edge(polygon.before(at)), polygon.edge(at)]);
        sides.into_iter().flatten().filter_map(|[from, to]| (to - from).right().unit())
    }
}

pub struct Obstacles<'a, T: Real> {
    bodies: &'a Bodies<T>,
    tree: &'a Tree<T>,
    mover: u32,
    /// `pieces` are all that meet this area.
    known: Aabb,
    pub pieces: SmallVec<[Obstacle<'a, T>; 24]>,
    /// The outlines there that have an inside, where a mover can be without meeting an edge.
    pub regions: SmallVec<[(u32, Part<'a, T>); 4]>,
}

impl<'a, T: Real> Obstacles<'a, T> {
    #[inline(always)]
    pub fn new(world: &'a WorldCore<T>, mover: u32) -> Self {
        let (pieces, regions) = (SmallVec::new(), SmallVec::new());
        Self { bodies: &world.bodies, tree: world.tree(), mover, known: Aabb::empty(), pieces, regions }
    }

    fn filter(&self) -> SearchFilter {
        SearchFilter::PairsWith(self.bodies.filter(self.mover as usize))
    }

    /// Visits the bodies that the mover pairs with, and whose boxes meet `area`.
    #[inline]
    pub fn each_body(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.tree.any_item(area.cast(), self.filter(), |index| {
            if self.bodies.can_meet(index, self.mover) {
                visit(index);
            }
            false
        });
    }

    /// Makes the lists hold all that meets `area`. If that takes a search, it looks `extra` farther.
    #[inline]
    pub fn cover(&mut self, area: Aabb, extra: f64) {
        if !self.known.holds(area) {
            self.gather(area.grown(extra));
        }
    }

    /// In order of their bodies, so that the tree's order never shows.
    fn gather(&mut self, area: Aabb) {
        let (bodies, mut indices) = (self.bodies, SmallVec::<[u32; 32]>::new());
        self.each_body(area, |index| indices.push(index));
        if indices.len() > 1 {
            indices.sort_unstable();
        }
        self.pieces.clear();
        self.regions.clear();
        self.pieces.reserve(indices.len());
        self.known = area;
        for &index in &indices {
            bodies.placed[index as usize].any_in_box(area, |part| {
                self.add(index, part);
                false
            });
        }
    }

    #[inline(always)]
    fn add(&mut self, index: u32, part: Part<'a, T>) {
        let view = part.shape.view().wide().simplified();
        match view.core {
            Core::Convex(core) => self.pieces.push(Obstacle::new(index, part, Piece::whole(core), view.radius)),
            Core::Outline(outline) => {
                self.regions.extend(outline.is_closed.then_some((index, part)));
                outline.any_near(&ConvexCore::Box(self.known), &RadiusSum::of(view.radius, 0.0), |edge, _| {
                    self.pieces.push(Obstacle::new(index, part, Piece::of_edge(edge), view.radius));
                    false
                });
            }
        }
    }

    /// Visits at least the pieces that a box passes over by the time `limit`. It keeps none, so the way may be long.
    pub fn each_along(&self, start: Aabb, motion: Vec2, limit: f64, visit: &mut dyn FnMut(&Obstacle<'a, T>)) {
        let area = start.swept(motion * limit).grown(4.0 * T::ROUNDOFF * motion.max_norm() * limit);
        let (probe, last) = (PathProbe::new(start.cast::<T>(), motion), T::from_f64(limit).next_up());
        self.tree.search(ITEMS, &probe, self.filter(), last, &mut |index, _| {
            let _ = self.bodies.can_meet(index, self.mover)
                && self.bodies.placed[index as usize].any_in_box(area, |part| {
                    let view = part.shape.view().wide().simplified();
                    let path = MovingBox::new(start, view.radius, motion);
                    view.core.search_path(&path, limit, &mut |piece| {
                        visit(&Obstacle::new(index, part, piece, view.radius));
                        limit
                    });
                    false
                });
            last
        });
    }
}

/// A set of bodies, which can be cut back to an earlier length. A few take no allocation, and many no long search.
#[derive(Default)]
pub struct BodySet {
    order: SmallVec<[u32; FEW]>,
    /// Those past the first few.
    rest: BitSet,
}

const FEW: usize = 8;

impl BodySet {
    #[inline]
    pub fn has(&self, index: u32) -> bool {
        !self.is_empty() && (self.order.iter().take(FEW).any(|&it| it == index) || self.rest.has(index))
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.has(index);
        if is_new {
            self.rest.set(index, self.order.len() >= FEW);
            self.order.push(index);
        }
        is_new
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn truncate(&mut self, len: usize) {
        self.order.drain(len..).for_each(|index| _ = self.rest.set(index, false));
    }
}

/// Which bodies are obstacles for now.
#[derive(Default)]
pub struct Filter {
    /// Those that it ignores or crosses for the rest of the move.
    pub passed: BodySet,
    /// Those that one stage of the move leaves out, or with `is_only`, keeps to.
    chosen: BodySet,
    is_only: bool,
}

impl Filter {
    #[inline]
    pub fn sees(&self, index: u32) -> bool {
        self.chosen.has(index) == self.is_only && !self.passed.has(index)
    }

    pub fn choose(&mut self, is_only: bool, bodies: impl Iterator<Item = u32>) {
        self.chosen.truncate(0);
        bodies.for_each(|index| _ = self.chosen.insert(index));
        self.is_only = is_only;
    }
}
