//! Any text that names no other file, as a scene.
#![no_main]

use std::path::Path;

use kasanari_fuzz::scenes::{FILE_ATTRIBUTES, read_and_use};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|text: &str| -> Corpus {
    // These are for `map_files`, which keeps the reader within a folder.
    if FILE_ATTRIBUTES.iter().any(|word| text.contains(word)) {
        return Corpus::Reject;
    }
    read_and_use(text, Path::new("input"));
    Corpus::Keep
});
