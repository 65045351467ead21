//! What is asked of a grading.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Rubric;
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
    pub only: Option<String>,
    pub resume: bool,
    pub games: Option<u64>,
    pub time_budget: Option<Duration>,
    pub adjudicate: Option<bool>,
    pub has_sandbox: bool,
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

    /// Every file that the command names, whether it exists yet or not.
    pub(super) fn secrets(&self, opponent_files: &[PathBuf]) -> Vec<PathBuf> {
        let named = [&self.rubric, &self.out, &self.feedback, &self.gradescope, &self.deals.starts];
        let paths = named.into_iter().flatten().chain([&self.path]).chain(opponent_files);
        paths.flat_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path))).collect()
    }
}
