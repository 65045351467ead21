//! Resumes from the rows of an earlier run.

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use super::incidents::TRIAL_PAIRS;
use super::{Entry, Format, MatchupRow, Plan};
use crate::error::refuse;
use crate::results::resume::{Growth, resume, still_valid};
use crate::results::{MatchupResult, games, released};
use crate::text::counted;
use crate::text::terms::{CORRECT_LUCK, MOVE_TIME};

/// What becomes of the games of an earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reuse {
    /// All are kept, and a player that has changed or is left out is an error.
    Resume,
    /// Those of a player that has changed or is left out are dropped.
    Update,
}

impl Reuse {
    /// Completes "cannot … FILE".
    fn verb(self) -> &'static str {
        if self == Self::Resume { "resume from" } else { "update" }
    }
}

/// The results that a run goes on from.
pub struct PreviousRun {
    pub rows: Vec<MatchupResult>,
    pub reuse: Reuse,
    /// The file that they were read from, if the run has read them itself.
    pub file: Option<String>,
}

impl PreviousRun {
    /// Copies its counts into the plan, so that only the remaining games are played. Returns notes
    /// for the user on anything that could not be checked.
    pub(super) fn fill(self, plan: &mut Plan) -> Result<Vec<String>> {
        let verb = self.reuse.verb();
        match (resume_plan(plan, self.rows, self.reuse), self.file) {
            (Err(why), None) => refuse!("cannot {verb} those results: {why}"),
            (Err(why), Some(file)) => Err(why.context(format!("cannot {verb} {file}"))),
            (notes, _) => notes,
        }
    }
}

fn resume_plan(
    plan: &mut Plan,
    mut saved: Vec<MatchupResult>,
    earlier: Reuse,
) -> Result<Vec<String>> {
    let mut results = plan.results();
    let mut notes = Vec::new();
    if released::assume_move_time(&mut saved, results[0].move_time) {
        let note = format!(
            "the earlier games record no {MOVE_TIME}: they had the default, or are from version 1\n\
                    if this one differs from theirs, start afresh"
        );
        notes.push(note);
    }
    let players = plan.distinct_players();
    released::update_digests(&mut saved, |id| {
        let player = players.get(&*id.label).filter(|player| player.id.digest != id.digest)?;
        Some((player.files.version_1_digest()?, player.id.digest.clone()?))
    });
    if earlier == Reuse::Update {
        saved = still_valid(&results, saved, &mut notes)?;
    }
    notes.extend(unchecked_players(plan, &results, &saved));

    let had_luck = saved.iter().any(MatchupResult::has_luck);
    let has_luck = results.iter().any(MatchupResult::has_luck);
    if has_luck && !had_luck {
        notes.push(
            "the earlier games have no record of their luck, so the comparison goes on uncorrected"
                .into(),
        );
    }
    let is_comparison = plan.options.format == Format::Comparison;
    let loses_luck = is_comparison && had_luck && !has_luck;

    let shard = plan.options.shard;
    let growth = match (earlier, plan.options.format) {
        (Reuse::Update, _) => Growth::AnyMatchups,
        (_, Format::RoundRobin) => Growth::NewPlayers,
        _ => Growth::None,
    };
    resume(&mut results, |result| shard.of(result.total_games / 2), &saved, growth)?;
    ensure!(
        !loses_luck,
        "it was corrected for luck, and this run would not be\nadd {CORRECT_LUCK}"
    );
    for (row, mut result) in plan.rows_mut().zip(results) {
        // The opening trial needs to know who has moved, and the counts of adjudicated games do not
        // show that. A matchup that was interrupted during its trial therefore starts again.
        let is_unfinished =
            result.first_pair + result.tally.pairs < shard.of(result.total_games / 2).end;
        if result.adjudicated && result.tally.pairs < TRIAL_PAIRS && is_unfinished {
            result.clear();
        }
        row.result = result;
    }

    let is_over = |row: &MatchupRow| {
        let result = &row.result;
        result.is_decided() || result.first_pair + result.tally.pairs == plan.pairs(result).end
    };
    if plan.entries.iter().all(|entry| is_over(&entry.row)) {
        let games = counted(games(plan.rows().map(|row| &row.result)), "game");
        notes
            .push(format!("nothing is left to play, so these are the earlier results, of {games}"));
    }

    for comparison in plan.entries.iter().filter_map(Entry::comparison) {
        ensure!(
            comparison.new.games() == comparison.old.games(),
            "the two rows of a comparison have different games"
        );
    }
    Ok(notes)
}

/// Writes a note for each player of the earlier games that could have changed undetected.
fn unchecked_players(
    plan: &Plan,
    wanted: &[MatchupResult],
    saved: &[MatchupResult],
) -> Vec<String> {
    let counted: Vec<_> = saved.iter().filter(|row| !row.withdrawn).collect();
    let earlier: IndexSet<_> = counted.iter().flat_map(|row| &row.players).collect();
    let lacking_now = lacking_fingerprints(wanted);
    let lacking_then = lacking_fingerprints(counted);

    let mut notes = Vec::new();
    let mut unrecorded = Vec::new();
    for (label, player) in plan.distinct_players() {
        if !earlier.contains(&player.id) || player.is_built_in() {
            continue;
        }
        if player.is_plugin {
            notes.push(format!(
                "{label} is a plugin's strategy, so a change in it shows only if it alters one of a \
                 few dozen moves\n\
                 if it has changed, start afresh: resuming would mix two versions"
            ));
        } else if lacking_now.contains(label) {
            notes.push(format!(
                "{label} has no fingerprint, since its replies do not repeat or did not come in time\n\
                 so only its files were checked, and another change would go unseen; if there was one, start afresh"
            ));
        } else if lacking_then.contains(label) {
            unrecorded.push(label);
        }
    }
    if !unrecorded.is_empty() {
        notes.push(format!(
            "the earlier games record no fingerprint of {}, so only the sources were checked\n\
             if a data file has changed since, start afresh",
            unrecorded.join(", ")
        ));
    }
    notes
}

/// The labels of the players that have no fingerprint in some row.
fn lacking_fingerprints<'a>(
    rows: impl IntoIterator<Item = &'a MatchupResult>,
) -> IndexSet<&'a str> {
    let seats = rows.into_iter().flat_map(|row| row.players.iter().zip(&row.fingerprints));
    seats
        .filter(|(_, fingerprint)| !fingerprint.has_replies())
        .map(|(player, _)| &*player.label)
        .collect()
}
