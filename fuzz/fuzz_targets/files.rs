//! Any text is read or refused without a panic, and what is read can be checked and loaded into a world.
#![no_main]

use kasanari_scene::{CheckOptions, ReadOptions, Scene};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|text: &str| -> Corpus {
    // With these a map names other files, and the fuzzer must open none.
    if ["source", "template", "<!"].iter().any(|word| text.contains(word)) {
        return Corpus::Reject;
    }
    let options = ReadOptions::solid(text.contains("ground").then_some("ground"));
    match Scene::from_reader(text.as_bytes(), "input", &options) {
        Err(error) => assert!(error.to_string().contains("input"), "\"{error}\" does not name the file"),
        Ok(scene) if scene.len() <= 200 => {
            let findings = scene.findings(&CheckOptions { within_groups: true, ..CheckOptions::default() }).unwrap();
            assert!(findings.iter().all(|finding| finding.a < finding.b && finding.b < scene.len()), "{findings:?}");
            assert!(findings.is_sorted_by(|first, next| (first.a, first.b) < (next.a, next.b)), "{findings:?}");
            assert!(scene.to_world::<f64>().map_or(true, |world| world.len() == scene.len()));
        }
        Ok(_) => {}
    }
    Corpus::Keep
});
