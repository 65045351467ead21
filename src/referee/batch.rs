//! What a worker reports of some consecutive pairs.

use std::mem::ManuallyDrop;
use std::ops::Range;

use super::Ending;
use super::deals::first_mover;
use super::keys::PairKeys;
use super::transcript::Recorder;
use crate::failure::{Fault, Halt};
use crate::game::Size;
use crate::stats::{Differences, Role, Tally};
use crate::{Game, NoMove, Side};

/// A game lost by a fault.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub number: u64,
    pub side: Side,
    pub position: String,
    pub fault: Fault,
}

impl Forfeit {
    /// Whose fault it was.
    pub fn role(&self) -> Role {
        Role::of(self.side, self.number)
    }
}

/// The outcome of some consecutive pairs. It ends with the first pair in which anything goes
/// wrong, so that a withdrawal falls on the same pair however the work is shared out.
#[derive(Default)]
pub struct Batch {
    pub tally: Tally,
    pub forfeits: Vec<Forfeit>,
    /// By role, whether it made a move.
    pub has_moved: [bool; 2],
    /// The game that could not be finished. Its pair is not counted.
    pub halt: Option<(Role, Halt)>,
    pub log: Vec<u8>,
    /// A hash of the last pair's moves, if the games were written down.
    pub moves_hash: u64,
    /// In a comparison, how the baseline did on the same pairs.
    pub baseline: Option<Box<Compared>>,
}

/// What a batch of a comparison has beside the new player's games.
#[derive(Default)]
pub struct Compared {
    pub batch: Batch,
    pub differences: Differences,
    /// Whether the two have been seen to choose differently, here or in an earlier batch.
    pub chose_differently: bool,
    /// The smallest few games that one of them won and the other lost.
    pub split_games: SmallestGames,
}

/// Up to a dozen game numbers, each after the size of its start, smallest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SmallestGames(pub Vec<(Size, u64)>);

impl Extend<(Size, u64)> for SmallestGames {
    fn extend<I: IntoIterator<Item = (Size, u64)>>(&mut self, games: I) {
        self.0.extend(games);
        self.0.sort();
        // Games from one start are likely to part in the same way.
        self.0.dedup_by(|later, earlier| later.0 == earlier.0);
        self.0.truncate(12);
    }
}

/// A way to play the games of consecutive pairs, and tell a recorder of their moves.
pub(super) trait Games<G, R> {
    /// Whether they end when they are settled.
    fn adjudicates(&self) -> bool;

    /// The keys of `pair`.
    fn keys(&mut self, pair: u64) -> PairKeys;

    /// The start of both games of the pair with these keys.
    fn start(&self, keys: PairKeys) -> G;

    /// Takes `position` from that start to the end of game `number`.
    fn play(&mut self, number: u64, keys: PairKeys, position: &mut G, recorder: &mut R) -> Ending;
}

impl Batch {
    /// Scores `pairs`, or the first few of them, as `games` plays them.
    #[inline(always)]
    pub(super) fn of<G: Game, R: Recorder<G>>(
        pairs: Range<u64>,
        games: &mut impl Games<G, R>,
        recorder: &mut R,
    ) -> Self {
        let (mut batch, mut counts) = (Self::default(), Counts::default());
        for pair in pairs {
            let keys = games.keys(pair);
            // A panic leaks these positions. Code to drop them as it unwinds would take their
            // addresses, and so keep them out of registers in every game.
            let start = ManuallyDrop::new(games.start(keys));
            recorder.pair_begins(&start);
            let mut game = {
                #[inline(always)]
                |number, position| {
                    let mut position = ManuallyDrop::new(position);
                    let ending = games.play(number, keys, &mut position, recorder);
                    recorder.game_ended(number, &ending);
                    if games.adjudicates() {
                        batch.note_movers(number, ending.plies);
                    }
                    batch.note(number, ManuallyDrop::into_inner(position), ending)
                }
            };
            let as_left = game(2 * pair, G::clone(&start));
            let start = ManuallyDrop::into_inner(start);
            let Some(as_left) = as_left else { break };
            let Some(as_right) = game(2 * pair + 1, start) else { break };
            counts.add_pair(pair, [as_left, as_right]);
            recorder.pair_counts();
            if !batch.forfeits.is_empty() || recorder.is_full() {
                break;
            }
        }
        batch.tally = counts.tally();
        for forfeit in &batch.forfeits {
            batch.tally.forfeits[forfeit.role()] += 1;
        }
        if !games.adjudicates() {
            batch.has_moved = Role::BOTH.map(|role| batch.tally.seen_by(role).moves() > 0);
        }
        batch
    }

    /// Adds the pairs that come next.
    pub(super) fn append(&mut self, later: Self) {
        self.tally += later.tally;
        self.forfeits.extend(later.forfeits);
        self.has_moved = Role::BOTH.map(|role| self.has_moved[role] || later.has_moved[role]);
        self.log.extend(later.log);
    }

    /// Whether some game in it has no result.
    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
            || self.baseline.as_ref().is_some_and(|baseline| baseline.batch.is_halted())
    }

    /// Who has moved follows from the tally only if games are played out.
    #[inline(always)]
    fn note_movers(&mut self, number: u64, plies: u64) {
        let first = Role::of(first_mover(number / 2), number);
        self.has_moved[first] |= plies > 0;
        self.has_moved[!first] |= plies > 1;
    }

    /// Returns the game's plies and whether its first mover won, unless it has no result.
    #[inline(always)]
    fn note(&mut self, number: u64, position: impl Game, ending: Ending) -> Option<(u64, bool)> {
        let (loser, outcome) = (ending.loser(), (ending.plies, ending.first_mover_wins()));
        if let Some(failure) = ending.failure {
            // Passing a reference to the position itself would keep it out of registers in every game.
            self.note_failure(number, loser, position.clone().to_string(), failure)?;
        }
        Some(outcome)
    }

    #[cold]
    fn note_failure(
        &mut self,
        number: u64,
        side: Side,
        position: String,
        why: NoMove,
    ) -> Option<()> {
        match why.into_fault() {
            Ok(fault) => {
                self.forfeits.push(Forfeit { number, side, position, fault });
                Some(())
            }
            Err(halt) => {
                self.forfeits.clear();
                self.halt = Some((Role::of(side, number), halt));
                None
            }
        }
    }
}

/// What the game loop counts: as little as the rest can be worked out from.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// Pairs, by whether their number is odd, and whether the first mover won each of the games.
    pairs: [[[u64; 2]; 2]; 2],
    plies: u64,
}

impl Counts {
    /// Counts a pair, given the plies of its two games and whether their first movers won.
    #[inline(always)]
    fn add_pair(&mut self, pair: u64, [as_left, as_right]: [(u64, bool); 2]) {
        self.pairs[pair as usize % 2][usize::from(as_left.1)][usize::from(as_right.1)] += 1;
        self.plies += as_left.0 + as_right.0;
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally { plies: self.plies, ..Tally::default() };
        for kind in 0..8 {
            let [right_first, first_won_as_left, first_won_as_right] =
                [kind / 4, kind / 2 % 2, kind % 2];
            let pairs = self.pairs[right_first][first_won_as_left][first_won_as_right];
            let won = [first_won_as_left != right_first, first_won_as_right == right_first]
                .map(u64::from);
            tally.pairs += pairs;
            tally.pairs_won += pairs * won[0] * won[1];
            tally.wins_as_left += pairs * won[0];
            tally.wins_as_right += pairs * won[1];
            tally.wins_moving_first += pairs * won[right_first];
        }
        tally
    }
}
