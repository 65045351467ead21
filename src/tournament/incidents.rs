//! What went wrong in a matchup, and the rules that withdraw a broken player.

use crate::referee::{Batch, Forfeit, SmallestGames};
use crate::results::stats::{Role, Tally};
use crate::strategies::{Cause, Halt};
use crate::{Error, ErrorKind};

/// The length of a matchup's opening trial. A player that forfeits in these pairs, and makes no
/// legal move in any of them, is withdrawn.
pub const TRIAL_PAIRS: u64 = 32;
/// A player that times out this often in one matchup is withdrawn.
pub const MAX_TIMEOUTS: u64 = 20;

/// The faults in one matchup, counting only the games that this run has played. Each array has the
/// player first, and then the opponent.
#[derive(Default)]
pub struct Incidents {
    /// Each role's first forfeit.
    pub first_forfeits: [Option<Box<Forfeit>>; 2],
    /// Each role's first forfeit that adjudication would hide, found in the played-out sample.
    pub hidden_forfeits: [Option<Box<Forfeit>>; 2],
    pub forfeits: [u64; 2],
    pub timeouts: [u64; 2],
    /// Whether each role has made a legal move.
    pub(super) has_moved: [bool; 2],
    /// In a comparison, whether the two players have ever chosen different moves.
    pub chose_differently: bool,
    /// In a comparison, the smallest games that one player won and the other lost.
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
    /// The state of a matchup that resumes from `tally`. Those games must have been played out, or
    /// be past the trial, since an adjudicated tally does not show who has moved.
    pub(super) fn after(tally: &Tally) -> Self {
        Self {
            has_moved: Role::BOTH.map(|role| tally.seen_by(role).moves() > 0),
            ..Self::default()
        }
    }

    /// Records the faults of the next batch, and any withdrawal that follows from them. `tally`
    /// includes that batch. Fails if the run must stop.
    pub(super) fn add(
        &mut self,
        batch: Batch,
        tally: &Tally,
        trial_pairs: u64,
        forfeit_limit: Option<u64>,
    ) -> Result<(), Error> {
        for role in Role::BOTH {
            self.has_moved[role] |= batch.has_moved[role];
        }
        for forfeit in batch.forfeits {
            let role = forfeit.role();
            self.forfeits[role] += 1;
            if forfeit.fault.cause == Cause::Timeout {
                self.timeouts[role] += 1;
            }
            self.first_forfeits[role].get_or_insert_with(|| Box::new(forfeit));
        }

        self.withdrawal = Role::BOTH.into_iter().find_map(|role| {
            let reason = self.reason_to_withdraw(role, tally, trial_pairs, forfeit_limit)?;
            Some(Withdrawal { role, reason })
        });
        if let Some((role, halt)) = batch.halt {
            if let Halt::Stop(reason) = halt {
                return Err(Error::new(ErrorKind::Stopped, reason));
            }
            self.withdrawal = Some(Withdrawal { role, reason: halt.to_string() });
        }
        Ok(())
    }

    /// Why `role` must be withdrawn, or `None` if it may play on.
    fn reason_to_withdraw(
        &self,
        role: Role,
        tally: &Tally,
        trial_pairs: u64,
        forfeit_limit: Option<u64>,
    ) -> Option<String> {
        let tally = tally.seen_by(role);
        let failed_trial =
            tally.pairs == trial_pairs && tally.own_forfeits() > 0 && !self.has_moved[role];
        if self.timeouts[role] >= MAX_TIMEOUTS {
            Some(format!("timed out {MAX_TIMEOUTS} times"))
        } else if failed_trial {
            Some(format!("gave no legal move in its first {} games", tally.games()))
        } else if let Some(limit) = forfeit_limit
            && self.forfeits[role] >= limit
        {
            Some(format!("forfeited {limit} games"))
        } else {
            None
        }
    }
}
