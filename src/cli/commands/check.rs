//! `gauntlet check`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use console::style;

use crate::check::{
    Accuracy, Consistency, Coverage, Effort, Examinee, Found, Kept, Subject, Survey, examine,
};
use crate::cli::catalog::Listing;
use crate::cli::exit::Exit;
use crate::cli::incidents;
use crate::cli::options::{ClockOptions, DealOptions};
use crate::cli::players::enter;
use crate::cli::terminal::{say, wrapped};
use crate::cli::views::listed;
use crate::report::tables::percent;
use crate::text::{counted, grouped};
use crate::{Game, Solver};

const EFFORT: Effort = Effort { games: 100, patience: Duration::from_secs(2) };

/// Show what a player does wrong, on the smallest position that shows it
///
/// It asks about every small position and about positions from games, and reports faults,
/// randomness, blunders and speed. The exit status is 1 if there is a fault.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet check elephants bot.py
  gauntlet check nim SmartComputer.java --size 1000..5000")]
pub struct Check {
    /// nim or elephants
    pub game: String,

    /// A file, a folder, cmd:COMMAND or a built-in strategy
    player: String,

    #[command(flatten)]
    clock: ClockOptions,

    #[command(flatten)]
    deals: DealOptions,
}

impl Check {
    /// Examines the player, and prints the findings.
    pub fn run<G: Game>(&self, listing: &Listing<G>) -> Result<Exit> {
        let (setting, deals) = self.deals.single::<G>()?;
        let entrant = enter(&listing.roster, &self.player, self.clock.clock())?;
        let label = || entrant.name.label.clone();
        let subject = match &entrant.program {
            Some(program) => Subject::Program(program.clone()),
            None => Subject::Native(entrant.maker.clone()),
        };
        let examinee = &mut Examinee::new(subject);
        let findings = examine(examinee, &deals, setting.seed, EFFORT).with_context(label)?;
        let survey = &findings.survey;

        say(style(format!("{} at {setting}", label())).bold())?;
        say(wrapped("", &coverage_in_words(survey.coverage)))?;
        print_faults(survey)?;
        if let Some(consistency) = &findings.consistency {
            say(format_args!("\n{}", wrapped("", &consistency_in_words(consistency))))?;
        }
        if let Some(solver) = G::SOLVER.filter(|_| !survey.answered.is_empty()) {
            let accuracy = Accuracy::of(examinee, &solver, &survey.answered).with_context(label)?;
            print_accuracy(&solver, &accuracy)?;
        }
        print_times(survey)?;
        Ok(Exit::failed_if(!survey.faults.is_empty()))
    }
}

fn coverage_in_words(coverage: Coverage) -> String {
    let share = match coverage.small_positions_asked {
        asked if asked == coverage.small_positions => "all".into(),
        asked => format!("{} of", grouped(asked)),
    };
    format!(
        "Asked about {share} {}, and {} from {}.{}",
        counted(coverage.small_positions, "small position"),
        grouped(coverage.game_positions_asked),
        counted(coverage.games_begun, "game"),
        if coverage.was_hurried { " There was no time for more." } else { "" }
    )
}

fn print_faults<G: Game>(survey: &Survey<G>) -> Result<()> {
    if survey.faults.is_empty() {
        say(format_args!("\n{}", style("No faults.").green()))?;
    }
    for Found { question, fault, count } in &survey.faults {
        let heading = style(format!("Fault: {}", fault.cause.name())).red();
        say(format_args!("\n{heading}, in {}. The smallest:", counted(*count, "position")))?;
        say(incidents::describe(question.side, &question.position.to_string(), fault))?;
    }
    Ok(())
}

fn consistency_in_words<G: Game>(consistency: &Consistency<G>) -> String {
    match consistency {
        Consistency::Steady(count) => format!(
            "The same position gets the same move, across seeds and processes ({} tried).",
            grouped(*count)
        ),
        Consistency::Seeded(difference) => {
            format!("Its moves depend on the seed, so runs are repeatable: {difference}")
        }
        Consistency::Erratic(difference) => format!(
            "The same request gets different moves, so runs are not repeatable: {difference} \
             For randomness, use the request's seed."
        ),
    }
}

fn print_accuracy<G: Game>(solver: &Solver<G>, accuracy: &Accuracy<G>) -> Result<()> {
    say("\nAccuracy: won positions kept won, among those where a move could lose.")?;
    for (place, Kept { wins, chances }) in
        [("small positions:", accuracy.in_small_positions), ("in games:", accuracy.in_games)]
    {
        let rate =
            if chances == 0 { "·".into() } else { percent(wins as f64 / chances as f64, 1) };
        say(format_args!("  {place:<16} {rate:>6}  ({} of {})", grouped(wins), grouped(chances)))?;
    }
    if !accuracy.blunders.is_empty() {
        say("The smallest blunders:")?;
    }
    for blunder in &accuracy.blunders {
        let (position, side) = (&blunder.question.position, blunder.question.side);
        let winning = listed(solver.winning_moves(position, side)).replace(' ', " or ");
        say(format_args!(
            "  {side} to move on {position} played {}, but {winning} wins",
            blunder.chosen
        ))?;
    }
    Ok(())
}

fn print_times<G: Game>(survey: &Survey<G>) -> Result<()> {
    let mut times: Vec<Duration> =
        survey.answered.iter().filter(|a| a.is_from_game).filter_map(|a| a.took).collect();
    times.sort();
    if let Some(longest) = times.last() {
        let median = times[times.len() / 2];
        say(format_args!("\nTime per move in games: median {median:.1?}, longest {longest:.1?}."))?;
    }
    Ok(())
}
