//! The commands that give some rows again.

use crate::report::{Name, Row, Setting, Sweep, group_by};
use crate::stats::Role;
use crate::text::shell_line;

/// One tournament if the rows make one, and otherwise a run for each player.
pub fn for_setting(rows: &[Row]) -> Vec<String> {
    let by_name = group_by(rows.iter().flat_map(|row| &row.names), |name| *name);
    let players: Vec<&Name> = by_name.iter().map(|names| names[0]).collect();
    let round_robin = (players.iter().enumerate())
        .flat_map(|(index, &one)| players[index + 1..].iter().map(move |&other| [one, other]));
    let is_uniform =
        rows.iter().all(|row| row.total_games == rows[0].total_games && row.sprt.is_none());
    if is_uniform && round_robin.eq(rows.iter().map(|row| row.names.each_ref())) {
        return vec![command("tournament", &players, &rows[0].setting, &rows[0])];
    }
    let runs = group_by(rows, |row| {
        (&row.names[Role::Player], row.total_games, row.sprt.map(|sprt| sprt.to_string()))
    });
    let run = |rows: Vec<&Row>| {
        let players: Vec<&Name> = [&rows[0].names[Role::Player]]
            .into_iter()
            .chain(rows.iter().map(|row| &row.names[Role::Opponent]))
            .collect();
        command("run", &players, &rows[0].setting, rows[0])
    };
    runs.into_iter().map(run).collect()
}

/// A run over all sizes and densities, for each length that the rows have.
pub fn for_sweep(sweep: &Sweep) -> Vec<String> {
    let run = |rows: Vec<&Row>| {
        let (first, part) = (rows[0], Sweep { rows });
        let setting = Setting {
            size: part.sizes().join(","),
            density: part.densities().join(","),
            ..first.setting.clone()
        };
        command("run", &first.names.each_ref(), &setting, first)
    };
    group_by(sweep.rows.iter().copied(), |row| row.total_games).into_iter().map(run).collect()
}

fn command(name: &str, players: &[&Name], setting: &Setting, row: &Row) -> String {
    let mut options = setting.options();
    options.extend(["--games".into(), row.total_games.to_string()]);
    options.extend(row.sprt.map(|sprt| format!("--sprt={sprt}")));
    if setting.has_listed_starts() {
        options.extend(["--starts".into(), "FILE".into()]);
    }
    let words = players.iter().map(|player| player.typed().into()).collect();
    let start = vec!["gauntlet".into(), name.into(), setting.game.clone()];
    if players.iter().any(|player| player.spec.starts_with('-')) {
        shell_line(&[start, options, vec!["--".into()], words].concat())
    } else {
        shell_line(&[start, words, options].concat())
    }
}
