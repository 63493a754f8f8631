//! Tiled's TMX maps.

use std::{fs, io::Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use kasanari::prelude::*;
use kasanari_scene::limits;

use super::*;

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/level/level.tmx");

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// Tile 1 is plain, and tile 2 has a box from (1, 2) to (4, 8).
fn tileset(attributes: &str, children: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="set" tilecount="2" columns="2" {attributes}>{children}
        <image source="none.png" width="32" height="16"/>
        <tile id="1"><objectgroup><object id="1" x="1" y="2" width="3" height="6"/></objectgroup></tile></tileset>"#
    )
}

fn square_tiles() -> String {
    tileset(r#"tilewidth="16" tileheight="16""#, "")
}

fn map(content: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

fn one_cell(gid: u32) -> String {
    format!(r#"<layer name="L" width="1" height="1"><data encoding="csv">{gid}</data></layer>"#)
}

fn packed(compression: &str, gids: &[u32]) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out = bytes,
    }
    format!(r#"<data encoding="base64" compression="{compression}"> {} </data>"#, BASE64_STANDARD.encode(out))
}

fn solid(text: &str, layer: &str) -> Result<Scene, kasanari_scene::Error> {
    Scene::from_reader(text.as_bytes(), "in", &ReadOptions::solid([layer]))
}

fn shapes(scene: &Scene) -> Vec<Shape<f64>> {
    scene.entries().flat_map(|entry| entry.shapes().unwrap()).collect()
}

/// Left, top, right and bottom of each shape.
fn boxes(scene: &Scene) -> Vec<[f64; 4]> {
    let sides = |rect: Rect<f64>| [rect.min().x, rect.min().y, rect.max().x, rect.max().y];
    shapes(scene).iter().map(|shape| sides(shape.bounds())).collect()
}

#[test]
fn a_game_loads_its_level_into_a_world() -> Result<(), Box<dyn std::error::Error>> {
    let level = Scene::read(LEVEL, &ReadOptions::solid(["Ground"]))?;
    let world = level.to_world::<f32>()?;
    let hit = world.cast(&Ray::new([72.0, 40.0], [0.0, 1.0])?).ok_or("no ground")?;
    let entry = level.entry(*world.data(hit.id).ok_or("no data")?);
    assert_eq!(
        (entry.name().to_string(), entry.layer(), entry.class()),
        ("Ground[4:5]".into(), Some("Ground"), Some("slope"))
    );
    assert_eq!(hit.t, 48.0);
    assert_eq!(level.to_world::<f64>()?.len(), world.len());
    let coin = level.entries().find(|entry| entry.class() == Some("pickup")).ok_or("no coin")?;
    assert_eq!(coin.shapes()?, [Circle::new([184.0, 22.0], 4.0)?.into()]);
    Ok(())
}

#[test]
fn the_tiled_crate_finds_the_same_cells() {
    let theirs = tiled::Loader::new().load_tmx_map(LEVEL).unwrap();
    let layer = theirs.get_layer(0).unwrap().as_tile_layer().unwrap();
    let cells = (0..7).flat_map(|row| (0..16).map(move |column| (column, row)));
    let expected = cells.filter(|&(x, y)| layer.get_tile(x, y).is_some()).map(|(x, y)| format!("Ground[{x}:{y}]"));
    let ours = Scene::read(LEVEL, &ReadOptions::solid(["Ground"])).unwrap();
    assert!(ours.entries().filter(|entry| entry.group().is_some()).map(|entry| entry.name().to_string()).eq(expected));
}

#[test]
fn the_diagonal_flip_comes_first() {
    for (flags, expected) in [
        (0, [1, 2, 4, 8]),
        (1 << 28, [1, 2, 4, 8]),
        (ACROSS, [12, 2, 15, 8]),
        (DOWN, [1, 8, 4, 14]),
        (ACROSS | DOWN, [12, 8, 15, 14]),
        (DIAGONAL, [2, 1, 8, 4]),
        (DIAGONAL | ACROSS, [8, 1, 14, 4]),
        (DIAGONAL | DOWN, [2, 12, 8, 15]),
        (DIAGONAL | ACROSS | DOWN, [8, 12, 14, 15]),
    ] {
        assert_eq!(
            boxes(&read(&map(&(square_tiles() + &one_cell(2 | flags))))),
            [expected.map(f64::from)],
            "{flags:x}"
        );
    }
}

#[test]
fn a_large_tile_stands_on_its_cells_bottom_left_corner() {
    let placed = |attributes: &str, children, gid| {
        boxes(&read(&map(
            &(tileset(&format!(r#"tilewidth="16" tileheight="32" {attributes}"#), children) + &one_cell(gid))
        )))
    };
    assert_eq!(placed("", "", 2), [[1.0, -14.0, 4.0, -8.0]]);
    assert_eq!(placed("", r#"<tileoffset x="10" y="20"/>"#, 2), [[11.0, 6.0, 14.0, 12.0]]);
    assert_eq!(placed("", "", 2 | DIAGONAL), [[2.0, 1.0, 8.0, 4.0]]);
    assert_eq!(placed(r#"tilerendersize="grid""#, "", 2), [[1.0, 1.0, 4.0, 4.0]]);
    assert_eq!(placed(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, "", 2), [[4.5, 1.0, 6.0, 4.0]]);
}

#[test]
fn a_tile_object_is_stretched_aligned_and_turned() {
    let placed = |alignment: &str, attributes: &str| {
        let tiles = tileset(&format!(r#"tilewidth="16" tileheight="16" objectalignment="{alignment}""#), "");
        boxes(&read(&map(&(tiles + &objects(&format!(r#"<object x="100" y="100" {attributes}/>"#))))))
    };
    assert_eq!(placed("unspecified", r#"gid="1""#), [[100.0, 84.0, 116.0, 100.0]]);
    assert_eq!(placed("center", r#"gid="1" width="0.2" height="0.6""#), [[99.9, 99.7, 100.1, 100.3]]);
    assert_eq!(placed("topleft", r#"gid="2" width="32" height="8""#), [[102.0, 101.0, 108.0, 104.0]]);
    assert_eq!(placed("bottomleft", r#"gid="1" width="32" height="8" rotation="90""#), [[100.0, 100.0, 108.0, 132.0]]);
    assert_eq!(placed("topleft", &format!(r#"gid="{}""#, 2 | ACROSS)), [[112.0, 102.0, 115.0, 108.0]]);
}

#[test]
fn objects_become_their_shapes() -> Result<(), kasanari::Error> {
    let scene = read(&map(&objects(
        r#"<object x="1" y="2" width="4" height="4"><ellipse/></object>
        <object x="1" y="2" width="4" height="10" rotation="-90"><capsule/></object>
        <object x="1" y="2"><point/></object>
        <object x="1" y="2" rotation="180"><polyline points="0,0 3,4"/></object>
        <object width="9" height="9"><text>Hello</text></object>"#,
    )));
    let expected: [Shape<f64>; 4] = [
        Circle::new([3.0, 4.0], 2.0)?.into(),
        Capsule::new([9.0, 0.0], [3.0, 0.0], 2.0)?.into(),
        Point::new([1.0, 2.0])?.into(),
        Polyline::new([[1.0, 2.0], [-2.0, -2.0]])?.into(),
    ];
    assert_eq!(shapes(&scene), expected);
    assert_eq!(scene.notes(), ["left out 1 text object"]);

    let [[left, top, right, bottom]] =
        boxes(&read(&map(&objects(r#"<object width="2" height="2" rotation="45"/>"#))))[..]
    else {
        panic!("one shape expected");
    };
    assert!(
        [left + 2f64.sqrt(), top, right - 2f64.sqrt(), bottom - 8f64.sqrt()].iter().all(|error| error.abs() < 1e-12)
    );
    Ok(())
}

#[test]
fn an_ellipse_is_a_polygon_within_the_stated_tolerance() -> Result<(), kasanari::Error> {
    let scene = read(&map(&objects(r#"<object x="-300" y="-40" width="600" height="80"><ellipse/></object>"#)));
    assert!(scene.notes()[0].contains("within 0.05 pixels"));
    assert_eq!(boxes(&scene), [[-300.0, -40.0, 300.0, 40.0]]);
    let polygon = &shapes(&scene)[0];
    for step in 0..6283 {
        let (sin, cos) = (f64::from(step) / 1000.0).sin_cos();
        assert!(polygon.distance(&Point::new([300.0 * cos, 40.0 * sin])?) <= 0.05);
    }
    Ok(())
}

#[test]
fn offsets_add_up_as_decimals() {
    let text = map(
        r#"<group offsetx="0.1"><objectgroup offsetx="0.2"><object name="a" x="1000.0001" width="0.3" height="1"/></objectgroup></group>
        <objectgroup><object name="b" x="1000.6001" width="1" height="1"/></objectgroup>"#,
    );
    assert_eq!(rows(&text), ["a b touching"]);
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [1, 0, 0, 0, 0, 2 | ACROSS];
    let mut encodings = ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &gids)).to_vec();
    encodings.push("<data encoding=\"csv\">\r\n1,0,0,\r\n0,0,2147483650\r\n</data>".into());
    encodings.push(r#"<data><tile gid="1"/><tile/><tile/><tile/><tile/><tile gid="2147483650"/></data>"#.into());
    for data in encodings {
        let text = map(&format!(r#"{}<layer name="L" width="3" height="2">{data}</layer>"#, square_tiles()));
        assert_eq!(boxes(&solid(&text, "L").unwrap()), [[0.0, 0.0, 16.0, 16.0], [44.0, 18.0, 47.0, 24.0]], "{data}");
        assert_eq!(read(&text).len(), 1);
    }
}

#[test]
fn each_layer_of_an_infinite_map_is_one_group() {
    let layer = |x| {
        format!(
            r#"<layer name="L"><data encoding="csv"><chunk x="{x}" y="-1" width="2" height="1">1,1</chunk></data></layer>"#
        )
    };
    let text = map(&format!(r#"{}<group name="G">{}{}</group>"#, square_tiles(), layer(-2), layer(0)));
    assert_eq!(rows_with(&solid(&text, "G").unwrap(), &CheckOptions::default()), ["L[-1:-1] L[0:-1] touching"]);
    assert!(solid(&text, "l").unwrap_err().to_string().ends_with(r#"the map has "G", "L""#));
}

#[test]
fn a_template_has_its_own_tileset_and_a_missing_one_spoils_only_its_objects() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("things")).unwrap();
    for (name, text) in [
        ("set.tsx", square_tiles()),
        ("things/box.tx", r#"<template><tileset firstgid="7" source="../set.tsx"/><object name="box" gid="8" template="box.tx"/></template>"#.into()),
        ("map.tmx", map(&objects("<object template=\"things/box.tx\" y=\"16\"/>\n<object template=\"gone.tx\"/>"))),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut scene = Scene::read(folder.path().join("map.tmx"), &ReadOptions::default()).unwrap();
    assert_eq!(boxes(&scene), [[1.0, 2.0, 4.0, 8.0]]);
    let [problem] = &scene.take_problems()[..] else { panic!("one problem expected") };
    assert!(problem.line() == Some(2) && problem.to_string().contains("gone.tx"), "{problem}");
    assert_eq!(scene.to_world::<f32>().unwrap().len(), 1);
}

/// Read anew for each object, the tileset would take many minutes.
#[test]
fn a_templates_tileset_is_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let tiles: String = (2..50_000).map(|id| format!(r#"<tile id="{id}"/>"#)).collect();
    let tileset = tileset(r#"tilewidth="16" tileheight="16""#, &tiles);
    fs::write(folder.path().join("box.tx"), format!(r#"<template>{tileset}<object gid="2"/></template>"#)).unwrap();
    let text = map(&objects(&r#"<object template="box.tx" y="16"/>"#.repeat(20_000)));
    let scene = Scene::from_reader(text.as_bytes(), folder.path().join("map.tmx"), &ReadOptions::default()).unwrap();
    assert_eq!(boxes(&scene), [[1.0, 2.0, 4.0, 8.0]; 20_000]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let layer =
        |side: usize, data: &str| map(&format!(r#"<layer name="L" width="{side}" height="{side}">{data}</layer>"#));
    for (text, message) in [
        (map("").replace("orthogonal", "isometric"), "only orthogonal maps"),
        (square_tiles(), "expected Tiled's <map>, found <tileset>"),
        (map("\n<layer>"), "in:2: malformed XML"),
        (map(r#"<tileset firstgid="1" source="gone.tsx"/>"#), "the tileset gone.tsx"),
        (map(&objects("\n<object x=\"wide\"/>")), "in:2: shape #1: x=\"wide\" of <object> is not a finite number"),
        (map(&objects(r#"<object gid="5"/>"#)), "no tileset has the tile 5"),
        (map(&objects(r#"<object><polygon points="0,0 2,2 2,0 0,2"/></object>"#)), "crosses itself"),
        (map(&"<group>".repeat(100 * limits::NESTING)), "nested more than"),
        (layer(2, &packed("zlib", &[1])), "fewer than the 4 cells"),
        (layer(2, &packed("zlib", &[1; 100_000])), "more than the 4 cells"),
        (layer(100_000, &packed("zlib", &[1])), "more than the limit of 100000000 cells"),
    ] {
        assert_complains(&text, message);
    }
    let full = layer(3200, &packed("zlib", &vec![1; 3200 * 3200]));
    assert!(solid(&full, "L").unwrap_err().to_string().contains("limit of 10000000 shapes"));
}
