//! A run on the terminal: its warnings, its progress and its results.

use anyhow::Result;

use super::exit::{Exit, is_closed_pipe};
use super::forfeits;
use super::monitor::Monitor;
use super::options::RunArgs;
use super::terminal::{self, Screen};
use crate::Tournament;
use crate::platform::interrupt::interrupted;
use crate::results::{MatchupResult, caveats, games};
use crate::text::group_by;
use crate::text::{counted, grouped};
use crate::tournament::{Finder, OutputPaths, Procedure, Run};

/// Plays a tournament, writes the files at `paths`, and calls `present` to print the tables. The
/// tables are printed even if the run is cut short or cannot be saved.
pub fn play(
    (tournament, procedure, finder): (Tournament, Procedure, Finder),
    args: &RunArgs,
    paths: &OutputPaths,
    present: impl FnOnce(&Run, &[MatchupResult], Screen) -> Result<()>,
) -> Result<Exit> {
    let mut monitor = Monitor::new(args.work.quiet);
    let tournament = args.apply(tournament);
    let mut run = tournament.conduct(procedure, finder, (paths, terminal::note), &mut monitor)?;
    drop(monitor);
    let screen = Screen { stdout_taken: run.outputs.takes_stdout, quiet: args.work.quiet };
    if !run.is_finished && run.failure.is_none() && !interrupted() {
        // Without an interrupt, a run stops early only if its one output is a log on a pipe, and
        // the reader has closed that pipe.
        return Ok(Exit::Done);
    }

    let mut rows = run.plan.results();
    rows.retain(|row| run.is_finished || row.games() > 0);
    let mut shown = if rows.is_empty() { Ok(()) } else { present(&run, &rows, screen) };
    if shown.is_ok() {
        shown = forfeits::report(&run, screen);
    }
    if shown.is_ok() {
        print_speed_and_caveats(&run, &rows, screen);
    }
    run.plan.failures_to_quit().iter().for_each(|failure| terminal::note(failure));
    if !run.is_finished && (run.failure.is_none() || !rows.is_empty()) {
        let so_far = counted(games(&rows), "game");
        let advice = run.outputs.how_to_resume();
        terminal::note(&format!("stopped after {so_far}{advice}"));
    }

    // An error in playing or saving takes precedence over an error in printing.
    run.failure.take().map_or(Ok(()), Err)?;
    let exit = if !run.is_finished {
        Exit::Interrupted
    } else {
        Exit::failed_if(rows.iter().any(|row| row.withdrawn))
    };
    match shown {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(exit),
    }
}

fn print_speed_and_caveats(run: &Run, rows: &[MatchupResult], screen: Screen) {
    if run.games_played > 0 && !screen.quiet {
        let seconds = run.took.as_secs_f64();
        let games = counted(run.games_played, "game");
        let speed = grouped((run.games_played as f64 / seconds).round() as u64);
        terminal::aside(format_args!("\n{games} in {seconds:.2} s: {speed} games a second"));
    }
    if run.plan.options.shard.is_whole() {
        for rows_of_game in group_by(rows, |row| &row.setting.game) {
            for caveat in caveats::of(&rows_of_game) {
                screen.hint(&caveat);
            }
        }
    } else if run.is_finished {
        screen.hint("this is one shard; `gauntlet merge` joins their files");
    }
}
