//! Imports point one way: a module uses only those that are declared before it, in `lib.rs` and in `query/mod.rs`.

use std::fs;
use std::path::{Path, PathBuf};

fn files_of(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect(),
        Err(_) => vec![module.with_extension("rs")],
    }
}

/// Without comments, whose links may point anywhere, and without unit tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that starts with `prefix`.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list[..list.find('}').unwrap()].split(',').map(str::trim).collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}

/// Returns how many uses of one module by another it has checked.
fn check_order(folder: &str, root: &str, prefix: &str) -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let root = code_of(&folder.join(root));
    let declared = |line: &'_ str| Some(line.split_once("mod ")?.1.strip_suffix(';')?.to_owned());
    let order: Vec<String> = root.lines().filter_map(declared).collect();
    // A name that the root passes on counts as the module that it comes from.
    let position = |name: &str| {
        let has =
            |module: &String| module == name || names_after(&root, &format!("use {module}::")).any(|it| it == name);
        order.iter().position(has)
    };
    let mut checked = 0;
    for (at, module) in order.iter().enumerate() {
        for file in files_of(&folder.join(module)) {
            let code = code_of(&file);
            let is_child = file.with_extension("") == folder.join(module) || file == folder.join(module).join("mod.rs");
            let by_super = names_after(&code, "super::").filter(|_| is_child);
            for name in names_after(&code, prefix).chain(by_super) {
                let is_from_below = names_after(&root, "use crate::kernel::").any(|it| it == name) || name == "self";
                assert!(is_from_below || position(name).is_some_and(|it| it <= at), "{} uses {name}", file.display());
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert!(check_order("src", "lib.rs", "crate::") > 200);
}

#[test]
fn each_query_uses_only_those_before_it() {
    assert!(check_order("src/query", "mod.rs", "crate::query::") > 25);
}
