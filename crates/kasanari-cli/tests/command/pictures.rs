//! `--svg`.

use std::fs;

use quick_xml::events::Event;

use super::*;

fn draw(args: &[&str], input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    assert_eq!(check(&[args, &["--svg", path.to_str().unwrap()]].concat(), input).status, 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_picture_marks_each_kind_and_keeps_names_as_text() {
    let svg = draw(&["-", "--clearance", "1"], "name,x,y,r\n</title><script>&\u{1},0,0,1\nb,1,0,1\nc,3,0,1\nd,5.5,0,1");
    let mut reader = quick_xml::Reader::from_str(&svg);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => assert_ne!(tag.name().0, "script"),
            Event::Eof => break,
            _ => {}
        }
    }
    for text in ["&amp;\\u{1} and b: overlapping, depth 1", "b and c: touching", "c and d: near, gap 0.5", ">1 near<"] {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn y_grows_the_way_the_format_means() {
    let is_second_higher = |args: &[&str], input| {
        let heights: Vec<f64> = (draw(args, input).split("class=\"dot\"").skip(1))
            .map(|dot| dot.split('"').nth(3).unwrap().parse().unwrap())
            .collect();
        heights[1] < heights[0]
    };
    let geojson = r#"{"type": "MultiPoint", "coordinates": [[0, 0], [0, 1]]}"#;
    let tmx = r#"<map tilewidth="1" tileheight="1"><objectgroup><object/><object y="1"/></objectgroup></map>"#;
    assert!(is_second_higher(&["-"], geojson) && !is_second_higher(&["-"], tmx));
    assert!(!is_second_higher(&["-", "--y-axis", "down"], geojson));
}

#[test]
fn a_failure_leaves_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old");
    fs::write(&path, "x,y\n0,0").unwrap();
    let (path, nowhere) = (path.to_str().unwrap(), folder.path().join("no/folder.svg"));
    for (file, svg) in [("missing.json", path), (path, path), (path, nowhere.to_str().unwrap())] {
        assert_eq!(check(&[file, "--svg", svg], "").status, 2);
        assert_eq!(fs::read_to_string(path).unwrap(), "x,y\n0,0");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_radius_too_small_for_its_place_is_drawn_finite() {
    assert!(draw(&["-"], "x,y,r\n1e18,1e18,1").contains(r#"r="1400""#));
}
