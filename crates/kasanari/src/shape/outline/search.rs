//! Finding the edges of an outline that are near something.

use super::Outline;
use crate::broad::tree::{DistanceProbe, ITEMS, LEAVES, PathProbe, SearchFilter};
use crate::math::{Aabb, Vec2, set_bits};
use crate::shape::{Core, Edge, EdgePacket};

/// Up to this many runs, trying them all beats the tree.
const FEW_RUNS: [u32; 3] = [0, 1, 2];

impl Outline {
    #[inline(always)]
    fn few_runs(&self) -> Option<&'static [u32]> {
        FEW_RUNS.get(..self.edges.packet_count())
    }

    fn path(&self, start: Aabb<f64>, margin: f64, motion: Vec2) -> PathProbe<f64> {
        let rounding = 8.0 * f64::EPSILON * (start.max_norm() + self.bounds.max_norm() + margin) + f64::MIN_POSITIVE;
        PathProbe::new(start.grown(margin + rounding), motion)
    }

    /// Hands on the numbers of at least the runs that meet `area`, until `receive` returns true. Returns whether it did.
    #[inline(always)]
    pub fn any_runs_in(&self, area: Aabb<f64>, mut receive: impl FnMut(&[u32]) -> bool) -> bool {
        match self.few_runs() {
            Some(runs) => receive(runs),
            None => self.tree.any_batch::<LEAVES>(&area, SearchFilter::All, &mut receive),
        }
    }

    /// Visits at least the runs within `margin` of a core, until `visit` returns true. Returns whether it did.
    #[inline(always)]
    pub fn any_run_near<'a>(
        &'a self,
        core: Core<'_, f64>,
        margin: f64,
        mut visit: impl FnMut(EdgePacket<'a>) -> bool,
    ) -> bool {
        match core {
            // The box of a long slanting edge holds much that is far from it.
            Core::Edge([a, b])
                if (b - a).x.abs().min((b - a).y.abs()) * self.edges.len() as f64
                    > 32.0 * self.bounds.half_perimeter() =>
            {
                let mut stopped = false;
                self.search_runs_along(Aabb::at(a), margin, b - a, 1.0, &mut |run| {
                    stopped = visit(run);
                    if stopped { -1.0 } else { 1.0 }
                });
                stopped
            }
            _ => self.any_runs_in(
                core.bounds().grown(margin),
                #[inline(always)]
                |runs| {
                    runs.iter().any(
                        #[inline(always)]
                        |&at| visit(self.edges.run(at as usize)),
                    )
                },
            ),
        }
    }

    /// As [`search_path`](Self::search_path), for whole runs.
    #[inline(always)]
    pub fn search_runs_along<'a>(
        &'a self,
        start: Aabb<f64>,
        margin: f64,
        motion: Vec2,
        limit: f64,
        visit: &mut dyn FnMut(EdgePacket<'a>) -> f64,
    ) {
        if self.edges.packet_count() == 1 {
            visit(self.edges.run(0));
        } else {
            let path = self.path(start, margin, motion);
            self.tree
                .search::<LEAVES>(&path, SearchFilter::All, limit, &mut |at, _| visit(self.edges.run(at as usize)));
        }
    }

    /// As [`search_edges`](Self::search_edges), for whole runs.
    #[inline(always)]
    pub fn search_runs<'a>(&'a self, area: Aabb<f64>, limit: f64, mut visit: impl FnMut(EdgePacket<'a>) -> f64) {
        if self.edges.packet_count() == 1 {
            visit(self.edges.run(0));
        } else {
            self.tree.search::<LEAVES>(&DistanceProbe(area), SearchFilter::All, limit, &mut |at, _| {
                visit(self.edges.run(at as usize))
            });
        }
    }

    /// As [`search_edge_pairs`](Self::search_edge_pairs), for whole runs.
    pub fn search_run_pairs<'a>(
        &'a self,
        other: &'a Self,
        limit: f64,
        visit: &mut dyn FnMut(EdgePacket<'a>, EdgePacket<'a>) -> f64,
    ) {
        match (self.edges.packet_count(), other.edges.packet_count()) {
            (1, _) => other.search_runs(self.bounds, limit, |run| visit(self.edges.run(0), run)),
            (_, 1) => self.search_runs(other.bounds, limit, |run| visit(run, other.edges.run(0))),
            _ => self.tree.search_pairs::<LEAVES>(&other.tree, limit, |a, b| {
                visit(self.edges.run(a as usize), other.edges.run(b as usize))
            }),
        }
    }
    /// Visits at least the edges within `margin` of a core, until `visit` returns true. Returns whether it did.
    pub fn any_edge_near(&self, core: Core<'_, f64>, margin: f64, visit: &mut dyn FnMut(&Edge) -> bool) -> bool {
        let area = core.bounds().grown(margin);
        self.any_run_near(core, margin, |run| set_bits(run.lanes_meeting(area)).any(|lane| visit(&run.edge(lane))))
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
        let path = self.path(start, margin, motion);
        self.tree.search::<ITEMS>(&path, SearchFilter::All, limit, &mut |at, _| visit(&self.edges.get(at as usize)));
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
        self.tree.search_pairs::<ITEMS>(&other.tree, limit, |a, b| {
            visit(&self.edges.get(a as usize), &other.edges.get(b as usize))
        });
    }

    /// Visits edges, roughly in order of distance from `area`. Each visit returns the distance still of interest.
    pub fn search_edges(&self, area: Aabb<f64>, limit: f64, visit: &mut dyn FnMut(&Edge) -> f64) {
        self.tree.search::<ITEMS>(&DistanceProbe(area), SearchFilter::All, limit, &mut |at, _| {
            visit(&self.edges.get(at as usize))
        });
    }

    /// The edge nearest to `point`; of several, the lowest numbered.
    pub fn nearest_edge(&self, point: Vec2) -> Edge {
        let mut best = (f64::INFINITY, self.edges.get(0));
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
