//! Surveys a player in two stages: every small position, and then the positions that arise in games
//! against `random`.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::probe::Probe;
use super::reach::Reach;
use super::{Accuracy, Finding};
use crate::program::LINGER;
use crate::referee::{Deals, first_mover, play_game};
use crate::strategies::Random;
use crate::strategies::{Cause, Detail, Fault, Halt};
use crate::tournament::examination::Question;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// A stage ends once the cost of its faults reaches this. A fault that needs a restart costs 1, and
/// a timeout costs 5.
const MAX_FAULT_COST: u32 = 10;
/// How many of the latest questions are asked again to find the source of a stray line.
const RECENT: usize = 4;
/// How many answers from games are kept for the exact win rates.
const ANSWERS_KEPT: u64 = 2_000;
/// How many move times are kept for the median.
const TIMES_KEPT: usize = 1_000_000;

/// How much to ask.
#[derive(Clone, Copy)]
pub struct Effort {
    pub games: u64,
    /// How long each stage may take. A stage that runs out of time covers less.
    pub timeout: Duration,
    /// Whether to skip small positions that no deal can lead to, as grading must.
    pub stays_in_reach: bool,
}

/// A question that got a legal move.
pub struct Answered<G: Game> {
    pub question: Question<G>,
    pub chosen: G::Move,
}

/// The answers and faults from both stages of questions.
pub struct Survey<G: Game> {
    /// The answers about small positions, and the first [`ANSWERS_KEPT`] answers from games.
    pub answered: Vec<Answered<G>>,
    pub accuracy: Accuracy<G>,
    /// The times of the first [`TIMES_KEPT`] moves in games.
    pub times: Vec<Duration>,
    /// The longest time of any move in a game.
    pub longest_time: Duration,
    pub faults: Vec<Finding<G>>,
    pub coverage: Coverage,
}

/// How much was asked.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub small_positions: u64,
    pub small_positions_asked: u64,
    pub games_begun: u64,
    pub game_positions_asked: u64,
    /// Whether a stage ran out of time.
    pub ran_out_of_time: bool,
}

impl<G: Game> Survey<G> {
    /// Asks the questions of both stages.
    pub fn take(
        probe: &mut Probe<G>,
        deals: &Deals<G>,
        seed: u64,
        effort: Effort,
    ) -> Result<Self, Halt> {
        let survey = Self {
            answered: Vec::new(),
            accuracy: Accuracy::default(),
            times: Vec::new(),
            longest_time: Duration::ZERO,
            faults: Vec::new(),
            coverage: Coverage::default(),
        };
        let stage = Stage::new(Topic::SmallPositions, effort);
        let mut surveyor =
            Surveyor { probe, survey, recent: VecDeque::new(), stage, reach: Reach::of(deals) };
        let mut keys = Dice::new(seed);

        surveyor.ask_small_positions(&mut keys, effort.stays_in_reach)?;

        surveyor.stage = Stage::new(Topic::Games, effort);
        surveyor.play_games(deals, effort.games, &mut keys)?;

        if let Some(fault) = surveyor.probe.surplus(LINGER)? {
            surveyor.investigate(fault)?;
        }
        Ok(surveyor.survey)
    }

    /// Counts a fault, and keeps it if it is the first of its kind.
    pub(super) fn record(&mut self, question: Question<G>, fault: Fault) {
        match self.faults.iter_mut().find(|finding| finding.fault.cause == fault.cause) {
            Some(finding) => finding.count += 1,
            None => self.faults.push(Finding { question, fault, count: 1 }),
        }
    }

    /// Whether the player has ever thrown, crashed or hung. Advice on its blunders would then only
    /// distract from that.
    pub fn has_crashed(&self) -> bool {
        let crashes = [Cause::Error, Cause::Panic, Cause::Crash, Cause::Timeout];
        self.faults.iter().any(|finding| crashes.contains(&finding.fault.cause))
    }

    fn has_fault(&self, cause: Cause) -> bool {
        self.faults.iter().any(|finding| finding.fault.cause == cause)
    }
}

/// The state of a survey that is under way.
struct Surveyor<'a, G: Game> {
    probe: &'a mut Probe<G>,
    survey: Survey<G>,
    /// The last few questions, the latest last.
    recent: VecDeque<Question<G>>,
    stage: Stage,
    reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    SmallPositions,
    Games,
}

/// The budget of the current stage.
struct Stage {
    topic: Topic,
    time_left: Duration,
    /// The solver's time for judging answers. It has a separate budget, because judging is slow on
    /// a long board.
    judging_time_left: Duration,
    fault_cost: u32,
}

impl Stage {
    fn new(topic: Topic, effort: Effort) -> Self {
        Self { topic, time_left: effort.timeout, judging_time_left: effort.timeout, fault_cost: 0 }
    }
}

impl<G: Game> Surveyor<'_, G> {
    fn ask_small_positions(&mut self, keys: &mut Dice, stays_in_reach: bool) -> Result<(), Halt> {
        for (position, side) in self.reach.small_turns(stays_in_reach) {
            self.survey.coverage.small_positions += 1;
            let key = keys.bits();
            if self.should_continue() {
                self.survey.coverage.small_positions_asked += 1;
                self.probe.begin_game();
                self.ask(Question { position, side, key })?;
            }
        }
        Ok(())
    }

    fn play_games(&mut self, deals: &Deals<G>, games: u64, keys: &mut Dice) -> Result<(), Halt> {
        for game in 0..games {
            if !self.should_continue() {
                break;
            }
            self.survey.coverage.games_begun += 1;
            self.probe.begin_game();
            let deal_dice = Dice::new(keys.bits());
            let player = (&mut *self, Dice::new(keys.bits()));
            let opponent = (&mut Random, Dice::new(keys.bits()));

            // As in a run, each pair of games has the player as Left and then as Right.
            let pair = game / 2;
            let mut position = deals.start(pair, deal_dice);
            let first = first_mover(pair);
            let ending = if game.is_multiple_of(2) {
                play_game(&mut position, first, player, opponent, false, &mut ())
            } else {
                play_game(&mut position, first, opponent, player, false, &mut ())
            };
            // A fault has been recorded already, so only a halt is passed on.
            ending.into_fault()?;
        }
        Ok(())
    }

    /// Whether the stage may ask another question. Also notes in the coverage if time has run out.
    fn should_continue(&mut self) -> bool {
        // Each further question to a program that never answers would cost its whole start time.
        let is_mute = self.survey.has_fault(Cause::Timeout) && !self.probe.has_ever_moved();
        self.survey.coverage.ran_out_of_time |= self.stage.time_left.is_zero();
        let must_stop = is_mute
            || self.survey.has_fault(Cause::SurplusOutput)
            || self.stage.fault_cost >= MAX_FAULT_COST
            || self.stage.time_left.is_zero();
        !must_stop
    }

    /// Asks one question and records the outcome. Returns the move, or `None` after a fault.
    fn ask(&mut self, question: Question<G>) -> Result<Option<G::Move>, Halt> {
        if let Some(fault) = self.probe.surplus(Duration::ZERO)? {
            self.investigate(fault)?;
        }
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(question.clone());

        let is_first = self.recent.len() == 1;
        let clock = Instant::now();
        let answer = self.probe.ask(&question, Duration::ZERO)?;
        // The first answer includes the start time, which has a limit of its own.
        if !is_first {
            self.stage.time_left = self.stage.time_left.saturating_sub(clock.elapsed());
        }
        match answer {
            Ok(chosen) => {
                self.record_answer(question, chosen);
                Ok(Some(chosen))
            }
            Err(fault) => {
                self.investigate(fault)?;
                Ok(None)
            }
        }
    }

    fn record_answer(&mut self, question: Question<G>, chosen: G::Move) {
        let survey = &mut self.survey;
        let is_from_game = self.stage.topic == Topic::Games;

        let clock = Instant::now();
        if is_from_game || self.reach.includes(&question.position) {
            survey.accuracy.judge(&question, chosen, is_from_game);
        }
        self.stage.judging_time_left = self.stage.judging_time_left.saturating_sub(clock.elapsed());
        if self.stage.judging_time_left.is_zero() {
            self.stage.time_left = Duration::ZERO;
        }

        if is_from_game && let Some(took) = self.probe.took {
            survey.longest_time = survey.longest_time.max(took);
            if survey.times.len() < TIMES_KEPT {
                survey.times.push(took);
            }
        }
        if survey.coverage.game_positions_asked <= ANSWERS_KEPT {
            survey.answered.push(Answered { question, chosen });
        }
    }

    /// Records a fault against the latest question, or against the earlier question that caused it.
    fn investigate(&mut self, mut fault: Fault) -> Result<(), Halt> {
        let Some(mut question) = self.recent.back().cloned() else { return Ok(()) };
        // Only the first fault of a kind is shown, and so only that is worth a fresh process.
        if fault.cause != Cause::Error
            && !self.survey.has_fault(fault.cause)
            && let Some(earlier) = self.earlier_fault(fault.cause)
        {
            self.probe.restart();
            (question, fault) = earlier;
        }

        self.stage.fault_cost += match fault.cause {
            Cause::Timeout => 5,
            Cause::Crash | Cause::UnreadableReply => 1,
            _ => 0,
        };
        self.survey.record(question, fault);
        Ok(())
    }

    /// The recent question that explains a fault of this kind. A stray line can show several
    /// questions later, as nearly any fault. A crash or a hang shows at the very next.
    fn earlier_fault(&mut self, cause: Cause) -> Option<(Question<G>, Fault)> {
        let suspects = match (cause, &*self.recent.make_contiguous()) {
            (Cause::Crash | Cause::Timeout, [.., previous, _]) => std::slice::from_ref(previous),
            (Cause::Crash | Cause::Timeout, _) => return None,
            (_, recent) => recent,
        };
        let (question, mut fault) = self.probe.fault_after_answer(suspects)?;
        if fault.detail == Detail::AfterReply {
            fault.message = format!("replied, and then {}", fault.message);
        }
        Some((question, fault))
    }
}

/// The surveyor takes the player's seat in a game, so that each turn becomes one more question.
impl<G: Game> Strategy<G> for Surveyor<'_, G> {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        if !self.should_continue() {
            return Err(NoMove::forfeit("the stage is over"));
        }
        self.survey.coverage.game_positions_asked += 1;
        let chosen = self.ask(Question { position: position.clone(), side, key: dice.bits() })?;
        chosen.ok_or_else(|| NoMove::forfeit("its fault is recorded"))
    }
}
