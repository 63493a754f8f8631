//! CSV and TSV.

use kasanari::prelude::*;
use kasanari_scene::{YAxis, limits};

use super::*;

#[track_caller]
fn shapes(text: &str) -> Vec<Shape<f64>> {
    read(text).entries().flat_map(|entry| entry.shapes().unwrap()).collect()
}

#[test]
fn each_set_of_columns_gives_its_shape() -> Result<(), kasanari::Error> {
    assert_eq!(shapes("Y,note,X\n2,hi,1"), [Point::new([1.0, 2.0])?.into()]);
    assert_eq!(shapes("x,y,r,g,b,Radius\n1,2,255,0,0,3"), [Circle::new([1.0, 2.0], 3.0)?.into()]);
    assert_eq!(
        shapes("x1,y1,x2,y2,r\n1,2,3,4,\n1,2,3,4,5"),
        [Segment::new([1.0, 2.0], [3.0, 4.0])?.into(), Capsule::new([1.0, 2.0], [3.0, 4.0], 5.0)?.into()]
    );
    let rect = [Rect::new([1.0, 2.0], [4.0, 6.0])?.into()];
    assert_eq!(shapes("left,top,right,bottom\n1,6,4,2"), rect);
    assert_eq!(shapes("x (mm),y (mm),width (mm),height (mm)\n1,2,3,4"), rect);
    assert_eq!(shapes("x,y,geometry\n9,9,SRID=4326;POINT Z (1 2 3)"), [Point::new([1.0, 2.0])?.into()]);
    assert_eq!(shapes("wkt\nLINESTRING (1 2, 3 4)"), [Polyline::new([[1.0, 2.0], [3.0, 4.0]])?.into()]);
    assert_eq!(shapes("WKT\n\"GEOMETRYCOLLECTION (MULTIPOINT (1 2, 3 4), LINESTRING EMPTY)\"").len(), 2);
    Ok(())
}

#[test]
fn the_ways_that_people_save_a_table_all_read_alike() {
    let expected = shapes("name,x,y,r\na,0.5,1.125,2\nb,-1200.25,0,0.125\n");
    for text in [
        "\u{feff}name,x,y,r\r\na,0.5,1.125,2\r\nb,-1200.25,0,0.125\r\n",
        "name;x;y;r\na;0,5;1,125;2\nb;-1.200,25;0;0,125",
        "Geometry\nname|x|y|r\na|0.5|1.125|2\nb|-1200.25|0|0.125",
        "\u{feff}x,y,r,name\n0.5,1.125,2,a\n\u{feff}X,Y,R,Name\n-1200.25,0,0.125,b",
        "sep=;\nname;x;y;r\na;0.5;1.125;2\nb;-1200.25;0;0.125",
        "name\tx\ty\tr\ra\t0,5\t1,125\t2\rb\t-1200,25\t0\t0,125\r",
        "Coins, measured in May\n\n,,,\n Name , X , Y , R \na, 0.5, 1.125, 2\n\n,,,\nb,-1.20025E+03,0,.125,,\n",
        "\"name\",\"x\",\"y\",\"r\"\na,\"0,5\",\"1,125\",2\nname,x,y,r\nb,\"-1200,25\",0,\"0,125\"",
    ] {
        assert_eq!(shapes(text), expected, "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}x\ty\n1\t2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Scene::from_reader(&utf16[..], "in", &ReadOptions::default()).unwrap().len(), 1);
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    for (text, message) in [
        ("title\r\nx,y\r\n\r\n1,2\r\n\r\n3,abc", "in:6: shape #2: column \"y\": \"abc\" is not a number"),
        ("x,y\r1,2\r\r3,abc", "in:4: shape #2"),
        ("name,group,x,y\ngroup,name,x,y", "in:2: shape #1"),
        ("x,y,r\n1,5,2,5,3", "in:2: shape #1: the row has 5 cells and the header 3"),
        ("x;y\n0,5;1\n1.234;1", "in:3: shape #2: column \"x\": \"1.234\" could be 1.234 or 1234"),
        ("name,x,y\nlost,1,", "shape #1 \"lost\": no value in column \"y\""),
        ("x,y,width,height\n1,2,3,", "no value in column \"height\""),
        ("x,y,r,width,height\n1,2,3,4,5", "the row gives two shapes"),
        ("x,y\nNaN,0", "not a finite number"),
        ("x,y,X\n1,2,3", "in:1: two columns are called \"x\""),
        ("x (m),y (m),r (cm)\n1,2,3", "differ in their units"),
        ("lon,lat\n1,2", "The first row is \"lon,lat\""),
        ("x,y,name\n1,2,\"open\n3,4,b\n", "in:2: a quote in this row is never closed"),
        ("x,y,name\n1,2,\"open\n3,4,b\n5,6,\"c\"\n7,8,d", "in:2: a quote in this row is never closed"),
        ("x,y,name\n1,2,\"open\n3,4,\"open too\n", "in:2: a quote in this row is never closed"),
        ("wkt\nPOINT (1 2) POINT (3 4)", "text follows its last bracket"),
        ("wkt\nPOINT EMPTY POINT (3 4)", "text follows EMPTY"),
        ("wkt\nCIRCLE (1 2 3)", "is not valid WKT"),
    ] {
        assert_complains(text, message);
    }
    assert_complains(&format!("wkt\n{}", "GEOMETRYCOLLECTION (".repeat(100 * limits::NESTING)), "nested more than");
    let latin1 = Scene::from_reader(&b"name,x,y\ncaf\xe9,1,2"[..], "in", &ReadOptions::default());
    assert!(latin1.unwrap_err().to_string().starts_with("in:2: this is not UTF-8"));
}

#[test]
fn a_row_of_totals_is_no_shape_but_a_shape_may_be_called_total() {
    let table = |last_row| read(&format!("name,x,y\na,1,0.1\nb,2,0.2\n{last_row}"));
    assert_eq!(["Total,3,0.3", "Total,4,0.3", "c,3,0.3"].map(|row| table(row).len()), [2, 3, 3]);
    assert_eq!(table("Total,3,0.3").notes(), ["left out the row of totals on line 4"]);
    assert_eq!(table("c,4,-0.3\nTotal,7,0").len(), 3);
}

#[test]
fn ignored_columns_are_noted() {
    assert_eq!(read("x,y,raduis\n1,2,3").notes(), ["ignored columns: \"raduis\""]);
}

#[test]
fn boxes_are_drawn_as_on_a_screen_and_the_rest_as_on_a_plot() {
    assert_eq!(read("left,top,right,bottom\n0,0,1,1").y_axis(), YAxis::Down);
    assert_eq!(read("left,top,right,bottom\n0,1,1,0").y_axis(), YAxis::Up);
    assert_eq!(read("x,y,r\n0,0,1").y_axis(), YAxis::Up);
}

#[test]
fn quoted_cells_may_span_lines() {
    let scene = read("name,x,y,note\n\"a \"\"b\"\"\r\nc \",1,2,\"d\n\ne\" \n3\" pipe,3,4,\"f\ng\"");
    let found: Vec<_> = scene.entries().map(|entry| (entry.name().to_string(), entry.line())).collect();
    assert_eq!(found, [("a \"b\"\r\nc".into(), 2), ("3\" pipe".into(), 6)]);
}

#[test]
fn rows_above_the_header_are_noted() {
    assert_eq!(read("0;0;1\n;;\n1;0;1\nx;y;r\n").notes(), ["left out 2 rows above the header"]);
    assert!(read("\n,,\nx,y\n1,2").notes().is_empty());
}
