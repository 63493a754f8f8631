//! The table on the terminal.

use super::Row;
use std::io::{self, Write};

/// Worst ratio first. Rows without a peer follow, slowest first.
pub fn print_table(out: &mut impl Write, rows: &[Row], most: usize) -> io::Result<()> {
    let mut rows: Vec<&Row> = rows.iter().collect();
    let rank = |row: &Row| row.ratio.unwrap_or(f64::INFINITY);
    rows.sort_by(|a, b| rank(a).total_cmp(&rank(b)).then(b.ours.total_cmp(&a.ours)));
    rows.truncate(most);
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    writeln!(out, "  ratio target  {:width$}       ours     allocs  peers (not counted)", "row")?;
    for row in rows {
        let mark = if row.is_under_target() { '!' } else { ' ' };
        let (ratio, target) = match row.ratio {
            Some(ratio) => (format!("{ratio:.*}", if ratio < 0.1 { 4 } else { 2 }), row.target.to_string()),
            None => ("-".into(), "-".into()),
        };
        let allocations = row.allocations.map_or("-".into(), |count| count.to_string());
        let Row { name, ours, unit, peers, .. } = row;
        writeln!(out, "{mark}{ratio:>6} {target:>6}  {name:width$} {ours:>10} {unit:2} {allocations:>7}  {peers}")?;
    }
    Ok(())
}

pub fn print_disagreements(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let total = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
    let (checked, disputed) = (total(|row| row.checked), total(|row| row.disputed));
    writeln!(out, "\n{checked} answers compared; on {disputed} of them no peer agrees.")?;
    for Row { name, disputed, checked, first_dispute, .. } in rows.iter().filter(|row| row.disputed > 0) {
        writeln!(out, "  differs: {name}: {disputed} of {checked}; {first_dispute}")?;
    }
    Ok(())
}
