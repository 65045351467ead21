//! Matches the rows of two files, in whatever order they were saved.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::{MatchupResult, long_seeds};
use crate::results::stats::Role;
use crate::text::counted;
use crate::text::group_by;
use crate::text::terms::{ADJUDICATE, DENSITY, MOVE_TIME, RESUME, SEED, SIZE, SPRT};

/// Returns, for each row of `wanted`, the row of `found` for the same matchup. Fails unless both
/// hold the same matchups, played with the same options.
pub fn align<'a>(
    wanted: &[&MatchupResult],
    found: &'a [MatchupResult],
) -> Result<Vec<&'a MatchupResult>> {
    let by_key: HashMap<_, _> = found.iter().map(|row| (row.key(), row)).collect();
    let mut rows = Vec::new();
    for (index, row) in wanted.iter().enumerate() {
        // Without a match, the row at the same index is used, so that the error can name the option
        // that differs.
        let Some(other) = by_key.get(&row.key()).copied().or(found.get(index)) else {
            bail!("it has no {} against {} at {}", row.player(), row.opponent(), row.setting)
        };
        check_same(row, other)?;
        rows.push(other);
    }
    ensure!(
        found.len() == wanted.len(),
        "it has {}, not {}",
        counted(found.len() as u64, "matchup"),
        wanted.len()
    );
    Ok(rows)
}

/// Fails, naming the first difference, unless both rows have the same players and options.
fn check_same(wanted: &MatchupResult, found: &MatchupResult) -> Result<()> {
    for (wanted, found) in wanted.players.iter().zip(&found.players) {
        let is_edited = wanted.typed == found.typed && wanted.digest != found.digest;
        ensure!(
            !is_edited,
            "it was played by another version of {}\n\
             restore that version, and give the new one a file of its own; or start afresh, \
             without {RESUME}",
            wanted.typed
        );
    }

    let (found_seed, wanted_seed) = (found.setting.seed, wanted.setting.seed);
    ensure!(
        !long_seeds::differ_by_rounding(found_seed, wanted_seed),
        "its {SEED} is {found_seed}, not {wanted_seed}\n{}\n\
         if one saved this file, put the whole seed back with a text editor",
        long_seeds::WARNING
    );

    for ((name, found), (_, wanted)) in named_options(found).into_iter().zip(named_options(wanted))
    {
        ensure!(found == wanted, "its {name} is {found}, not {wanted}");
    }
    Ok(())
}

/// Returns the role of the first player whose fingerprint in `one` contradicts that in `other`.
pub fn changed_player(one: &MatchupResult, other: &MatchupResult) -> Option<Role> {
    Role::BOTH.into_iter().find(|&role| moves_differently(one, other, role))
}

/// Whether the fingerprints of the player in this role contradict each other.
pub fn moves_differently(one: &MatchupResult, other: &MatchupResult, role: Role) -> bool {
    one.fingerprints[role].contradicts(&other.fingerprints[role])
}

/// The name and value of everything that two rows of the same matchup must agree on.
fn named_options(row: &MatchupResult) -> Vec<(&'static str, String)> {
    let (setting, [player, opponent]) = (&row.setting, &row.players);
    let move_time = row.move_time.map(|time| humantime::format_duration(time).to_string());
    vec![
        ("game", setting.game.to_string()),
        ("deal", setting.deal.to_string()),
        (SIZE.name(), setting.sizes_text()),
        (DENSITY.name(), setting.density_text()),
        (SEED.name(), setting.seed.to_string()),
        (SPRT.name(), row.sprt.map_or("off".into(), |sprt| sprt.to_string())),
        (ADJUDICATE.name(), if row.adjudicated { "on" } else { "off" }.into()),
        ("player", player.typed.to_string()),
        ("opponent", opponent.typed.to_string()),
        ("player's label", player.label.to_string()),
        ("opponent's label", opponent.label.to_string()),
        ("baseline", row.baseline().unwrap_or("none").into()),
        (MOVE_TIME.name(), move_time.unwrap_or("the default".into())),
    ]
}

/// Groups the rows by setting, and restores the order in which a round robin or a comparison was
/// played. A spreadsheet may have sorted the rows.
pub fn in_play_order(rows: Vec<MatchupResult>) -> Vec<MatchupResult> {
    let mut ordered = Vec::new();
    for mut rows in group_by(rows, |row| row.setting.clone()) {
        // In a round robin of n players, the first is the `player` of n − 1 rows, the second of
        // n − 2, and so on. The counts are therefore all different, and give the players' order.
        let counts = count_rows_as_player(&rows);
        let distinct_counts: HashSet<usize> = counts.values().copied().collect();
        let is_round_robin = distinct_counts.len() == counts.len();
        let is_comparison = rows.iter().any(|row| row.baseline.is_some());

        if is_round_robin {
            rows.sort_by_key(|row| Reverse([counts[row.player()], counts[row.opponent()]]));
            ordered.extend(rows);
        } else if is_comparison {
            // Against each opponent, the new player's row comes before the old player's.
            for mut pair in group_by(rows, |row| row.players[Role::Opponent].clone()) {
                pair.sort_by_key(|row| row.baseline.is_none());
                ordered.extend(pair);
            }
        } else {
            ordered.extend(rows);
        }
    }
    ordered
}

/// Counts, for every label, the rows in which it is the player rather than the opponent.
fn count_rows_as_player(rows: &[MatchupResult]) -> HashMap<Arc<str>, usize> {
    let mut counts = HashMap::new();
    for row in rows {
        let [player, opponent] = &row.players;
        *counts.entry(player.label.clone()).or_default() += 1;
        counts.entry(opponent.label.clone()).or_default();
    }
    counts
}
