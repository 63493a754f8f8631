//! The `kasanari` command.

mod args;
mod listing;
mod picture_file;
mod rows;

use std::{
    error::Error,
    fmt,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anstyle::{AnsiColor, Style};
use clap::Parser;
use kasanari_scene::{CheckOptions, Closeness, Picture, ReadOptions, Scene, printable};

use args::{Check, Command};
use listing::Listing;
use picture_file::PictureFile;

const DENIED: u8 = 1;
const FAILED: u8 = 2;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = Style::new().bold();

/// Why a check ended early.
enum Stop {
    /// Nobody reads the rows any more, and nothing else depends on the rest.
    Unread,
    Failed(Box<dyn Error>),
}

impl<E: Into<Box<dyn Error>>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

fn main() -> ExitCode {
    let Command::Check(args) = Command::parse();
    ExitCode::from(check(&args).unwrap_or_else(|error| {
        tell(ERROR, "error", error);
        FAILED
    }))
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
fn tell(style: Style, label: &str, message: impl fmt::Display) {
    let line = format!("{style}{label}:{style:#} {}\n", printable(&message.to_string()));
    let _ = anstream::stderr().write_all(line.as_bytes());
}

fn check(args: &Check) -> Result<u8, Box<dyn Error>> {
    let picture_file = args.svg.as_deref().map(|path| PictureFile::new(path, &args.file)).transpose()?;
    let read_options = ReadOptions::solid(&args.solid);
    let scene = if args.file == Path::new("-") {
        Scene::from_reader(io::stdin().lock(), "<stdin>", &read_options)?
    } else {
        Scene::read(&args.file, &read_options)?
    };
    scene.problems().iter().for_each(|problem| tell(ERROR, "error", problem));

    let options = CheckOptions { within_groups: args.all, clearance: args.clearance.unwrap_or_default() };
    let mut picture = args.svg.is_some().then(|| Picture::new(&scene, args.y_axis.unwrap_or(scene.y_axis())));
    let mut listing = Listing::new(&scene, args.format);
    let mut counts = Counts::default();
    let outcome = scene.check(&options, |findings, done| {
        findings.iter().for_each(|finding| counts.0[finding.closeness as usize] += 1);
        picture.iter_mut().for_each(|picture| picture.mark(findings));
        listing.add(findings, done)?;
        let is_settled = picture.is_none() && args.deny.is_none_or(|denied| counts.reach(denied));
        if listing.is_unread() && is_settled { Err(Stop::Unread) } else { Ok(()) }
    });
    if let Err(Stop::Failed(error)) = outcome {
        return Err(error);
    }
    listing.finish()?;
    if let Some((file, picture)) = picture_file.zip(picture) {
        file.save(&picture)?;
    }
    if !listing.is_unread() {
        scene.notes().iter().for_each(|note| tell(NOTE, "note", note));
        tell(NOTE, &shapes_checked(&scene), counts.summary(args.clearance.is_some()));
    }
    Ok(match args.deny {
        _ if !scene.problems().is_empty() => FAILED,
        Some(denied) if counts.reach(denied) => DENIED,
        _ => 0,
    })
}

fn shapes_checked(scene: &Scene) -> String {
    let shapes = format!("{} shape{}", scene.len(), if scene.len() == 1 { "" } else { "s" });
    match scene.problems().len() {
        0 => shapes,
        bad => format!("{shapes} ({bad} more left out as bad)"),
    }
}

/// The number of pairs of each closeness.
#[derive(Default)]
struct Counts([u64; 3]);

impl Counts {
    fn reach(&self, closeness: Closeness) -> bool {
        self.0[closeness as usize..].iter().any(|&count| count > 0)
    }

    fn summary(&self, with_near: bool) -> String {
        let kinds = Closeness::ALL.into_iter().filter(|&kind| with_near || kind != Closeness::Near);
        kinds.map(|kind| format!("{} {kind}", self.0[kind as usize])).collect::<Vec<_>>().join(", ")
    }
}
