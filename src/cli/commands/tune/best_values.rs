//! What a search has found, in words.

use anyhow::Result;

use crate::Parameter;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, Screen, wrapped};
use crate::cli::{forfeits, present};
use crate::platform::shell;
use crate::results::requirement::shortfall;
use crate::results::stats::Role;
use crate::text::{escape_controls, grouped};
use crate::tournament::tune::{IDLE_TEST_GAMES, Trace};
use crate::tournament::{MatchupRow, Run};

/// The candidates that were withdrawn.
#[derive(Default)]
pub struct WithdrawnCandidates {
    count: u64,
    /// A description of the first withdrawal.
    first: Option<String>,
}

impl WithdrawnCandidates {
    /// Adds those of a round, whose candidates are the last of the trace.
    pub fn add(&mut self, run: &Run, trace: &Trace) {
        let round = &trace.candidates[trace.candidates.len() - run.plan.entries.len()..];
        for (MatchupRow { incidents, players, .. }, candidate) in run.plan.rows().zip(round) {
            let Some(withdrawal) = &incidents.withdrawal else { continue };
            self.count += 1;
            if self.first.is_some() {
                continue;
            }

            let mut evidence = withdrawal.reason.clone();
            if let Some(forfeit) = &incidents.first_forfeits[withdrawal.role] {
                evidence +=
                    &format!("\n{}", forfeit.fault.describe(forfeit.side, &forfeit.position));
            }
            // A player that wants a whole number quotes the fraction in its error, or else none plays.
            let is_fraction =
                |text: &String| text.parse().is_ok_and(|number: f64| number.fract() != 0.0);
            let fractions = || {
                trace.names.iter().zip(&candidate.arguments).filter(|(_, text)| is_fraction(text))
            };
            let is_hopeless = round.iter().all(|candidate| candidate.is_withdrawn);
            let quoted = fractions().find(|(_, text)| evidence.contains(*text));
            if let Some((name, text)) = quoted.or(fractions().next().filter(|_| is_hopeless)) {
                evidence += &format!(
                    "\n{name} was {text}; if it must be a whole number, add --whole {name}"
                );
            }
            self.first =
                Some(format!("the first was {}, which {evidence}", players[withdrawal.role].word));
        }
    }

    pub fn report(&self) {
        if let Some(first) = &self.first {
            terminal::note(&format!(
                "{} of the candidates could not play, and ranked last\n{first}",
                grouped(self.count)
            ));
        }
    }
}

/// The best values of a search.
pub struct BestValues<'a> {
    pub parameters: &'a [Parameter],
    pub values: Vec<f64>,
    pub player: String,
    /// For each parameter, whether it never changed a move. It is empty if that was not tested.
    pub is_idle: Vec<bool>,
}

impl BestValues<'_> {
    /// Prints the values of a search that was interrupted.
    pub fn present_unconfirmed(&self, screen: Screen) -> Result<Exit> {
        screen.say("The best values so far, which are not confirmed:")?;
        self.present_values(screen)?;
        screen.say(format_args!("\nThe best player so far: {}", shell::join(&[&self.player])))?;
        Ok(Exit::Interrupted)
    }

    /// Prints the closing comparison, and recommends the values only if it shows a gain.
    pub fn present(&self, run: &Run, has_baseline: bool, screen: Screen) -> Result<Exit> {
        let Some(comparison) = run.plan.entries[0].comparison() else { return Ok(Exit::Failed) };
        let is_broken = comparison.new.hidden_forfeits[Role::Player].is_some();
        let shortfall = shortfall(comparison, f64::MIN_POSITIVE);
        let is_gain = shortfall.is_none();
        let mut baseline = escape_controls(&comparison.old.players[Role::Player].word);
        if !has_baseline {
            baseline = format!("the middle of the ranges ({baseline})");
        }
        if !is_gain && !is_broken {
            let interval = comparison.new.lead().map(|lead| lead.interval());
            let advice = match (interval, &shortfall) {
                (Some(interval), _) if *interval.end() < 0.0 => {
                    "The best that was found is worse, so check the ranges.".into()
                }
                (Some(interval), Some(why)) if *interval.start() > 0.0 => {
                    format!("The best that was found wins more, but {why}.")
                }
                _ => "A larger --games finds smaller gains.".into(),
            };
            let text = format!(
                "Tuning gained nothing that could be shown over {baseline}, so no values are \
                 recommended. {advice}"
            );
            screen.say(format_args!("{}\n", wrapped("", &text)))?;
        }
        present::comparisons_of(run, screen)?;
        forfeits::report(run, screen)?;

        if is_broken {
            screen
                .say("\nNo values are recommended, since the search could not see that fault.")?;
            return Ok(Exit::Failed);
        }
        if !is_gain {
            for (parameter, _) in
                self.parameters.iter().zip(&self.is_idle).filter(|(_, idle)| **idle)
            {
                screen.say(format_args!(
                    "\n{} {}.",
                    escape_controls(&parameter.name),
                    idle_in_words()
                ))?;
            }
            return Ok(Exit::failed_if(comparison.new.withdrawn));
        }
        if !has_baseline {
            screen.hint(&format!(
                "that is against {baseline}; --baseline PLAYER confirms against your own values"
            ));
        }
        screen.say("\nThe best values found:")?;
        self.present_values(screen)?;
        screen.say(format_args!("\nThe tuned player: {}", shell::join(&[&self.player])))?;
        Ok(Exit::Done)
    }

    fn present_values(&self, screen: Screen) -> Result<()> {
        for (index, (parameter, &value)) in self.parameters.iter().zip(&self.values).enumerate() {
            let remark = if self.is_idle.get(index) == Some(&true) {
                format!("  ({})", idle_in_words())
            } else if parameter.is_at_bound(value) {
                "  (at its bound: a wider range may do better)".into()
            } else {
                String::new()
            };
            let line = format!("  {} = {}{remark}", parameter.name, parameter.argument(value));
            screen.say(escape_controls(&line))?;
        }
        Ok(())
    }
}

fn idle_in_words() -> String {
    format!("never changed a move, in {IDLE_TEST_GAMES} games at each of its extremes")
}
