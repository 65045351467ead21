//! Whether a player always moves legally, and by the means that the rubric allows.

use std::sync::Arc;
use std::time::Duration;

use super::every_pile::EveryPile;
use super::win_rate::Played;
use crate::Game;
use crate::analysis::check::{
    Consistency, Effort, Finding, Inspection, Probe, inspect, shrink_fault,
};
use crate::classroom::rubric::LegalPlay;
use crate::program::Program;
use crate::referee::Deals;
use crate::results::Nature;
use crate::results::stats::Role;
use crate::strategies::{Cause, Detail, Fault, Halt};
use crate::text::{counted, shortened};
use crate::tournament::Player;
use crate::tournament::examination::Question;

/// The examination does not use the secret seed, so its positions can be shown to the team.
const PUBLIC_SEED: u64 = 0;
const GAMES: u64 = 20;

/// A reason why a team loses the points for legal play.
pub struct Complaint {
    /// A short form of the reason, for the gradebook.
    pub note: String,
    pub feedback: String,
}

/// A player that has been examined, before its graded games.
pub struct Assessment<G: Game> {
    probe: Probe<G>,
    inspection: Inspection<G>,
    /// The first position in which the player called `getOptions()`.
    options_position: Option<G>,
}

impl<G: Game> Assessment<G> {
    /// Examines the player as `gauntlet check` does, with `timeout` for each stage.
    pub fn of(player: &Player<G>, deals: &Arc<Deals<G>>, timeout: Duration) -> Result<Self, Halt> {
        let mut probe = Probe::new(player);
        let inspection = inspect(
            &mut probe,
            deals,
            PUBLIC_SEED,
            Effort { games: GAMES, timeout, stays_in_reach: true },
        )?;
        probe.restart();
        let options_position = player
            .info
            .program
            .as_ref()
            .and_then(|program| program.note("getOptions"))
            .and_then(|board| board.parse().ok());
        Ok(Self { probe, inspection, options_position })
    }

    /// Asks about every pile up to `largest`. A fault that this finds counts against legal play.
    pub fn ask_every_pile(
        &mut self,
        largest: usize,
        timeout: Duration,
    ) -> Result<EveryPile<G>, Halt> {
        let mut every_pile = EveryPile::ask(&mut self.probe, largest, timeout)?;
        let faults = &mut self.inspection.survey.faults;
        faults.extend(every_pile.fault.take().filter(|_| faults.is_empty()));
        Ok(every_pile)
    }

    /// Whether the player has made any move. If not, there is no point in playing games.
    pub fn has_ever_moved(&self) -> bool {
        self.probe.has_ever_moved()
    }

    /// The kind of blunder that the player made most often. It is `None` if the player crashed,
    /// since the team should fix that first.
    pub fn commonest_blunder(&self) -> Option<&'static str> {
        if self.inspection.survey.has_crashed() {
            return None;
        }
        self.inspection.survey.accuracy.kinds().first().map(|(kind, _)| *kind)
    }

    /// Whether the player's moves depend on the position alone, on chance, or on earlier games.
    pub fn nature(&self) -> Nature {
        self.inspection.consistency.as_ref().map(|it| it.nature).unwrap_or_default()
    }

    /// Whether a time limit was hit, so that grading again may give another result.
    pub fn hit_time_limit(&self) -> bool {
        let survey = &self.inspection.survey;
        survey.coverage.ran_out_of_time
            || survey.faults.iter().any(|finding| finding.fault.cause == Cause::Timeout)
    }

    /// The reason to think that this machine caused the player's faults, if there is one.
    pub fn doubt(&self) -> Option<&'static str> {
        let faults = || self.inspection.survey.faults.iter().map(|finding| &finding.fault);
        let lacks_module = |fault: &Fault| {
            ["ModuleNotFoundError", "Cannot find module"].iter().any(|sign| fault.mentions(sign))
        };
        if faults().any(|fault| fault.is_from_sandbox) {
            Some("the sandbox refused something that it tried")
        } else if faults().any(lacks_module) {
            Some("it imports a module that is neither in the submission nor installed here")
        } else {
            None
        }
    }

    /// Every reason to withhold the points, now that the graded games are over.
    pub fn complaints(
        mut self,
        program: &Program,
        played: &Played,
        rules: &LegalPlay,
    ) -> Result<Vec<Complaint>, Halt> {
        let mut complaints: Vec<Complaint> =
            self.inspection.survey.faults.iter().map(of_fault).collect();
        if complaints.is_empty() {
            complaints.extend(self.of_forfeit(played)?);
        }
        if let Some(difference) =
            self.inspection.consistency.as_ref().and_then(Consistency::randomness)
            && !rules.allow_randomness
        {
            complaints.push(Complaint {
                note: "uses randomness".into(),
                feedback: format!("It uses randomness: {difference}"),
            });
        }
        if program.note("getOptions").is_some() && !rules.allow_get_options {
            let place = self
                .options_position
                .map(|board| format!(" on `{}`", shortened(&board.to_string(), 60)));
            let feedback = format!("getMove calls getOptions(){}", place.unwrap_or_default());
            complaints.push(Complaint { note: "calls getOptions()".into(), feedback });
        }
        Ok(complaints)
    }

    /// The complaint about the player's first forfeit in the graded games. Their positions are
    /// secret, so the feedback shows a position only if a smaller one has the same fault.
    fn of_forfeit(&mut self, played: &Played) -> Result<Option<Complaint>, Halt> {
        let Some(forfeit) = &played.incidents.first_forfeits[Role::Player] else { return Ok(None) };
        if let Ok(position) = forfeit.position.parse::<G>() {
            let question = Question { position: position.clone(), side: forfeit.side, key: 0 };
            let mut finding = Finding { question, fault: forfeit.fault.clone(), count: 1 };
            shrink_fault(&mut self.probe, &mut finding)?;
            if finding.question.position != position {
                return Ok(Some(of_fault(&finding)));
            }
        }
        let (cause, games) =
            (forfeit.fault.cause.name(), counted(played.tally.own_forfeits(), "game"));
        let feedback =
            format!("It forfeited {games} ({cause}), but no smaller position shows why.");
        Ok(Some(Complaint { note: note_on(&forfeit.fault), feedback }))
    }
}

fn of_fault<G: Game>(Finding { question, fault, .. }: &Finding<G>) -> Complaint {
    Complaint {
        note: note_on(fault),
        feedback: fault.describe(question.side, &question.position.to_string()),
    }
}

/// The gradebook's note on a fault: its kind, and for an error the first line of the message.
fn note_on(fault: &Fault) -> String {
    match (fault.cause, &fault.detail) {
        (Cause::Error, Detail::Said(error)) => {
            // A semicolon would start another note.
            let first_line = error.lines().next().unwrap_or_default().replace(';', ",");
            format!("fault: error: {}", shortened(&first_line, 120))
        }
        (cause, _) => format!("fault: {}", cause.name()),
    }
}
