//! What must hold for any text that is read as a scene.

use std::{io, path::Path, sync::Once};

use kasanari_scene::{CheckOptions, Picture, ReadOptions, Scene, is_unprintable};

/// Larger scenes find nothing new, and their pairs take the time.
const MOST_BODIES: usize = 200;

/// The attributes with which Tiled's files name other files.
pub const FILE_ATTRIBUTES: [&str; 2] = ["source", "template"];

/// The text is read or refused without a panic. What is read can be checked, drawn and loaded into a world.
pub fn read_and_use(text: &str, path: &Path) {
    stay_on_this_thread();
    let options = ReadOptions::solid(text.contains("\"Ground\"").then_some("Ground"));
    let (errors, scene) = match Scene::from_reader(text.as_bytes(), path, &options) {
        Err(error) => (vec![error], None),
        Ok(mut scene) => (scene.take_problems(), Some(scene)),
    };
    for error in errors {
        let (message, file) = (error.to_string(), error.file().expect("an error names its file"));
        let is_beside = |file: &Path| file.parent() == path.parent() && file.is_file();
        assert!(message.starts_with(file) && (Path::new(file) == path || is_beside(file.as_ref())), "{message}");
        assert!(!message.contains(is_unprintable), "{message:?}");
    }
    if let Some(scene) = scene.filter(|scene| scene.len() <= MOST_BODIES) {
        check_and_draw(&scene, text.len()).unwrap();
        assert!(scene.to_world::<f32>().map_or(true, |world| world.len() == scene.len()));
        assert!(scene.to_world::<f64>().map_or(true, |world| world.len() == scene.len()));
    }
}

/// `choice` picks the options.
fn check_and_draw(scene: &Scene, choice: usize) -> io::Result<()> {
    let clearance = ["0", "0.25", "0.10000000000000001"][choice % 3].parse().unwrap();
    let findings = scene.findings(&CheckOptions { within_groups: choice.is_multiple_of(2), clearance }).unwrap();
    assert!(findings.is_sorted_by(|first, next| (first.a, first.b) < (next.a, next.b)), "{findings:?}");
    for finding in &findings {
        assert!(finding.a < finding.b && finding.b < scene.len(), "{finding:?}");
        assert!([finding.gap, finding.depth].iter().chain(&finding.point).all(|x| x.is_finite()), "{finding:?}");
    }

    // Printing the coordinates takes longer than all the rest.
    if choice.is_multiple_of(5) {
        let (mut picture, mut svg) = (Picture::new(scene, scene.y_axis()), Vec::new());
        picture.mark(&findings);
        picture.write(&mut svg)?;
        let svg = String::from_utf8(svg).unwrap();
        assert!(!svg.contains(|c| c != '\n' && is_unprintable(c)), "{svg}");
        let mut attributes = svg.split('"').skip(1).step_by(2);
        assert!(!attributes.any(|value| value.contains("NaN") || value.contains("inf")), "{svg}");
    }
    Ok(())
}

/// Waking other threads costs more than a small scene does, and blurs the coverage.
fn stay_on_this_thread() {
    static POOL: Once = Once::new();
    POOL.call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap());
}
