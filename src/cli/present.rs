//! Results on the terminal, for each kind of run.

use anyhow::Result;
use indexmap::IndexSet;

use super::forfeits::replay_command;
use super::terminal::{Screen, note, wrapped};
use crate::game::Size;
use crate::program::without_arguments;
use crate::report::tables;
use crate::results::benchmark::Benchmark;
use crate::results::comparison::{self, Comparison, Findings};
use crate::results::stats::Role;
use crate::results::{MatchupResult, Setting, Sweep, adjudication_mark, caveats, standings};
use crate::text::group_by;
use crate::text::{counted, indented};
use crate::tournament::{Entry, Run};

const DIVERGENCES_SHOWN: usize = 3;

/// Prints one player's results against each opponent: a table, or for a sweep a grid for each
/// opponent.
pub fn gauntlet(rows: &[MatchupResult], screen: Screen) -> Result<()> {
    let sweeps = Sweep::all(rows);
    if sweeps.is_empty() {
        let mark = adjudication_mark(&[&rows[0]]);
        screen.heading(format_args!("{} at {}{mark}", rows[0].player(), rows[0].setting))?;
        screen.say(format_args!("\n{}", tables::matchups(rows)))?;
    }

    for (index, sweep) in sweeps.iter().enumerate() {
        if index > 0 {
            screen.say("")?;
        }
        present_sweep(sweep, screen)?;
    }
    present_timings(&Vec::from_iter(rows), screen)?;
    for row in rows {
        let Some(outcome) = caveats::sprt_outcome(row) else { continue };
        let outcome = comparison::with_setting(row, !sweeps.is_empty(), outcome);
        screen.say(format_args!("\n{}", wrapped("", &outcome)))?;
    }
    Ok(())
}

/// Prints the players' times, if they were taken.
fn present_timings(rows: &[&MatchupResult], screen: Screen) -> Result<()> {
    if let Some(table) = tables::timings(rows) {
        screen.say(format_args!("\n{table}"))?;
    }
    Ok(())
}

fn present_sweep(sweep: &Sweep, screen: Screen) -> Result<()> {
    let (player, opponent) = (sweep.rows[0].player(), sweep.rows[0].opponent());
    let setting = Setting { sizes: None, ..sweep.rows[0].setting.clone() };
    let mark = adjudication_mark(&sweep.rows);
    screen.heading(format_args!("{player} against {opponent} at {setting}{mark}"))?;
    screen.say(format_args!("\n{}", tables::grid(sweep)))?;
    if let Some(hardest) = sweep.hardest().map(|row| row.setting.size_and_density()) {
        screen.say(format_args!("\nHardest for {player}: {hardest}."))?;
    }
    Ok(())
}

/// Prints the standings and the cross table for the rows of each setting.
pub fn league(settings: &[Vec<&MatchupResult>], screen: Screen) -> Result<()> {
    for (index, rows) in settings.iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        screen.heading(format_args!("{gap}{}{}", rows[0].setting, adjudication_mark(rows)))?;
        let standings = standings::rank(rows);
        screen.say(format_args!("\n{}", tables::standings(&standings)))?;
        screen.say(format_args!("\n{}", tables::cross_table(&standings)))?;
        present_timings(rows, screen)?;
    }
    Ok(())
}

/// Prints what some comparisons of two players show as a whole, and then in each setting.
pub fn comparisons(comparisons: &[Comparison], screen: Screen) -> Result<()> {
    let findings = Findings::of(comparisons);
    if let Some(summary) = findings.summary() {
        screen.say(format_args!("{}\n", wrapped("", &summary)))?;
    }
    let settings = group_by(comparisons, |comparison| &comparison.new.setting);
    for (index, comparisons) in settings.iter().enumerate() {
        let rows: Vec<_> = comparisons.iter().flat_map(|comparison| comparison.rows()).collect();
        let gap = if index > 0 { "\n" } else { "" };
        screen.heading(format_args!("{gap}{}{}", rows[0].setting, adjudication_mark(&rows)))?;
        screen.say(format_args!("\n{}", tables::comparison(&rows)))?;
        present_timings(&rows, screen)?;
        for sentence in comparisons.iter().flat_map(|&&comparison| findings.sentences(comparison)) {
            screen.say(format_args!("\n{}", wrapped("", &sentence)))?;
        }
    }
    Ok(())
}

/// Prints each benchmark's table and sentence, after their caveats.
pub fn benchmarks(benchmarks: &[Benchmark], screen: Screen) -> Result<()> {
    let caveats: IndexSet<String> = benchmarks.iter().flat_map(Benchmark::caveats).collect();
    caveats.iter().for_each(|caveat| note(caveat));
    for (index, benchmark) in benchmarks.iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        screen.heading(format_args!("{gap}{}", benchmark.setting))?;
        screen.say(format_args!("\n{}", tables::speeds(benchmark)))?;
        screen.say(format_args!("\n{}", wrapped("", &benchmark.sentence())))?;
    }
    Ok(())
}

/// Prints the [`comparisons`] of a run, except those that it was stopped before beginning.
pub fn comparisons_of(run: &Run, screen: Screen) -> Result<()> {
    let all = run.plan.entries.iter().filter_map(Entry::comparison);
    let begun: Vec<_> =
        all.filter(|comparison| run.is_finished || comparison.new.games() > 0).collect();
    comparisons(&begun, screen)
}

/// Prints the smallest positions in which the two compared players chose differently, each with the
/// commands that replay its games. If there are none, it says why.
pub fn divergences(run: &Run, screen: Screen) -> Result<()> {
    note_shared_import(run);
    if screen.quiet {
        return Ok(());
    }
    let mut found = Vec::new();
    for entry in &run.plan.entries {
        found.extend(entry.row.result.divergences().iter().map(|divergence| (entry, divergence)));
    }
    found.sort_by_cached_key(|(_, divergence)| Size::of(&divergence.position));
    found.dedup_by_key(|(_, divergence)| (&divergence.position, &divergence.moves));
    // Where both moves lose, neither was a mistake.
    found.retain(|(_, divergence)| divergence.wins_by_force != Some([false, false]));
    // Where both moves win, luck decided the game, so one example is enough.
    let (mut found, alike): (Vec<_>, Vec<_>) = found
        .into_iter()
        .partition(|(_, divergence)| divergence.wins_by_force.is_none_or(|[new, old]| new != old));
    found.extend(alike.first());

    if !found.is_empty() {
        screen.say(
            "\nThe smallest positions in which they chose differently, and only one of them won:",
        )?;
    } else if run.games_played > 0 && !run.plan.rows().any(|row| row.result.withdrawn) {
        explain_lack_of_divergences(run, screen)?;
    }

    for &(entry, divergence) in found.iter().take(DIVERGENCES_SHOWN) {
        let Some(compared) = entry.comparison() else { continue };
        let description =
            comparison::describe(divergence, compared.rows().map(MatchupResult::player));
        screen.say(format_args!("\n{}", indented(&description, "  ")))?;
        for row in entry.rows() {
            let command =
                replay_command(&run.plan.options, row, divergence.number, row.result.adjudicated);
            screen.say(format_args!("    {command}"))?;
        }
    }
    Ok(())
}

/// Warns if two players that never differ import the same file, since an edit to it changes both.
fn note_shared_import(run: &Run) {
    let Entry { row, baseline: Some(baseline), .. } = &run.plan.entries[0] else { return };
    let [new, old] = [row, baseline].map(|row| &row.players[Role::Player]);
    if run.games_played > 0
        && !run.plan.rows().any(|row| row.incidents.chose_differently)
        && let Some(file) = new.import_shared_with(old)
    {
        note(&format!(
            "{} and {} both import {}, so a change to that file is in both\n\
             to meet the whole of an earlier version, name its commit: {}@HEAD",
            new.id.label,
            old.id.label,
            file.display(),
            without_arguments(&new.word)
        ));
    }
}

/// Says that the two players never chose differently, or that it never mattered, if either is so.
fn explain_lack_of_divergences(run: &Run, screen: Screen) -> Result<()> {
    let ever_differed = run.plan.rows().any(|row| row.incidents.chose_differently);
    let mut baselines = run.plan.rows().filter_map(|row| row.result.baseline.as_ref());
    let is_level = baselines.all(|baseline| baseline.differences.are_all_level());
    if !ever_differed {
        // Each of the two players played half of the run's games.
        let games = counted(run.games_played / 2, "game");
        screen.say(format_args!(
            "\nThey never differed: they chose the same moves in all {games}."
        ))?;
    } else if is_level {
        screen.say(
            "\nThey chose differently at times, but that never changed the result of a deal.",
        )?;
    }
    Ok(())
}
