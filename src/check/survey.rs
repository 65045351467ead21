//! Asks about every small position, and then about those of real games.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::probe::{LINGER, Probe, Question};
use super::reach::Reach;
use super::{Accuracy, Finding};
use crate::failure::{Cause, Fault, Halt};
use crate::referee::{Deals, first_mover, play_game};
use crate::strategies::Random;
use crate::views::view;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// A stage ends once its faults have cost this much: a restart costs 1, and a timeout 5.
const MAX_FAULT_COST: u32 = 10;
/// How many questions back a stray line is looked for.
const RECENT: usize = 4;
/// How many answers from games are kept to be asked again, and how many of their times.
const ANSWERS_KEPT: u64 = 2_000;
const TIMES_KEPT: usize = 1_000_000;

/// How much to ask.
#[derive(Clone, Copy)]
pub struct Effort {
    pub games: u64,
    /// How long each stage may take. A stage that runs out of time covers less.
    pub timeout: Duration,
    /// Whether to leave out the piles that no deal leads to, as a grading must.
    pub stays_in_reach: bool,
}

/// A question that got a legal move.
pub struct Answered<G: Game> {
    pub question: Question<G>,
    pub chosen: G::Move,
}

/// The answers and faults from both stages of questions.
pub struct Survey<G: Game> {
    /// Those about small positions, and the first few from games.
    pub answered: Vec<Answered<G>>,
    pub accuracy: Accuracy<G>,
    /// The times of the first few moves in games, and the longest of all.
    pub times: Vec<Duration>,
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
        surveyor.ask_small_positions(&mut keys, effort.stays_in_reach && view::<G>().shrinks())?;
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

    fn has(&self, cause: Cause) -> bool {
        self.faults.iter().any(|finding| finding.fault.cause == cause)
    }
}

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

struct Stage {
    topic: Topic,
    time_left: Duration,
    /// As much again is allowed for judging, which takes long on a long board.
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
        let reach = self.reach;
        let positions = G::small_positions()
            .filter(|position| !stays_in_reach || reach.includes(position))
            .flat_map(|position| Side::BOTH.map(|side| (position.clone(), side)));
        for (position, side) in positions.filter(|(position, side)| position.has_move(*side)) {
            self.survey.coverage.small_positions += 1;
            let key = keys.bits();
            if self.goes_on() {
                self.survey.coverage.small_positions_asked += 1;
                self.ask(Question { position, side, key })?;
            }
        }
        Ok(())
    }

    fn play_games(&mut self, deals: &Deals<G>, games: u64, keys: &mut Dice) -> Result<(), Halt> {
        for game in 0..games {
            if !self.goes_on() {
                break;
            }
            self.survey.coverage.games_begun += 1;
            let [deal, own, other] = [(); 3].map(|()| Dice::new(keys.bits()));
            let (start, first) = (&mut deals.start(game / 2, deal), first_mover(game / 2));
            let ending = match game % 2 {
                0 => {
                    play_game(start, first, (&mut *self, own), (&mut Random, other), false, &mut ())
                }
                _ => {
                    play_game(start, first, (&mut Random, other), (&mut *self, own), false, &mut ())
                }
            };
            // Any fault has been recorded already.
            ending.into_fault()?;
        }
        Ok(())
    }

    fn goes_on(&mut self) -> bool {
        // Each further question to a program that never answers would cost its whole start time.
        let is_mute = self.survey.has(Cause::Timeout) && !self.probe.has_ever_moved();
        self.survey.coverage.ran_out_of_time |= self.stage.time_left.is_zero();
        !(is_mute
            || self.survey.has(Cause::SurplusOutput)
            || self.stage.fault_cost >= MAX_FAULT_COST
            || self.stage.time_left.is_zero())
    }

    fn ask(&mut self, question: Question<G>) -> Result<Option<G::Move>, Halt> {
        if let Some(fault) = self.probe.surplus(Duration::ZERO)? {
            self.investigate(fault)?;
        }
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(question.clone());
        let (clock, is_first) = (Instant::now(), self.recent.len() == 1);
        let answer = self.probe.ask(&question, Duration::ZERO)?;
        // The first answer includes the start time, which has a limit of its own.
        if !is_first {
            self.stage.time_left = self.stage.time_left.saturating_sub(clock.elapsed());
        }
        match answer {
            Ok(chosen) => {
                self.take_answer(question, chosen);
                Ok(Some(chosen))
            }
            Err(fault) => self.investigate(fault).map(|()| None),
        }
    }

    fn take_answer(&mut self, question: Question<G>, chosen: G::Move) {
        let (survey, is_from_game, clock) =
            (&mut self.survey, self.stage.topic == Topic::Games, Instant::now());
        if is_from_game || self.reach.includes(&question.position) {
            survey.accuracy.judge(&question, chosen, is_from_game);
        }
        self.stage.judging_time_left = self.stage.judging_time_left.saturating_sub(clock.elapsed());
        if self.stage.judging_time_left.is_zero() {
            self.stage.time_left = Duration::ZERO;
        }
        if let Some(took) = self.probe.took.filter(|_| is_from_game) {
            survey.longest_time = survey.longest_time.max(took);
            survey.times.extend((survey.times.len() < TIMES_KEPT).then_some(took));
        }
        if survey.coverage.game_positions_asked <= ANSWERS_KEPT {
            survey.answered.push(Answered { question, chosen });
        }
    }

    /// Records a fault. A stray line after an earlier reply can look like nearly any fault, so the
    /// first of its kind makes us ask the last few questions again, slowly.
    fn investigate(&mut self, mut fault: Fault) -> Result<(), Halt> {
        let Some(mut question) = self.recent.back().cloned() else { return Ok(()) };
        let could_be_stray = [Cause::IllegalMove, Cause::UnreadableReply, Cause::SurplusOutput];
        if could_be_stray.contains(&fault.cause) && !self.survey.has(fault.cause) {
            self.probe.restart();
            for earlier in self.recent.clone() {
                let answer = self.probe.ask(&earlier, LINGER)?;
                if let Some(stray) =
                    answer.err().filter(|stray| stray.cause == Cause::SurplusOutput)
                {
                    (question, fault) = (earlier, stray);
                    break;
                }
            }
        }
        self.stage.fault_cost += match fault.cause {
            Cause::Timeout => 5,
            Cause::Crash | Cause::UnreadableReply => 1,
            _ => 0,
        };
        self.survey.record(question, fault);
        Ok(())
    }
}

/// In a game, each turn is one more question.
impl<G: Game> Strategy<G> for Surveyor<'_, G> {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        if !self.goes_on() {
            return Err(NoMove::forfeit("the stage is over"));
        }
        self.survey.coverage.game_positions_asked += 1;
        let chosen = self.ask(Question { position: position.clone(), side, key: dice.bits() })?;
        chosen.ok_or_else(|| NoMove::forfeit("its fault is recorded"))
    }
}
