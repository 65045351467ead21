//! The result of one matchup, with the setting, players and options that identify it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{Fingerprint, Nature, PlayerId, Setting};
use crate::Side;
use crate::referee::{Divergence, Forfeit};
use crate::results::stats::{
    Differences, Interval, Lead, LuckSums, Role, Sprt, Tally, Timing, Verdict,
};

/// The games of one player against one opponent, from the player's side: a row of the CSV.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchupResult {
    pub(crate) setting: Setting,
    /// The player and the opponent, indexed by [`Role`].
    pub(crate) players: [PlayerId; 2],
    /// Indexed by role.
    pub(crate) fingerprints: [Fingerprint; 2],
    /// Indexed by role.
    pub(crate) natures: [Nature; 2],
    /// Whether the row records its format's version, as those of versions 1 to 3 do not.
    pub(crate) is_versioned: bool,
    /// Indexed by role: the number of the first game that the player forfeited when the game was
    /// played on past the point of adjudication.
    pub(crate) hidden_forfeits: [Option<u64>; 2],
    /// Whether the result is from a class's league, whose seed and file names are kept from
    /// students.
    pub(crate) is_of_class: bool,
    /// The number of the first pair that is counted. It is above 0 only in a shard.
    pub(crate) first_pair: u64,
    pub(crate) tally: Tally,
    pub(crate) withdrawn: bool,
    /// The games that were asked for, over all shards.
    pub(crate) total_games: u64,
    pub(crate) adjudicated: bool,
    pub(crate) sprt: Option<Sprt>,
    /// The time limit for a move, or `None` for the default.
    pub(crate) move_time: Option<Duration>,
    /// How many starts were listed, unless the games make exactly one pass through them.
    pub(crate) start_count: Option<u64>,
    /// In a comparison, the new player's row holds its differences from the old player here.
    pub(crate) baseline: Option<Baseline>,
    pub(crate) details: RunDetails,
}

/// What a results file does not hold: why games were forfeited or a player was withdrawn, and how
/// long the players took.
#[derive(Clone, Debug, Default)]
pub struct RunDetails {
    /// Indexed by role.
    pub forfeits: [Vec<Forfeit>; 2],
    pub withdrawal: Option<String>,
    /// Indexed by role.
    pub timings: [Option<Arc<Timing>>; 2],
}

/// What is unsaved is ignored in comparisons, so that a result still equals itself after it has been
/// written to a file and read back.
impl PartialEq for RunDetails {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How the new player of a comparison did relative to the old player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    /// The old player's label.
    pub label: Arc<str>,
    pub differences: Differences,
    /// The sums of the differences in luck, if that was measured in all of the games.
    pub luck: Option<LuckSums>,
    /// Positions in which the two players chose differently. They are not saved in any file.
    pub divergences: Vec<Divergence>,
}

impl Baseline {
    /// Adds further deals. Their luck is kept only if that of all the deals is known.
    pub fn add(&mut self, differences: Differences, luck: Option<LuckSums>) {
        self.differences += differences;
        match (&mut self.luck, luck) {
            (Some(own), Some(further)) => *own += further,
            _ => self.luck = None,
        }
    }
}

/// How much of its matchup a result covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every game that was asked for.
    Complete,
    /// Fewer games than were asked for: the run is a shard, or was cancelled or stopped early.
    Partial,
    /// A broken player was taken out, so there is no win rate.
    Withdrawn,
}

impl Status {
    /// The word in the `status` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl MatchupResult {
    /// Creates a result with no games, and with every optional field unset.
    pub(crate) fn empty(setting: Setting, players: [PlayerId; 2], total_games: u64) -> Self {
        Self {
            setting,
            players,
            fingerprints: Default::default(),
            natures: Default::default(),
            is_versioned: true,
            hidden_forfeits: [None, None],
            is_of_class: false,
            first_pair: 0,
            tally: Tally::default(),
            withdrawn: false,
            total_games,
            adjudicated: false,
            sprt: None,
            move_time: None,
            start_count: None,
            baseline: None,
            details: RunDetails::default(),
        }
    }

    /// The player's label.
    pub fn player(&self) -> &str {
        &self.players[Role::Player].label
    }

    /// The opponent's label.
    pub fn opponent(&self) -> &str {
        &self.players[Role::Opponent].label
    }

    /// The game, its deal options and the seed.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The sizes that were dealt, unless the starts were listed.
    pub fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.setting.sizes()
    }

    /// The density that was dealt, if there is one.
    pub fn density(&self) -> Option<f64> {
        self.setting.density()
    }

    /// The games that were played: two for each deal.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The games that the player won.
    pub fn wins(&self) -> u64 {
        self.tally.wins()
    }

    /// The games that the player won on this side. It had each side in half of the games.
    pub fn wins_as(&self, side: Side) -> u64 {
        match side {
            Side::Left => self.tally.wins_as_left,
            Side::Right => self.tally.wins_as_right,
        }
    }

    /// The games that the player won when it moved first, which it did in half of them.
    pub fn wins_moving_first(&self) -> u64 {
        self.tally.wins_moving_first
    }

    /// The deals on which the player won from both seats.
    pub fn pairs_won(&self) -> u64 {
        self.tally.pairs_won
    }

    /// The deals on which each player won one game.
    pub fn pairs_split(&self) -> u64 {
        self.tally.pairs_split()
    }

    /// The deals on which the player lost from both seats.
    pub fn pairs_lost(&self) -> u64 {
        self.tally.pairs_lost()
    }

    /// The moves of both players in all the games.
    pub fn plies(&self) -> u64 {
        self.tally.plies
    }

    /// The games that the player lost, forfeits included.
    pub fn losses(&self) -> u64 {
        self.tally.losses()
    }

    /// The games that the player lost by a fault.
    pub fn forfeits(&self) -> u64 {
        self.tally.own_forfeits()
    }

    /// The games that the opponent lost by a fault.
    pub fn opponent_forfeits(&self) -> u64 {
        self.tally.forfeits[Role::Opponent]
    }

    /// Why the player forfeited: the first 10,000 such games of this run, in order. A file does not
    /// hold the reasons, so results that were read or resumed lack the earlier ones.
    pub fn forfeit_reasons(&self) -> &[Forfeit] {
        &self.details.forfeits[Role::Player]
    }

    /// Like [`forfeit_reasons`](Self::forfeit_reasons), for the opponent.
    pub fn opponent_forfeit_reasons(&self) -> &[Forfeit] {
        &self.details.forfeits[Role::Opponent]
    }

    /// Who was withdrawn and why, as a sentence. A file does not hold it.
    pub fn withdrawal_reason(&self) -> Option<&str> {
        self.details.withdrawal.as_deref()
    }

    /// The player's time for a move, over all its games in this setting, if
    /// [`timings`](crate::Tournament::timings) were taken and it made a move.
    pub fn timing(&self) -> Option<Timing> {
        self.details.timings[Role::Player].as_deref().copied()
    }

    /// Like [`timing`](Self::timing), for the opponent.
    pub fn opponent_timing(&self) -> Option<Timing> {
        self.details.timings[Role::Opponent].as_deref().copied()
    }

    /// Whether adjudication hides a fault of either player.
    ///
    /// A few adjudicated games are also played to their end. If one of them is forfeited, the win
    /// rate differs from what complete games would give.
    pub fn has_hidden_forfeit(&self) -> bool {
        self.hidden_forfeits != [None, None]
    }

    /// The label of a player that remembers earlier games, if there is one. The games are then not
    /// independent, so the intervals may be too narrow.
    pub fn player_that_remembers(&self) -> Option<&str> {
        let role = Role::BOTH.into_iter().find(|&role| self.natures[role] == Nature::Remembers)?;
        Some(&self.players[role].label)
    }

    /// The share of games won, unless none was played or a player was withdrawn.
    pub fn win_rate(&self) -> Option<f64> {
        self.tally.win_rate().filter(|_| !self.withdrawn)
    }

    /// The 95% interval of the win rate, if there is one.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        self.win_rate().map(|_| self.tally.interval())
    }

    /// How much of the matchup this result covers.
    pub fn status(&self) -> Status {
        if self.withdrawn {
            Status::Withdrawn
        } else if self.games() == self.total_games {
            Status::Complete
        } else {
            Status::Partial
        }
    }

    /// In a comparison, the label of the old player, if this is the new player's result.
    pub fn baseline(&self) -> Option<&str> {
        self.baseline.as_ref().map(|baseline| &*baseline.label)
    }

    /// The win rate minus the [`baseline`](Self::baseline)'s, if both have one.
    pub fn difference(&self) -> Option<f64> {
        Some(self.plain_lead()?.mean)
    }

    /// The 95% interval of the [`difference`](Self::difference), from the paired differences on
    /// each deal.
    pub fn difference_interval(&self) -> Option<RangeInclusive<f64>> {
        Some(self.plain_lead()?.interval())
    }

    /// The [`difference`](Self::difference) with the luck of `random`'s moves taken out, if that
    /// [was measured](crate::Tournament::correct_luck). It estimates the same number, more closely.
    pub fn corrected_difference(&self) -> Option<f64> {
        Some(self.corrected_lead()?.mean)
    }

    /// The 95% interval of the [`corrected_difference`](Self::corrected_difference).
    pub fn corrected_interval(&self) -> Option<RangeInclusive<f64>> {
        Some(self.corrected_lead()?.interval())
    }

    /// Whether this is a comparison that keeps the sums of its luck, with or without games so far.
    pub(crate) fn has_luck(&self) -> bool {
        self.baseline.as_ref().is_some_and(|baseline| baseline.luck.is_some())
    }

    /// The best estimate of the lead over the baseline: corrected for luck, if that is known.
    pub(crate) fn lead(&self) -> Option<Lead> {
        self.corrected_lead().or(self.plain_lead())
    }

    fn plain_lead(&self) -> Option<Lead> {
        self.baseline.as_ref().filter(|_| !self.withdrawn)?.differences.lead(None)
    }

    fn corrected_lead(&self) -> Option<Lead> {
        let baseline = self.baseline.as_ref().filter(|_| !self.withdrawn)?;
        baseline.differences.lead(Some(baseline.luck?))
    }

    /// Positions in which the player and the baseline chose different moves, smallest first. A run
    /// searches only a dozen games for them.
    pub fn divergences(&self) -> &[Divergence] {
        self.baseline.as_ref().map_or(&[], |baseline| &baseline.divergences)
    }

    /// What the sequential test has decided, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.sprt.map(|sprt| sprt.verdict(&self.pair_counts()))
    }

    /// The number of pairs with each outcome, from worst to best, which is the input of a
    /// sequential test.
    pub(crate) fn pair_counts(&self) -> Vec<u64> {
        match &self.baseline {
            Some(baseline) => baseline.differences.0.into(),
            None => vec![self.tally.pairs_lost(), self.tally.pairs_split(), self.tally.pairs_won],
        }
    }

    /// Adds the games of a later part of the same matchup.
    pub(crate) fn add(&mut self, later: &Self) {
        self.tally += later.tally;
        for role in Role::BOTH {
            if later.games() > 0 {
                self.natures[role] = self.natures[role].and(later.natures[role]);
            }
            self.details.forfeits[role].extend_from_slice(&later.details.forfeits[role]);
        }
        self.details.withdrawal.clone_from(&later.details.withdrawal);
        if let (Some(own), Some(later)) = (&mut self.baseline, &later.baseline) {
            own.add(later.differences, later.luck);
        }
    }

    /// Removes all the games from the result.
    pub(crate) fn clear(&mut self) {
        self.tally = Tally::default();
        self.withdrawn = false;
        self.details = RunDetails::default();
        if let Some(baseline) = &mut self.baseline {
            baseline.differences = Differences::default();
            baseline.luck = baseline.luck.map(|_| LuckSums::default());
        }
    }

    /// The [`key`](Self::key) of the baseline's row.
    pub(crate) fn baseline_key(&self) -> Option<(&Setting, [&str; 2])> {
        Some((&self.setting, [self.baseline()?, self.opponent()]))
    }

    /// The win rate with its interval.
    pub(crate) fn rate(&self) -> Option<(f64, Interval)> {
        self.win_rate().zip(self.interval())
    }

    /// Whether a sequential test has reached a verdict, and so ended the matchup.
    pub(crate) fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Undecided)
    }

    /// The setting and the two labels, which identify the matchup within its run.
    pub(crate) fn key(&self) -> (&Setting, [&str; 2]) {
        (&self.setting, [self.player(), self.opponent()])
    }
}

/// The games that these results count.
pub fn games<'a>(results: impl IntoIterator<Item = &'a MatchupResult>) -> u64 {
    results.into_iter().map(MatchupResult::games).sum()
}

/// The suffix for a heading over these results, which says whether their games were adjudicated.
pub fn adjudication_mark(results: &[&MatchupResult]) -> &'static str {
    match results.iter().filter(|result| result.adjudicated).count() {
        0 => "",
        count if count == results.len() => ", adjudicated",
        _ => ", partly adjudicated",
    }
}
