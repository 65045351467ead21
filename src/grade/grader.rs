//! Grades one submission, in a sandbox.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::gradebook::Row;
use super::legal_play::Assessment;
use super::marks::{LEGAL_PLAY, Mark};
use super::preparer::Preparer;
use super::staging::Staged;
use super::{GradedGames, Marks, Options, Rubric, Submission, version_1};
use crate::Game;
use crate::failure::Halt;
use crate::files::digest;
use crate::program::{Budget, Client, Program, Runtime};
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
    pub preparer: Preparer,
    jobs: usize,
    /// The teams that share those threads. The last ones get more of them.
    teams_left: AtomicUsize,
}

/// What became of a submission.
pub struct Outcome {
    /// Unless there was no need to run it.
    pub marks: Option<Marks>,
    /// Whether the same files have been graded on the same terms, so that the earlier row stands.
    pub keeps_row: bool,
}

impl<G: Game> Grader<G> {
    /// For grading this many teams, once each. It fails if the machine cannot confine or run them.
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
        let secrets = options.secrets(&opponent.info.files.paths);
        let preparer = Preparer::new(&options.confinement, &secrets, options.limits)?;
        if let Some(language) = rubric.search().wanted.and_then(|file| Runtime::of(file.as_ref())) {
            preparer.installation(language).map_err(|why| anyhow!("cannot grade: {why}"))?;
        }
        Ok(Self {
            terms: specs.map(|spec| digest([dealt.setting.to_string(), spec, rubric.scoring()])),
            graded: GradedGames {
                dealt,
                opponent,
                games,
                adjudicate: rubric.adjudicate,
                budget: options.time_budget.unwrap_or(default_budget),
            },
            preparer,
            public_deals,
            rubric,
            jobs: options.jobs,
            teams_left: teams.into(),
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
                .play(&Finder::default().find(roster, "perfect")?, *games, self.jobs)?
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

    /// `earlier` is the submission's row, if that may be kept. An error is not the submission's fault.
    pub fn grade(
        &self,
        submission: &Submission,
        earlier: Option<&Row>,
        needs_marks: bool,
        on_helpers: &dyn Fn(&[Mark]),
    ) -> Result<Outcome> {
        let outcome = self.outcome(submission, earlier, needs_marks, on_helpers);
        self.teams_left.fetch_sub(1, Relaxed);
        outcome
    }

    fn outcome(
        &self,
        submission: &Submission,
        earlier: Option<&Row>,
        needs_marks: bool,
        on_helpers: &dyn Fn(&[Mark]),
    ) -> Result<Outcome> {
        let staged = Staged::of(submission, self.rubric.search())?;
        let contents = staged.digest();
        let earlier_games =
            earlier.map_or(Ok(None), |row| self.games_behind(row, &contents, submission))?;
        // A row that was settled with more games is kept too.
        let games = self.graded.games.max(earlier_games.unwrap_or(0));
        let is_current = earlier_games == Some(games);
        if is_current && !needs_marks {
            return Ok(Outcome { marks: None, keeps_row: true });
        }
        let (mut marks, lacks_language) = match self.preparer.prepare(&staged, G::NAME)? {
            Ok(program) => {
                let program = program.with_arguments(&self.rubric.player_arguments());
                (self.mark(&program, games, on_helpers)?, false)
            }
            Err(why) => (Marks::nothing(&self.rubric, why), staged.source.is_ok()),
        };
        marks.omit(&staged.folder.join("").to_string_lossy());
        // More games change nothing for a player that cannot run, and its row is the likeliest to
        // have been marked by hand.
        let keeps_row = is_current || marks.obstacle.is_some() && earlier_games.is_some();
        // A row for which the machine lacked the language must not pass for a finished one.
        let contents = if lacks_language { digest([""]) } else { contents };
        let marks = Marks {
            notes: [marks.notes, submission.notes.clone(), staged.notes].concat(),
            player: staged.place,
            digest: format!("{}-{contents}-{games}", self.terms[0]),
            ..marks
        };
        Ok(Outcome { marks: (needs_marks || !keeps_row).then_some(marks), keeps_row })
    }

    /// The games that a row stands for, if it is of the submission's files as they are now.
    fn games_behind(
        &self,
        row: &Row,
        contents: &str,
        submission: &Submission,
    ) -> Result<Option<u64>> {
        let [_, stored, games] = row.get("digest").split('-').collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        // A 0 from version 1 may be for a player that it failed to find, so that is graded again.
        let is_same = stored == contents
            || !row.is_unplayed()
                && version_1::had_digest(submission, self.rubric.search(), stored)?;
        Ok(games.parse().ok().filter(|_| is_same))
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
            let mistake =
                helper.mistake(&mut client, &Budget::of(program, self.graded.budget / 4))?;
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
        let (rubric, player) =
            (&self.rubric, Player::of_submission("it", "it", program.clone(), None));
        let assessment = Assessment::of(&player, &self.public_deals, self.graded.budget / 4)?;
        hit_time_limit |= assessment.hit_time_limit();
        let jobs = (self.jobs / self.teams_left.load(Relaxed)).max(1);
        let played = assessment.has_ever_moved().then(|| self.graded.play(&player, games, jobs));
        let played = played.transpose()?.unwrap_or_default();
        let mut win_rate = played.mark(rubric, assessment.commonest_blunder());
        let is_erratic = assessment.is_erratic();
        let complaints = assessment.complaints(program, &played, &rubric.legal_play)?;
        let (mut notes, feedback): (Vec<_>, Vec<_>) =
            complaints.into_iter().map(|complaint| (complaint.note, complaint.feedback)).unzip();
        let feedback = (!feedback.is_empty()).then(|| feedback.join("\n"));

        notes.extend(played.notes(rubric));
        if is_erratic {
            notes.push("has randomness of its own, so the grade may not repeat".into());
            win_rate.feedback +=
                "\nIt has randomness of its own, so another run may give another rate.";
        }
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
