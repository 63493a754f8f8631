//! The scene file and GeoJSON.

use kasanari_scene::limits;

use super::*;

fn features(members: &[&str]) -> String {
    let features: Vec<_> = members.iter().map(|members| format!(r#"{{"type": "Feature", {members}}}"#)).collect();
    format!("{{\"features\": [\n{}\n], \"type\": \"FeatureCollection\"}}", features.join(",\n"))
}

const AT_ORIGIN: &str = r#""geometry": {"type": "Point", "coordinates": [0, 0]}"#;

#[test]
fn a_bad_shape_keeps_its_position_and_spoils_no_other() {
    let point = r#"{"type": "point", "at": [0, 0]}"#;
    let bad = r#"{"type": "circle", "center": [0, 0], "raduis": 1, "name": "wheel"}"#;
    let scene = try_read(&scene_file(&[point, bad, point])).unwrap();
    assert!(scene.problems()[0].to_string().starts_with("in:3: shape #2 \"wheel\": unknown field `raduis`"));
    assert_eq!(rows_with(&scene, &CheckOptions::default()), ["#1 #3 touching"]);
    assert!(scene.to_world::<f64>().is_err());
}

#[test]
fn each_fault_of_a_scene_file_is_named() {
    for (shape, cause) in [
        (r#"{"type": "circel"}"#, "unknown variant `circel`"),
        (r#"{"type": "circle", "center": [0, 0]}"#, "missing field `radius`"),
        (r#"{"type": "segment", "a": [0, 0], "b": [1, 0], "radius": 1}"#, "a segment has no field `radius`"),
        (r#"{"type": "point", "at": [0, 0], "at": [1, 1]}"#, "duplicate field `at`"),
        (r#"{"type": "point", "at": [0, 0, 0]}"#, "2 numbers, not 3"),
        (r#"{"type": "point", "at": [1e19, 0]}"#, "limit of 1e18"),
        (r#"{"type": "point", "at": [1e999, 0]}"#, "out of range"),
        (r#"{"type": "point", "at": [0, 0], "group": []}"#, "`group` must be text"),
        (r#"{"type": "convex", "points": [[0, 0], [4, 0], [1, 1], [0, 4]]}"#, "not convex at (1.0, 1.0)"),
        (r#"{"type": "polygon", "points": []}"#, "no area"),
        ("[1, 2]", "expected an object"),
    ] {
        assert_complains(&scene_file(&[shape]), cause);
    }
    assert_complains("{\n\"shaeps\": []}", "in:2: unexpected key \"shaeps\"");
    assert_complains(r#"{"shapes": [], "clearance": 1}"#, "unexpected key \"clearance\"");
    assert_complains(r#"{"shapes": [], "shapes": []}"#, "given twice");
    assert_complains("{\"shapes\": [\n{]}", "in:2: ");
    assert_complains(r#"{"type": "map", "tilewidth": 16, "layers": []}"#, "choose the TMX format");
    assert_complains(" \n", "the file is empty");
}

#[test]
fn a_feature_is_named_by_its_name_in_any_case_or_else_its_id() {
    let members = [
        r#""id": 1, "properties": {"NAME": "upper", "name": "lower"}"#,
        r#""id": 2, "properties": {"NaMe": "caf\u00e9"}"#,
        r#""id": 3, "properties": {"name": null}"#,
        r#""id": "four", "properties": null"#,
        r#""properties": {}"#,
    ];
    let members = members.map(|members| format!("{members}, {AT_ORIGIN}"));
    let scene = read(&features(&members.each_ref().map(String::as_str)));
    let names: Vec<_> = scene.entries().map(|entry| entry.name().to_string()).collect();
    assert_eq!(names, ["lower", "café", "3", "four", "#5"]);
}

#[test]
fn a_pair_of_features_is_listed_once_with_its_closest_parts() {
    let text = features(&[
        r#""geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [2, 0], [0, 2], [0, 0]]], [[[5, 0], [9, 0], [5, 4], [5, 0]]]]}"#,
        r#""geometry": null"#,
        r#""geometry": {"type": "GeometryCollection", "geometries": [
            {"type": "MultiPoint", "coordinates": [[0, 0], [6, 1]]},
            {"type": "MultiLineString", "coordinates": [[[2, 0], [5, 0]]]}]}"#,
    ]);
    assert_eq!(rows(&text), ["#1 #3 overlapping"]);
    assert_eq!(read(&text).notes(), ["left out 1 feature with an empty geometry"]);
}

#[test]
fn a_lone_feature_or_geometry_is_one_body() {
    assert_eq!(read(&format!(r#" {{"type": "Feature", {AT_ORIGIN}}}"#)).len(), 1);
    assert_eq!(read(r#"{"type": "LineString", "coordinates": [[0, 0], [1, 1]]}"#).len(), 1);
}

#[test]
fn each_fault_of_a_feature_is_named() {
    assert_complains(&features(&[AT_ORIGIN, r#""id": "x", "geometri": null"#]), "in:3: shape #2 \"x\": missing field");
    assert_complains(
        &features(&[r#""geometry": {"type": "LineString", "coordinates": [[0, 0], [1]]}"#]),
        "fewer than 2",
    );
    let flat_second =
        r#""geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0], [2, 0], [0, 2]]], [[[0, 0], [1, 1]]]]}"#;
    assert_complains(&features(&[flat_second]), "part 2: the outline has no area");
    let depth = 100 * limits::NESTING;
    let nested = r#"{"type": "GeometryCollection", "geometries": ["#.repeat(depth) + &"]}".repeat(depth);
    assert_complains(&nested, "recursion limit");
}

#[test]
fn an_empty_geometry_of_any_type_is_noted() {
    for kind in ["Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"] {
        let scene = read(&format!(r#"{{"type": "{kind}", "coordinates": []}}"#));
        assert_eq!(scene.notes(), ["left out 1 feature with an empty geometry"], "{kind}");
    }
    assert_complains(r#"{"type": "Point", "coordinates": [1]}"#, "two or more");
}

#[test]
fn a_polygon_may_touch_itself_and_if_marked_cross_itself() {
    let bow_tie = r#""type": "polygon", "name": "tie", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]"#;
    let dot = r#"{"type": "point", "name": "dot", "at": [1, 1]}"#;
    assert_complains(&scene_file(&[&format!("{{{bow_tie}}}")]), "crosses itself");
    assert_eq!(rows(&scene_file(&[&format!(r#"{{{bow_tie}, "even_odd": true}}"#), dot])), ["tie dot touching"]);

    // As floats, the hole's corners are off the slanted edge that they share.
    let notched =
        r#"{"type": "polygon", "points": [[0, 0], [3, 0], [0, 3]], "holes": [[[2.4, 0.6], [0.1, 2.9], [0.5, 0.5]]]}"#;
    let shapes = read(&scene_file(&[notched])).entry(0).shapes::<f32>().unwrap();
    assert!(matches!(&shapes[..], [kasanari::Shape::Polygon(polygon)] if polygon.points().len() == 3));
}
