//! One result, as it is printed and saved.

use crate::Label;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub group: String,
    pub unit: String,
    pub ours: f64,
    /// The fastest peer's time over ours.
    pub ratio: Option<f64>,
    pub target: f64,
    /// Fastest first, then in brackets those that are not counted.
    pub peers: String,
    /// Ours, for one case or one steady frame.
    pub allocations: Option<f64>,
    /// How many frames our time is the mean of.
    pub frames: Option<usize>,
    pub checked: usize,
    pub disputed: usize,
    #[serde(skip)]
    pub first_dispute: String,
    pub seed: u64,
}

impl Row {
    pub fn new(label: Label, unit: &str, ours: f64, peers: &[(&str, f64)], beside: &[(&str, f64)]) -> Self {
        let mut peers = peers.to_vec();
        peers.sort_by(|a, b| a.1.total_cmp(&b.1));
        let counted = peers.iter().map(|(name, time)| format!("{name} {}", rounded(*time)));
        let uncounted = beside.iter().map(|(name, time)| format!("({name} {})", rounded(*time)));
        Self {
            name: label.name,
            group: label.group,
            unit: unit.into(),
            ours: rounded(ours),
            ratio: peers.first().map(|(_, time)| rounded(time / ours)),
            target: label.target,
            peers: counted.chain(uncounted).collect::<Vec<_>>().join("; "),
            ..Self::default()
        }
    }

    pub fn checked(self, checked: usize, disputed: &[usize], ours: &[f64], others: &[&[f64]]) -> Self {
        let describe = |&case: &usize| {
            let others: Vec<_> = others.iter().filter_map(|answers| answers.get(case)).collect();
            format!("case {case}: ours {:.4}, theirs {others:.4?}", ours[case])
        };
        let first_dispute = disputed.first().map(describe).unwrap_or_default();
        Self { checked, disputed: disputed.len(), first_dispute, ..self }
    }

    pub fn allocating(self, allocations: f64) -> Self {
        Self { allocations: Some(rounded(allocations)), ..self }
    }

    pub fn is_under_target(&self) -> bool {
        self.ratio.is_some_and(|ratio| ratio < self.target)
    }
}

/// To three significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().expect("a formatted float")
}
