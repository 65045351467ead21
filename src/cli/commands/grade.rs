//! `gauntlet grade`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::Game;
use crate::classroom::{
    CanvasOptions, GradeOptions, GradeRow, Grading, GradingProgress, Rubric, gradescope,
    list_submissions,
};
use crate::cli::exit::{Exit, is_closed_pipe};
use crate::cli::options::{AdjudicateArgs, DealArgs, SandboxArgs, TimeArgs, WorkArgs};
use crate::cli::progress::Bar;
use crate::cli::terminal::{self, Screen};
use crate::cli::values;
use crate::platform::host;
use crate::platform::interrupt::interrupted;
use crate::strategies::Roster;
use crate::text::layout;
use crate::text::{escape_controls, percent, shortened};
use crate::tournament::cores;

/// Leaves room for compiling, and for a slow start, within Gradescope's ten minutes.
const GRADESCOPE_DEADLINE: Duration = Duration::from_mins(6);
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
  gauntlet grade submissions.zip --list --out list.csv
  gauntlet grade submissions --seed 81632641282 --out grades.csv --feedback feedback
  gauntlet grade submissions --seed 81632641282 --out grades.csv --only owls --games 1e5")]
pub struct GradeCommand {
    /// A course site's download, a folder with a folder or archive for each team, or one submission
    path: PathBuf,

    /// What earns points [default: what `gauntlet template rubric` prints]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Show each submission and the player in it, and run nothing
    #[arg(long)]
    list: bool,

    /// Take the submissions from this list, as --list --out FILE wrote it and you corrected it
    #[arg(long, value_name = "FILE")]
    submissions: Option<PathBuf>,

    /// Write the gradebook as CSV, or with --list the list; - is standard output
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

    /// A team's time by the clock for everything; it is scored on the games that it finishes
    /// [default: 6m with --gradescope, or none]
    #[arg(long, value_name = "TIME", value_parser = values::positive_time)]
    deadline: Option<Duration>,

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

impl GradeCommand {
    /// Lists, or has `grade` do the grading in the rubric's game.
    pub fn run(self, grade: impl FnOnce(Request) -> Result<Exit>) -> Result<Exit> {
        let (is_list, quiet, options) = (self.list, self.work.quiet, self.into_options());
        let rubric = Rubric::read(options.rubric.as_deref());
        if is_list {
            return list(&options, &rubric?, quiet);
        }
        let (results, mut inputs) = (options.gradescope.clone(), options.inputs());
        // The word of a failure must not take the place of another output either.
        inputs
            .files
            .extend(options.out.iter().chain(options.canvas.iter().map(|it| &it.out)).cloned());
        rubric.and_then(|rubric| grade(Request { options, rubric, quiet })).inspect_err(|error| {
            if let Some(results) = results.filter(|_| !is_closed_pipe(error)) {
                // The first error is the one to report.
                let _ = gradescope::write_failure(&results, error, &inputs, terminal::note);
            }
        })
    }

    fn into_options(self) -> GradeOptions {
        let Self {
            path, rubric, out, feedback, gradescope, only, resume, games, time_budget, ..
        } = self;
        GradeOptions {
            deadline: self.deadline.or(gradescope.as_ref().map(|_| GRADESCOPE_DEADLINE)),
            path,
            rubric,
            submissions: self.submissions,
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
    options: GradeOptions,
    pub rubric: Rubric,
    quiet: bool,
}

impl Request {
    /// Grades, and shows the grades even if they cannot be saved.
    pub fn run<G: Game>(self, roster: &Roster<G>) -> Result<Exit> {
        let Self { options, rubric, quiet } = self;
        let mut grading = Grading::prepare(roster, rubric, &options, terminal::note)?;
        let screen = Screen { stdout_taken: grading.takes_stdout, quiet };
        host::defer_interrupts();
        let (mut bar, total) = (Bar::new(quiet), grading.team_count());
        let graded = grading.run(|GradingProgress { done, latest, helpers }| {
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
        let sole_feedback = grading.sole_feedback();
        let shown = match &sole_feedback {
            Some(text) => screen.say(text.trim_end()),
            None if rows.is_empty() => Ok(()),
            None => screen.say(table(&rows)),
        };
        if graded?.is_break() {
            let advice = grading.gradebook.how_to_resume();
            terminal::note(&format!("interrupted after {} of {total} teams{advice}", rows.len()));
            return Ok(Exit::Interrupted);
        }
        if sole_feedback.is_none() && rows.iter().any(|row| grading.straddles(row)) {
            screen.hint(
                "where an interval straddles a tier, --only TEAM with a larger --games settles it",
            );
        }
        if options.rubric.is_none() && !rows.iter().any(|row| row.has_played) {
            screen.hint(
                "the built-in rubric is for Elephants and Rhinos\n\
                 for Nim, give --rubric a file from `gauntlet template nim-rubric`",
            );
        }
        let changes = grading.gradebook.changed_totals.iter();
        let changes =
            changes.map(|(old, new)| format!("\n{}: {} is now {}", new.team, old.total, new.total));
        if changes.len() > 0 {
            terminal::note(&format!("these totals have changed:{}", String::from_iter(changes)));
        }
        name_rows(
            "another run gave other marks than the gradebook has; --only TEAM grades anew",
            &grading.contradicted_rows(),
            |_| true,
        );
        let missing_language = grading.missing_language();
        if let Some(why) = &missing_language {
            terminal::error(&format!(
                "a submission is not graded, because this machine cannot run it: {why}\n\
                 put that right, and grade again; --resume keeps the other rows"
            ));
        }
        // A student who grades their own work has read all there is to say.
        if sole_feedback.is_none() || options.out.is_some() || options.canvas.is_some() {
            let rows = grading.class_rows();
            name_rows("marks were edited, and the total was not", &rows, GradeRow::has_stale_total);
            name_rows("to review, and then edit the total or the status", &rows, |row| {
                row.needs_review
            });
        }
        shown?;
        Ok(Exit::failed_if(missing_language.is_some()))
    }
}

/// Prints a note with the teams whose rows pass `test`, if any do.
fn name_rows(what: &str, rows: &[GradeRow], test: impl Fn(&GradeRow) -> bool) {
    let teams: Vec<&str> = rows.iter().filter(|row| test(row)).map(|row| &*row.team).collect();
    if !teams.is_empty() {
        terminal::note(&format!("{what}: {}", teams.join(", ")));
    }
}

fn list(options: &GradeOptions, rubric: &Rubric, quiet: bool) -> Result<Exit> {
    let (listed, stdout_taken) = list_submissions(options, rubric, terminal::note)?;
    let lines = listed.into_iter().map(|listed| {
        let uploads: Vec<_> =
            listed.submission.uploads.iter().map(|upload| upload.label()).collect();
        let found = listed.player.iter().chain(&listed.notes).map(|line| escape_controls(line));
        vec![listed.submission.owner.team, uploads.join("\n"), Vec::from_iter(found).join("\n")]
    });
    let screen = Screen { stdout_taken, quiet };
    screen.say(layout(["team", "submission", "player"].map(String::from).into(), lines, 3))?;
    if options.out.is_none() {
        screen
            .hint("to correct this, add --out FILE, edit that, and grade with --submissions FILE");
    }
    Ok(Exit::Done)
}

/// A row for each team, with a line for each of its notes.
fn table(rows: &[GradeRow]) -> String {
    let header = ["team", "total", "win rate", "notes"];
    let table = layout(header.map(String::from).into(), rows.iter().map(cells), header.len());
    if rows.iter().any(|row| row.is_adjudicated) {
        return format!("The win rates are from adjudicated games.\n\n{table}");
    }
    table
}

fn cells(row: &GradeRow) -> Vec<String> {
    let rate = row.win_rate.map_or("·".into(), |rate| percent(rate, 1));
    let room = terminal::width().max(80) - BEFORE_NOTES;
    let mut notes = row.notes.clone();
    if row.needs_review
        && let Some(reason) = notes.first_mut()
    {
        reason.insert_str(0, "review: ");
    }
    let notes: Vec<String> = notes.iter().map(|note| textwrap::fill(note, room)).collect();
    vec![
        shortened(&row.team, TEAM_WIDTH),
        format!("{:>5}", row.total),
        format!("{rate:>8}"),
        notes.join("\n"),
    ]
}
