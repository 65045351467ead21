//! `gauntlet grade`

mod batch;
mod feedback_files;
mod outputs;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::Game;
use crate::cli::catalog::{Catalog, Listing, did_you_mean};
use crate::cli::deals::Described;
use crate::cli::exit::{Exit, refuse};
use crate::cli::options::{ClockOptions, DealOptions, WorkOptions};
use crate::cli::players::enter_from;
use crate::cli::{terminal, values};
use crate::files::digest;
use crate::grade::{Arena, Class, Grader, Rubric, Submission};
use crate::report::tables::percent;
use outputs::Outputs;

const USUAL_GAMES: u64 = 4_000;
const USUAL_BUDGET: Duration = Duration::from_secs(120);

/// Grade a class's submissions, or one
///
/// The submissions run in a sandbox. The deal options and --games overrule the rubric's.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet grade ElephantsAndRhinosPlayer.java
  gauntlet grade submissions --seed 8163264128256512 --out grades.csv --feedback feedback
  gauntlet grade submissions --seed 8163264128256512 --out grades.csv --only owls --games 1e5")]
pub struct Grade {
    /// A folder or zip with a folder or zip for each team, or a single submission
    path: PathBuf,

    /// What earns points [default: what `gauntlet template rubric` prints]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Write the gradebook as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write a text for each team into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Write Gradescope's results.json, for a single submission
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// Grade just this team, and replace just its row of the gradebook
    #[arg(long, value_name = "TEAM")]
    only: Option<String>,

    /// Keep the rows that an earlier run finished, unless the submission changed or --games grew
    #[arg(long, requires = "out", conflicts_with = "only")]
    resume: bool,

    /// Games a team [default: the rubric's, or 4000]
    #[arg(long, value_name = "N", value_parser = values::games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// A team's time for its games; it is scored on those that it finishes
    /// [default: 2m for each 4000 games]
    #[arg(long, value_name = "TIME", value_parser = values::positive_time)]
    time_budget: Option<Duration>,

    /// Run the submissions with all of your rights
    #[arg(long)]
    no_sandbox: bool,

    #[command(flatten)]
    clock: ClockOptions,

    #[command(flatten)]
    work: WorkOptions,

    #[command(flatten)]
    deals: DealOptions,
}

impl Grade {
    /// Reads the rubric, which names the game.
    pub fn run(&self, catalog: &Catalog) -> Result<Exit> {
        let rubric = Rubric::read(self.rubric.as_deref())?;
        catalog.find(&rubric.game).context("in the rubric")?.grade(self, rubric)
    }

    /// Grades, now that the game's type is known.
    pub fn run_with<G: Game>(&self, listing: &Listing<G>, rubric: Rubric) -> Result<Exit> {
        let class = self.class(rubric.player.as_deref())?;
        let submissions = self.chosen(&class)?;
        let outputs = Outputs::open(self, &class, &rubric)?;
        let grader = self.grader(listing, rubric, submissions.len())?;
        grader.check_machine()?;
        outputs.check_terms(&grader.terms)?;
        if let Some(left_out) = &class.left_out {
            terminal::note(left_out);
        }
        warn_if_out_of_reach(listing, &grader)?;
        batch::grade_all(Arc::new(grader), submissions, outputs, self.work.jobs_for_programs())
    }

    fn class(&self, player: Option<&str>) -> Result<Class> {
        let outputs = self.feedback.iter().chain(&self.out);
        let ours: Vec<PathBuf> = outputs.flat_map(|path| path.canonicalize()).collect();
        let class = Class::find(&self.path, player, &ours);
        // Gradescope shows a student nothing without its file, so a broken upload gets one too.
        let is_upload = self.gradescope.is_some() && self.only.is_none();
        if is_upload && !class.as_ref().is_ok_and(|class| class.has_several_players(player)) {
            return Class::of_one(&self.path, player);
        }
        class
    }

    fn chosen(&self, class: &Class) -> Result<Vec<Submission>> {
        let mut chosen = class.submissions.clone();
        if let Some(team) = &self.only {
            chosen.retain(|submission| submission.team.to_lowercase() == team.to_lowercase());
            if chosen.is_empty() {
                let teams = class.submissions.iter().map(|submission| &*submission.team);
                refuse!(
                    "no team named '{team}' in {}\n{}the gradebook's `team` column has the names",
                    self.path.display(),
                    did_you_mean(team, teams)
                );
            }
        }
        if self.gradescope.is_some() && chosen.len() > 1 {
            refuse!("--gradescope is for a single submission, and there are {}", chosen.len());
        }
        Ok(chosen)
    }

    fn grader<G: Game>(
        &self,
        listing: &Listing<G>,
        rubric: Rubric,
        teams: usize,
    ) -> Result<Grader<G>> {
        let (setting, deals) = self.dealt::<G>(&rubric)?;
        let public_deals = if self.deals.starts.is_some() {
            DealOptions::default().single()?.1
        } else {
            deals.clone()
        };
        let clock = self.clock.clock();
        let folder = self.rubric.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let opponent = rubric.opponent.as_deref().unwrap_or("random");
        let opponent =
            enter_from(folder, &listing.roster, opponent, clock).context("in the rubric")?;
        let games = self.games.or(rubric.games).unwrap_or(USUAL_GAMES).next_multiple_of(2);
        let usual_budget = USUAL_BUDGET.mul_f64((games as f64 / USUAL_GAMES as f64).max(1.0));
        let arena = Arena {
            deals,
            seed: setting.seed,
            opponent: opponent.maker,
            games,
            budget: self.time_budget.unwrap_or(usual_budget),
            jobs: (self.work.jobs_for_programs() / teams).max(1),
        };
        Ok(Grader {
            terms: digest([setting.to_string(), opponent.name.spec, rubric.scoring()]),
            secrets: (!self.no_sandbox).then(|| self.secrets(&opponent.files)),
            arena,
            clock,
            installations: Default::default(),
            public_deals,
            rubric,
        })
    }

    /// The rubric's deals, as far as the options do not overrule them.
    fn dealt<G: Game>(&self, rubric: &Rubric) -> Result<Described<G>> {
        let options = self.deals.or(DealOptions {
            size: rubric.size.iter().cloned().collect(),
            density: rubric.density.into_iter().collect(),
            deal: rubric.deal,
            starts: None,
            seed: rubric.seed,
        });
        let DealOptions { size, density, deal, starts, seed: _ } = &self.deals;
        if size.is_empty() && density.is_empty() && deal.is_none() && starts.is_none() {
            options.single().context("in the rubric")
        } else {
            options.single()
        }
    }

    /// Every file that the command names, whether it exists yet or not.
    fn secrets(&self, opponent_files: &[PathBuf]) -> Vec<PathBuf> {
        let named = [&self.rubric, &self.out, &self.feedback, &self.gradescope, &self.deals.starts];
        let paths = named.into_iter().flatten().chain([&self.path]).chain(opponent_files);
        paths.flat_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path))).collect()
    }
}

fn warn_if_out_of_reach<G: Game>(listing: &Listing<G>, grader: &Grader<G>) -> Result<()> {
    let Some(Ok(perfect)) = listing.roster.find("perfect") else { return Ok(()) };
    let tally = grader.arena.play(perfect)?.tally;
    let [_, missed_tier] = grader.rubric.tiers_around(&tally);
    if let Some((rate, top)) = tally.win_rate().zip(grader.rubric.tiers.last())
        && missed_tier.is_some()
    {
        terminal::note(&format!(
            "`perfect` itself wins only {} of these games, and the top tier is {}%\n\
             choose other deals, another seed, more games or lower tiers",
            percent(rate, 1),
            top.win_rate
        ));
    }
    Ok(())
}
