//! The verdict on two parts, from their own numbers alone.

use std::cmp::Ordering;

use kasanari::{Geometry, Relation};

use super::{
    finding::{Closeness, Finding},
    options::{Clearance, LARGEST},
};
use crate::{Error, Scene, decimal::Scale, part::Part};

/// The least positive `f64`.
const TINIEST: f64 = f64::from_bits(1);

pub fn judge(scene: &Scene, first: &Part, second: &Part, clearance: Clearance) -> Result<Option<Finding>, Error> {
    let scales = first.scales.and(second.scales);
    let (scale, least_gap) = match (scales.and(clearance.scales).coarsest(), scales.coarsest()) {
        (Some(scale), _) => (scale, scale.up(clearance.length)),
        // A long clearance is rounded, and does not change what touches.
        (None, Some(scale)) => (scale, (clearance.length * scale.factor()).min(LARGEST)),
        (None, None) => (Scale::ONE, clearance.length),
    };
    let entry = |part: &Part| scene.entry(part.entry as usize);
    let a = first.at(scale).map_err(|error| entry(first).rounding_fault::<f64>(error))?;
    let b = second.at(scale).map_err(|error| entry(second).rounding_fault::<f64>(error))?;
    let (a, b) = (&*a, &*b);

    let closeness = match a.relate(b) {
        Relation::Overlapping => Closeness::Overlapping,
        Relation::Touching => Closeness::Touching,
        Relation::Apart if least_gap > 0.0 && a.cmp_gap(b, least_gap) == Ok(Ordering::Less) => Closeness::Near,
        Relation::Apart => return Ok(None),
    };

    // Rounding must not carry a length to the other side of the verdict.
    let length = |scaled: f64, below: f64| (scaled / scale.factor()).min(below.next_down()).max(TINIEST);
    let closest = a.closest_points(b);
    let middle = |a: f64, b: f64| a.midpoint(b) / scale.factor();
    let mut finding = Finding {
        a: first.entry as usize,
        b: second.entry as usize,
        closeness,
        gap: 0.0,
        depth: 0.0,
        point: [middle(closest.on_a.x, closest.on_b.x), middle(closest.on_a.y, closest.on_b.y)],
    };
    match closeness {
        Closeness::Near => finding.gap = length(closest.distance, clearance.length),
        Closeness::Touching => {}
        Closeness::Overlapping => {
            // A contact moves its first shape to try the way out, so that had better be the smaller.
            let is_first_larger = first.figure.points().len() > second.figure.points().len();
            let contact = if is_first_larger { b.contact(a) } else { a.contact(b) };
            finding.depth = length(contact.map_or(0.0, |contact| contact.depth), f64::INFINITY);
        }
    }
    Ok(Some(finding))
}
