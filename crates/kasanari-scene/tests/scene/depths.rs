//! Depths of large concave shapes.

use super::*;

/// A polygon whose right side is a saw of 2,000 teeth between `x` and `x + 1`, and whose left side is at `back`.
fn saw(x: f64, back: f64) -> String {
    let teeth = (0..=4000).map(|y| format!("{} {y}", x + f64::from(y % 2)));
    format!("\"POLYGON (({}, {back} 4000, {back} 0))\"", teeth.collect::<Vec<_>>().join(", "))
}

fn depth(a: &str, b: &str) -> f64 {
    let [found] = read(&format!("wkt\n{a}\n{b}")).findings(&CheckOptions::default()).unwrap()[..] else {
        panic!("one pair expected");
    };
    found.depth
}

#[test]
fn a_point_is_as_deep_as_the_nearest_edge_is_far() {
    assert_eq!(depth(&saw(0.0, -900.0), "POINT (-300 2000)"), 300.0);
    assert_eq!(depth("POINT (-700.5 2000)", &saw(0.0, -900.0)), 199.5);
}

#[test]
fn a_sliver_along_a_long_border_is_shallow() {
    // The shortest way out is straight back, by 0.001.
    let found = depth(&saw(0.0, -900.0), &saw(-0.001, 900.0));
    assert!((0.000_999..0.0011).contains(&found), "{found}");
}
