//! A matchup's running score, and the rules that withdraw a broken player.

use super::batch::{Batch, Forfeit};
use crate::failure::{Cause, Halt};
use crate::stats::{Role, Tally};

/// A player that is asked, but gives no legal move in this many first pairs, is withdrawn.
pub const TRIAL_PAIRS: u64 = 32;
/// So is a player that times out this often in one matchup.
pub const MAX_TIMEOUTS: u64 = 20;

/// What is known of a matchup so far.
#[derive(Clone, Default)]
pub struct Score {
    pub tally: Tally,
    /// By role, as are the timeouts. Both cover only the games of this run.
    pub first_forfeits: [Option<Forfeit>; 2],
    pub timeouts: [u64; 2],
    pub withdrawal: Option<Withdrawal>,
}

/// Who was taken out of a matchup, and why.
#[derive(Clone)]
pub struct Withdrawal {
    pub role: Role,
    /// Completes the sentence "It was withdrawn: it …".
    pub reason: String,
}

impl Score {
    /// Adds the next batch, or returns why the whole run must stop.
    pub(super) fn add(&mut self, batch: Batch, trial_pairs: u64) -> Result<(), String> {
        self.tally += batch.tally;
        for forfeit in batch.forfeits {
            let role = forfeit.role();
            self.timeouts[role] += u64::from(forfeit.fault.cause == Cause::Timeout);
            self.first_forfeits[role].get_or_insert(forfeit);
        }
        self.withdrawal = match batch.halt {
            Some((_, Halt::Stop(reason))) => return Err(reason),
            Some((role, halt)) => Some(Withdrawal { role, reason: halt.to_string() }),
            None => Role::BOTH.into_iter().find_map(|role| self.withdrawal_of(role, trial_pairs)),
        };
        Ok(())
    }

    fn withdrawal_of(&self, role: Role, trial_pairs: u64) -> Option<Withdrawal> {
        let tally = match role {
            Role::Player => self.tally,
            Role::Opponent => self.tally.reversed(),
        };
        let reason = if self.timeouts[role] >= MAX_TIMEOUTS {
            format!("timed out {MAX_TIMEOUTS} times")
        } else if tally.pairs == trial_pairs && tally.own_forfeits() > 0 && tally.moves() == 0 {
            format!("gave no legal move in its first {} games", tally.games())
        } else {
            return None;
        };
        Some(Withdrawal { role, reason })
    }
}
