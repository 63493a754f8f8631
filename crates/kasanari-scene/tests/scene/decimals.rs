//! Decimals count as written, pair by pair.

use kasanari_scene::Closeness;

use super::*;

const BALL: &str = r#"{"name": "ball", "type": "circle", "center": [0.1, 0], "radius": 0.2}"#;
const WALL: &str = r#"{"name": "wall", "type": "segment", "a": [0.3, -1], "b": [0.3, 1]}"#;

#[test]
fn other_shapes_do_not_change_a_verdict() {
    for number in ["7", "7.1234567890123456789", "1e-30", "1e18", "5e-324", "123456789012345"] {
        let other = format!(r#"{{"type": "point", "at": [{number}, 50]}}"#);
        assert_eq!(rows(&scene_file(&[BALL, &other, WALL])), ["ball wall touching"], "{number}");
    }
}

#[test]
fn long_numbers_are_floats_even_when_they_round_like_short_ones() {
    let long = BALL.replace("0.1", "0.10000000000000001");
    assert_eq!(rows(&scene_file(&[&long, WALL])), ["ball wall overlapping"]);
    let padded = BALL.replace("0.1", "0.10000000000000000000");
    assert_eq!(rows(&scene_file(&[&padded, WALL])), ["ball wall touching"]);
    assert_eq!(rows("x,y,r\n0.10000000000000001,0,0.2\n0.3,0,0"), ["#1 #2 overlapping"]);
}

#[test]
fn sums_and_geometries_keep_their_decimals() {
    assert_eq!(rows("x,y,width,height\n0.1,0,0.2,1\n0.3,0,0.6,1\n0.9,0,1,1"), ["#1 #2 touching", "#2 #3 touching"]);
    assert_eq!(rows("wkt\n\"LINESTRING (0 0, 0.3 0.9)\"\nPOINT (0.1 0.3)"), ["#1 #2 touching"]);
    let features = r#"{"type": "FeatureCollection", "features": [
        {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 0], [0.3, 0.9]]}},
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0.1, 0.3, 1.2345678901234567]}}]}"#;
    assert_eq!(rows(features), ["#1 #2 touching"]);
}

#[test]
fn a_gap_of_exactly_the_clearance_passes() {
    let scene = read("x,y,r\n0.1,0,0.2\n0.6,0,0.1");
    for (clearance, is_near) in [("0.2", false), ("0.20000000000001", true), ("1e-30", false), ("1e18", true)] {
        let findings = scene.findings(&with_clearance(clearance)).unwrap();
        assert_eq!(findings.iter().map(|found| found.gap).collect::<Vec<_>>(), if is_near { &[0.2][..] } else { &[] });
    }
    assert_eq!(rows_with(&read(&scene_file(&[BALL, WALL])), &with_clearance("1e-30")), ["ball wall touching"]);
}

#[test]
fn shapes_are_valid_or_not_as_written() {
    // As floats, each (0.1, 0.3) lies off the line from (0, 0) to (0.3, 0.9), on one side or the other.
    for far_x in ["-1", "1"] {
        let convex = format!(r#"{{"type": "convex", "points": [[0, 0], [0.1, 0.3], [0.3, 0.9], [{far_x}, 0.5]]}}"#);
        let polygon = format!(
            r#"{{"type": "polygon", "points": [[0, 0], [0.3, 0.9], [{far_x}0, 0.5]],
                "holes": [[[0.1, 0.3], [{far_x}, 0.4], [{far_x}, 0.5]]]}}"#
        );
        let long = r#"{"type": "circle", "center": [0.12345678901234567, 0.4], "radius": 3}"#;
        for shape in [convex, polygon] {
            let text = scene_file(&[&shape, long]);
            assert_eq!(rows(&text), ["#1 #2 overlapping"]);
            assert_eq!(read(&text).to_world::<f32>().unwrap().len(), 2);
        }
    }
    assert_complains(&scene_file(&[r#"{"type": "polygon", "points": [[0, 0], [0.1, 0.3], [0.3, 0.9]]}"#]), "no area");
}

#[test]
fn errors_and_measurements_are_in_the_files_units() {
    assert_complains("wkt\n\"POLYGON ((0 0, 0.2 0.2, 0.2 0, 0 0.2))\"", "at (0.1, 0.1)");
    assert_complains("x,y,r\n0,0,-0.25", "-0.25");
    let found = read("x,y,r\n0.5,0,0.25\n0.9,0,0.25").findings(&CheckOptions::default()).unwrap()[0];
    assert_eq!((found.gap, found.depth), (0.0, 0.1));
    assert!((0.65..=0.75).contains(&found.point[0]) && found.point[1].abs() <= 0.15, "{found:?}");
}

#[test]
fn circles_agree_with_whole_number_arithmetic_at_any_offset_and_exponent() {
    let mut roll = dice(7);
    for (offset, exponent) in [(0, -1), (0, -3), (999_999_999_999_000, -7), (-123_456_789_012, -2), (50, -40), (0, 3)] {
        let circles: Vec<[i64; 3]> = (0..300).map(|_| [offset + roll(90), roll(90), roll(6)]).collect();
        let lines = circles.iter().map(|circle| circle.map(|number| format!("{number}e{exponent}")).join(","));
        let scene = read(&format!("x,y,r\n{}", lines.collect::<Vec<_>>().join("\n")));

        let mut expected = Vec::new();
        for (a, p) in circles.iter().enumerate() {
            for (b, q) in circles.iter().enumerate().skip(a + 1) {
                let (square, radii) = ((p[0] - q[0]).pow(2) + (p[1] - q[1]).pow(2), p[2] + q[2]);
                match square.cmp(&radii.pow(2)) {
                    std::cmp::Ordering::Less => expected.push((a, b, Closeness::Overlapping)),
                    std::cmp::Ordering::Equal => expected.push((a, b, Closeness::Touching)),
                    _ if square < (radii + 2).pow(2) => expected.push((a, b, Closeness::Near)),
                    _ => {}
                }
            }
        }
        let clearance = format!("2e{exponent}");
        let findings = scene.findings(&with_clearance(&clearance)).unwrap();
        assert!(expected.iter().any(|pair| pair.2 == Closeness::Touching));
        assert_eq!(findings.iter().map(|found| (found.a, found.b, found.closeness)).collect::<Vec<_>>(), expected);
        for found in findings {
            assert_eq!(found.depth > 0.0, found.closeness == Closeness::Overlapping);
            assert_eq!(found.gap > 0.0, found.closeness == Closeness::Near);
            assert!(found.gap < clearance.parse().unwrap());
        }
    }
}
