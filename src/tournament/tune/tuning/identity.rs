//! What identifies a search, so that only the same search is resumed from a trace.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::Tuning;
use crate::error::refuse;
use crate::files::digest;
use crate::results::PlayerId;
use crate::results::stats::Role;
use crate::tournament::tune::{Parameter, Trace, released};
use crate::tournament::{PlayerInfo, Procedure};

/// All that decides a search, besides its budget.
#[derive(Default)]
pub struct Terms {
    setting: String,
    switches: String,
    move_time: Duration,
    /// The players' specs, and the parameters.
    rest: Vec<String>,
}

impl Terms {
    /// The digest of the search that began with this budget. It is stored, so it must not change.
    fn digest(&self, budget: u64) -> String {
        let limits = format!("{budget} {}", self.move_time.as_nanos());
        digest([&self.setting, &self.switches, &limits].into_iter().chain(&self.rest))
    }
}

impl Tuning<'_> {
    /// Finds and examines the players, names the search after them, and returns their files. This fails if a
    /// player cannot be found, or refuses an end of a range. A search that writes files
    /// `identifies` the players too.
    pub fn find_players(&mut self, identifies: bool) -> Result<Vec<PathBuf>> {
        let mut ends = self.tournament.clone();
        ends.options.players = vec![
            format!("low={}", self.template.player_at_share(0.0)),
            format!("high={}", self.template.player_at_share(1.0)),
        ];
        for (index, opponent) in self.opponents.iter().enumerate() {
            // Stored digests have the first of these labels.
            let label =
                if index == 0 { "the opponent".into() } else { format!("opponent {}", index + 1) };
            ends.options.players.push(format!("{label}={}", opponent.typed));
        }
        let baseline = ends.baseline.as_ref();
        ends.options.players.extend(baseline.map(|player| format!("the baseline={player}")));
        let mut plan = ends.plan(Procedure::default(), std::mem::take(&mut self.finder))?;
        let _ = plan.examine(identifies, |_| ControlFlow::Continue(()))?;
        // The players are known by their places, since a label of the user's lengthens ours.
        let players = plan.distinct_players();
        let searched: Vec<_> = players.values().copied().take(2 + self.opponents.len()).collect();
        if let Some((_, baseline)) = players.get_index(searched.len()) {
            // The closing comparison labels the baseline, so any label of the user's is dropped.
            self.tournament.baseline = Some(baseline.word.clone());
        }
        let fingerprint = |player: &PlayerInfo| {
            let mut seats = plan.rows().flat_map(|row| Role::BOTH.map(|role| (&row.result, role)));
            let seat = seats.find(|(row, role)| row.players[*role] == player.id);
            seat.map(|(row, role)| row.fingerprints[role].clone()).unwrap_or_default()
        };
        self.trace.ends = [searched[0], searched[1]].map(fingerprint);
        self.restarts_player = searched[0].is_restarted() || searched[1].is_restarted();
        for (opponent, &player) in self.opponents.iter_mut().zip(&searched[2..]) {
            opponent.spec = PlayerId { typed: player.id.word.clone(), ..player.id.clone() }.spec();
            opponent.is_restarted = player.is_restarted();
            if self.trace.opponents.insert(opponent.spec.clone(), fingerprint(player)).is_some() {
                refuse!("{} is an opponent twice", player.id.word);
            }
        }
        let files = plan.inputs();

        let options = &plan.options;
        let setting = plan.entries[0].row.result.setting();
        let switches = [options.adjudicate, options.correct_luck]
            .map(|on| on.map_or('-', |on| if on { 'y' } else { 'n' }));
        let parameters = self.template.parameters.iter().map(Parameter::terms);
        self.terms = Terms {
            setting: setting.to_string(),
            switches: String::from_iter(switches),
            move_time: options.limits.per_move,
            rest: searched.iter().map(|player| player.id.spec()).chain(parameters).collect(),
        };
        self.trace.digest = self.terms.digest(self.budget);
        let opponents = Vec::from_iter(self.opponents.iter().map(|opponent| &*opponent.typed));
        self.trace.title = format!(
            "{} against {} at {setting}",
            self.tournament.options.players[0],
            opponents.join(" and ")
        );
        drop(players);
        self.finder = plan.finder;
        Ok(files)
    }

    /// Goes on from an earlier run of this search, which may have had a smaller budget.
    /// [`find_players`](Self::find_players) comes first.
    pub fn resume(&mut self, mut earlier: Trace) -> Result<()> {
        let digest = earlier.digest.clone();
        let began_with = |budget: u64| self.terms.digest(budget) == digest;
        released::upgrade(&mut earlier, &self.opponents[0].spec, began_with, self.budget);
        let budgets = earlier.budgets();
        ensure!(
            budgets.first().is_some_and(|&first| began_with(first)),
            "it is from another search: the player, a file that it uses, a parameter or an option \
             differs\n\
             give the same command with the same files, or start afresh without --resume"
        );
        if let Some(&largest) = budgets.last().filter(|&&largest| largest > self.budget) {
            bail!("its search has --games {largest}, and a budget can only grow");
        }
        let opponents = earlier.opponents.iter();
        let opponents =
            opponents.filter_map(|(spec, then)| Some((then, self.trace.opponents.get(spec)?)));
        for (then, now) in earlier.ends.iter().zip(&self.trace.ends).chain(opponents) {
            ensure!(
                !then.contradicts(now),
                "a player moves differently now or has other data, though its sources are the same\n\
                 restore its data files and packages, or start afresh without --resume"
            );
        }
        self.trace.digest = digest;
        self.earlier = earlier;
        Ok(())
    }
}
