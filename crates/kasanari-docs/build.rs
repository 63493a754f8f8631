//! Lists the README and every page of the manual, so that no new page goes untested.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut pages = Vec::new();
    for folder in ["../..", "../../docs"] {
        for entry in fs::read_dir(folder)? {
            pages.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    pages.retain(|page| page.ends_with(".md"));
    pages.sort();

    let mut modules = String::new();
    for page in pages {
        let name = page["../../".len()..].to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {page:?}))");
        modules += &format!("#[doc = {text}]\nmod {name} {{}}\n");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?;
    println!("cargo::rerun-if-changed=../../docs\ncargo::rerun-if-changed=../../README.md");
    Ok(())
}
