//! Any core as a composite of convex pieces: a convex core is one, and an outline has one for each edge.

use super::{Composite, MovingBox};
use crate::exact::RadiusSum;
use crate::kernel::Feature;
use crate::math::{Aabb, Vec2};
use crate::shape::{ConvexCore, Core, Edge, Outline};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub core: ConvexCore<'a>,
    /// The number of the outline's edge that it is.
    pub edge: Option<u32>,
}

impl<'a> Piece<'a> {
    pub fn whole(core: ConvexCore<'a>) -> Self {
        Self { core, edge: None }
    }

    #[inline]
    pub fn of_edge(edge: Edge) -> Self {
        Self { core: ConvexCore::Segment(edge.ends), edge: Some(edge.number) }
    }

    pub fn as_edge(self) -> Option<Edge> {
        Some(Edge { number: self.edge?, ends: self.core.first_edge() })
    }
}

impl<'a> Composite for Core<'a> {
    type Piece = Piece<'a>;

    fn number(piece: &Piece<'a>) -> u32 {
        piece.edge.unwrap_or(0)
    }

    fn any_near(self, core: &ConvexCore, radii: &RadiusSum, mut visit: impl FnMut(Piece<'a>, bool) -> bool) -> bool {
        match self {
            Core::Convex(own) => {
                own.bounds().meets(core.bounds().grown(radii.upper_bound())) && visit(Piece::whole(own), false)
            }
            Core::Outline(outline) => {
                outline.any_near(core, radii, |edge, is_sure| visit(Piece::of_edge(edge), is_sure))
            }
        }
    }

    fn any_pair(self, other: Self, radii: &RadiusSum, visit: &mut dyn FnMut([Piece<'a>; 2], bool) -> bool) -> bool {
        match (self, other) {
            (Core::Outline(a), Core::Outline(b)) => {
                a.any_pair(b, radii, &mut |edges, is_sure| visit(edges.map(Piece::of_edge), is_sure))
            }
            (_, Core::Convex(b)) => self.any_near(&b, radii, |a, is_sure| visit([a, Piece::whole(b)], is_sure)),
            (Core::Convex(_), Core::Outline(_)) => {
                other.any_pair(self, radii, &mut |[b, a], is_sure| visit([a, b], is_sure))
            }
        }
    }

    #[inline]
    fn search_path(self, path: &MovingBox, limit: f64, visit: &mut dyn FnMut(Piece<'a>) -> f64) {
        match self {
            Core::Convex(core) => _ = visit(Piece::whole(core)),
            Core::Outline(outline) => outline.search_path(path, limit, &mut |edge| visit(Piece::of_edge(edge))),
        }
    }

    fn search_nearest(self, area: Aabb, limit: f64, visit: &mut dyn FnMut(Piece<'a>) -> f64) {
        match self {
            Core::Convex(core) => _ = visit(Piece::whole(core)),
            Core::Outline(outline) => outline.search_nearest(area, limit, &mut |edge| visit(Piece::of_edge(edge))),
        }
    }
}

impl Outline {
    /// The edge nearest to `point`, and the point of it that is.
    pub fn nearest_edge(&self, point: Vec2) -> (Edge, Vec2) {
        let foot = |edge: Edge| point.nearest_on(edge.ends[0], edge.ends[1]);
        let nearest = self.nearest(Aabb::at(point), f64::INFINITY, |edge| (foot(edge) - point).length());
        let edge = nearest.map_or(self.edges.get(0), |(_, edge)| edge);
        (edge, foot(edge))
    }
}

/// The edge that a result names, if `core` is a polygon's or a polyline's.
///
/// That is `edge`, if the result was found on one. If a kernel took the core as a convex polygon, it follows from
/// `feature`. A point that lies on no edge, or on a side that stands for several, gets the nearest.
#[inline]
pub(crate) fn edge_number(core: Core, edge: Option<u32>, feature: Option<Feature>, point: Vec2) -> Option<usize> {
    #[inline(never)]
    fn of_outline(outline: &Outline, feature: Option<Feature>, point: Vec2) -> usize {
        let by_feature =
            feature.zip(outline.convex.as_ref()).and_then(|(feature, hull)| outline.number_of(feature.edges(hull)));
        by_feature.unwrap_or_else(|| outline.nearest_edge(point).0.number as usize)
    }
    match core {
        Core::Outline(outline) if outline.is_numbered => {
            Some(edge.map_or_else(|| of_outline(outline, feature, point), |edge| edge as usize))
        }
        Core::Outline(_) | Core::Convex(_) => None,
    }
}
