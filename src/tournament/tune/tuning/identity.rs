//! What identifies a search, so that only the same search is resumed from a trace.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Tuning;
use crate::files::digest;
use crate::results::stats::Role;
use crate::tournament::tune::{Parameter, Trace};
use crate::tournament::{PlayerInfo, Procedure};

impl Tuning<'_> {
    /// Finds and examines the players, names the search after them, and returns their files. This fails if a
    /// player cannot be found, or refuses an end of a range. A search that writes files
    /// `identifies` the players too.
    pub fn find_players(&mut self, identifies: bool) -> Result<Vec<PathBuf>> {
        let mut ends = self.tournament.clone();
        ends.options.players = vec![
            format!("low={}", self.template.player_at_share(0.0)),
            format!("high={}", self.template.player_at_share(1.0)),
            format!("the opponent={}", self.opponent),
        ];
        let baseline = ends.baseline.as_ref();
        ends.options.players.extend(baseline.map(|player| format!("the baseline={player}")));
        let mut plan = ends.plan(Procedure::default(), std::mem::take(&mut self.finder))?;
        let _ = plan.examine(identifies, |_| ControlFlow::Continue(()))?;
        // The players are known by their places, since a label of the user's lengthens ours.
        let players = plan.distinct_players();
        let searched = [0, 1, 2].map(|place| players[place]);
        if let Some((_, baseline)) = players.get_index(searched.len()) {
            // The closing comparison labels the baseline, so any label of the user's is dropped.
            self.tournament.baseline = Some(baseline.word.clone());
        }
        self.trace.fingerprints = searched.map(|player| {
            let mut seats = plan.rows().flat_map(|row| Role::BOTH.map(|role| (&row.result, role)));
            let seat = seats.find(|(row, role)| row.players[*role] == player.id);
            seat.map(|(row, role)| row.fingerprints[role].clone()).unwrap_or_default()
        });
        let [low, high, opponent] = searched.map(PlayerInfo::is_restarted);
        self.restarts_player = low || high;
        self.restarts_opponent = opponent;
        let files = plan.inputs();

        let options = &plan.options;
        let setting = plan.entries[0].row.result.setting();
        let switches = [options.adjudicate, options.correct_luck]
            .map(|on| on.map_or('-', |on| if on { 'y' } else { 'n' }));
        let parameters = self.template.parameters.iter().map(Parameter::terms);
        let specs = searched.map(|player| player.id.spec());
        let move_time = options.limits.per_move.as_nanos();
        let parts = [
            setting.to_string(),
            String::from_iter(switches),
            format!("{} {move_time}", self.budget),
        ];
        self.trace.digest = digest(parts.into_iter().chain(specs).chain(parameters));
        self.trace.title = format!(
            "{} against {} at {setting}",
            self.tournament.options.players[0], self.opponent
        );
        drop(players);
        self.finder = plan.finder;
        Ok(files)
    }

    /// Goes on from an earlier run of this search. [`find_players`](Self::find_players) comes first.
    pub fn resume(&mut self, earlier: Trace) -> Result<()> {
        ensure!(
            earlier.digest == self.trace.digest,
            "it is from another search: the player, a parameter, --games or another option differs\n\
             give the same command, or start afresh without --resume"
        );
        for (then, now) in earlier.fingerprints.iter().zip(&self.trace.fingerprints) {
            ensure!(
                !then.contradicts(now),
                "a player moves differently now or has other data, though its sources are the same\n\
                 restore its data files and packages, or start afresh without --resume"
            );
        }
        self.earlier = earlier.candidates;
        Ok(())
    }
}
