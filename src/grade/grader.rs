//! Grades one submission, in a sandbox.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::legal_play::Assessment;
use super::marks::{LEGAL_PLAY, Mark};
use super::staging::{contents_digest, link_data_files, place_of_player, stage};
use super::{GradedGames, Marks, Options, Rubric, Submission};
use crate::Game;
use crate::failure::Halt;
use crate::files::digest;
use crate::platform::{Sandbox, Scratch};
use crate::program::{Client, Environment, Installation, Program, Runtime, Source, TimeLimits};
use crate::referee::Deals;
use crate::results::caveats;
use crate::run::{DealOptions, Finder, Player};
use crate::strategies::Roster;
use crate::text::percent;

const DEFAULT_GAMES: u64 = 4_000;
/// For that many games.
const DEFAULT_BUDGET: Duration = Duration::from_secs(120);

/// All that is the same for every team.
pub struct Grader<G: Game> {
    pub rubric: Rubric,
    /// Digests of the rubric, the deals and the opponent: today's, and then version 1's.
    pub terms: [String; 2],
    graded: GradedGames<G>,
    /// For games whose positions a team may see.
    public_deals: Arc<Deals<G>>,
    limits: TimeLimits,
    /// What the sandbox must hide, or `None` to do without one.
    secrets: Option<Vec<PathBuf>>,
    /// Looked up once for each language.
    installations: Mutex<HashMap<Runtime, Result<Installation, String>>>,
}

/// What became of a submission.
pub struct Outcome {
    /// Unless there was no need to run it.
    pub marks: Option<Marks>,
    /// Whether the same files have been graded on the same terms, so that the earlier row stands.
    pub keeps_row: bool,
}

impl<G: Game> Grader<G> {
    /// For grading this many teams at once.
    pub fn new(
        roster: &Roster<G>,
        rubric: Rubric,
        options: &Options,
        teams: usize,
    ) -> Result<Self> {
        let dealt = options.dealt::<G>(&rubric)?;
        let public_deals = match options.deals.starts {
            Some(_) => DealOptions::default().single()?.deals,
            None => dealt.deals.clone(),
        };
        let folder = options.rubric.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let opponent = rubric.opponent.as_deref().unwrap_or("random");
        let opponent = Finder::new(options.limits)
            .within(folder)
            .find(roster, opponent)
            .context("in the rubric")?;
        let games = options.games.or(rubric.games).unwrap_or(DEFAULT_GAMES).next_multiple_of(2);
        let default_budget = DEFAULT_BUDGET.mul_f64((games as f64 / DEFAULT_GAMES as f64).max(1.0));
        let version_1 = [
            rubric.opponent.as_deref().map(str::trim).or(Some("random")),
            opponent.info.files.version_1_digest.as_deref(),
        ];
        let specs = [
            opponent.info.id.spec(),
            version_1.into_iter().flatten().collect::<Vec<_>>().join("#"),
        ];
        Ok(Self {
            terms: specs.map(|spec| digest([dealt.setting.to_string(), spec, rubric.scoring()])),
            secrets: options.has_sandbox.then(|| options.secrets(&opponent.info.files.paths)),
            graded: GradedGames {
                dealt,
                opponent,
                games,
                adjudicate: rubric.adjudicate,
                budget: options.time_budget.unwrap_or(default_budget),
                jobs: (options.jobs / teams).max(1),
            },
            limits: options.limits,
            installations: Mutex::default(),
            public_deals,
            rubric,
        })
    }

    /// What the instructor should know of the graded games before they are played.
    pub fn warnings(&self, roster: &Roster<G>) -> Result<Vec<String>> {
        let GradedGames { dealt, games, .. } = &self.graded;
        let mut warnings = Vec::from_iter(
            dealt.deals.start_count().and_then(|count| caveats::of_starts(count, *games)),
        );
        if roster.find("perfect").is_some() {
            let rate = self
                .graded
                .play(&Finder::default().find(roster, "perfect")?, *games)?
                .tally
                .win_rate();
            if let (Some(rate), [_, Some(_)], Some(top)) =
                (rate, self.rubric.tiers_around(rate), self.rubric.tiers.last())
            {
                warnings.push(format!(
                    "`perfect` wins only {} of these games, and the top tier is {}%\n\
                     a player that gambles on its opponent's mistakes can win more, but seldom much more\n\
                     choose other deals, another seed, more games or lower tiers",
                    percent(rate, 1),
                    top.win_rate
                ));
            }
        }
        Ok(warnings)
    }

    /// Fails if a sandbox is wanted but cannot be had, or the rubric's language is not installed.
    pub fn check_machine(&self) -> Result<()> {
        if let Some(secrets) = &self.secrets
            && let Err(why) = Sandbox::new(&[], &[], secrets)
        {
            bail!(
                "cannot sandbox the submissions: {why}\n\
                 --no-sandbox runs them with all of your rights"
            );
        }
        let language = self.rubric.player_file().and_then(|file| Runtime::of(file.as_ref()));
        language.map(|language| self.installation(language)).transpose().context("cannot grade")?;
        Ok(())
    }

    /// Fails if a submission got no marks only because its language is not installed.
    pub fn check_languages(&self) -> Result<()> {
        let known = self.installations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(why) = known.values().filter_map(|found| found.as_ref().err()).min() {
            bail!(
                "a submission has 0 because this machine cannot run it: {why}\n\
                 put that right, and grade again; --resume keeps the other rows"
            );
        }
        Ok(())
    }

    /// `earlier` is the digest in the submission's row. An error is not the submission's fault.
    pub fn grade(
        &self,
        submission: &Submission,
        earlier: Option<&str>,
        needs_marks: bool,
        on_helpers: &dyn Fn(&[Mark]),
    ) -> Result<Outcome> {
        let (scratch, mut notes) = (Scratch::folder()?, submission.notes.clone());
        let [staged, home] = ["submission", "home"].map(|name| scratch.path().join(name));
        [&staged, &home].into_iter().try_for_each(fs::create_dir)?;
        let ready = self.stage(submission, &staged, &mut notes);
        let source = ready.as_ref().ok().map(|(source, _)| source);
        let contents = contents_digest(source, &staged);
        let player = source.and_then(|source| place_of_player(submission, source, &staged));
        let earlier_games = earlier
            .and_then(|digest| digest.split_once(&format!("-{contents}-"))?.1.parse::<u64>().ok());
        // A row that was settled with more games is kept too.
        let games = self.graded.games.max(earlier_games.unwrap_or(0));
        let is_current = earlier_games == Some(games);
        let mut marks = match ready {
            Ok(_) if is_current && !needs_marks => {
                return Ok(Outcome { marks: None, keeps_row: true });
            }
            Ok((source, installation)) => {
                self.mark(&self.prepare(&source, installation, &staged, home)?, games, on_helpers)?
            }
            Err(why) if is_disk_full(&why) => return Err(why),
            Err(why) => Marks::nothing(&self.rubric, format!("{why:#}")),
        };
        marks.omit(&format!("{}/", staged.display()));
        // More games change nothing for a player that cannot run, and its row is the likeliest to
        // have been marked by hand.
        let keeps_row = is_current || marks.obstacle.is_some() && earlier_games.is_some();
        let digest = format!("{}-{contents}-{games}", self.terms[0]);
        let marks = Marks { notes: [marks.notes, notes].concat(), player, digest, ..marks };
        Ok(Outcome { marks: (needs_marks || !keeps_row).then_some(marks), keeps_row })
    }

    /// The player's copy in `folder`, and what runs it. An error costs only its own marks.
    fn stage(
        &self,
        submission: &Submission,
        folder: &Path,
        notes: &mut Vec<String>,
    ) -> Result<(Source, Option<Installation>)> {
        let source = stage(submission, folder, self.rubric.player_file(), notes)?;
        let installation = source.runtime().map(|language| self.installation(language));
        Ok((source, installation.transpose()?))
    }

    fn installation(&self, language: Runtime) -> Result<Installation> {
        let mut known = self.installations.lock().unwrap_or_else(PoisonError::into_inner);
        let look_up = || language.installation().map_err(|why| format!("{why:#}"));
        known.entry(language).or_insert_with(look_up).clone().map_err(anyhow::Error::msg)
    }

    fn prepare(
        &self,
        source: &Source,
        installation: Option<Installation>,
        staged: &Path,
        home: PathBuf,
    ) -> Result<Arc<Program>> {
        let (runtime, readable) = match installation {
            Some(Installation { program, folders }) => (Some(program), folders),
            None => (None, Vec::new()),
        };
        let sandbox = match &self.secrets {
            Some(secrets) => Some(Arc::new(Sandbox::new(&readable, &[&home, staged], secrets)?)),
            None => None,
        };
        link_data_files(source)?;
        let environment = Environment { home: Some(home), working: None, sandbox };
        let program = source.prepare(G::NAME, self.limits, environment, runtime.as_deref())?;
        Ok(program.with_arguments(&self.rubric.player_arguments()))
    }

    fn mark(
        &self,
        program: &Arc<Program>,
        games: u64,
        on_helpers: &dyn Fn(&[Mark]),
    ) -> Result<Marks> {
        let (mut helpers, mut hit_time_limit) = (Vec::new(), false);
        let marks = self
            .try_helpers(program, &mut helpers, &mut hit_time_limit)
            .map_err(Into::into)
            .and_then(|()| {
                on_helpers(&helpers);
                self.try_play(program, games, hit_time_limit)
            });
        let mut marks = marks.or_else(|error| match error.downcast_ref() {
            Some(Halt::CannotStart(why)) => Ok(Marks::nothing(&self.rubric, why.clone())),
            _ => Err(error),
        })?;
        // Static helpers earn their points even if no player can be made of their class.
        marks.parts.retain(|mark| helpers.iter().all(|helper| helper.name != mark.name));
        marks.parts.splice(..0, helpers);
        Ok(marks)
    }

    fn try_helpers(
        &self,
        program: &Arc<Program>,
        marks: &mut Vec<Mark>,
        hit_time_limit: &mut bool,
    ) -> Result<(), Halt> {
        let mut client = Client::new(program);
        for (helper, points) in &self.rubric.helpers {
            let mistake = helper.mistake(&mut client, self.graded.budget / 4)?;
            *hit_time_limit |= mistake.as_ref().is_some_and(|mistake| mistake.is_timeout);
            marks.push(Mark::unless(mistake.map(|mistake| mistake.text), helper.name(), points.0));
        }
        Ok(())
    }

    fn try_play(
        &self,
        program: &Arc<Program>,
        games: u64,
        mut hit_time_limit: bool,
    ) -> Result<Marks> {
        let (rubric, player) = (&self.rubric, Player::of_copy("it", program.clone()));
        let assessment = Assessment::of(&player, &self.public_deals, self.graded.budget / 4)?;
        hit_time_limit |= assessment.hit_time_limit();
        let played = assessment.has_ever_moved().then(|| self.graded.play(&player, games));
        let played = played.transpose()?.unwrap_or_default();
        let win_rate = played.mark(rubric, assessment.commonest_blunder());
        let complaints = assessment.complaints(program, &played, &rubric.legal_play)?;
        let (mut notes, feedback): (Vec<_>, Vec<_>) =
            complaints.into_iter().map(|complaint| (complaint.note, complaint.feedback)).unzip();
        let feedback = (!feedback.is_empty()).then(|| feedback.join("\n"));

        notes.extend(played.notes(rubric));
        if hit_time_limit || played.incidents.timeouts != [0; 2] {
            notes.push("hit a time limit".into());
        }
        if program.prints_heavily() {
            notes.push("heavy printing".into());
        }
        Ok(Marks {
            parts: vec![Mark::unless(feedback, LEGAL_PLAY, rubric.legal_play.points.0), win_rate],
            tally: played.tally,
            binding: program.binding(),
            notes,
            ..Marks::default()
        })
    }
}

fn is_disk_full(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{QuotaExceeded, StorageFull};
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| matches!(error.kind(), StorageFull | QuotaExceeded))
}
