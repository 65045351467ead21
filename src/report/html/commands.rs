//! The commands that give some rows again.

use indexmap::IndexSet;

use crate::grouping::group_by;
use crate::platform::shell;
use crate::results::{Deal, MatchupResult, PlayerId, Sweep};
use crate::stats::Role;

/// One tournament if the rows make one, and otherwise a run for each player.
pub fn for_setting(rows: &[&MatchupResult]) -> Vec<String> {
    let players: IndexSet<&PlayerId> = rows.iter().flat_map(|row| &row.players).collect();
    let players = Vec::from_iter(players);
    let round_robin = (players.iter().enumerate())
        .flat_map(|(index, &one)| players[index + 1..].iter().map(move |&other| [one, other]));
    let is_uniform = rows.iter().all(|row| terms(row) == terms(rows[0]) && row.sprt.is_none());
    if is_uniform && round_robin.eq(rows.iter().map(|row| row.players.each_ref())) {
        return vec![command("tournament", &players, rows[0].setting.options(), rows[0])];
    }
    let run = |rows: Vec<&&MatchupResult>| {
        let mut players = vec![&rows[0].players[Role::Player]];
        players.extend(rows.iter().map(|row| &row.players[Role::Opponent]));
        command("run", &players, rows[0].setting.options(), rows[0])
    };
    group_by(rows, |row| (&row.players[Role::Player], terms(row))).into_iter().map(run).collect()
}

/// A run over all sizes and densities, for each set of terms that the rows have.
pub fn for_sweep(sweep: &Sweep) -> Vec<String> {
    let run = |rows: Vec<&MatchupResult>| {
        let first = rows[0];
        let [sizes, densities] = Sweep::of(rows).texts().map(|texts| texts.join(","));
        command(
            "run",
            &first.players.each_ref(),
            first.setting.options_with(sizes, densities),
            first,
        )
    };
    group_by(sweep.rows.iter().copied(), |row| terms(row)).into_iter().map(run).collect()
}

/// A comparison over all opponents, sizes and densities, for each seed and set of terms.
pub fn for_comparisons(comparisons: &[&[MatchupResult; 2]]) -> Vec<String> {
    let compare = |group: Vec<&&[MatchupResult; 2]>| {
        let [new, old] = *group[0];
        let opponents: IndexSet<_> =
            group.iter().map(|[new, _]| &new.players[Role::Opponent].typed).collect();
        let [sizes, densities] = Sweep::of(group.iter().map(|[new, _]| new).collect())
            .texts()
            .map(|texts| texts.join(","));
        let mut options: Vec<String> =
            opponents.iter().map(|opponent| format!("--against={opponent}")).collect();
        options.extend(new.setting.options_with(sizes, densities));
        options.extend((!new.adjudicated).then(|| "--no-adjudicate".into()));
        command("compare", &[&new.players[Role::Player], &old.players[Role::Player]], options, new)
    };
    let groups =
        group_by(comparisons, |[new, _]| (&new.setting.deal, new.setting.seed, terms(new)));
    groups.into_iter().map(compare).collect()
}

/// The options that are not about the deals.
fn terms(row: &MatchupResult) -> Vec<String> {
    let mut options = vec!["--games".into(), row.total_games.to_string()];
    options.extend(row.sprt.map(|sprt| format!("--sprt={sprt}")));
    options.extend(row.adjudicated.then(|| "--adjudicate".into()));
    if let Some(time) = row.move_time {
        options.extend(["--move-time".into(), humantime::format_duration(time).to_string()]);
    }
    options
}

fn command(
    name: &str,
    players: &[&PlayerId],
    mut options: Vec<String>,
    row: &MatchupResult,
) -> String {
    options.extend(terms(row));
    if let Deal::Listed(_) = row.setting.deal {
        options.extend(["--starts".into(), "FILE".into()]);
    }
    let words = players.iter().map(|player| player.typed.to_string()).collect();
    let start = vec!["gauntlet".into(), name.into(), row.setting.game.to_string()];
    if players.iter().any(|player| player.typed.starts_with('-')) {
        shell::join(&[start, options, vec!["--".into()], words].concat())
    } else {
        shell::join(&[start, words, options].concat())
    }
}
