//! Ratios by group of rows.

use super::Row;
use std::io::{self, Write};

pub struct Group<'a> {
    pub name: &'a str,
    pub target: f64,
    /// Ascending, and not empty.
    pub ratios: Vec<f64>,
}

impl Group<'_> {
    pub fn median(&self) -> f64 {
        self.ratios[(self.ratios.len() - 1) / 2].midpoint(self.ratios[self.ratios.len() / 2])
    }

    pub fn count_under(&self, bar: f64) -> usize {
        self.ratios.partition_point(|&ratio| ratio < bar)
    }
}

/// The groups of the rows that have a peer, in order of first appearance.
pub fn groups(rows: &[Row]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for row in rows {
        let Some(ratio) = row.ratio else { continue };
        match groups.iter_mut().find(|group| group.name == row.group && group.target == row.target) {
            Some(group) => group.ratios.push(ratio),
            None => groups.push(Group { name: &row.group, target: row.target, ratios: vec![ratio] }),
        }
    }
    groups.iter_mut().for_each(|group| group.ratios.sort_by(f64::total_cmp));
    groups
}

pub fn print_summary(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    writeln!(out, "\n| Group | Rows | Target | Worst | Median | Best | Under target | Under 1x |")?;
    writeln!(out, "|---|--:|--:|--:|--:|--:|--:|--:|")?;
    for group in groups(rows) {
        let Group { name, target, ratios } = &group;
        let (count, worst, median, best) = (ratios.len(), ratios[0], group.median(), ratios[ratios.len() - 1]);
        let (missed, lost) = (group.count_under(*target), group.count_under(1.0));
        writeln!(out, "| {name} | {count} | {target}x | {worst}x | {median:.2}x | {best:.2}x | {missed} | {lost} |")?;
    }
    let compared = rows.iter().filter(|row| row.ratio.is_some()).count();
    let missed = rows.iter().filter(|row| row.is_under_target()).count();
    writeln!(out, "\n{missed} of {compared} rows are under target. {} more have no peer.", rows.len() - compared)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Label;

    #[test]
    fn ratios_are_against_the_fastest_counted_peer() {
        let row = |ours| Row::new(Label::new("", "pairs", 2.0), "ns", ours, &[("a", 90.0), ("b", 12.0)], &[("c", 1.0)]);
        let mut text = Vec::new();
        print_summary(&mut text, &[row(3.0), row(24.0), row(8.0)]).unwrap();
        assert!(String::from_utf8(text).unwrap().contains("| pairs | 3 | 2x | 0.5x | 1.50x | 4.00x | 2 | 1 |"));
    }
}
