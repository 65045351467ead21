//! `gauntlet check`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use console::style;

use crate::analysis::check::{
    Accuracy, Consistency, Coverage, Effort, Finding, Probe, Survey, WinsKept, exact_rates, inspect,
};
use crate::cli::exit::Exit;
use crate::cli::options::{DealArgs, TimeArgs};
use crate::cli::terminal::{note, say, wrapped};
use crate::cli::{forfeits, values};
use crate::program::{PRINTS_HEAVILY, Program};
use crate::results::{Nature, Setting};
use crate::strategies::Roster;
use crate::text::{counted, grouped, indented, percent, shortened};
use crate::tournament::{DealtSetting, examine_alone};
use crate::{Game, Solver};

const DEFAULT_GAMES: u64 = 100;
/// The time allowed for each stage with the default number of games. It grows with `--games`.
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
pub struct CheckCommand {
    /// {games}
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

impl CheckCommand {
    /// Inspects the player, and prints the inspection.
    pub fn run<G: Game>(&self, roster: &Roster<G>) -> Result<Exit> {
        let dealt = self.deals.options().single::<G>()?;
        let player = self.time.finder().find(roster, &self.player)?;
        if player.info.has_revision() {
            examine_alone(&player, &dealt)?;
        }
        let DealtSetting { setting, deals } = dealt;
        let label = || player.label().to_owned();
        let probe = &mut Probe::new(&player);
        let timeout = STAGE_TIME.mul_f64((self.games as f64 / DEFAULT_GAMES as f64).max(1.0));
        let effort = Effort { games: self.games, timeout, stays_in_reach: false };
        let mut inspection = inspect(probe, &deals, setting.seed, effort).with_context(label)?;
        let exact = exact_rates(&inspection, &deals);
        let survey = &mut inspection.survey;
        if let Some(binding) = player.info.binding() {
            note(&binding);
        }

        say(style(format!("{} at {setting}", label())).bold())?;
        say(wrapped("", &coverage_in_words(survey.coverage)))?;
        print_faults(survey)?;
        if let Some(program) = &player.info.program {
            print_habits(program)?;
        }
        if let Some(consistency) = &inspection.consistency {
            say(format_args!("\n{}", wrapped("", &consistency_in_words(consistency))))?;
        }
        if let Some(solver) = G::SOLVER
            && !survey.answered.is_empty()
            && !survey.has_crashed()
        {
            survey.accuracy.shrink_blunders(probe).with_context(label)?;
            let advice = self.how_to_judge_more(&setting, survey.coverage);
            print_accuracy(&solver, &survey.accuracy, advice)?;
        }
        if let Some(exact) = &exact {
            say(format_args!("\n{exact}"))?;
        }
        print_times(survey)?;
        // This ends its process, which shows whether it quits.
        probe.restart();
        if let Some(failure) = player.info.program.as_ref().and_then(|it| it.failure_to_quit()) {
            note(&format!("{} {failure}", label()));
        }
        Ok(Exit::failed_if(!survey.faults.is_empty()))
    }

    /// What would give more positions to judge, among the options that are still open.
    fn how_to_judge_more(&self, setting: &Setting, coverage: Coverage) -> &'static str {
        if self.deals.starts.is_some() {
            "Starts that whoever moves first can win give more positions."
        } else if coverage.ran_out_of_time && setting.is_contested() {
            "Smaller sizes give more positions in the time."
        } else if coverage.ran_out_of_time {
            "Smaller sizes, or --deal contested, give more positions in the time."
        } else if coverage.game_positions_asked < coverage.games_begun {
            "These games are very short, so a larger --size gives more positions."
        } else if !setting.is_contested() {
            "--deal contested gives more positions."
        } else if self.games == DEFAULT_GAMES {
            "A larger --games gives more positions."
        } else {
            "More games, or other sizes, give more positions."
        }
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
        say(forfeits::describe(question.side, &question.position.to_string(), fault))?;
    }
    Ok(())
}

/// Prints what else is known of a program: heavy printing, and the rest of a Nim homework.
fn print_habits(program: &Program) -> Result<()> {
    if program.prints_heavily() {
        say(wrapped("", PRINTS_HEAVILY))?;
    }
    let Some(binding) = program.binding() else { return Ok(()) };
    say(wrapped("", &binding.stupid_player.in_words()))?;
    match program.compile_errors() {
        Some(errors) => say(format_args!("Not every source compiles:\n{}", indented(errors, "  "))),
        None => say("Every source compiles."),
    }?;
    Ok(())
}

fn consistency_in_words<G: Game>(consistency: &Consistency<G>) -> String {
    let example = consistency.example.as_ref().map(ToString::to_string).unwrap_or_default();
    match (consistency.nature, &consistency.seeded) {
        (Nature::Pure, None) => format!(
            "The same position gets the same move, across seeds and processes ({} tried).",
            grouped(consistency.positions)
        ),
        (Nature::Pure, Some(difference)) => {
            format!("Its moves depend on the seed, so runs are repeatable: {difference}")
        }
        (Nature::Restarted, _) => format!(
            "It remembers earlier turns: {example} It is loaded anew for each game, so runs are \
             repeatable, but slower."
        ),
        (Nature::Random, _) => {
            format!("It has randomness of its own, so runs are sound but not repeatable: {example}")
        }
        (Nature::Remembers, _) => format!(
            "It remembers earlier requests, so runs are not repeatable, and their intervals may be \
             too narrow: {example} Let each reply depend on its request alone."
        ),
    }
}

fn print_accuracy<G: Game>(solver: &Solver<G>, accuracy: &Accuracy<G>, advice: &str) -> Result<()> {
    say("\nAccuracy against perfect play: won positions kept won, where a move could lose.")?;
    for (place, WinsKept { wins, chances }) in
        [("small positions:", accuracy.in_small_positions), ("in games:", accuracy.in_games)]
    {
        if chances == 0 {
            say(format_args!("  {place:<16} none came up"))?;
            continue;
        }
        let few = if chances < FEW_CHANCES { ": few positions" } else { "" };
        let rate = percent(wins as f64 / chances as f64, 1);
        say(format_args!(
            "  {place:<16} {rate:>6}  ({} of {}{few})",
            grouped(wins),
            grouped(chances)
        ))?;
    }
    if accuracy.in_games.chances < FEW_CHANCES {
        say(wrapped("", advice))?;
    }

    if !accuracy.blunders.is_empty() {
        say("Its blunders, commonest first:")?;
        for (kind, count) in accuracy.kinds() {
            say(format_args!("  {:>6}  {kind}", grouped(count)))?;
        }
        say("The smallest blunders:")?;
    }
    for blunder in &accuracy.blunders {
        let position = &blunder.question.position;
        let side = blunder.question.side;
        let Some(better) = solver.best_move(position, side) else { continue };
        say(format_args!(
            "  {side} to move on `{}` played {}: it {}\n{}",
            shortened(&position.to_string(), 70),
            blunder.chosen,
            blunder.reason().text,
            wrapped("    better: ", &G::VIEW.advice(position, side, better))
        ))?;
    }
    Ok(())
}

fn print_times<G: Game>(survey: &Survey<G>) -> Result<()> {
    let mut times = survey.times.clone();
    times.sort();
    if !times.is_empty() {
        let median = times[times.len() / 2];
        let longest = survey.longest_time;
        say(format_args!("\nTime per move in games: median {median:.1?}, longest {longest:.1?}."))?;
    }
    Ok(())
}
