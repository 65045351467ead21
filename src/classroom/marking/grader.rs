//! Grades one submission, in a sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::legal_play::Assessment;
use super::marks::{LEGAL_PLAY, Mark, Marks, SMART_PLAYER};
use super::win_rate::Played;
use super::{GradedGames, Preparer, Staged, homework};
use crate::Game;
use crate::analysis::check::Reach;
use crate::classroom::intake::{Submission, UploadKind};
use crate::classroom::{GradeOptions, Rubric};
use crate::files::{Notify, digest};
use crate::program::{Budget, Client, Language, PRINTS_HEAVILY, Program};
use crate::referee::Deals;
use crate::results::{Nature, caveats};
use crate::strategies::Halt;
use crate::strategies::Roster;
use crate::text::percent;
use crate::tournament::{DealOptions, Finder, Player, examine_alone};

const DEFAULT_GAMES: u64 = 4_000;
/// A team's CPU time for [`DEFAULT_GAMES`] games.
const DEFAULT_BUDGET: Duration = Duration::from_secs(120);

/// Grades submissions. It holds the settings that are the same for every team.
pub struct Grader<G: Game> {
    pub rubric: Rubric,
    /// A digest of the rubric, the deals and the opponent.
    pub terms: String,
    pub graded: GradedGames<G>,
    /// The deals for examining a player, whose positions may be shown to the team.
    public_deals: Arc<Deals<G>>,
    pub preparer: Preparer,
    /// The opponent's sources and data.
    pub opponent_files: Vec<PathBuf>,
    jobs: usize,
    /// The limit on the wall-clock time for grading one submission, if there is one.
    deadline: Option<Duration>,
}

impl<G: Game> Grader<G> {
    /// Fails if the machine cannot confine or run the submissions.
    pub fn new(
        roster: &Roster<G>,
        rubric: Rubric,
        options: &GradeOptions,
        notify: Notify,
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
            .notifying(notify)
            .find(roster, opponent)
            .context("in the rubric")?;
        let games = options.games.or(rubric.games).unwrap_or(DEFAULT_GAMES).next_multiple_of(2);
        let default_budget = DEFAULT_BUDGET.mul_f64((games as f64 / DEFAULT_GAMES as f64).max(1.0));
        let opponent_files = examine_alone(&opponent, &dealt)?;
        let secrets = options.secrets(&opponent_files);
        let preparer = Preparer::new(&options.confinement, &secrets, options.limits)?;
        if let Some(language) = rubric.search().wanted.and_then(|file| Language::of(file.as_ref()))
        {
            preparer.installation(language).map_err(|why| anyhow!("cannot grade: {why}"))?;
        }
        Ok(Self {
            terms: digest([dealt.setting.to_string(), opponent.info.id.spec(), rubric.scoring()]),
            graded: GradedGames {
                dealt,
                opponent,
                games,
                adjudicate: rubric.adjudicate,
                budget: options.time_budget.unwrap_or(default_budget),
            },
            preparer,
            opponent_files,
            public_deals,
            rubric,
            jobs: options.jobs,
            deadline: options.deadline,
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
                .play(&Finder::default().find(roster, "perfect")?, *games, self.jobs, None)?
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

    /// Runs and marks a submission, with `games` graded games. `jobs` returns the number of threads
    /// to play them on. `on_helpers` receives the helpers' marks as soon as they are known. An
    /// `Err` is never the submission's fault.
    pub fn mark(
        &self,
        submission: &Submission,
        mut staged: Staged,
        games: u64,
        jobs: &dyn Fn() -> usize,
        on_helpers: &dyn Fn(&[Mark]),
    ) -> Result<Marks> {
        let end = self.deadline.map(|time| Instant::now() + time);
        let mut marks = match self.preparer.prepare(&staged, G::NAME)? {
            Err(why) => Marks::nothing(&self.rubric, why),
            Ok(program) => {
                let program =
                    program.with_arguments(&staged.arguments(&self.rubric.player_arguments()));
                let mut helpers = Vec::new();
                let played = self.try_helpers(&program, &mut helpers).and_then(|timed_out| {
                    on_helpers(&helpers);
                    self.try_play(&program, (games, jobs, end), timed_out, &staged)
                });
                let mut marks = played.or_else(|error| match error.downcast_ref() {
                    Some(Halt::CannotStart(why)) => Ok(Marks::nothing(&self.rubric, why.clone())),
                    _ => Err(error),
                })?;
                homework::credit_compiling(&program, &mut marks);
                // Static helpers earn their points even if the player's class cannot be
                // instantiated.
                marks.parts.retain(|mark| helpers.iter().all(|helper| helper.name != mark.name));
                marks.parts.splice(..0, helpers);
                if let Some(file) = program.binding().and_then(|binding| binding.files.first()) {
                    staged.note_player(file, self.rubric.search());
                }
                marks
            }
        };
        marks.omit(&staged.folder.join("").to_string_lossy());
        if let Some(doubt) = staged.doubt.take() {
            marks.needs_review = true;
            marks.notes.insert(0, doubt);
        }
        marks.notes.extend(submission.notes.iter().cloned().chain(staged.notes));
        let is_lone_file =
            matches!(&submission.uploads[..], [one] if one.kind() != UploadKind::Bundle);
        marks.player = staged.player.filter(|_| !is_lone_file && staged.source.is_ok());
        Ok(marks)
    }

    /// The time limit for one stage of the examination. Under a deadline it is short, so that most
    /// of the time is left for the graded games.
    fn stage_time(&self) -> Duration {
        (self.graded.budget / 4).min(self.deadline.map_or(Duration::MAX, |time| time / 18))
    }

    /// Adds a mark for each helper to `marks`, and returns whether any ran out of time.
    fn try_helpers(&self, program: &Arc<Program>, marks: &mut Vec<Mark>) -> Result<bool> {
        let mut client = Client::new(program);
        let mut timed_out = false;
        for (helper, points) in &self.rubric.helpers {
            let budget = match self.deadline {
                None => Budget::of(program, self.stage_time()),
                Some(_) => {
                    let time = self.stage_time() / 2;
                    Budget::of(program, time).until(Some(Instant::now() + time))
                }
            };
            let mistake = helper.mistake(&mut client, &budget)?;
            timed_out |= mistake.as_ref().is_some_and(|mistake| mistake.is_timeout);
            marks.push(Mark::unless(mistake.map(|mistake| mistake.text), helper.name(), points.0));
        }
        Ok(timed_out)
    }

    /// Gives the marks for legal play and for the win rate.
    fn try_play(
        &self,
        program: &Arc<Program>,
        (games, jobs, end): (u64, &dyn Fn() -> usize, Option<Instant>),
        mut timed_out: bool,
        staged: &Staged,
    ) -> Result<Marks> {
        let rubric = &self.rubric;
        let evidence = program.binding().map(|binding| {
            let mut evidence = binding.evidence.clone();
            // The search treats a file that was handed in by itself as named. Here only the
            // instructor's list or rubric counts as naming the player.
            evidence.is_named &= staged.is_named || rubric.names_player();
            evidence
        });
        let doubt = evidence.as_ref().and_then(|evidence| evidence.doubt());
        if let Some(doubt) =
            doubt.as_ref().filter(|_| evidence.as_ref().is_some_and(|it| it.pauses))
        {
            return Ok(Marks::nothing(rubric, doubt.clone()));
        }

        let player = Player::of_submission("it", "it", program.clone(), None);
        let mut assessment = Assessment::of(&player, &self.public_deals, self.stage_time())?;
        let mut played = Played::default();
        let mut missed_win = Some("It made no move.".to_owned());
        let mut other_doubt = None;
        if assessment.has_ever_moved() {
            if rubric.smart_player.points.0 > 0.0 {
                let largest = Reach::of(&self.graded.dealt.deals).largest().unwrap_or_default();
                let every_pile = assessment.ask_every_pile(largest, self.stage_time())?;
                missed_win = every_pile.missed_win;
                if every_pile.is_unfinished {
                    other_doubt = Some("it was too slow to be asked about every pile");
                }
            }
            played = self.graded.play(&player, games, jobs(), end)?;
        } else if staged.is_guess {
            other_doubt = Some("no file looks like a player, and the likeliest made no move");
        } else if assessment.hit_time_limit() && !program.is_class() {
            other_doubt = Some("it never replied in time, and may only be slow to start here");
        }
        timed_out |= assessment.hit_time_limit();
        let doubt = doubt.or(assessment.doubt().or(other_doubt).map(String::from));

        let mut win_rate = played.mark(rubric, assessment.commonest_blunder());
        let nature = assessment.nature();
        let complaints = assessment.complaints(program, &played, &rubric.legal_play)?;
        let (faults, feedback): (Vec<_>, Vec<_>) =
            complaints.into_iter().map(|complaint| (complaint.note, complaint.feedback)).unzip();
        let feedback = (!feedback.is_empty()).then(|| feedback.join("\n"));

        let mut notes: Vec<String> = doubt.iter().cloned().collect();
        notes.extend(faults.into_iter().chain(played.notes(rubric)));
        let habit = match nature {
            Nature::Pure | Nature::Restarted => None,
            Nature::Random if rubric.legal_play.allow_randomness => None,
            Nature::Random => Some("has randomness of its own"),
            Nature::Remembers => Some("remembers earlier games"),
        };
        if let Some(habit) = habit {
            notes.push(format!("{habit}, so the grade may not repeat"));
            win_rate.feedback += &format!("\nIt {habit}, so another run may give another rate.");
        }
        if timed_out || played.incidents.timeouts != [0; 2] {
            notes.push("hit a time limit".into());
        }
        if program.prints_heavily() {
            notes.push("heavy printing".into());
            win_rate.feedback += &format!("\n{PRINTS_HEAVILY}");
        }
        let mut parts =
            vec![Mark::unless(feedback, LEGAL_PLAY, rubric.legal_play.points.0), win_rate];
        if rubric.smart_player.points.0 > 0.0 {
            parts.push(Mark::unless(missed_win, SMART_PLAYER, rubric.smart_player.points.0));
        }
        parts.extend(homework::marks(program, rubric));
        Ok(Marks {
            parts,
            tally: played.tally,
            binding: program.binding().map(|binding| binding.description.clone()),
            notes,
            needs_review: doubt.is_some(),
            ..Marks::default()
        })
    }
}
