//! `gauntlet grade`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::Game;
use crate::cli::exit::{Exit, is_closed_pipe};
use crate::cli::options::{AdjudicateArgs, DealArgs, SandboxArgs, TimeArgs, WorkArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{self, Screen};
use crate::cli::values;
use crate::grade::gradebook::Row;
use crate::grade::{CanvasOptions, Grading, Options, Progress, Rubric, gradescope, preview};
use crate::platform::host;
use crate::platform::interrupt::interrupted;
use crate::program::discovery::name_of;
use crate::report::tables::layout;
use crate::run::cores;
use crate::strategies::Roster;
use crate::text::{escape_controls, percent, shortened};

const TEAM_WIDTH: usize = 24;
/// The table's first three columns, and the gaps after them.
const BEFORE_NOTES: usize = TEAM_WIDTH + 19;

/// Grade a class's submissions, or one
///
/// The submissions run in a sandbox. The deal options and --games overrule the rubric's.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet grade ElephantsAndRhinosPlayer.java
  gauntlet grade submissions.zip --list
  gauntlet grade submissions --seed 8163264128256512 --out grades.csv --feedback feedback
  gauntlet grade submissions --seed 8163264128256512 --out grades.csv --only owls --games 1e5")]
pub struct Grade {
    /// A course site's download, a folder with a folder or zip for each team, or one submission
    path: PathBuf,

    /// What earns points [default: what `gauntlet template rubric` prints]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Show each submission and the player in it, and run nothing
    #[arg(long)]
    list: bool,

    /// Write the gradebook as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write a text for each team into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Write Gradescope's results.json, for a single submission
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// Write the gradebook's totals for Canvas's importer
    #[arg(long, value_name = "FILE")]
    canvas: Option<PathBuf>,

    /// The assignment's name in Canvas
    #[arg(long, value_name = "NAME", requires = "canvas", default_value = "Gauntlet", value_parser = NonEmptyStringValueParser::new())]
    assignment: String,

    /// Canvas's own export, for the students' names; add a `team` column for partners
    #[arg(long, value_name = "FILE", requires = "canvas")]
    roster: Option<PathBuf>,

    /// Grade just this team or student, and replace just its row of the gradebook
    #[arg(long, value_name = "NAME")]
    only: Option<String>,

    /// Keep the rows that an earlier run finished, unless the submission changed or --games grew
    #[arg(long, requires = "out", conflicts_with = "only")]
    resume: bool,

    /// Games a team [default: the rubric's, or 4000]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// A team's CPU time for its games; it is scored on those that it finishes
    /// [default: 2m for each 4000 games]
    #[arg(long, value_name = "TIME", value_parser = values::positive_time)]
    time_budget: Option<Duration>,

    #[command(flatten)]
    sandbox: SandboxArgs,

    #[command(flatten)]
    adjudicate: AdjudicateArgs,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    deals: DealArgs,
}

impl Grade {
    /// Lists, or has `grade` do the grading in the rubric's game.
    pub fn run(self, grade: impl FnOnce(Request) -> Result<Exit>) -> Result<Exit> {
        let (is_list, quiet, options) = (self.list, self.work.quiet, self.into_options());
        let rubric = Rubric::read(options.rubric.as_deref());
        if is_list {
            return list(&options, &rubric?);
        }
        let (results, inputs) =
            (options.gradescope.clone(), [options.rubric.clone(), Some(options.path.clone())]);
        rubric.and_then(|rubric| grade(Request { options, rubric, quiet })).inspect_err(|error| {
            if let Some(results) = results.filter(|_| !is_closed_pipe(error)) {
                let inputs: Vec<_> = inputs.iter().flatten().map(PathBuf::as_path).collect();
                // The first error is the one to report.
                let _ = gradescope::write_failure(&results, error, &inputs, terminal::note);
            }
        })
    }

    fn into_options(self) -> Options {
        let Self {
            path, rubric, out, feedback, gradescope, only, resume, games, time_budget, ..
        } = self;
        Options {
            path,
            rubric,
            out,
            feedback,
            gradescope,
            only,
            resume,
            games,
            time_budget,
            adjudicate: self.adjudicate.choice(),
            confinement: self.sandbox.confinement(),
            canvas: self.canvas.map(|out| CanvasOptions {
                out,
                assignment: self.assignment,
                roster: self.roster,
            }),
            limits: self.time.limits(),
            // Programs play against the clock, so each gets a core to itself.
            jobs: self.work.jobs.unwrap_or(usize::MAX).min(cores()),
            deals: self.deals.options(),
        }
    }
}

/// A grading that is yet to learn the type of its game.
pub struct Request {
    options: Options,
    pub rubric: Rubric,
    quiet: bool,
}

impl Request {
    /// Grades, and shows the grades even if they cannot be saved.
    pub fn run<G: Game>(self, roster: &Roster<G>) -> Result<Exit> {
        let Self { options, rubric, quiet } = self;
        let mut grading = Grading::prepare(roster, rubric, &options, terminal::note)?;
        let screen = Screen { stdout_taken: grading.outputs.takes_stdout, quiet };
        host::defer_interrupts();
        let (mut bar, total) = (Bar::new(quiet), grading.team_count());
        let graded = grading.run(|Progress { done, latest, helpers }| {
            if let Some(helpers) = helpers.filter(|_| !quiet) {
                bar.above(|| {
                    terminal::aside(format_args!("The helpers:\n{helpers}\nNow the games…\n"))
                });
            }
            bar.update(done as u64, total as u64, format!("{done} of {total} teams  {latest}"));
            if interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        drop(bar);

        let rows = grading.rows();
        let shown = match &grading.outputs.sole_feedback {
            Some(text) => screen.say(text.trim_end()),
            None if rows.is_empty() => Ok(()),
            None => screen.say(table(&rows)),
        };
        let unplayed: Vec<_> =
            rows.iter().filter(|row| row.is_unplayed()).map(|row| row.get("team")).collect();
        if !unplayed.is_empty() && grading.outputs.sole_feedback.is_none() {
            terminal::note(&format!("scored 0 without having played: {}", unplayed.join(", ")));
        }
        if graded?.is_break() {
            let advice = grading.outputs.gradebook.how_to_resume();
            terminal::note(&format!("interrupted after {} of {total} teams{advice}", rows.len()));
            return Ok(Exit::Interrupted);
        }
        if grading.outputs.sole_feedback.is_none() && grading.has_straddle() {
            screen.hint(
                "where an interval straddles a tier, --only TEAM with a larger --games settles it",
            );
        }
        shown?;
        Ok(Exit::Done)
    }
}

fn list(options: &Options, rubric: &Rubric) -> Result<Exit> {
    let lines =
        preview(options, rubric, terminal::note)?.into_iter().map(|(submission, listed)| {
            let player = listed
                .player
                .unwrap_or_else(|why| format!("none: {}", why.lines().next().unwrap_or_default()));
            let lines = [player]
                .into_iter()
                .chain(submission.notes.clone())
                .map(|line| escape_controls(&line));
            let files: Vec<_> =
                submission.uploads.iter().map(|upload| name_of(&upload.path)).collect();
            vec![submission.team, files.join("\n"), lines.collect::<Vec<_>>().join("\n")]
        });
    terminal::say(layout(["team", "submission", "player"].map(String::from).into(), lines, 3))?;
    Ok(Exit::Done)
}

/// A row for each team, with a line for each of its notes.
fn table(rows: &[&Row]) -> String {
    let header = ["team", "total", "win rate", "notes"];
    layout(header.map(String::from).into(), rows.iter().copied().map(cells), header.len())
}

fn cells(row: &Row) -> Vec<String> {
    // A row that is kept holds whatever was typed into the gradebook.
    let [team, total, rate] =
        ["team", "total", "win_rate"].map(|column| escape_controls(row.get(column)));
    let rate = row.number("win_rate").map_or(rate, |rate| percent(rate, 1));
    let rate = if rate.is_empty() { "·" } else { &rate };
    let room = terminal::width().max(80) - BEFORE_NOTES;
    let notes: Vec<String> =
        row.notes().map(|note| textwrap::fill(&escape_controls(note), room)).collect();
    vec![
        shortened(&team, TEAM_WIDTH),
        format!("{total:>5}"),
        format!("{rate:>8}"),
        notes.join("\n"),
    ]
}
