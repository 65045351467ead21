//! The options for grading, and the class, deals and files that they name.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Rubric;
use super::intake::{Class, Download, PathMeaning, holds_player};
use super::marking::{Confinement, Secrets};
use crate::Game;
use crate::files::{Inputs, Notify};
use crate::program::TimeLimits;
use crate::program::discovery::PlayerSearch;
use crate::tournament::{DealOptions, DealtSetting};

/// The options of `gauntlet grade`, which its help explains.
pub struct GradeOptions {
    pub path: PathBuf,
    pub rubric: Option<PathBuf>,
    pub submissions: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub canvas: Option<CanvasOptions>,
    pub only: Option<String>,
    pub resume: bool,
    pub games: Option<u64>,
    pub time_budget: Option<Duration>,
    pub deadline: Option<Duration>,
    pub adjudicate: Option<bool>,
    pub confinement: Confinement,
    pub limits: TimeLimits,
    pub jobs: usize,
    pub deals: DealOptions,
}

/// The options that go with `--canvas`.
pub struct CanvasOptions {
    pub out: PathBuf,
    pub assignment: String,
    pub roster: Option<PathBuf>,
}

impl GradeOptions {
    /// The class that is to be graded.
    pub(super) fn class(
        &self,
        search: PlayerSearch,
        is_listing: bool,
        notify: Notify,
    ) -> Result<Class> {
        let read = |reading| Download::read(&self.path, reading, search, &self.outputs());
        let is_checked = is_listing || self.submissions.is_some();
        let mut download = read(if is_checked { PathMeaning::Listed } else { PathMeaning::Strict });

        // Gradescope shows the student nothing unless we write `results.json`. So even a broken
        // upload is read as a single submission, and gets a result.
        if self.gradescope.is_some() && self.only.is_none() {
            let uploads = download.iter().flat_map(|download| &download.uploads);
            let players = uploads.filter(|upload| holds_player(&upload.path, search)).count();
            if players <= 1 || self.path.ends_with("submission") {
                download = read(PathMeaning::Single);
            }
        }
        Class::of(download?, self.submissions.as_deref(), search, notify)
    }

    /// The deals to grade on. An option on the command line overrides the rubric's value.
    pub(super) fn dealt<G: Game>(&self, rubric: &Rubric) -> Result<DealtSetting<G>> {
        let mut deals = self.deals.clone();
        deals.sizes.extend(rubric.size.filter(|_| self.deals.sizes.is_empty()));
        deals.densities.extend(rubric.density.filter(|_| self.deals.densities.is_empty()));
        (deals.kind, deals.seed) = (deals.kind.or(rubric.deal), deals.seed.or(rubric.seed));
        if self.deals.shapes_deals() || deals.starts.is_some() {
            deals.single()
        } else {
            deals.single().context("in the rubric")
        }
    }

    /// Every file or folder that is to be written.
    pub(super) fn outputs(&self) -> Vec<&PathBuf> {
        let canvas = self.canvas.as_ref().map(|canvas| &canvas.out);
        [&self.out, &self.feedback, &self.gradescope].into_iter().flatten().chain(canvas).collect()
    }

    /// The class, and every other file that the options name to be read.
    pub fn inputs(&self) -> Inputs {
        Inputs { class: Some(self.path.clone()), ..Inputs::of(self.named_inputs()) }
    }

    /// The input files that the options name, other than the class.
    fn named_inputs(&self) -> Vec<&PathBuf> {
        let roster = self.canvas.as_ref().and_then(|canvas| canvas.roster.as_ref());
        [&self.rubric, &self.submissions, &self.deals.starts]
            .into_iter()
            .flatten()
            .chain(roster)
            .collect()
    }

    /// The files to hide from submissions: those that the command names, and the opponent's.
    pub(super) fn secrets(&self, opponent_files: &[PathBuf]) -> Secrets {
        Secrets::new(
            &self.path,
            self.named_inputs().into_iter().chain(opponent_files),
            self.outputs(),
        )
    }
}
