//! Scores consecutive pairs of games into a batch, which is what a worker hands in.

use std::mem::ManuallyDrop;
use std::ops::Range;

use super::deals::first_mover;
use super::keys::PairKeys;
use super::luck_meter::BatchLuck;
use super::transcript::{Recorded, Recorder};
use super::{Ending, Forfeit};
use crate::game::Size;
use crate::results::stats::{Differences, LuckSums, Role, Tally};
use crate::strategies::Halt;
use crate::{Game, NoMove, Side};

/// The outcome of some consecutive pairs.
///
/// A batch ends with the first pair that has a forfeit or a halt, so that a withdrawal falls on the
/// same pair however the work is shared out.
#[derive(Default)]
pub struct Batch {
    pub tally: Tally,
    pub forfeits: Vec<Forfeit>,
    /// Whether the player, and the opponent, made at least one legal move.
    pub has_moved: [bool; 2],
    /// Who could not finish a game, and why. The pair of that game is not counted.
    pub halt: Option<(Role, Halt)>,
    /// The encoded rows of the log for these games.
    pub log: Vec<u8>,
    /// A hash of the last pair's moves, if the games were written down.
    pub moves_hash: u64,
    /// The luck of the player who met `random`.
    pub luck: BatchLuck,
    /// In a comparison, how the baseline did on the same pairs.
    pub baseline: Option<Box<Compared>>,
}

/// The baseline's games in a batch of a comparison, and how they differ from the new player's.
#[derive(Default)]
pub struct Compared {
    pub batch: Batch,
    pub differences: Differences,
    /// The sums of the differences in luck, which are 0 unless that is measured.
    pub luck: LuckSums,
    /// Whether the two players have chosen different moves, here or in an earlier batch.
    pub chose_differently: bool,
    /// The smallest few games that one player won and the other lost.
    pub split_games: SmallestGames,
}

/// The games with the smallest starts, as (size of the start, game number), smallest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SmallestGames(pub Vec<(Size, u64)>);

impl SmallestGames {
    /// How many games are kept.
    const LIMIT: usize = 12;
}

impl Extend<(Size, u64)> for SmallestGames {
    fn extend<I: IntoIterator<Item = (Size, u64)>>(&mut self, games: I) {
        self.0.extend(games);
        self.0.sort();
        // Games with the same start are likely to diverge in the same way, so one is enough.
        self.0.dedup_by(|later, earlier| later.0 == earlier.0);
        self.0.truncate(Self::LIMIT);
    }
}

/// A way to play the games of consecutive pairs, and tell a recorder of their moves.
pub(super) trait PairPlayer<G, R> {
    /// Whether a game ends as soon as its winner is settled.
    fn adjudicates(&self) -> bool;

    /// The keys of `pair`.
    fn keys(&mut self, pair: u64) -> PairKeys;

    /// The start of both games of the pair with these keys.
    fn start(&self, keys: PairKeys) -> G;

    /// Plays game `number`. `position` holds the start, and is left at the end of the game.
    fn play(&mut self, number: u64, keys: PairKeys, position: &mut G, recorder: &mut R) -> Ending;
}

impl Batch {
    /// Has `games` play `pairs`, and scores them. It stops early after a forfeit or a halt, or when
    /// the recorder is full.
    #[inline(always)]
    pub(super) fn of<G: Game, R: Recorder<G>>(
        pairs: Range<u64>,
        games: &mut impl PairPlayer<G, R>,
        recorder: &mut R,
    ) -> Self {
        let (mut batch, mut counts) = (Self::default(), Counts::default());
        for pair in pairs {
            let keys = games.keys(pair);
            // A panic leaks these positions. Code to drop them as it unwinds would take their
            // addresses, and so keep them out of registers in every game.
            let start = ManuallyDrop::new(games.start(keys));
            recorder.pair_begins(&start);
            let mut play_and_note = {
                #[inline(always)]
                |number, position| {
                    let mut position = ManuallyDrop::new(position);
                    let ending = games.play(number, keys, &mut position, recorder);
                    recorder.game_ended(number, &ending);
                    if games.adjudicates() {
                        batch.note_movers(number, ending.plies);
                    }
                    batch.note_ending(number, ManuallyDrop::into_inner(position), ending)
                }
            };

            let as_left = play_and_note(2 * pair, G::clone(&start));
            let start = ManuallyDrop::into_inner(start);
            let Some(as_left) = as_left else { break };
            let Some(as_right) = play_and_note(2 * pair + 1, start) else { break };

            counts.add_pair(pair, [as_left, as_right]);
            recorder.pair_completed();
            if !batch.forfeits.is_empty() || recorder.is_full() {
                break;
            }
        }

        batch.tally = counts.tally();
        for forfeit in &batch.forfeits {
            batch.tally.forfeits[forfeit.role()] += 1;
        }
        // Games that were played out show in the tally who has moved.
        if !games.adjudicates() {
            batch.has_moved = Role::BOTH.map(|role| batch.tally.seen_by(role).moves() > 0);
        }
        batch
    }

    /// The batch with what its transcript has collected.
    pub(super) fn with(self, Recorded { log, moves_hash, luck }: Recorded) -> Self {
        Self { log, moves_hash, luck, ..self }
    }

    /// Adds a batch of the pairs that come next.
    pub(super) fn append(&mut self, later: Self) {
        self.tally += later.tally;
        self.forfeits.extend(later.forfeits);
        for role in Role::BOTH {
            self.has_moved[role] |= later.has_moved[role];
        }
        self.log.extend(later.log);
    }

    /// Whether a game of this batch, or of its baseline, ended without a result.
    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
            || self.baseline.as_ref().is_some_and(|baseline| baseline.batch.is_halted())
    }

    /// Records who moved in an adjudicated game, since the tally does not show that.
    #[inline(always)]
    fn note_movers(&mut self, number: u64, plies: u64) {
        let first = Role::of(first_mover(number / 2), number);
        self.has_moved[first] |= plies > 0;
        self.has_moved[!first] |= plies > 1;
    }

    /// Records any forfeit or halt in a game. Returns the game's outcome, or `None` after a halt.
    #[inline(always)]
    fn note_ending(
        &mut self,
        number: u64,
        position: impl Game,
        ending: Ending,
    ) -> Option<GameScore> {
        let loser = ending.loser();
        let outcome = GameScore { plies: ending.plies, first_mover_won: ending.first_mover_wins() };
        if let Some(failure) = ending.failure {
            // The position is cloned because a reference to it would keep it out of registers in
            // every game.
            self.note_failure(number, loser, position.clone(), failure)?;
        }
        Some(outcome)
    }

    /// Records why `side` gave no move. Returns `None` for a halt, which leaves no result.
    #[cold]
    fn note_failure(
        &mut self,
        number: u64,
        side: Side,
        position: impl Game,
        why: NoMove,
    ) -> Option<()> {
        match why.into_fault() {
            Ok(fault) => {
                self.forfeits.push(Forfeit::new(number, side, &position, fault));
                Some(())
            }
            Err(halt) => {
                // The pair is not counted, so neither is a forfeit in its first game.
                self.forfeits.clear();
                self.halt = Some((Role::of(side, number), halt));
                None
            }
        }
    }
}

/// The result of a game, as far as the tally needs it.
#[derive(Clone, Copy)]
struct GameScore {
    plies: u64,
    first_mover_won: bool,
}

/// The fewest counters from which a [`Tally`] can be worked out, so that the game loop stays fast.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// The number of pairs of each kind. The three indices are 0 for no and 1 for yes: whether
    /// Right moved first, whether the first mover won the first game, and whether it won the
    /// second.
    pairs: [[[u64; 2]; 2]; 2],
    plies: u64,
}

impl Counts {
    /// Counts a pair, given its games with the player as Left and as Right.
    #[inline(always)]
    fn add_pair(&mut self, pair: u64, [as_left, as_right]: [GameScore; 2]) {
        self.pairs[pair as usize % 2][usize::from(as_left.first_mover_won)]
            [usize::from(as_right.first_mover_won)] += 1;
        self.plies += as_left.plies + as_right.plies;
    }

    /// Converts the counts from the first mover's point of view to the player's.
    fn tally(&self) -> Tally {
        let mut tally = Tally { plies: self.plies, ..Tally::default() };
        for (parity, first_mover) in Side::BOTH.into_iter().enumerate() {
            let winner = |first_mover_won| if first_mover_won { first_mover } else { !first_mover };
            for outcomes in [[false, false], [false, true], [true, false], [true, true]] {
                let pairs = self.pairs[parity][usize::from(outcomes[0])][usize::from(outcomes[1])];
                let won_as_left = u64::from(winner(outcomes[0]) == Side::Left);
                let won_as_right = u64::from(winner(outcomes[1]) == Side::Right);
                let won_moving_first =
                    if first_mover == Side::Left { won_as_left } else { won_as_right };

                tally.pairs += pairs;
                tally.pairs_won += pairs * won_as_left * won_as_right;
                tally.wins_as_left += pairs * won_as_left;
                tally.wins_as_right += pairs * won_as_right;
                tally.wins_moving_first += pairs * won_moving_first;
            }
        }
        tally
    }
}
