//! What went wrong in a matchup, and the rules that withdraw a broken player.

use crate::failure::{Cause, Halt};
use crate::referee::{Batch, Forfeit, SmallestGames};
use crate::stats::{Role, Tally};
use crate::{Error, ErrorKind};

/// A player that is asked, but gives no legal move in this many first pairs, is withdrawn.
pub const TRIAL_PAIRS: u64 = 32;
/// So is a player that times out this often in one matchup.
pub const MAX_TIMEOUTS: u64 = 20;

/// And a candidate of a search that forfeits this often, since each crash costs a restart.
const MAX_CANDIDATE_FORFEITS: u64 = 10;

/// The faults in the games that this run has played of one matchup.
#[derive(Default)]
pub struct Incidents {
    /// By role, as are the counts.
    pub first_forfeits: [Option<Box<Forfeit>>; 2],
    pub forfeits: [u64; 2],
    pub timeouts: [u64; 2],
    pub(super) has_moved: [bool; 2],
    /// In a comparison: whether the two players have chosen differently, and where that mattered.
    pub chose_differently: bool,
    pub(super) split_games: SmallestGames,
    pub withdrawal: Option<Withdrawal>,
}

/// Who was taken out of a matchup, and why.
pub struct Withdrawal {
    pub role: Role,
    /// Completes the sentence "It was withdrawn: it …".
    pub reason: String,
}

impl Incidents {
    /// For a matchup that goes on from these games, which were played out or are past the trial.
    pub(super) fn after(tally: &Tally) -> Self {
        Self {
            has_moved: Role::BOTH.map(|role| tally.seen_by(role).moves() > 0),
            ..Self::default()
        }
    }

    /// Notes the next batch, after which the matchup stands at `tally`. Fails if the run must stop.
    pub(super) fn add(
        &mut self,
        batch: Batch,
        tally: &Tally,
        trial_pairs: u64,
        is_search: bool,
    ) -> Result<(), Error> {
        self.has_moved = Role::BOTH.map(|role| self.has_moved[role] || batch.has_moved[role]);
        for forfeit in batch.forfeits {
            let role = forfeit.role();
            self.forfeits[role] += 1;
            self.timeouts[role] += u64::from(forfeit.fault.cause == Cause::Timeout);
            self.first_forfeits[role].get_or_insert_with(|| Box::new(forfeit));
        }
        self.withdrawal = Role::BOTH.into_iter().find_map(|role| {
            let tally = tally.seen_by(role);
            let reason = if self.timeouts[role] >= MAX_TIMEOUTS {
                format!("timed out {MAX_TIMEOUTS} times")
            } else if tally.pairs == trial_pairs
                && tally.own_forfeits() > 0
                && !self.has_moved[role]
            {
                format!("gave no legal move in its first {} games", tally.games())
            } else if is_search && self.forfeits[role] >= MAX_CANDIDATE_FORFEITS {
                format!("forfeited {MAX_CANDIDATE_FORFEITS} games")
            } else {
                return None;
            };
            Some(Withdrawal { role, reason })
        });
        match batch.halt {
            Some((_, Halt::Stop(reason))) => return Err(Error::new(ErrorKind::Stopped, reason)),
            Some((role, halt)) => {
                self.withdrawal = Some(Withdrawal { role, reason: halt.to_string() })
            }
            None => {}
        }
        Ok(())
    }
}
