//! Grades one submission, in a sandbox.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use super::legal_play::Examination;
use super::marks::{LEGAL_PLAY, Part};
use super::staging::{contents_digest, place_of_player, stage};
use super::{Arena, Marks, Rubric, Submission};
use crate::Game;
use crate::failure::Halt;
use crate::platform::{Sandbox, scratch};
use crate::program::{Clock, Installation, Program, Runtime, Source, Surroundings};
use crate::referee::Deals;

/// All that is the same for every team.
pub struct Grader<G: Game> {
    pub rubric: Rubric,
    pub arena: Arena<G>,
    /// For games whose positions a team may see.
    pub public_deals: Arc<Deals<G>>,
    pub clock: Clock,
    /// What the sandbox must hide, or `None` to do without one.
    pub secrets: Option<Vec<PathBuf>>,
    /// A digest of the rubric, the deals and the opponent.
    pub terms: String,
    /// Looked up once for each language.
    pub installations: Mutex<HashMap<Runtime, Result<Installation, String>>>,
}

/// What became of a submission.
pub enum Outcome {
    Graded(Marks),
    /// The same files have been graded on the same terms.
    Unchanged,
}

impl<G: Game> Grader<G> {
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
        let language = self.rubric.player.as_deref().and_then(|file| Runtime::of(file.as_ref()));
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

    /// `earlier` is the digest of the submission's earlier marks. An error is our own trouble.
    pub fn grade(&self, submission: &Submission, earlier: Option<&str>) -> Result<Outcome> {
        let (scratch, mut notes) = (scratch::folder()?, submission.notes.clone());
        let [staged, home] = ["submission", "home"].map(|name| scratch.path().join(name));
        [&staged, &home].into_iter().try_for_each(fs::create_dir)?;
        let ready = self.stage(submission, &staged, &mut notes);
        let source = ready.as_ref().ok().map(|(source, _)| source);
        let prefix = format!("{}-{}-", self.terms, contents_digest(source, &staged));
        let player = source.and_then(|source| place_of_player(submission, source, &staged));
        let games = self.arena.games;
        // A row that was settled with more games is kept too.
        let earlier_games =
            earlier.and_then(|digest| digest.strip_prefix(&prefix)?.parse::<u64>().ok());
        let mut marks = match ready {
            Ok(_) if earlier_games >= Some(games) => return Ok(Outcome::Unchanged),
            Ok((source, installation)) => {
                self.mark(&self.prepare(&source, installation, &staged, home)?)?
            }
            Err(why) if is_disk_full(&why) => return Err(why),
            Err(why) => Marks::nothing(&self.rubric, format!("{why:#}")),
        };
        marks.omit(&format!("{}/", staged.display()));
        // More games change nothing here, and such a row is the likeliest to be marked by hand.
        if marks.obstacle.is_some() && earlier_games.is_some() {
            return Ok(Outcome::Unchanged);
        }
        let digest = format!("{prefix}{games}");
        Ok(Outcome::Graded(Marks { notes: [marks.notes, notes].concat(), player, digest, ..marks }))
    }

    /// The player's copy in `folder`, and what runs it. An error costs only its own marks.
    fn stage(
        &self,
        submission: &Submission,
        folder: &Path,
        notes: &mut Vec<String>,
    ) -> Result<(Source, Option<Installation>)> {
        let source = stage(submission, folder, self.rubric.player.as_deref(), notes)?;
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
        // A player opens its data files as it does in its author's folder.
        let own_folder = source.files[0].parent().filter(|folder| folder.starts_with(staged));
        let working = Some(own_folder.unwrap_or(staged).into());
        let surroundings = Surroundings { home: Some(home), working, sandbox };
        source.prepare(G::NAME, self.clock, surroundings, runtime.as_deref())
    }

    fn mark(&self, program: &Arc<Program>) -> Result<Marks> {
        let marks = self.try_parts(program);
        program.dismissed.store(true, Relaxed);
        marks.or_else(|error| match error.downcast_ref() {
            Some(Halt::CannotStart(why)) => Ok(Marks::nothing(&self.rubric, why.clone())),
            _ => Err(error),
        })
    }

    fn try_parts(&self, program: &Arc<Program>) -> Result<Marks> {
        let (rubric, patience) = (&self.rubric, self.arena.budget / 4);
        let examination = Examination::of(program, &self.public_deals, patience)?;
        let mut hit_time_limit = examination.hit_time_limit();
        let mut parts = Vec::new();
        for (helper, points) in &rubric.helpers {
            let complaint = helper.complaint(program, patience)?;
            hit_time_limit |= complaint.as_ref().is_some_and(|complaint| complaint.is_timeout);
            let feedback = complaint.map(|complaint| complaint.text);
            parts.push(Part::unless(feedback, helper.name(), points.0));
        }

        let played = examination.has_ever_moved().then(|| self.arena.play(program.maker()));
        let played = played.transpose()?;
        let score = played.clone().unwrap_or_default();
        let complaints = examination.complaints(program, &score, &rubric.legal_play)?;
        let (mut notes, feedback): (Vec<_>, Vec<_>) =
            complaints.into_iter().map(|complaint| (complaint.note, complaint.feedback)).unzip();
        let feedback = (!feedback.is_empty()).then(|| feedback.join("\n"));
        parts.push(Part::unless(feedback, LEGAL_PLAY, rubric.legal_play.points.0));
        parts.push(self.arena.part(rubric, played.as_ref()));

        if let Some(score) = &played {
            notes.extend(self.arena.notes(score, rubric));
        }
        if hit_time_limit || score.timeouts != [0; 2] {
            notes.push("hit a time limit".into());
        }
        if program.prints_heavily() {
            notes.push("heavy printing".into());
        }
        Ok(Marks {
            parts,
            tally: score.tally,
            player: None,
            obstacle: None,
            notes,
            digest: String::new(),
        })
    }
}

fn is_disk_full(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{QuotaExceeded, StorageFull};
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| matches!(error.kind(), StorageFull | QuotaExceeded))
}
