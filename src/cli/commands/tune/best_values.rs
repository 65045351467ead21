//! What a search has found, in words.

use anyhow::Result;

use crate::Parameter;
use crate::cli::exit::Exit;
use crate::cli::terminal::{Screen, wrapped};
use crate::cli::{forfeits, present};
use crate::platform::shell;
use crate::results::comparison::{Comparison, Findings};
use crate::results::requirement::shortfall;
use crate::results::stats::Role;
use crate::text::escape_controls;
use crate::tournament::tune::{Confirmation, IDLE_TEST_GAMES};
use crate::tournament::{Entry, Run};

const BROKEN: &str = "No values are recommended, since the search could not see that fault.";

/// The best values of a search.
pub struct BestValues<'a> {
    pub parameters: &'a [Parameter],
    pub confirmation: &'a Confirmation,
    /// Whether the user has named the baseline.
    pub has_baseline: bool,
    /// For each parameter, whether it never changed a move. It is empty if that was not tested.
    pub is_idle: Vec<bool>,
}

/// What the closing comparison means for the best values.
pub enum Outcome {
    /// They are recommended.
    Gain,
    /// They are not, for the reason in this text.
    NoGain(String),
    /// The player forfeits games that adjudication ends early.
    Broken,
}

impl BestValues<'_> {
    /// Prints the values of a search that was interrupted.
    pub fn present_unconfirmed(&self, screen: Screen) -> Result<Exit> {
        screen.say("The best values so far, which are not confirmed:")?;
        self.present_values(screen)?;
        screen.say(format_args!("\nThe best player so far: {}", self.player()))?;
        Ok(Exit::Interrupted)
    }

    /// Judges the closing comparison. With several opponents, a gain must be shown against some, and a
    /// loss against none.
    pub fn outcome(&self, run: &Run) -> Outcome {
        let comparisons = comparisons_of(run);
        if comparisons.iter().any(|one| one.new.hidden_forfeits[Role::Player].is_some()) {
            return Outcome::Broken;
        }
        let is_ahead = Findings::of(&comparisons).show_gain();
        let obstacle = comparisons.iter().find_map(|&one| shortfall(one, f64::NEG_INFINITY));
        let is_behind =
            |one: &Comparison| one.new.lead().is_some_and(|it| *it.interval().end() < 0.0);
        let wins_more =
            |one: &Comparison| one.new.lead().is_some_and(|it| *it.interval().start() > 0.0);
        let advice = match obstacle {
            None if is_ahead => return Outcome::Gain,
            Some(why) if is_ahead || comparisons.iter().all(wins_more) => {
                format!("The best that was found wins more, but {why}.")
            }
            _ if comparisons.iter().all(is_behind) => {
                "The best that was found is worse, so check the ranges.".into()
            }
            _ if comparisons.iter().any(is_behind) => {
                "The best that was found is worse against some of the opponents.".into()
            }
            _ => {
                "A larger --games finds smaller gains, and --resume goes on from a --trace. Only a \
                  fifth of --games goes to the closing comparison, for both players together."
                    .into()
            }
        };
        Outcome::NoGain(format!(
            "Tuning gained nothing that could be shown over {}, so no values are recommended. {advice}",
            self.baseline(run)
        ))
    }

    /// The gist of what [`present`](Self::present) prints, as one paragraph.
    pub fn answer(&self, run: &Run, outcome: &Outcome) -> String {
        let comparisons = comparisons_of(run);
        let findings = Findings::of(&comparisons);
        let mut sentences = Vec::from_iter(findings.summary());
        sentences.extend(comparisons.iter().flat_map(|&one| findings.sentences(one)));
        match outcome {
            Outcome::Gain => {
                let (player, baseline) = (self.player(), self.baseline(run));
                sentences.insert(
                    0,
                    format!("The tuned player is {player}, which gains over {baseline}."),
                );
            }
            Outcome::NoGain(text) => sentences.insert(0, text.clone()),
            Outcome::Broken => sentences.push(BROKEN.into()),
        }
        escape_controls(&sentences.join(" "))
    }

    /// Prints the closing comparison, and recommends the values only if it shows a gain.
    pub fn present(&self, run: &Run, outcome: &Outcome, screen: Screen) -> Result<Exit> {
        if let Outcome::NoGain(text) = outcome {
            screen.say(format_args!("{}\n", wrapped("", text)))?;
        }
        present::comparisons_of(run, screen)?;
        forfeits::report(run, screen)?;
        match outcome {
            Outcome::Broken => {
                screen.say(format_args!("\n{BROKEN}"))?;
                Ok(Exit::Failed)
            }
            Outcome::NoGain(_) => {
                self.present_remarks(screen)?;
                Ok(Exit::failed_if(run.plan.rows().any(|row| row.result.withdrawn)))
            }
            Outcome::Gain => {
                if !self.has_baseline {
                    screen.hint(&format!(
                        "that is against {}; --baseline PLAYER confirms against your own values",
                        self.baseline(run)
                    ));
                }
                screen.say("\nThe best values found:")?;
                self.present_values(screen)?;
                screen.say(format_args!("\nThe tuned player: {}", self.player()))?;
                Ok(Exit::Done)
            }
        }
    }

    fn player(&self) -> String {
        shell::join(&[&self.confirmation.player])
    }

    fn baseline(&self, run: &Run) -> String {
        let word = &comparisons_of(run)[0].old.players[Role::Player].word;
        if self.has_baseline {
            word.to_string()
        } else if self.confirmation.is_middle_replaced {
            format!("the nearest to the middle of the ranges that can play ({word})")
        } else {
            format!("the middle of the ranges ({word})")
        }
    }

    fn present_values(&self, screen: Screen) -> Result<()> {
        for (index, parameter) in self.parameters.iter().enumerate() {
            let value = parameter.argument(self.confirmation.values[index]);
            let remark =
                self.remark(index).map(|remark| format!("  ({remark})")).unwrap_or_default();
            screen.say(escape_controls(&format!("  {} = {value}{remark}", parameter.name)))?;
        }
        Ok(())
    }

    /// Prints what there is to say of values that are not recommended.
    fn present_remarks(&self, screen: Screen) -> Result<()> {
        for (index, parameter) in self.parameters.iter().enumerate() {
            let Some(remark) = self.remark(index) else { continue };
            let verb = if self.is_idle[index] { "" } else { "ended " };
            screen.say(format_args!("\n{} {verb}{remark}.", escape_controls(&parameter.name)))?;
        }
        Ok(())
    }

    /// Says that a parameter does nothing, or that its best value is at an end of its range.
    fn remark(&self, index: usize) -> Option<String> {
        if self.is_idle.get(index) == Some(&true) {
            return Some(format!(
                "never changed a move, in {IDLE_TEST_GAMES} games at each of its extremes"
            ));
        }
        let is_at_bound = self.parameters[index].is_at_bound(self.confirmation.values[index]);
        is_at_bound.then(|| "at its bound: a wider range may do better".into())
    }
}

fn comparisons_of(run: &Run) -> Vec<Comparison<'_>> {
    run.plan.entries.iter().filter_map(Entry::comparison).collect()
}
