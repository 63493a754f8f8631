//! The command line.

use clap::Parser;

/// Times kasanari beside its peers and prints the worst ratios first.
#[derive(Parser)]
#[command(name = "kasanari-bench")]
pub struct Options {
    /// Run the rows whose name holds every one of these; `a,b` means a or b
    filters: Vec<String>,
    /// Leave out the rows whose name holds this
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    skip: Vec<String>,
    /// Fewer cases, shorter rounds, and not the largest worlds
    #[arg(long)]
    pub quick: bool,
    /// Multiply the time spent on each row
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub effort: u32,
    /// Run only our side, and for the whole time allowed, to be profiled
    #[arg(long, conflicts_with_all = ["save", "update"])]
    pub alone: bool,
    /// The seed of all inputs [default: a fresh one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Print only this many of the worst rows
    #[arg(long, value_name = "ROWS")]
    pub top: Option<usize>,
    /// Print the names of the rows and time nothing
    #[arg(long, conflicts_with_all = ["save", "update"])]
    pub list: bool,
    /// Write the rows to docs/performance.csv and redraw docs/img/performance.svg
    #[arg(long, conflicts_with_all = ["filters", "skip", "update"])]
    pub save: bool,
    /// Like --save, but keep the saved rows that were not run
    #[arg(long)]
    pub update: bool,
}

impl Options {
    pub fn selects(&self, name: &str) -> bool {
        self.filters.iter().all(|filter| filter.split(',').any(|part| name.contains(part)))
            && !self.skip.iter().any(|part| name.contains(part.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_narrow_and_commas_widen() {
        let options = Options::parse_from(["bench", "ray,sweep", "f32", "--skip", "polygon"]);
        assert!(options.selects("ray/circle/f32"));
        assert!(options.selects("sweep/rect-rect/f32"));
        assert!(!options.selects("ray/circle/f64"));
        assert!(!options.selects("ray/polygon/f32"));
        assert!(!options.selects("contact/rect-rect/f32"));
    }
}
