//! The readers and the check, through the public interface.

mod decimals;
mod depths;
mod json;
mod streaming;
mod tables;
mod tiled_maps;

use kasanari_scene::{CheckOptions, Error, ReadOptions, Scene};

fn try_read(text: &str) -> Result<Scene, Error> {
    Scene::from_reader(text.as_bytes(), "in", &ReadOptions::default())
}

/// A scene without problems.
#[track_caller]
fn read(text: &str) -> Scene {
    let scene = try_read(text).unwrap();
    assert_eq!(scene.problems(), []);
    scene
}

/// The message of the file's error, or of its one bad shape.
#[track_caller]
fn complaint(text: &str) -> String {
    match try_read(text) {
        Err(error) => error.to_string(),
        Ok(scene) => {
            assert_eq!(scene.problems().len(), 1, "{:?}", scene.problems());
            scene.problems()[0].to_string()
        }
    }
}

#[track_caller]
fn assert_complains(text: &str, expected: &str) {
    let message = complaint(text);
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}

fn with_clearance(clearance: &str) -> CheckOptions {
    CheckOptions { clearance: clearance.parse().unwrap(), ..CheckOptions::default() }
}

/// Rows such as "a b touching".
fn rows_with(scene: &Scene, options: &CheckOptions) -> Vec<String> {
    let name = |index| scene.entry(index).name();
    let findings = scene.findings(options).unwrap();
    findings.iter().map(|found| format!("{} {} {}", name(found.a), name(found.b), found.closeness)).collect()
}

#[track_caller]
fn rows(text: &str) -> Vec<String> {
    rows_with(&read(text), &CheckOptions::default())
}

fn scene_file(shapes: &[&str]) -> String {
    format!("{{\"shapes\": [\n{}\n]}}", shapes.join(",\n"))
}

/// Seeded numbers below a bound.
fn dice(mut state: u64) -> impl FnMut(i64) -> i64 {
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as i64 % bound
    }
}
