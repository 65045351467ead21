//! A run on the terminal: its warnings, its progress and its results.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::exit::{Exit, is_closed_pipe};
use super::incidents;
use super::monitor::{Monitor, warn_before_playing};
use super::options::RunArgs;
use super::terminal::{self, Screen};
use crate::grouping::group_by;
use crate::platform::host;
use crate::platform::interrupt::interrupted;
use crate::results::{MatchupResult, caveats, games};
use crate::run::{OutputPaths, Plan, ReservedOutputs, Run};
use crate::text::{counted, grouped};

/// An examination that takes longer than this gets a note, so that the wait is understood.
const SLOW_EXAMINATION: Duration = Duration::from_secs(5);

/// Plays a plan, writes the files at `paths`, and calls `present` to print the tables. The
/// tables are printed even if the run is cut short or cannot be saved.
pub fn play(
    mut plan: Plan,
    args: &RunArgs,
    paths: &OutputPaths,
    present: impl FnOnce(&Run, &[MatchupResult], Screen) -> Result<()>,
) -> Result<Exit> {
    let outputs = ReservedOutputs::of(paths, &plan, terminal::note)?;
    let screen = Screen { stdout_taken: outputs.takes_stdout(), quiet: args.work.quiet };
    let (clock, mut has_explained) = (Instant::now(), false);
    // No game has been played yet, so an interrupt may simply end the process.
    let _ = plan.examine(outputs.has_any(), |_| {
        if clock.elapsed() > SLOW_EXAMINATION && !std::mem::replace(&mut has_explained, true) {
            screen.hint("before the games, each player is asked some requests twice, to see whether it remembers");
        }
        ControlFlow::Continue(())
    })?;
    let outputs = outputs.open(&mut plan)?;
    warn_before_playing(&plan, screen);

    host::defer_interrupts();
    let mut run = Run::new(plan, outputs);
    let mut monitor = Monitor::new(screen);
    let clock = Instant::now();
    let played = run.play(|progress| {
        monitor.show(progress);
        ControlFlow::Continue(())
    });
    let took = clock.elapsed();
    drop(monitor);
    if matches!(played, Ok(ControlFlow::Break(()))) && !interrupted() {
        // Without an interrupt, a run stops early only if its one output is a log on a pipe, and
        // the reader has closed that pipe.
        return Ok(Exit::Done);
    }

    if !interrupted() {
        run.find_divergences();
    }
    let mut rows = run.plan.results();
    rows.retain(|row| run.is_finished || row.games() > 0);
    let mut shown = if rows.is_empty() { Ok(()) } else { present(&run, &rows, screen) };
    if shown.is_ok() {
        shown = incidents::report(&run, screen);
    }
    if shown.is_ok() {
        print_speed_and_caveats(&run, &rows, took, screen);
    }
    run.plan.failures_to_quit().iter().for_each(|failure| terminal::note(failure));
    if !run.is_finished && (played.is_ok() || !rows.is_empty()) {
        let so_far = counted(games(&rows), "game");
        let advice = run.outputs.how_to_resume();
        terminal::note(&format!("stopped after {so_far}{advice}"));
    }

    // An error in playing or saving takes precedence over an error in printing.
    let exit = if played?.is_break() {
        Exit::Interrupted
    } else {
        Exit::failed_if(rows.iter().any(|row| row.withdrawn))
    };
    match shown {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(exit),
    }
}

fn print_speed_and_caveats(run: &Run, rows: &[MatchupResult], took: Duration, screen: Screen) {
    if run.games_played > 0 && !screen.quiet {
        let seconds = took.as_secs_f64();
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
