//! `gifcast check --watch`: checks again on each save, in the terminal and on a page.

use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{ArgGroup, Args};
use gifcast_exercise::{CheckOptions, Source};
use gifcast_server::Token;
use gifcast_session::Stop;
use gifcast_source::{Change, Watch};

use super::examiner::{Examiner, HERE};
use super::page::Page;
use super::{Checked, text};
use crate::banner::announce_watching;
use crate::exit::{in_one_line, say};
use crate::options::AddressOptions;

/// How often it looks for a save, and for the end of a check.
const GLANCE: Duration = Duration::from_millis(25);

/// Only one report is kept, so there is room for 13 frames of 640×480 in each failure.
const LEAD_UP_CELLS: usize = 1 << 22;

#[derive(Args)]
#[command(group(ArgGroup::new("address").args(["host", "port", "public_url"]).multiple(true).requires("watch")))]
pub struct WatchOptions {
    /// Replay each failure on a page, and check again whenever a file in this folder is saved
    #[arg(long, conflicts_with_all = ["each", "json", "junit", "csv"])]
    pub watch: bool,

    #[command(flatten)]
    address: AddressOptions,

    /// The secret that the page of --watch needs [default: random]
    #[arg(long, help_heading = "Server", value_name = "T")]
    #[arg(env = "GIFCAST_TOKEN", hide_env_values = true)]
    token: Option<Token>,
}

struct Watcher<'a> {
    examiner: &'a Examiner<'a>,
    page: Page,
    watch: Watch,
}

impl WatchOptions {
    /// Goes on until the `examiner` is stopped. `way_round` is the advice where nothing is checked.
    pub fn run(&self, examiner: &Examiner, way_round: &str) -> Result<()> {
        let watch = watch_program_of(examiner)?;
        let page =
            Page::start(&self.address.private_server(self.token.clone()), examiner.exercise)?;
        let links = page.links();
        announce_watching(&page.server, &links);
        let link = links.watching(links.widest());
        let mut watcher = Watcher { examiner, page, watch };

        let mut reason = Some("Checking…".to_owned());
        while let Some(news) = reason {
            print(&format!("\n{news}\n"));
            watcher.page.show_checking();
            reason = match watcher.check()? {
                Round::Overtaken(reason) => reason,
                Round::Done(mut checked) => {
                    let has_advice =
                        checked.status.is_cured_by_a_command() && !way_round.is_empty();
                    let ending = if has_advice { way_round } else { "." };
                    checked.report = checked.report.map_err(|cause| cause + ending);
                    watcher.page.show(examiner.exercise, &checked)?;
                    print(&format!("\n{}\n", text_of(&checked)));
                    print(&format!("See it at {link}\nSave to check again. Ctrl-C ends.\n"));
                    watcher.wait_for_reason(|| false)
                }
            };
        }
        Ok(())
    }
}

enum Round {
    Done(Box<Checked>),
    /// It was broken off, for a reason to check again or else for the end.
    Overtaken(Option<String>),
}

impl Watcher<'_> {
    /// A save breaks the check off, so that the fix of a hang need not wait for its timeout.
    fn check(&mut self) -> Result<Round> {
        let stop = Stop::default();
        let options = CheckOptions {
            stop: stop.clone(),
            lead_up_cells: LEAD_UP_CELLS,
            ..self.examiner.options.clone()
        };
        let examiner = self.examiner.with_our_rights(options);
        self.watch.note_start();
        let round = thread::scope(|scope| {
            let builder = thread::Builder::new().name("check".into());
            let check = builder.spawn_scoped(scope, || examiner.check_here())?;
            let reason = self.wait_for_reason(|| check.is_finished());
            stop.request();
            let checked = check.join().unwrap_or_else(|panic| resume_unwind(panic));
            let is_overtaken = reason.is_some() || self.examiner.options.stop.is_requested();
            Ok(if is_overtaken { Round::Overtaken(reason) } else { Round::Done(checked.into()) })
        });
        self.watch.note_end();
        round
    }

    /// Waits for a reason to check again. There is none if gifcast ends, or the wait `is_over`.
    fn wait_for_reason(&mut self, is_over: impl Fn() -> bool) -> Option<String> {
        let stop = &self.examiner.options.stop;
        while !stop.is_requested() && !is_over() {
            match self.watch.take_change() {
                Some(Change::Saved(path)) => {
                    return Some(format!("{} was saved; checking again…", name_of(&path)));
                }
                Some(Change::WrittenByProgram(path)) => say(format_args!(
                    "Your program seems to write {}, so that doesn't count as a save.",
                    name_of(&path)
                )),
                None if self.page.take_wish_for_check() => return Some("Checking again…".into()),
                None => stop.sleep_until(Instant::now() + GLANCE),
            }
        }
        None
    }
}

/// Watches this folder, and the files that the command names, such as a program that the student
/// compiles.
fn watch_program_of(examiner: &Examiner) -> Result<Watch> {
    let words = examiner.command.iter().map(PathBuf::from);
    let mut paths: Vec<PathBuf> = words.filter(|path| path.is_file()).collect();
    paths.push(HERE.into());
    let source = Source::find(Path::new(HERE), examiner.exercise);
    let source = Vec::from_iter(source.map(|source| source.file().to_owned()));
    // These may lead to a file in the folder, and each check would then cause another.
    let outputs = ["/dev/stdout", "/dev/stderr"].map(std::fs::canonicalize);
    let outputs: Vec<&Path> = outputs.iter().flatten().map(PathBuf::as_path).collect();
    Ok(Watch::new(&paths, &outputs, &source)?)
}

fn text_of(checked: &Checked) -> String {
    match &checked.report {
        Ok(report) => text::explanation(report, checked.source.as_deref()),
        Err(cause) => format!("Nothing was checked, because {cause}\n"),
    }
}

fn name_of(path: &Path) -> String {
    in_one_line(path.file_name().unwrap_or_default().display())
}

/// The page is useful even if nobody reads this.
fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}
