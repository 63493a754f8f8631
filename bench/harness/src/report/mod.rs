//! The table, its summary, the saved file and the chart.

mod chart;
mod files;
mod row;
mod summary;
mod table;

pub use files::{merged_with_saved, save};
pub use row::Row;
pub use summary::print_summary;
pub use table::{print_disagreements, print_table};
