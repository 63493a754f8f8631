//! Finding the edges of an outline that are near something.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Edge, Outline};
use crate::broad::tree::{Nearness, Path, Wanted};
use crate::math::{Aabb, Vec2};
use crate::shape::Core;

impl Outline {
    /// Visits the edges whose boxes meet `area`, until `visit` breaks.
    #[inline(always)]
    pub fn visit_edges<B>(&self, area: Aabb<f64>, mut visit: impl FnMut(&Edge) -> ControlFlow<B>) -> ControlFlow<B> {
        self.tree.visit(
            area,
            Wanted::All,
            #[inline(always)]
            |at| visit(&self.edges[at as usize]),
        )
    }

    /// Visits at least the edges within `margin` of a core, until `visit` returns true. Returns whether it did.
    pub fn any_edge_near(&self, core: Core<'_, f64>, margin: f64, visit: &mut dyn FnMut(&Edge) -> bool) -> bool {
        let area = core.bounds().grown(margin);
        match core {
            // The box of a long slanting edge holds much that is far from it.
            Core::Edge([a, b]) if self.edges.len() > 32 => {
                let mut stopped = false;
                self.search_path(Aabb::at(a), margin, b - a, 1.0, &mut |edge| {
                    stopped = visit(edge);
                    if stopped { -1.0 } else { 1.0 }
                });
                stopped
            }
            _ => self.visit_edges(area, |edge| if visit(edge) { Break(()) } else { Continue(()) }).is_break(),
        }
    }

    /// Visits the edges that a moving box passes within `margin` of, roughly in order of time. Each visit returns
    /// the time still of interest.
    pub fn search_path(
        &self,
        start: Aabb<f64>,
        margin: f64,
        motion: Vec2,
        limit: f64,
        visit: &mut dyn FnMut(&Edge) -> f64,
    ) {
        let rounding = 8.0 * f64::EPSILON * (start.max_norm() + self.bounds.max_norm() + margin) + f64::MIN_POSITIVE;
        let path = Path::new(start.grown(margin + rounding), motion);
        self.tree.search(&path, Wanted::All, limit, &mut |at| visit(&self.edges[at as usize]));
    }

    /// Visits the pairs of edges whose boxes are within `margin`, until `visit` returns true. Returns whether it did.
    pub fn any_edge_pair(&self, other: &Self, margin: f64, visit: &mut dyn FnMut(&Edge, &Edge) -> bool) -> bool {
        let mut stopped = false;
        self.search_edge_pairs(other, margin, &mut |own, others| {
            stopped = visit(own, others);
            if stopped { -1.0 } else { margin }
        });
        stopped
    }

    /// Visits pairs of edges, roughly nearest first. Each visit returns the distance still of interest.
    pub fn search_edge_pairs(&self, other: &Self, limit: f64, visit: &mut dyn FnMut(&Edge, &Edge) -> f64) {
        self.tree.search_pairs(&other.tree, limit, |a, b| visit(&self.edges[a as usize], &other.edges[b as usize]));
    }

    /// Visits edges, roughly in order of distance from `area`. Each visit returns the distance still of interest.
    pub fn search_edges(&self, area: Aabb<f64>, limit: f64, visit: &mut dyn FnMut(&Edge) -> f64) {
        self.tree.search(&Nearness(area), Wanted::All, limit, &mut |at| visit(&self.edges[at as usize]));
    }

    /// The edge nearest to `point`; of several, the lowest numbered.
    pub fn nearest_edge(&self, point: Vec2) -> Edge {
        let mut best = (f64::INFINITY, self.edges[0]);
        self.search_edges(Aabb::at(point), best.0, &mut |&edge| {
            let distance = (point.nearest_on(edge.ends[0], edge.ends[1]) - point).length();
            if (distance, edge.number) < (best.0, best.1.number) {
                best = (distance, edge);
            }
            best.0
        });
        best.1
    }
}
