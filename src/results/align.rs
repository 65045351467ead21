//! Matches the rows of two files, in whatever order they were saved.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::MatchupResult;
use crate::grouping::group_by;
use crate::text::counted;

/// For each row of `wanted`, the row of `found` for the same matchup.
pub fn align<'a>(
    wanted: &[&MatchupResult],
    found: &'a [MatchupResult],
) -> Result<Vec<&'a MatchupResult>> {
    let by_key: HashMap<_, _> = found.iter().map(|row| (row.key(), row)).collect();
    let mut rows = Vec::new();
    for (index, row) in wanted.iter().enumerate() {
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

/// Fails, naming the first difference, unless the two are rows of one matchup on the same terms.
fn check_same(wanted: &MatchupResult, found: &MatchupResult) -> Result<()> {
    for (wanted, found) in wanted.players.iter().zip(&found.players) {
        let is_edited = wanted.typed == found.typed && wanted.digest != found.digest;
        ensure!(
            !is_edited,
            "it was played by another version of {}\nrestore that version, and give the new one a file of its own; or start afresh, without --resume",
            wanted.typed
        );
    }
    let mut pairs = terms(found).into_iter().zip(terms(wanted));
    match pairs.find(|(found, wanted)| found != wanted) {
        Some(((name, found), (_, wanted))) => bail!("its {name} is {found}, not {wanted}"),
        None => Ok(()),
    }
}

fn terms(row: &MatchupResult) -> Vec<(&'static str, String)> {
    let (setting, [player, opponent]) = (&row.setting, &row.players);
    let move_time = row.move_time.map(|time| humantime::format_duration(time).to_string());
    vec![
        ("game", setting.game.to_string()),
        ("deal", setting.deal.to_string()),
        ("--size", setting.sizes_text()),
        ("--density", setting.density_text()),
        ("--seed", setting.seed.to_string()),
        ("--sprt", row.sprt.map_or("off".into(), |sprt| sprt.to_string())),
        ("--adjudicate", if row.adjudicated { "on" } else { "off" }.into()),
        ("player", player.typed.to_string()),
        ("opponent", opponent.typed.to_string()),
        ("player's label", player.label.to_string()),
        ("opponent's label", opponent.label.to_string()),
        ("baseline", row.baseline().unwrap_or("none").into()),
        ("--move-time", move_time.unwrap_or("the default".into())),
    ]
}

/// Gathers each setting's rows, and puts those of a round robin or a comparison back in their order of play.
pub fn in_play_order(rows: Vec<MatchupResult>) -> Vec<MatchupResult> {
    let mut settings = group_by(rows, |row| row.setting.clone());
    for rows in &mut settings {
        // The first of n players leads n − 1 rows, the second n − 2, and so on.
        let mut leads = HashMap::<Arc<str>, usize>::new();
        for MatchupResult { players: [player, opponent], .. } in rows.iter() {
            *leads.entry(player.label.clone()).or_default() += 1;
            leads.entry(opponent.label.clone()).or_default();
        }
        if leads.values().collect::<HashSet<_>>().len() == leads.len() {
            rows.sort_by_key(|row| Reverse([leads[row.player()], leads[row.opponent()]]));
        } else if rows.iter().any(|row| row.baseline.is_some()) {
            let opponents = group_by(std::mem::take(rows), |row| row.players[1].clone());
            for mut pair in opponents {
                pair.sort_by_key(|row| row.baseline.is_none());
                rows.extend(pair);
            }
        }
    }
    settings.into_iter().flatten().collect()
}
