//! The stream of rows on standard output, and the progress bar beside it.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use kasanari_scene::{Finding, Scene};
use rayon::prelude::*;

use crate::{args::Format, rows::Rows};

/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// The rows that one thread prints at a time.
const ROWS_PER_TASK: usize = 512;

pub struct Listing<'a> {
    rows: Rows<'a>,
    count: usize,
    is_unread: bool,
    bar: ProgressBar,
    /// When the bar is due, until it is shown.
    bar_due: Option<Instant>,
}

impl<'a> Listing<'a> {
    pub fn new(scene: &'a Scene, format: Format) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} shapes, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(scene.len() as u64), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let rows = Rows::new(scene, format, io::stdout().is_terminal(), has_colour);
        Self { rows, count: 0, is_unread: false, bar, bar_due: Some(Instant::now() + PATIENCE) }
    }

    /// Whether the reader has closed the pipe.
    pub fn is_unread(&self) -> bool {
        self.is_unread
    }

    pub fn add(&mut self, findings: &[Finding], shapes_done: usize) -> Result<(), String> {
        if self.bar_due.take_if(|due| *due <= Instant::now()).is_some() {
            // This draws only on a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(shapes_done as u64);
        if self.is_unread {
            return Ok(());
        }
        let print = |(task, findings): (usize, &[Finding])| self.rows.print(findings, self.count == 0 && task == 0);
        let texts: Vec<String> = findings.par_chunks(ROWS_PER_TASK).enumerate().map(print).collect();
        self.count += findings.len();
        texts.iter().try_for_each(|text| self.write(text))
    }

    pub fn finish(&mut self) -> Result<(), String> {
        self.bar.finish_and_clear();
        self.write(self.rows.ending(self.count == 0))
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        let write = || io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        match if self.rows.on_terminal { self.bar.suspend(write) } else { write() } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_unread = true,
            Err(error) => return Err(format!("cannot write the results: {error}")),
            Ok(()) => {}
        }
        Ok(())
    }
}
