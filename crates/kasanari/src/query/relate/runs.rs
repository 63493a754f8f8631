//! The edges that meet something, eight at a time.
//!
//! Each visit is told whether the filter is sure of an overlap. If not, the two may have any relation.

use fearless_simd::{Simd, f64x8};

use super::verdict::{FilterResult, Simple};
use crate::exact::RadiusSum;
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Vec2, eight_bits, set_bits};
use crate::shape::{Core, Edge, EdgePacket, Outline, Quad};

/// Of the edges of a run: those that may meet something, and those that surely overlap it.
#[derive(Clone, Copy)]
struct Meetings {
    possible: u32,
    sure: u32,
}

impl Meetings {
    #[inline(always)]
    fn of<S: Simd>(simd: S, run: EdgePacket<'_>, verdict: FilterResult<<f64x8<S> as Float>::Mask>) -> Self {
        Self {
            possible: !eight_bits(simd, verdict.apart) & run.used(),
            sure: eight_bits(simd, verdict.overlapping) & run.used(),
        }
    }

    /// The sure ones come first, as they may end a search.
    #[inline(always)]
    fn any(self, mut visit: impl FnMut(usize, bool) -> bool) -> bool {
        set_bits(self.sure | (self.possible & !self.sure) << 8).any(
            #[inline(always)]
            |bit| visit(bit % 8, bit < 8),
        )
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn with_edge<S: Simd>(simd: S, run: EdgePacket<'_>, [a, b]: [Vec2; 2], radii: RadiusSum<f64>) -> Meetings {
    let edges = run.lanes(simd);
    let (other, terms) = ([a.splat(edges[0].x), b.splat(edges[0].x)], radii.splat(edges[0].x).0);
    if !radii.is_zero() {
        return Meetings::of(simd, run, edges.with_edge::<false>(other, terms));
    }
    let verdict = edges.with_edge::<true>(other, terms);
    Meetings::of(simd, run, FilterResult { apart: verdict.apart | !edges.bounds().meets(other.bounds()), ..verdict })
}

fn with_core(run: &EdgePacket<'_>, core: &Core<'_, f64>, radii: &RadiusSum<f64>) -> Meetings {
    with_simd!(simd => {
        let (run, radii, edges) = (*run, *radii, run.lanes(simd));
        let (like, terms) = (edges[0].x, radii.splat(edges[0].x).0);
        Meetings::of(simd, run, match *core {
            Core::Point(point) => edges.with_point::<false>(point.splat(like), terms),
            Core::Edge(edge) => return with_edge(simd, run, edge, radii),
            Core::Box(aabb) if radii.is_zero() => edges.with_box::<true>(aabb.splat(like), terms),
            Core::Box(aabb) => edges.with_box::<false>(aabb.splat(like), terms),
            core => {
                let area = core.bounds().grown(radii.upper_bound()).splat(like);
                FilterResult { apart: !edges.bounds().meets(area), overlapping: like.less_than(like) }
            }
        })
    })
}

/// Visits at least the edges that are within `radii` of a convex core, until `visit` returns true. Returns whether
/// it did.
#[inline(always)]
pub fn any_edge_meeting(
    outline: &Outline,
    core: &Core<'_, f64>,
    radii: &RadiusSum<f64>,
    mut visit: impl FnMut(&Edge, bool) -> bool,
) -> bool {
    outline.any_run_near(
        *core,
        radii.upper_bound(),
        #[inline(always)]
        |run| {
            with_core(&run, core, radii).any(
                #[inline(always)]
                |lane, is_sure| visit(&run.edge(lane), is_sure),
            )
        },
    )
}

/// Likewise for the pairs of an edge of each core. A segment is one edge, and so is a point.
pub fn any_edges_meeting(
    cores: [Core<'_, f64>; 2],
    radii: RadiusSum<f64>,
    visit: &mut dyn FnMut(&Edge, &Edge, bool) -> bool,
) -> bool {
    let mut stopped = false;
    let margin = radii.upper_bound();
    search_run_pairs(cores, margin, &mut |a, b| {
        // The shorter run goes edge by edge.
        stopped = if a.len <= b.len {
            any_of_runs(a, b, radii, visit)
        } else {
            any_of_runs(b, a, radii, &mut |b, a, is_sure| visit(a, b, is_sure))
        };
        if stopped { -1.0 } else { margin }
    });
    stopped
}

fn any_of_runs(
    rows: EdgePacket<'_>,
    columns: EdgePacket<'_>,
    radii: RadiusSum<f64>,
    visit: &mut dyn FnMut(&Edge, &Edge, bool) -> bool,
) -> bool {
    let (possible, sure) = with_simd!(simd => {
        let mut near = rows.used();
        if rows.len > 1 {
            // Boxes cost a tenth of what edges do.
            let (own, other) = (rows.lanes(simd).bounds(), columns.lanes(simd).bounds());
            let Aabb { min, max } = own.grown(own.min.x.splat(radii.upper_bound()));
            for row in 0..8 {
                let area = Aabb::of_sides([min.x[row], min.y[row], max.x[row], max.y[row]]).splat(min.x);
                near &= !(u32::from(eight_bits(simd, other.meets(area)) == 0) << row);
            }
        }
        let (mut possible, mut sure) = (0u64, 0u64);
        for row in set_bits(near) {
            let meetings = with_edge(simd, columns, rows.edge(row).ends, radii);
            (possible, sure) = (possible | u64::from(meetings.possible) << (8 * row), sure | u64::from(meetings.sure) << (8 * row));
        }
        (possible, sure)
    });
    let mut any = |pairs: u64, is_sure: bool| {
        set_bits(pairs).any(|bit| visit(&rows.edge(bit / 8), &columns.edge(bit % 8), is_sure))
    };
    any(sure, true) || any(possible & !sure, false)
}

/// Visits at least the pairs of runs that are within `limit`, roughly nearest first. Each visit returns the new limit;
/// a negative one ends the search.
#[inline]
pub fn search_run_pairs(
    [a, b]: [Core<'_, f64>; 2],
    limit: f64,
    visit: &mut dyn FnMut(EdgePacket<'_>, EdgePacket<'_>) -> f64,
) {
    fn against(
        convex: Core<'_, f64>,
        other: Core<'_, f64>,
        limit: f64,
        visit: &mut dyn FnMut(EdgePacket<'_>, EdgePacket<'_>) -> f64,
    ) {
        let (mut room, mut other_room) = (Quad::default(), Quad::default());
        let own = convex.corners(&mut room).runs();
        let mut visit_all = |run: EdgePacket<'_>| {
            own.clone().fold(limit, |limit, own| if limit < 0.0 { limit } else { visit(own, run) })
        };
        match other {
            Core::Outline(outline) if limit == 0.0 => {
                _ = outline.any_run_near(convex, limit, |run| visit_all(run) < 0.0)
            }
            Core::Outline(outline) => outline.search_runs(convex.bounds(), limit, visit_all),
            _ => _ = other.corners(&mut other_room).runs().any(|run| visit_all(run) < 0.0),
        }
    }
    match (a, b) {
        (Core::Outline(a), Core::Outline(b)) => a.search_run_pairs(b, limit, &mut |a, b| visit(a, b)),
        (Core::Outline(_), _) => against(b, a, limit, &mut |b, a| visit(a, b)),
        _ => against(a, b, limit, visit),
    }
}
