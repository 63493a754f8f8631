//! The command, run as its users run it.

mod corpus;
mod pictures;

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples");

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Starts `kasanari check` in the folder of the samples.
fn start(args: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kasanari"));
    command.arg("check").args(args).current_dir(SAMPLES).env_remove("CLICOLOR_FORCE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn check(args: &[&str], input: &str) -> Run {
    finish(start(args, input))
}

/// The first three cells of each row below the header.
fn verdicts(csv: &str) -> Vec<String> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().take(3).collect::<Vec<_>>().join(" | ")).collect()
}

fn listed(args: &[&str]) -> Vec<String> {
    let run = check(&[args, &["--format", "csv"]].concat(), "");
    assert_eq!(run.status, 0, "{}", run.err);
    verdicts(&run.out)
}

#[test]
fn each_sample_gives_its_pairs() {
    assert_eq!(
        listed(&["board.json"]),
        ["vcc-track | test-pad | touching", "clk-bend | data-track | overlapping", "ground | screw | touching"]
    );
    assert_eq!(listed(&["coins.csv"]), ["penny | dime | touching", "quarter | émile's token | overlapping"]);
    assert_eq!(
        listed(&["rooms.tsv"]),
        [
            "kitchen | hall | touching",
            "kitchen | pipe | overlapping",
            "kitchen | taps | overlapping",
            "hall | study | overlapping",
            "hall | taps | touching"
        ]
    );
    assert_eq!(
        listed(&["parcels.geojson"]),
        ["Orchard | Pond | touching", "Orchard | Meadow | touching", "Meadow | track-7 | overlapping"]
    );
    assert_eq!(
        listed(&["level/level.tmx", "--solid", "Ground"]),
        ["Ground[6:4] | buried coin | overlapping", "Ground[2:6] | hero | touching", "Ground[13:6] | crate | touching"]
    );
}

#[test]
fn options_add_pairs() {
    assert!(listed(&["coins.csv", "--all"]).contains(&"top | bottom | overlapping".into()));
    let is_near =
        |clearance| listed(&["board.json", "--clearance", clearance]).contains(&"vcc-via | shield | near".into());
    assert!(!is_near("0.2") && is_near("0.201"));
}

#[test]
fn each_format_carries_the_measurements() {
    let run = |format| {
        check(&["-", "--clearance", "1", "--format", format], "name,x,y,r\nlong name,0,0,1\n,2.5,0,1\nc,4.5,0,1")
    };
    assert_eq!(run("csv").out, "a,b,relation,gap,depth,x,y\nlong name,#2,near,0.5,0,1.25,0\n#2,c,touching,0,0,3.5,0\n");
    assert_eq!(
        run("text").out,
        "long name  #2         near         gap 0.5            at 1.25, 0\n\
         #2         c          touching                        at 3.5, 0\n"
    );
    assert_eq!(run("text").err, "3 shapes: 0 overlapping, 1 touching, 1 near\n");
    let rows: serde_json::Value = serde_json::from_str(&run("json").out).unwrap();
    assert_eq!(
        rows[1],
        serde_json::json!({"a": "#2", "b": "c", "relation": "touching", "gap": 0, "depth": 0, "x": 3.5, "y": 0})
    );
    let empty = ["text", "csv", "json"].map(|format| check(&["-", "--format", format], "x,y\n0,0").out);
    assert_eq!(empty, ["", "a,b,relation,gap,depth,x,y\n", "[]\n"]);
}

#[test]
fn deny_fails_on_a_pair_that_close_or_closer() {
    for (x, expected) in [("1.5", [1, 1, 1]), ("2", [0, 1, 1]), ("2.5", [0, 0, 1]), ("3", [0, 0, 0])] {
        let status =
            |denied| check(&["-", "--clearance", "1", "--deny", denied], &format!("x,y,r\n0,0,1\n{x},0,1")).status;
        assert_eq!(["overlapping", "touching", "near"].map(status), expected, "{x}");
    }
}

#[test]
fn bad_input_exits_with_2_and_good_shapes_are_still_checked() {
    let run = check(&["-", "--deny", "touching", "--format", "csv"], "x,y,r\n0,0,1\n0,0,-1\n2,0,1");
    assert_eq!((run.status, verdicts(&run.out)), (2, vec!["#1 | #3 | touching".into()]));
    assert!(run.err.starts_with("error: <stdin>:3: shape #2: "), "{}", run.err);
    for args in [&["missing.json"][..], &["board.json", "--clearance", "-1"], &["board.json", "--solid", "Ground"]] {
        let run = check(args, "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.starts_with("error: "), "{args:?}");
    }
}

#[test]
fn names_stay_text() {
    let names = ["=1+1", "-5", " @sum", "a,\"b\"\nc", "\u{1b}[2J\u{9b}\u{202e}"];
    let shapes = names.map(|name| serde_json::json!({"type": "point", "at": [0, 0], "name": name}));
    let run = |format| check(&["-", "--format", format], &serde_json::json!({"shapes": shapes}).to_string()).out;
    let partners = ["-5", "' @sum", "a,\"b\"\nc", r"\u{1b}[2J\u{9b}\u{202e}"];
    assert_eq!(verdicts(&run("csv"))[..4], partners.map(|name| format!("'=1+1 | {name} | touching")));
    assert_eq!(run("text").lines().count(), 10);
    assert!(run("text").is_ascii() && run("json").is_ascii() && !run("text").contains('\u{1b}'));
    let rows: serde_json::Value = serde_json::from_str(&run("json")).unwrap();
    assert_eq!([&rows[0]["a"], &rows[2]["b"], &rows[3]["b"]], [names[0], names[3], names[4]]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_but_hides_no_denied_pair() {
    let touching_then_overlapping = format!("x,y,r\n{}9,9,1\n9,9,1", "0,0,0\n".repeat(500));
    for (args, status) in [(&["-"][..], 0), (&["-", "--deny", "overlapping"], 1)] {
        let mut child = start(args, &touching_then_overlapping);
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let run = finish(child);
        assert_eq!((run.status, &*run.err), (status, ""));
    }
}
