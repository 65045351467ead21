//! The driver for programs: it keeps many games open, so that a program gets many requests at once.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::batch::PairPlayer;
use super::game_loop::{End, apply, check_open};
use super::keys::{Keys, PairKeys};
use super::transcript::{Recorder, Transcript};
use super::worker::Instance;
use super::{Batch, Conditions, Driver, Ending, LogEncoder, first_mover};
use crate::game::Cpu;
use crate::results::stats::Role;
use crate::strategies::{LateFaultSlot, Turn};
use crate::{Choice, Dice, Game, Side, Strategy};

/// A driver that plays several games at once, ahead of the game that it is asked for, and hands
/// them over in order.
pub struct Interleaved<'a, G: Game> {
    conditions: &'a Conditions<G>,
    keys: Keys,
    /// The player's strategy, then the opponent's.
    strategies: [&'a mut Instance<G>; 2],
    encoder: Option<&'a LogEncoder>,
    /// The numbers of the games that are yet to begin.
    unopened: Range<u64>,
    /// The games under way, by number. The earliest are played first, so with a window of 1 each
    /// game is played to its end before the next.
    open: VecDeque<OpenGame<G>>,
    /// The games that are over but not yet handed over, by number.
    ended: BTreeMap<u64, (OpenGame<G>, End)>,
}

/// The state of a game that has begun.
struct OpenGame<G: Game> {
    number: u64,
    position: G,
    mover: Side,
    plies: u64,
    /// The player's dice, then the opponent's.
    dice: [Dice; 2],
    /// For each role, a fault that came to light after its reply, and awaits its next turn.
    late_faults: [LateFaultSlot; 2],
    /// The moves so far. They are kept only for a log, or for their luck.
    moves: Option<Vec<G::Move>>,
}

impl<G: Game> OpenGame<G> {
    fn role_to_move(&self) -> Role {
        Role::of(self.mover, self.number)
    }

    fn turn(&mut self) -> Turn<'_, G> {
        let role = self.role_to_move();
        Turn {
            position: &self.position,
            side: self.mover,
            dice: &mut self.dice[role],
            late_fault: &self.late_faults[role],
        }
    }

    /// Makes the chosen move. Fails with the reason if the game is then over.
    fn advance(&mut self, choice: Choice<G::Move>, adjudicate: bool) -> Result<(), End> {
        let chosen = apply(&mut self.position, self.mover, choice)?;
        if let Some(moves) = &mut self.moves {
            moves.push(chosen);
        }
        self.mover = !self.mover;
        self.plies += 1;
        check_open(&self.position, self.mover, adjudicate)
    }
}

impl<'a, G: Game> Interleaved<'a, G> {
    /// A driver for `pairs`. It never plays ahead beyond them.
    pub fn new(
        conditions: &'a Conditions<G>,
        pairs: Range<u64>,
        strategies: [&'a mut Instance<G>; 2],
        encoder: Option<&'a LogEncoder>,
    ) -> Self {
        Self {
            conditions,
            keys: Keys::new(conditions.seed),
            strategies,
            encoder,
            unopened: 2 * pairs.start..2 * pairs.end,
            open: VecDeque::new(),
            ended: BTreeMap::new(),
        }
    }

    /// How many games are played at once: the smaller of the programs' windows.
    fn window(&self) -> usize {
        let windows = self.strategies.iter().filter_map(|strategy| match strategy {
            Instance::Native(_) => None,
            Instance::Pipelined(strategy) => Some(strategy.window()),
        });
        windows.min().unwrap_or(1)
    }

    /// Begins further games until the window is full, or no game is left.
    fn fill_window(&mut self) {
        while self.open.len() < self.window()
            && let Some(number) = self.unopened.next()
        {
            self.begin(number);
        }
    }

    /// Deals game `number`, which may be over before its first move.
    fn begin(&mut self, number: u64) {
        for strategy in &mut self.strategies {
            strategy.begin_game();
        }
        let keys = self.keys.for_pair(number / 2, Cpu::detect());
        let game = OpenGame {
            number,
            position: self.conditions.start(keys),
            mover: first_mover(number / 2),
            plies: 0,
            dice: keys.for_game(number),
            late_faults: Default::default(),
            moves: Transcript::<G>::is_needed(self.encoder, self.conditions.luck_from)
                .then(Vec::new),
        };
        match check_open(&game.position, game.mover, self.conditions.adjudicate) {
            Ok(()) => self.open.push_back(game),
            Err(end) => {
                self.ended.insert(number, (game, end));
            }
        }
    }

    /// Has `role` move in every game of the window in which it is that role's turn.
    fn ask(&mut self, role: Role) {
        let window = self.window();
        let mut indices = Vec::new();
        let mut turns = Vec::new();
        for (index, game) in self.open.iter_mut().enumerate().take(window) {
            if game.role_to_move() == role {
                indices.push(index);
                turns.push(game.turn());
            }
        }
        if turns.is_empty() {
            return;
        }

        let choices = match &mut self.strategies[role] {
            Instance::Pipelined(strategy) => strategy.choose_many(&mut turns),
            Instance::Native(strategy) => turns
                .iter_mut()
                .map(|turn| strategy.choose(turn.position, turn.side, turn.dice))
                .collect(),
        };

        // The last game goes first, so that removing a game shifts no index that is still needed.
        for (index, choice) in indices.into_iter().zip(choices).rev() {
            if let Err(end) = self.open[index].advance(choice, self.conditions.adjudicate) {
                let game = self.open.remove(index).expect("the game was open");
                self.ended.insert(game.number, (game, end));
            }
        }
    }
}

impl<G: Game, R: Recorder<G>> PairPlayer<G, R> for Interleaved<'_, G> {
    fn adjudicates(&self) -> bool {
        self.conditions.adjudicate
    }

    fn keys(&mut self, pair: u64) -> PairKeys {
        self.keys.for_pair(pair, Cpu::detect())
    }

    fn start(&self, keys: PairKeys) -> G {
        self.conditions.start(keys)
    }

    fn play(&mut self, number: u64, _: PairKeys, position: &mut G, recorder: &mut R) -> Ending {
        let (game, end) = loop {
            if let Some(ended) = self.ended.remove(&number) {
                break ended;
            }
            self.fill_window();
            self.ask(Role::Player);
            self.ask(Role::Opponent);
        };
        recorder.moves_made(&game.moves.unwrap_or_default());
        *position = game.position;
        Ending::at(position, first_mover(number / 2), game.plies, end, self.conditions.adjudicate)
    }
}

impl<G: Game> Driver for Interleaved<'_, G> {
    fn play(&mut self, pairs: Range<u64>) -> Batch {
        match Transcript::new(self.encoder, self.conditions.luck_from) {
            Some(mut transcript) => {
                Batch::of(pairs, self, &mut transcript).with(transcript.finish())
            }
            None => Batch::of(pairs, self, &mut ()),
        }
    }

    fn is_pipelining(&self) -> bool {
        self.window() > 1
    }
}
