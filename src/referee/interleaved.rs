//! The driver for programs: it keeps many games open, so that a program gets many requests at once.

use std::collections::VecDeque;
use std::ops::Range;

use super::batch::PairPlayer;
use super::game_loop::{End, apply, check_open};
use super::keys::{Keys, PairKeys};
use super::transcript::{Recorder, Transcript};
use super::worker::Instance;
use super::{Batch, Conditions, Driver, Ending, LogEncoder, first_mover};
use crate::game::Cpu;
use crate::results::stats::Role;
use crate::strategies::{Memo, Turn};
use crate::{Choice, Dice, Game, Side, Strategy};

/// A driver that plays several games at once, ahead of the game that it is asked for, and hands
/// them over in order.
pub struct Interleaved<'a, G: Game, Common> {
    conditions: &'a Conditions<G>,
    keys: Keys,
    /// The player's strategy, then the opponent's.
    strategies: [&'a mut Instance<G>; 2],
    /// For each role whose strategy is of type `Common`, a value that can be called directly.
    common: [Option<Common>; 2],
    encoder: Option<&'a LogEncoder>,
    /// The numbers of the games that are yet to begin.
    unopened: Range<u64>,
    /// The games under way, by number. The earliest are played first, so with a window of 1 each
    /// game is played to its end before the next.
    open: Vec<OpenGame<G>>,
    /// The slots below the highest in use that no open game has.
    free_slots: Vec<u32>,
    /// A place for each game that has begun and is not yet handed over. It is filled at the game's end.
    ended: VecDeque<Option<EndedGame<G>>>,
    /// The number of the game that is handed over next.
    next_due: u64,
    /// Room for the choices of one round.
    choices: Vec<Choice<G::Move>>,
}

/// The state of a game that has begun.
struct OpenGame<G: Game> {
    number: u64,
    slot: u32,
    position: G,
    mover: Side,
    plies: u64,
    last_move: Option<G::Move>,
    /// The player's dice, then the opponent's.
    dice: [Dice; 2],
    memos: [Memo; 2],
    /// The moves so far. They are kept only for a log, or for their luck.
    moves: Option<Vec<G::Move>>,
    end: Option<End>,
}

struct EndedGame<G: Game> {
    position: G,
    moves: Vec<G::Move>,
    ending: Ending,
}

impl<G: Game> OpenGame<G> {
    #[inline(always)]
    fn awaits(&self, role: Role) -> bool {
        self.end.is_none() && Role::of(self.mover, self.number) == role
    }

    #[inline(always)]
    fn turn(&mut self, role: Role) -> Turn<'_, G> {
        Turn {
            position: &self.position,
            side: self.mover,
            dice: &mut self.dice[role],
            last_move: self.last_move,
            slot: self.slot,
            memo: &mut self.memos[role],
        }
    }

    /// Makes the chosen move, and notes if the game is then over.
    #[inline(always)]
    fn advance(&mut self, choice: Choice<G::Move>, adjudicate: bool) {
        let chosen = match apply(&mut self.position, self.mover, choice) {
            Ok(chosen) => chosen,
            Err(end) => {
                self.end = Some(end);
                return;
            }
        };
        if let Some(moves) = &mut self.moves {
            moves.push(chosen);
        }
        self.last_move = Some(chosen);
        self.mover = !self.mover;
        self.plies += 1;
        if let Err(end) = check_open(&self.position, self.mover, adjudicate) {
            self.end = Some(end);
        }
    }

    /// Lets `role` move, if it is its turn and its strategy is in Rust.
    #[inline(always)]
    fn ask_if_native(
        &mut self,
        role: Role,
        strategy: (&mut Instance<G>, &mut Option<impl Strategy<G>>),
        adjudicate: bool,
    ) {
        if !self.awaits(role) {
            return;
        }
        let (position, dice) = (&self.position, &mut self.dice[role]);
        let choice = match strategy {
            (_, Some(common)) => common.choose(position, self.mover, dice),
            (Instance::Native(strategy), _) => strategy.choose(position, self.mover, dice),
            (Instance::Pipelined(_), _) => return,
        };
        self.advance(choice, adjudicate);
    }
}

impl<'a, G: Game, Common: Strategy<G> + Default> Interleaved<'a, G, Common> {
    /// A driver for `pairs`. It never plays ahead beyond them.
    pub fn new(
        conditions: &'a Conditions<G>,
        pairs: Range<u64>,
        strategies: [&'a mut Instance<G>; 2],
        is_common: [bool; 2],
        encoder: Option<&'a LogEncoder>,
    ) -> Self {
        Self {
            conditions,
            keys: Keys::new(conditions.seed),
            strategies,
            common: is_common.map(|is_common| is_common.then(Common::default)),
            encoder,
            unopened: 2 * pairs.start..2 * pairs.end,
            open: Vec::new(),
            free_slots: Vec::new(),
            ended: VecDeque::new(),
            next_due: 2 * pairs.start,
            choices: Vec::new(),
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

    /// Begins games until the window is full, has each program move in them, and sets aside those
    /// that are over.
    #[inline(always)]
    fn play_round(&mut self, cpu: Cpu) {
        let window = self.window();
        while self.open.len() < window
            && let Some(number) = self.unopened.next()
        {
            self.begin(number, cpu);
        }
        for role in Role::BOTH {
            self.ask_program(role);
        }

        let mut ended = self.open.extract_if(.., |game| game.end.is_some());
        while let Some(OpenGame { number, slot, position, plies, moves, end: Some(end), .. }) =
            ended.next()
        {
            let adjudicate = self.conditions.adjudicate;
            let ending = Ending::at(&position, first_mover(number / 2), plies, end, adjudicate);
            let moves = moves.unwrap_or_default();
            self.ended[(number - self.next_due) as usize] =
                Some(EndedGame { position, moves, ending });
            self.free_slots.push(slot);
        }
    }

    /// Deals game `number`, and plays it up to a program's turn. It may be over before that.
    #[inline(always)]
    fn begin(&mut self, number: u64, cpu: Cpu) {
        let keys = self.keys.for_pair(number / 2, cpu);
        let (position, mover) = (self.conditions.start(keys), first_mover(number / 2));
        let adjudicate = self.conditions.adjudicate;
        let is_recorded = Transcript::<G>::is_needed(self.encoder, self.conditions.luck_from);
        let game = OpenGame {
            number,
            slot: self.free_slots.pop().unwrap_or(self.open.len() as u32),
            end: check_open(&position, mover, adjudicate).err(),
            position,
            mover,
            plies: 0,
            last_move: None,
            dice: keys.for_game(number),
            memos: Default::default(),
            moves: is_recorded.then(Vec::new),
        };
        let game = self.open.push_mut(game);
        for role in Role::BOTH {
            self.strategies[role].begin_game();
            game.ask_if_native(role, (self.strategies[role], &mut self.common[role]), adjudicate);
        }
        self.ended.push_back(None);
    }

    /// If `role` is a program, has it move in every game of the window in which it is its turn.
    #[inline(always)]
    fn ask_program(&mut self, role: Role) {
        let window = self.window().min(self.open.len());
        let Instance::Pipelined(program) = &mut self.strategies[role] else { return };
        let games = &mut self.open[..window];
        let mut turns = Vec::with_capacity(window);
        turns.extend(games.iter_mut().filter(|game| game.awaits(role)).map(|game| game.turn(role)));
        if turns.is_empty() {
            return;
        }
        program.choose_many(&mut turns, &mut self.choices);

        let adjudicate = self.conditions.adjudicate;
        let asked = games.iter_mut().filter(|game| game.awaits(role));
        for (choice, game) in self.choices.drain(..).zip(asked) {
            game.advance(choice, adjudicate);
            // The reply comes at once, while the position is still in the CPU's cache.
            game.ask_if_native(
                !role,
                (self.strategies[!role], &mut self.common[!role]),
                adjudicate,
            );
        }
    }
}

impl<G: Game, Common: Strategy<G> + Default, R: Recorder<G>> PairPlayer<G, R>
    for Interleaved<'_, G, Common>
{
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
        assert_eq!(number, self.next_due, "games are handed over in order");
        while !matches!(self.ended.front(), Some(Some(_))) {
            Cpu::detect().dispatch(
                #[inline(always)]
                |cpu| self.play_round(cpu),
            );
        }
        let game = self.ended.pop_front().flatten().expect("the game has ended");
        self.next_due += 1;
        recorder.moves_made(&game.moves);
        *position = game.position;
        game.ending
    }
}

impl<G: Game, Common: Strategy<G> + Default> Driver for Interleaved<'_, G, Common> {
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
