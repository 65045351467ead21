//! A run on the terminal: its warnings, its progress and its results.

use std::ops::ControlFlow;
use std::path::PathBuf;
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
use crate::run::{OutputPaths, Outputs, Plan, Run};
use crate::text::{counted, grouped};

/// Plays a plan with the outputs that `args` name, and has `present` print its tables. They
/// are shown even if the run is cut short, or cannot be saved.
pub fn play(
    mut plan: Plan,
    args: &RunArgs,
    standings: Option<&PathBuf>,
    present: impl FnOnce(&Run, &[MatchupResult], Screen) -> Result<()>,
) -> Result<Exit> {
    let paths = OutputPaths {
        results: args.out.as_ref(),
        log: args.log.as_ref(),
        standings,
        resume: args.resume,
    };
    let outputs = Outputs::open(&paths, &mut plan, terminal::note)?;
    let screen = Screen { stdout_taken: outputs.takes_stdout, quiet: args.work.quiet };
    warn_before_playing(&plan, screen);

    host::defer_interrupts();
    let (mut run, mut monitor, clock) =
        (Run::new(plan, outputs), Monitor::new(screen), Instant::now());
    let played = run.play(|progress| {
        monitor.show(progress);
        ControlFlow::Continue(())
    });
    let took = clock.elapsed();
    drop(monitor);
    if matches!(played, Ok(ControlFlow::Break(()))) && !interrupted() {
        // The log was all that was asked for, and its reader has left.
        return Ok(Exit::Done);
    }

    run.find_divergences();
    let mut rows = run.plan.results.clone();
    rows.retain(|row| run.is_finished || row.games() > 0);
    let shown = if rows.is_empty() { Ok(()) } else { present(&run, &rows, screen) };
    let shown = match shown.and_then(|()| incidents::report(&run, screen)) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        shown => shown.map(|()| comment(&run, &rows, took, screen)),
    };
    if !run.is_finished && (played.is_ok() || !rows.is_empty()) {
        let (so_far, advice) = (counted(games(&rows), "game"), run.outputs.how_to_resume());
        terminal::note(&format!("stopped after {so_far}{advice}"));
    }
    let exit = if played?.is_break() {
        Exit::Interrupted
    } else {
        Exit::failed_if(rows.iter().any(|row| row.withdrawn))
    };
    shown.map(|()| exit)
}

/// Says how fast it went, and what to make of the results.
fn comment(run: &Run, rows: &[MatchupResult], took: Duration, screen: Screen) {
    if run.games_played > 0 && !screen.quiet {
        let (seconds, games) = (took.as_secs_f64(), counted(run.games_played, "game"));
        let speed = grouped((run.games_played as f64 / seconds).round() as u64);
        terminal::aside(format_args!("\n{games} in {seconds:.2} s: {speed} games a second"));
    }
    if run.plan.options.shard.is_whole() {
        let games = group_by(rows, |row| &row.setting.game);
        games.iter().flat_map(|rows| caveats::of(rows)).for_each(|caveat| screen.hint(&caveat));
    } else if run.is_finished {
        screen.hint("this is one shard; `gauntlet merge` joins their files");
    }
}
