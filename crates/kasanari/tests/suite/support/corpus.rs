//! Reads the cases with known answers from the folder that `KASANARI_CORPUS` names.

use super::spec::{Spec, Xy};
use crate::oracle::Verdict;

#[derive(Debug, serde::Deserialize)]
pub struct Case {
    pub bits: u32,
    #[serde(default)]
    pub query: String,
    pub a: Option<Spec>,
    pub b: Option<Spec>,
    #[serde(default)]
    pub others: Vec<Spec>,
    pub relation: Option<Verdict>,
    pub distance: Option<f64>,
    pub a_contains_b: Option<bool>,
    pub b_contains_a: Option<bool>,
    pub depth: Option<f64>,
    pub origin: Option<Xy>,
    pub direction: Option<Xy>,
    pub max_t: Option<f64>,
    pub t: Option<f64>,
    pub motion: Option<Xy>,
    pub moved: Option<Xy>,
    pub repeat: Option<usize>,
    #[serde(default)]
    pub why: String,
}

impl Case {
    pub fn pair(&self) -> [&Spec; 2] {
        [&self.a, &self.b].map(|spec| spec.as_ref().expect("a case of two shapes"))
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Spec> {
        self.b.iter().chain(&self.others)
    }
}

pub fn read(path: &str) -> String {
    let folder = std::env::var("KASANARI_CORPUS").expect("KASANARI_CORPUS names the corpus folder");
    std::fs::read_to_string(format!("{folder}/{path}")).unwrap_or_else(|error| panic!("{folder}/{path}: {error}"))
}

/// The cases that `keep` accepts, of which there must be some.
pub fn cases(keep: impl Fn(&Case) -> bool) -> Vec<Case> {
    let files = ["pairs", "jts", "paths", "reported"].map(|name| read(&format!("cases/{name}.jsonl")));
    let all = files.iter().flat_map(|text| text.lines()).map(|line| serde_json::from_str(line).expect(line));
    let kept: Vec<_> = all.filter(keep).collect();
    assert!(!kept.is_empty(), "the corpus has no such case");
    kept
}
