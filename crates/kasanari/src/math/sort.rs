//! A sort that compiles quickly. The standard one is compiled anew for each type and closure, at a tenth of a second
//! each.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// A stable sort: by insertion for a few values, and else by the standard sort of their positions, which allocates.
pub(crate) fn sort_by<V: Copy>(values: &mut [V], order: impl Fn(&V, &V) -> Ordering) {
    if values.len() > 20 {
        let positions = sorted_positions(values.len(), &|a, b| order(&values[a], &values[b]));
        let sorted: Vec<V> = positions.iter().map(|&at| values[at]).collect();
        return values.copy_from_slice(&sorted);
    }
    for mut at in 1..values.len() {
        while at > 0 && order(&values[at], &values[at - 1]).is_lt() {
            values.swap(at, at - 1);
            at -= 1;
        }
    }
}

fn sorted_positions(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..len).collect();
    positions.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
    positions
}
