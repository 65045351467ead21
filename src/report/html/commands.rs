//! Builds the command lines that reproduce the rows in a section of the report.

use indexmap::IndexSet;

use crate::platform::shell;
use crate::results::comparison::Comparison;
use crate::results::stats::Role;
use crate::results::{DealOrigin, MatchupResult, PlayerId, Sweep};
use crate::text::group_by;
use crate::tournament::tune::Trace;

/// Returns one `tournament` command if the rows form a round robin, and otherwise a `run` command
/// for each player.
pub fn for_setting(rows: &[&MatchupResult]) -> Vec<String> {
    let players: IndexSet<&PlayerId> = rows.iter().flat_map(|row| &row.players).collect();
    let players = Vec::from_iter(players);
    let is_uniform =
        rows.iter().all(|row| run_options(row) == run_options(rows[0]) && row.sprt.is_none());
    if is_uniform && is_round_robin(&players, rows) {
        return vec![command("tournament", &players, rows[0].setting.options(), rows[0])];
    }

    let mut commands = Vec::new();
    for run in group_by(rows, |row| (&row.players[Role::Player], run_options(row))) {
        let mut players = vec![&run[0].players[Role::Player]];
        players.extend(run.iter().map(|row| &row.players[Role::Opponent]));
        commands.push(command("run", &players, run[0].setting.options(), run[0]));
    }
    commands
}

/// Whether the rows are exactly the matchups of a tournament of `players`, in its order.
fn is_round_robin(players: &[&PlayerId], rows: &[&MatchupResult]) -> bool {
    let mut pairings = Vec::new();
    for (index, &player) in players.iter().enumerate() {
        for &opponent in &players[index + 1..] {
            pairings.push([player, opponent]);
        }
    }
    rows.iter().map(|row| row.players.each_ref()).eq(pairings)
}

/// Returns the `run` commands that reproduce exactly the rows of a sweep.
pub fn for_sweep(sweep: &Sweep) -> Vec<String> {
    let mut commands = Vec::new();
    for rows in group_by(sweep.rows.iter().copied(), |row| run_options(row)) {
        for grid in whole_grids(rows) {
            commands.push(command(
                "run",
                &grid[0].players.each_ref(),
                grid_options(&grid),
                grid[0],
            ));
        }
    }
    commands
}

/// Returns the `compare` commands that reproduce exactly these comparisons, which must share their
/// two players, kind of deal and seed.
pub fn for_comparisons(comparisons: &[Comparison]) -> Vec<String> {
    let players = comparisons[0].rows().map(|row| &row.players[Role::Player]);
    let mut commands = Vec::new();
    for rows in
        group_by(comparisons.iter().map(|comparison| comparison.new), |row| run_options(row))
    {
        for grid in whole_grids(rows) {
            let mut options: Vec<String> = opponents(&grid)
                .iter()
                .map(|opponent| format!("--against={}", opponent.typed))
                .collect();
            options.extend(grid_options(&grid));
            if !grid[0].adjudicated {
                options.push("--no-adjudicate".into());
            }
            // The default depends on the players, so the command says what was done.
            if grid.iter().any(|row| row.has_luck()) {
                options.push("--correct-luck".into());
            } else if opponents(&grid).iter().any(|opponent| opponent.is_random()) {
                options.push("--no-correct-luck".into());
            }
            commands.push(command("compare", &players, options, grid[0]));
        }
    }
    commands
}

/// Returns the command of a search, and one more for each time that its budget grew.
pub fn for_search(trace: &Trace) -> Vec<String> {
    let budgets = trace.budgets();
    let files = if budgets.len() > 1 { " --trace trace.csv --resume" } else { "" };
    let known = budgets.iter().filter(|_| !trace.command.is_empty());
    known.map(|games| format!("{} --games {games}{files}", trace.command)).collect()
}

/// Splits rows into groups that one command each can reproduce.
///
/// A command plays every combination of the opponents, sizes and densities that it names. If some
/// combination is missing from the rows, they are split by opponent and density, so that only the
/// size varies within a group.
fn whole_grids(rows: Vec<&MatchupResult>) -> Vec<Vec<&MatchupResult>> {
    let sweep = Sweep::of(rows.clone());
    let cells = sweep.sizes.len().max(1) * sweep.densities.len().max(1) * opponents(&rows).len();
    if cells == rows.len() {
        return vec![rows];
    }
    group_by(rows, |row| (&row.players[Role::Opponent], row.setting.density))
}

fn opponents<'a>(rows: &[&'a MatchupResult]) -> IndexSet<&'a PlayerId> {
    rows.iter().map(|row| &row.players[Role::Opponent]).collect()
}

/// The deal options, with a list of all the sizes and one of all the densities.
fn grid_options(grid: &[&MatchupResult]) -> Vec<String> {
    let [sizes, densities] = Sweep::of(grid.to_vec()).texts().map(|texts| texts.join(","));
    grid[0].setting.options_with(sizes, densities)
}

/// The options that reproduce a row, apart from the deal options.
fn run_options(row: &MatchupResult) -> Vec<String> {
    let mut options = vec!["--games".into(), row.total_games.to_string()];
    if let Some(sprt) = row.sprt {
        options.push(format!("--sprt={sprt}"));
    }
    if row.adjudicated {
        options.push("--adjudicate".into());
    }
    if let Some(time) = row.move_time {
        options.extend(["--move-time".into(), humantime::format_duration(time).to_string()]);
    }
    options
}

/// Builds the command line of the subcommand `name`, with `options` and then the other options of
/// `row`.
fn command(
    name: &str,
    players: &[&PlayerId],
    mut options: Vec<String>,
    row: &MatchupResult,
) -> String {
    options.extend(run_options(row));
    if let DealOrigin::Listed(_) = row.setting.deal {
        options.extend(["--starts".into(), "FILE".into()]);
    }

    let words = players.iter().map(|player| player.typed.to_string()).collect();
    let start = vec!["gauntlet".into(), name.into(), row.setting.game.to_string()];
    // A player that begins with `-` would be read as an option, unless it follows `--`.
    if players.iter().any(|player| player.typed.starts_with('-')) {
        shell::join(&[start, options, vec!["--".into()], words].concat())
    } else {
        shell::join(&[start, words, options].concat())
    }
}
