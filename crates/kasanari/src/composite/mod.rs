//! Anything made of pieces: an outline is made of edges, and a compound body of shapes.
//!
//! A [`Composite`] only finds the pieces that may matter, by whatever index it has. How answers for pieces make an
//! answer for the whole is written once, in the trait's provided methods. A [`Region`] also has an inside.

mod location;
mod nearest;
mod non_simple;
mod outline;
mod parts;
mod paths;
mod pieces;

pub(crate) use location::{Location, Region, intersection, locate_outlines};
pub(crate) use nearest::{Nearest, nearest_pieces};
pub(crate) use outline::any_edge_pair;
pub(crate) use parts::{Compound, Part, Parts};
pub(crate) use paths::{line_crosses_path, paths_cross};
pub(crate) use pieces::{Piece, edge_number};

use crate::broad::PathProbe;
use crate::exact::RadiusSum;
pub(crate) use crate::kernel::MovingBox;
use crate::kernel::Relation;
use crate::math::Aabb;
use crate::rounding::distance_limit;
use crate::shape::ConvexCore;

/// Every search visits at least the pieces that it is asked for, and may visit more.
///
/// An `any_` search ends when a visit returns true, and returns whether one did. Each visit is told whether a filter is
/// already sure of an overlap. A `search_` goes roughly best first, and each visit returns the limit still of interest.
pub(crate) trait Composite: Copy {
    type Piece: Copy;

    /// Ties go to the lowest.
    fn number(piece: &Self::Piece) -> u32;

    /// The pieces within `radii` of a core. With a box and no radius, those in a box.
    fn any_near(self, core: &ConvexCore, radii: &RadiusSum, visit: impl FnMut(Self::Piece, bool) -> bool) -> bool;

    /// The pairs of a piece of each that are within `radii`.
    fn any_pair(self, other: Self, radii: &RadiusSum, visit: &mut dyn FnMut([Self::Piece; 2], bool) -> bool) -> bool;

    /// The pieces that a moving box reaches by the time `limit`.
    fn search_path(self, path: &MovingBox, limit: f64, visit: &mut dyn FnMut(Self::Piece) -> f64);

    /// The pieces within the distance `limit` of a box.
    fn search_nearest(self, area: Aabb, limit: f64, visit: &mut dyn FnMut(Self::Piece) -> f64);

    /// The closest relation of any piece to something within `radii` of `core`, or one that is `enough`.
    fn relate(
        self,
        core: &ConvexCore,
        radii: &RadiusSum,
        enough: Relation,
        test: impl Fn(Self::Piece) -> Relation,
    ) -> Relation {
        let mut closest = Relation::Apart;
        self.any_near(core, radii, |piece, is_sure| raise(&mut closest, is_sure, || test(piece)) >= enough);
        closest
    }

    /// Likewise for any two pieces.
    fn relate_pairs(self, other: Self, radii: &RadiusSum, enough: Relation, test: PairTest<Self::Piece>) -> Relation {
        let mut closest = Relation::Apart;
        self.any_pair(other, radii, &mut |pieces, is_sure| raise(&mut closest, is_sure, || test(pieces)) >= enough);
        closest
    }

    /// The earliest of the hits, each with its time, that `cast` finds on the pieces along a path.
    fn first_hit<H>(
        self,
        path: &MovingBox,
        limit: f64,
        mut cast: impl FnMut(Self::Piece) -> Option<(f64, H)>,
    ) -> Option<(Self::Piece, H)> {
        let mut first = Least::<Self, H>(None);
        self.search_path(path, limit, &mut |piece| {
            first.offer(piece, cast(piece)).map_or(limit, |t| PathProbe::just_after(t.max(0.0)).min(limit))
        });
        first.0.map(|(_, piece, hit)| (piece, hit))
    }

    /// The piece with the least `distance` from something in `area`, and that distance. It may miss those past `limit`.
    fn nearest(self, area: Aabb, limit: f64, distance: impl Fn(Self::Piece) -> f64) -> Option<(f64, Self::Piece)> {
        let mut nearest = Least::<Self, ()>(None);
        self.search_nearest(area, limit, &mut |piece| {
            // Distances may have been rounded to `f32`.
            let least = nearest.offer(piece, Some((distance(piece), ()))).unwrap_or(limit);
            distance_limit::<f32>(least, 0.0).min(limit)
        });
        nearest.0.map(|(distance, piece, ())| (distance, piece))
    }
}

type PairTest<'a, P> = &'a dyn Fn([P; 2]) -> Relation;

fn raise(closest: &mut Relation, is_sure: bool, test: impl FnOnce() -> Relation) -> Relation {
    *closest = if is_sure { Relation::Overlapping } else { test().max(*closest) };
    *closest
}

/// The piece with the least key so far, and a value that goes with it.
struct Least<C: Composite, V>(Option<(f64, C::Piece, V)>);

impl<C: Composite, V> Least<C, V> {
    /// Returns the least key.
    fn offer(&mut self, piece: C::Piece, found: Option<(f64, V)>) -> Option<f64> {
        if let Some((key, value)) = found
            && self.0.as_ref().is_none_or(|(least, its, _)| (key, C::number(&piece)) < (*least, C::number(its)))
        {
            self.0 = Some((key, piece, value));
        }
        self.0.as_ref().map(|least| least.0)
    }
}
