//! `gauntlet check`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use console::style;

use crate::check::{
    Accuracy, Consistency, Coverage, Effort, Finding, Kept, Probe, Survey, examine,
};
use crate::cli::exit::Exit;
use crate::cli::options::{DealArgs, TimeArgs};
use crate::cli::terminal::{note, say, wrapped};
use crate::cli::{incidents, values};
use crate::run::{Dealt, Finder};
use crate::strategies::Roster;
use crate::text::{counted, grouped, percent, shortened};
use crate::views::listed;
use crate::{Game, Solver};

const DEFAULT_GAMES: u64 = 100;
/// For each stage, with that many games.
const STAGE_TIME: Duration = Duration::from_secs(2);
/// A figure from fewer positions than this can be off by ten points.
const FEW_CHANCES: u64 = 100;

/// Show what a player does wrong, on the smallest position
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

    /// A file, a folder, a zip, cmd:COMMAND or a built-in strategy
    player: String,

    /// Games to take positions from; the time allowed grows with them
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = values::games, allow_negative_numbers = true)]
    games: u64,

    #[command(flatten)]
    time: TimeArgs,

    #[command(flatten)]
    deals: DealArgs,
}

impl Check {
    /// Examines the player, and prints the examination.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let Dealt { setting, deals } = self.deals.options().single::<G>()?;
        let player = Finder::new(self.time.limits()).find(roster, &self.player)?;
        let label = || player.label().to_owned();
        let probe = &mut Probe::new(&player);
        let timeout = STAGE_TIME.mul_f64((self.games as f64 / DEFAULT_GAMES as f64).max(1.0));
        let effort = Effort { games: self.games, timeout, stays_in_reach: false };
        let mut examination = examine(probe, &deals, setting.seed, effort).with_context(label)?;
        let survey = &mut examination.survey;
        player.info.binding().iter().for_each(|binding| note(binding));

        say(style(format!("{} at {setting}", label())).bold())?;
        say(wrapped("", &coverage_in_words(survey.coverage)))?;
        print_faults(survey)?;
        if let Some(consistency) = &examination.consistency {
            let is_class = player.info.program.as_ref().is_some_and(|program| program.is_class());
            say(format_args!("\n{}", wrapped("", &consistency_in_words(consistency, is_class))))?;
        }
        if let Some(solver) = G::SOLVER.filter(|_| !survey.answered.is_empty()) {
            survey.accuracy.shrink_blunders(probe).with_context(label)?;
            print_accuracy(&solver, &survey.accuracy)?;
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
        if coverage.ran_out_of_time { " There was no time for more." } else { "" }
    )
}

fn print_faults<G: Game>(survey: &Survey<G>) -> Result<()> {
    if survey.faults.is_empty() {
        say(format_args!("\n{}", style("No faults.").green()))?;
    }
    for Finding { question, fault, count } in &survey.faults {
        let heading = style(format!("Fault: {}", fault.cause.name())).red();
        say(format_args!("\n{heading}, in {}. The smallest:", counted(*count, "position")))?;
        say(incidents::describe(question.side, &question.position.to_string(), fault))?;
    }
    Ok(())
}

fn consistency_in_words<G: Game>(consistency: &Consistency<G>, is_class: bool) -> String {
    match consistency {
        Consistency::Steady(count) => format!(
            "The same position gets the same move, across seeds and processes ({} tried).",
            grouped(*count)
        ),
        Consistency::Seeded(difference) => {
            format!("Its moves depend on the seed, so runs are repeatable: {difference}")
        }
        Consistency::Erratic(difference) => format!(
            "The same request gets different moves, so runs are not repeatable: {difference}{}",
            if is_class { "" } else { " For randomness, use the request's seed." }
        ),
    }
}

fn print_accuracy<G: Game>(solver: &Solver<G>, accuracy: &Accuracy<G>) -> Result<()> {
    say("\nAccuracy against perfect play: won positions kept won, where a move could lose.")?;
    for (place, Kept { wins, chances }) in
        [("small positions:", accuracy.in_small_positions), ("in games:", accuracy.in_games)]
    {
        let few = if chances < FEW_CHANCES { ": few positions" } else { "" };
        let rate =
            if chances == 0 { "·".into() } else { percent(wins as f64 / chances as f64, 1) };
        say(format_args!(
            "  {place:<16} {rate:>6}  ({} of {}{few})",
            grouped(wins),
            grouped(chances)
        ))?;
    }
    if accuracy.in_games.chances < FEW_CHANCES {
        say("A larger --games gives more positions.")?;
    }
    if !accuracy.blunders.is_empty() {
        say("Its blunders, commonest first:")?;
        for (kind, count) in accuracy.kinds() {
            say(format_args!("  {:>6}  {kind}", grouped(count)))?;
        }
        say("The smallest blunders:")?;
    }
    for blunder in &accuracy.blunders {
        let (position, side) = (&blunder.question.position, blunder.question.side);
        let winning = listed(solver.winning_moves(position, side)).replace(' ', " or ");
        say(format_args!(
            "  {side} to move on {} played {}, but {} wins:\n    it {}",
            shortened(&position.to_string(), 70),
            blunder.chosen,
            shortened(&winning, 40),
            blunder.reason().text
        ))?;
    }
    Ok(())
}

fn print_times<G: Game>(survey: &Survey<G>) -> Result<()> {
    let (mut times, longest) = (survey.times.clone(), survey.longest_time);
    times.sort();
    if !times.is_empty() {
        let median = times[times.len() / 2];
        say(format_args!("\nTime per move in games: median {median:.1?}, longest {longest:.1?}."))?;
    }
    Ok(())
}
