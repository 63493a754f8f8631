//! The command line.

use std::path::PathBuf;

use clap::{
    Args, Parser, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use kasanari_scene::{Clearance, Closeness, YAxis};

const EXAMPLES: &str = "\
Examples:
  kasanari check scene.json                       list what touches or overlaps
  kasanari check board.json --clearance 0.2       and what is nearer than 0.2
  kasanari check parcels.geojson --deny overlapping
                                                  fail if any two overlap
  kasanari check level.tmx --solid Ground --svg level.svg
                                                  draw a Tiled map
  cat circles.csv | kasanari check - --format csv > pairs.csv

Exit status:
  0  checked    1  a pair is denied    2  bad input, or output could not be written";

/// Exact 2D collision checks that tell touching from overlapping.
#[derive(Parser)]
#[command(name = "kasanari", version, after_help = EXAMPLES)]
pub enum Command {
    /// List the pairs of shapes in a file that touch or overlap
    #[command(after_help = EXAMPLES)]
    Check(Check),
}

#[derive(Args)]
pub struct Check {
    /// A JSON scene, CSV or TSV table, GeoJSON file or Tiled TMX map; - for standard input
    pub file: PathBuf,

    /// Also list pairs within one group
    #[arg(long)]
    pub all: bool,

    /// Also list pairs nearer than D, as "near"; a gap of exactly D passes
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    pub clearance: Option<Clearance>,

    /// How to list the pairs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,

    /// Exit with 1 if a listed pair is this close or closer
    #[arg(long, value_name = "RELATION", value_parser = one_of(Closeness::ALL.map(|c| (c.as_str(), c))))]
    pub deny: Option<Closeness>,

    /// In this layer of a Tiled map, a tile without collision shapes fills its cell; may be repeated
    #[arg(long, value_name = "LAYER")]
    pub solid: Vec<String>,

    /// Draw the scene with the listed pairs marked
    #[arg(long, value_name = "PATH")]
    pub svg: Option<PathBuf>,

    /// Which way y grows in the picture, if not as usual for the file's format
    #[arg(long, value_name = "WAY", requires = "svg", value_parser = one_of([("up", YAxis::Up), ("down", YAxis::Down)]))]
    pub y_axis: Option<YAxis>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(word, _)| word))
        .try_map(move |given| choices.iter().find(|(word, _)| *word == given).map(|&(_, value)| value).ok_or("unknown"))
}
