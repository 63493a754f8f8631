//! A Tiled map, a tileset and a template, with a NUL between each two, as files in a temporary folder.
#![no_main]

use std::fs;

use kasanari_fuzz::scenes::{FILE_ATTRIBUTES, read_and_use};
use libfuzzer_sys::fuzz_target;

const FILES: [&str; 3] = ["map.tmx", "set.tsx", "thing.tx"];
const MISSING_FILE: &str = "missing";

fuzz_target!(|input: &str| {
    let input = FILE_ATTRIBUTES.into_iter().fold(input.to_owned(), |text, attribute| confine(&text, attribute));
    let texts: Vec<&str> = input.splitn(FILES.len(), '\0').collect();
    assert!(texts.iter().all(|text| is_confined(text)), "{input}");

    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES.into_iter().zip(&texts) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    read_and_use(texts[0], &folder.path().join(FILES[0]));
});

/// Points each use of an attribute at the folder's file with the same ending. Where the word starts neither a plain
/// attribute nor ends a tag, it is spoilt.
fn confine(text: &str, attribute: &str) -> String {
    let mut pieces = text.split(attribute);
    let mut confined = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.strip_prefix("=\"").and_then(|rest| rest.split_once('"')) {
            Some((path, rest)) => {
                let file = FILES.into_iter().find(|file| file.rsplit('.').next() == path.rsplit('.').next());
                confined.extend([attribute, "=\"", file.unwrap_or(MISSING_FILE), "\"", rest]);
            }
            None if piece.starts_with('>') => confined.extend([attribute, piece]),
            None => confined.extend(["_", piece]),
        }
    }
    confined
}

/// Whether a text can name no file but the folder's. XML has no other spelling of an attribute's name, and a `str`
/// cannot start with the byte-order mark of another encoding.
fn is_confined(text: &str) -> bool {
    let mut followers = FILE_ATTRIBUTES.iter().flat_map(|word| text.split(word).skip(1));
    followers.all(|rest| {
        let value = rest.strip_prefix("=\"").and_then(|rest| rest.split_once('"')).map(|(value, _)| value);
        rest.starts_with('>') || value.is_some_and(|value| value == MISSING_FILE || FILES.contains(&value))
    })
}
