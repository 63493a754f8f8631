//! One run: which rows are wanted, their seeds, and the results so far.

use crate::options::Options;
use crate::report::{self, Row};
use crate::timing::{Race, Rivals, Series};
use clap::Parser;
use fastrand::Rng;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// What a row is called, where it is summed up, and the ratio that it should reach.
#[derive(Clone)]
pub struct Label {
    pub name: String,
    pub group: String,
    pub target: f64,
}

impl Label {
    pub fn new(name: impl Into<String>, group: impl Into<String>, target: f64) -> Self {
        Self { name: name.into(), group: group.into(), target }
    }
}

pub struct Bench {
    options: Options,
    seed: u64,
    rows: Vec<Row>,
    listed: Vec<String>,
}

impl Bench {
    pub fn from_command_line() -> Self {
        let options = Options::parse();
        let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
        eprintln!("--seed {seed}");
        Self { options, seed, rows: Vec::new(), listed: Vec::new() }
    }

    pub fn is_quick(&self) -> bool {
        self.options.quick
    }

    /// Whether to prepare and time this row.
    pub fn wants(&mut self, label: &Label) -> bool {
        if !self.options.selects(&label.name) {
            return false;
        }
        if self.options.list {
            self.listed.push(label.name.clone());
            return false;
        }
        show_progress(&format!("{} rows done; {}", self.rows.len(), label.name));
        true
    }

    /// Random numbers that depend on the seed and `input` alone, so that filters change no row's input.
    pub fn rng(&self, input: &str) -> Rng {
        let mut hasher = DefaultHasher::new();
        (self.seed, input).hash(&mut hasher);
        Rng::with_seed(hasher.finish())
    }

    pub fn race(&mut self, mut race: Race) {
        if self.options.alone {
            race.rivals = Rivals::default();
        }
        self.rows.extend(race.run(self.scaled(Duration::from_millis(24)), self.options.alone));
    }

    pub fn series(&mut self, mut series: Series) {
        series.peers.retain(|_| !self.options.alone);
        let frames = if self.is_quick() { 100 } else { 300 };
        self.rows.push(series.run(frames, self.scaled(Duration::from_millis(400))));
    }

    /// A row that holds a measured amount against its limit.
    pub fn amount(&mut self, label: Label, unit: &str, amount: f64, limit: f64) {
        self.rows.push(Row::new(label, unit, amount, &[("limit", limit)], &[]));
    }

    fn scaled(&self, budget: Duration) -> Duration {
        budget * self.options.effort / if self.is_quick() { 6 } else { 1 }
    }

    /// Prints the table and its summary, and saves them if that was asked for.
    pub fn finish(mut self) -> io::Result<()> {
        show_progress("");
        let mut out = io::stdout().lock();
        if self.options.list {
            return self.listed.iter().try_for_each(|name| writeln!(out, "{name}"));
        }
        if self.rows.is_empty() && !self.options.update {
            return Err(io::Error::other("no row matches the filters; --list shows the names"));
        }
        for row in &mut self.rows {
            row.seed = self.seed;
        }
        let mut summed = self.rows.clone();
        if self.options.update {
            summed = report::merged_with_saved(summed)?;
        }
        if self.options.save || self.options.update {
            report::save(&summed)?;
        }
        report::print_table(&mut out, &self.rows, self.options.top.unwrap_or(usize::MAX))?;
        report::print_summary(&mut out, &summed)?;
        report::print_disagreements(&mut out, &self.rows)?;
        writeln!(out, "\nRepeat these inputs with --seed {}", self.seed)
    }
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    }
}
