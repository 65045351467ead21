//! Results on the terminal, for each kind of run.

use anyhow::Result;

use super::incidents::replay_command;
use super::terminal::{Screen, wrapped};
use crate::game::Size;
use crate::grouping::group_by;
use crate::report::tables;
use crate::results::{MatchupResult, Setting, Standing, Sweep, caveats, comparison};
use crate::run::Run;
use crate::text::{counted, indented};

const DIVERGENCES_SHOWN: usize = 3;

/// One player against each opponent, as a table or as grids.
pub fn gauntlet(rows: &[MatchupResult], screen: Screen) -> Result<()> {
    let sweeps = Sweep::all(rows);
    if sweeps.is_empty() {
        screen.heading(format_args!("{} at {}", rows[0].player(), rows[0].setting))?;
        screen.say(format_args!("\n{}", tables::matchups(rows)))?;
    }
    for (index, sweep) in sweeps.iter().enumerate() {
        if index > 0 {
            screen.say("")?;
        }
        present_sweep(sweep, screen)?;
    }
    for row in rows {
        let Some(outcome) = caveats::sprt_outcome(row) else { continue };
        let outcome = comparison::placed(row, !sweeps.is_empty(), outcome);
        screen.say(format_args!("\n{}", wrapped("", &outcome)))?;
    }
    Ok(())
}

fn present_sweep(sweep: &Sweep, screen: Screen) -> Result<()> {
    let (player, opponent) = (sweep.rows[0].player(), sweep.rows[0].opponent());
    let setting = Setting { sizes: None, ..sweep.rows[0].setting.clone() };
    screen.heading(format_args!("{player} against {opponent} at {setting}"))?;
    screen.say(format_args!("\n{}", tables::grid(sweep)))?;
    if let Some(hardest) = sweep.hardest().map(|row| row.setting.size_and_density()) {
        screen.say(format_args!("\nHardest for {player}: {hardest}."))?;
    }
    Ok(())
}

/// The standings and the cross table of each setting.
pub fn league(settings: &[Vec<Standing>], screen: Screen) -> Result<()> {
    for (index, standings) in settings.iter().enumerate() {
        screen.heading(format_args!(
            "{}{}",
            if index > 0 { "\n" } else { "" },
            standings[0].setting
        ))?;
        screen.say(format_args!("\n{}", tables::standings(standings)))?;
        screen.say(format_args!("\n{}", tables::cross_table(standings)))?;
    }
    Ok(())
}

/// The two players' rows for each setting, and what their difference shows.
pub fn comparisons(rows: &[MatchupResult], screen: Screen) -> Result<()> {
    let settings = group_by(rows, |row| (&row.setting, row.adjudicated));
    for (index, rows) in settings.iter().enumerate() {
        screen.heading(format_args!("{}{}", if index > 0 { "\n" } else { "" }, rows[0].setting))?;
        screen.say(format_args!("\n{}", tables::comparison(rows)))?;
        for text in rows
            .iter()
            .flat_map(|row| [comparison::sentence(row), caveats::sprt_outcome(row)])
            .flatten()
        {
            screen.say(format_args!("\n{}", wrapped("", &text)))?;
        }
    }
    Ok(())
}

/// The smallest positions in which the players of a comparison parted, or that there are none.
pub fn divergences(run: &Run, screen: Screen) -> Result<()> {
    let rows = run.plan.results.iter().enumerate();
    let mut found: Vec<_> = rows
        .flat_map(|(index, row)| row.divergences().iter().map(move |one| (index, one)))
        .collect();
    found.sort_by_cached_key(|(_, divergence)| Size::of(&divergence.position));
    found.dedup_by_key(|(_, divergence)| (&divergence.position, &divergence.moves));
    if !found.is_empty() {
        screen.say(
            "\nThe smallest positions in which they chose differently, and only one of them won:",
        )?;
    } else if run.games_played > 0 && !run.plan.results.iter().any(|row| row.withdrawn) {
        let games = counted(run.games_played / 2, "game");
        let is_level = run
            .plan
            .results
            .iter()
            .flat_map(|row| &row.baseline)
            .all(|baseline| baseline.differences.are_all_level());
        if run.incidents.iter().all(|incidents| !incidents.chose_differently) {
            screen.say(format_args!(
                "\nThey never differed: they chose the same moves in all {games}."
            ))?;
        } else if is_level {
            screen.say(
                "\nThey chose differently at times, but that never changed the result of a deal.",
            )?;
        }
    }
    for &(index, divergence) in found.iter().take(DIVERGENCES_SHOWN) {
        let labels = [index, index + 1].map(|index| run.plan.results[index].player());
        screen
            .say(format_args!("\n{}", indented(&comparison::describe(divergence, labels), "  ")))?;
        for index in [index, index + 1] {
            screen
                .say(format_args!("    {}", replay_command(&run.plan, index, divergence.number)))?;
        }
    }
    Ok(())
}
