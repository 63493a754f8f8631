//! Real files with known answers, in the folder that `KASANARI_CORPUS` names.

use std::collections::BTreeSet;

use super::*;

fn scene(name: &str) -> String {
    format!("{}/scenes/{name}", std::env::var("KASANARI_CORPUS").expect("KASANARI_CORPUS is set"))
}

fn answers(name: &str) -> Vec<String> {
    verdicts(&std::fs::read_to_string(scene(name)).unwrap())
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn the_circuit_board() {
    assert!(listed(&[&scene("board-front.json")]).is_empty());
    assert_eq!(listed(&[&scene("board-front.json"), "--all"]), answers("board-front.pairs.csv"));
    assert_eq!(listed(&[&scene("board-front.json"), "--clearance", "0.2"]), answers("board-front.clearance-0.2.csv"));
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn the_countries() {
    // The answers are in alphabetical order, within rows too.
    let sorted = |rows: Vec<String>| {
        let cells = rows.iter().map(|row| row.split(" | ").map(str::to_owned).collect::<BTreeSet<_>>());
        (rows.len(), cells.collect::<BTreeSet<_>>())
    };
    let found = sorted(listed(&[&scene("countries-50m.geojson")]));
    assert_eq!((found.0, found), (329, sorted(answers("countries-50m.pairs.csv"))));
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn the_circle_packing() {
    assert!(listed(&[&scene("packing-26.csv")]).is_empty());
    assert!(!listed(&[&scene("packing-26.csv"), "--clearance", "1e-6"]).is_empty());
}

#[test]
#[ignore = "needs KASANARI_CORPUS"]
fn the_tiled_maps() {
    for (map, options, status, message) in [
        ("sticker-knight/map/sandbox.tmx", &[][..], 0, "\n114 shapes:"),
        ("pytiled_parser/all_layer_types/map.tmx", &["--solid", "Tile Layer 1"], 0, "\n49 shapes:"),
        ("pytiled_parser/all_layer_types/map.json", &[], 2, "choose the TMX format"),
        ("rs-tiled/tiled_flipped.tmx", &["--solid", "Tile Layer 1"], 0, "\n4 shapes:"),
        ("rs-tiled/tiled_object_capsule.tmx", &[], 0, "\n2 shapes:"),
        ("rs-tiled/tiled_base64_zlib_infinite.tmx", &["--solid", "Ground"], 0, "within 0.05 pixels"),
        // The corpus lacks two templates that its tileset refers to.
        ("rs-tiled/templates/example.tmx", &[], 2, "corner.tx"),
    ] {
        let run = check(&[&[&*scene(&format!("tiled/{map}"))], options].concat(), "");
        assert!(run.status == status && format!("\n{}", run.err).contains(message), "{map}: {}", run.err);
    }
}
