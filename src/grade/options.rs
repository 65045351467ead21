//! What is asked of a grading.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::preparer::Secrets;
use super::{CanvasOptions, Confinement, Rubric};
use crate::Game;
use crate::program::TimeLimits;
use crate::run::{DealOptions, Dealt};

/// The options of `gauntlet grade`, which its help explains.
pub struct Options {
    pub path: PathBuf,
    pub rubric: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub canvas: Option<CanvasOptions>,
    pub only: Option<String>,
    pub resume: bool,
    pub games: Option<u64>,
    pub time_budget: Option<Duration>,
    pub adjudicate: Option<bool>,
    pub confinement: Confinement,
    pub limits: TimeLimits,
    pub jobs: usize,
    pub deals: DealOptions,
}

impl Options {
    /// The rubric's deals, as far as these options do not overrule them.
    pub(super) fn dealt<G: Game>(&self, rubric: &Rubric) -> Result<Dealt<G>> {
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

    /// Every file that is read, but for the class.
    pub(super) fn inputs(&self) -> Vec<&PathBuf> {
        let roster = self.canvas.as_ref().and_then(|canvas| canvas.roster.as_ref());
        self.rubric.iter().chain(&self.deals.starts).chain(roster).collect()
    }

    /// Every file that the command names, and the opponent's.
    pub(super) fn secrets(&self, opponent_files: &[PathBuf]) -> Secrets {
        Secrets::new(&self.path, self.inputs().into_iter().chain(opponent_files), self.outputs())
    }
}
