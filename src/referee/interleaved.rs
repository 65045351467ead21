//! The driver for programs: it keeps many games open, so that a program gets many requests at once.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::batch::Games;
use super::game_loop::{End, apply, check_open};
use super::keys::{Keys, PairKeys};
use super::transcript::{Recorder, Transcript};
use super::worker::Instance;
use super::{Batch, Conditions, Driver, Ending, LogEncoder, first_mover};
use crate::cpu::Cpu;
use crate::stats::Role;
use crate::strategy::Turn;
use crate::{Choice, Dice, Game, Side, Strategy};

/// Plays ahead of the game that it is asked for, and hands games over in order.
pub struct Interleaved<'a, G: Game> {
    conditions: &'a Conditions<G>,
    keys: Keys,
    /// By role.
    strategies: [&'a mut Instance<G>; 2],
    encoder: Option<&'a LogEncoder>,
    /// The numbers of the games that are yet to begin.
    unopened: Range<u64>,
    /// In order. The earliest are played first, so with a window of 1 each is played to its end.
    open: VecDeque<OpenGame<G>>,
    ended: BTreeMap<u64, (OpenGame<G>, End)>,
}

struct OpenGame<G: Game> {
    number: u64,
    position: G,
    mover: Side,
    plies: u64,
    /// By role.
    dice: [Dice; 2],
    /// Only if there is a log.
    moves: Option<Vec<G::Move>>,
}

impl<G: Game> OpenGame<G> {
    fn role_to_move(&self) -> Role {
        Role::of(self.mover, self.number)
    }

    fn turn(&mut self) -> Turn<'_, G> {
        let role = self.role_to_move();
        Turn { position: &self.position, side: self.mover, dice: &mut self.dice[role] }
    }

    /// Fails if the game is then over.
    fn advance(&mut self, choice: Choice<G::Move>, adjudicate: bool) -> Result<(), End> {
        let chosen = apply(&mut self.position, self.mover, choice)?;
        self.moves.iter_mut().for_each(|moves| moves.push(chosen));
        (self.mover, self.plies) = (!self.mover, self.plies + 1);
        check_open(&self.position, self.mover, adjudicate)
    }
}

impl<'a, G: Game> Interleaved<'a, G> {
    /// For playing `pairs`, and no others.
    pub fn new(
        conditions: &'a Conditions<G>,
        pairs: Range<u64>,
        strategies: [&'a mut Instance<G>; 2],
        encoder: Option<&'a LogEncoder>,
    ) -> Self {
        let (keys, unopened) = (Keys::new(conditions.seed), 2 * pairs.start..2 * pairs.end);
        Self {
            conditions,
            keys,
            strategies,
            encoder,
            unopened,
            open: VecDeque::new(),
            ended: BTreeMap::new(),
        }
    }

    /// How many games are played at once: no more than either program takes.
    fn window(&self) -> usize {
        let windows = self.strategies.iter().filter_map(|strategy| match strategy {
            Instance::Native(_) => None,
            Instance::Pipelined(strategy) => Some(strategy.window()),
        });
        windows.min().unwrap_or(1)
    }

    /// Begins the next game, if there is one.
    fn open_next(&mut self) -> Option<()> {
        let number = self.unopened.next()?;
        let keys = self.keys.for_pair(number / 2, Cpu::detect());
        let game = OpenGame {
            number,
            position: self.conditions.start(keys),
            mover: first_mover(number / 2),
            plies: 0,
            dice: keys.for_game(number),
            moves: self.encoder.map(|_| Vec::new()),
        };
        match check_open(&game.position, game.mover, self.conditions.adjudicate) {
            Ok(()) => self.open.push_back(game),
            Err(end) => drop(self.ended.insert(number, (game, end))),
        }
        Some(())
    }

    /// Has `role` move in those of the earliest games in which it is its turn.
    fn ask(&mut self, role: Role) {
        let window = self.window();
        let waiting = self
            .open
            .iter_mut()
            .enumerate()
            .take(window)
            .filter(|(_, game)| game.role_to_move() == role);
        let (places, mut turns): (Vec<usize>, Vec<_>) =
            waiting.map(|(place, game)| (place, game.turn())).unzip();
        let choices = match &mut self.strategies[role] {
            _ if turns.is_empty() => return,
            Instance::Pipelined(strategy) => strategy.choose_many(&mut turns),
            Instance::Native(strategy) => turns
                .iter_mut()
                .map(|turn| strategy.choose(turn.position, turn.side, turn.dice))
                .collect(),
        };
        // From the back, so that a game's end moves none of those that are still to be reached.
        for (place, choice) in places.into_iter().zip(choices).rev() {
            if let Err(end) = self.open[place].advance(choice, self.conditions.adjudicate) {
                self.ended.extend(self.open.remove(place).map(|game| (game.number, (game, end))));
            }
        }
    }
}

impl<G: Game, R: Recorder<G>> Games<G, R> for Interleaved<'_, G> {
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
        loop {
            if let Some((game, end)) = self.ended.remove(&number) {
                recorder.moves_made(&game.moves.unwrap_or_default());
                *position = game.position;
                return Ending::at(
                    position,
                    first_mover(number / 2),
                    game.plies,
                    end,
                    self.conditions.adjudicate,
                );
            }
            while self.open.len() < self.window() && self.open_next().is_some() {}
            Role::BOTH.into_iter().for_each(|role| self.ask(role));
        }
    }
}

impl<G: Game> Driver for Interleaved<'_, G> {
    fn play(&mut self, pairs: Range<u64>) -> Batch {
        let Some(encoder) = self.encoder else { return Batch::of(pairs, self, &mut ()) };
        let mut transcript = Transcript::new(encoder);
        let batch = Batch::of(pairs, self, &mut transcript);
        let (log, moves_hash) = transcript.finish();
        Batch { log, moves_hash, ..batch }
    }

    fn is_pipelining(&self) -> bool {
        self.window() > 1
    }
}
