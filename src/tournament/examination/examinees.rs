//! Examines all the players of a run, on several threads.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::fingerprinting::{Identity, identify};
use super::{Examination, Scope};
use crate::Game;
use crate::game::catch_unsolvable;
use crate::referee::{Conditions, Pool, Workers};
use crate::results::{Fingerprint, Nature, Setting};
use crate::strategies::Cancel;
use crate::tournament::{Player, PlayerInfo};

/// A player of a run, with the settings that it plays in.
pub struct Examinee<G: Game> {
    pub player: Player<G>,
    pub settings: Arc<[(Setting, Conditions<G>)]>,
}

/// What the examination of one player has found.
pub struct Report {
    pub player: Arc<PlayerInfo>,
    pub nature: Nature,
    /// Empty unless they were asked for.
    pub fingerprints: Vec<(Setting, Fingerprint)>,
    pub data_files: Vec<PathBuf>,
}

/// An [`Examinee`] with the type of its game erased.
trait AnyExaminee: Send + Sync {
    fn info(&self) -> &Arc<PlayerInfo>;

    /// Examines the player, and leaves up to `spares` of its processes to the run.
    fn examine(&self, identifies: bool, spares: usize, cancel: &Cancel) -> Result<Report>;
}

impl<G: Game> AnyExaminee for Examinee<G> {
    fn info(&self) -> &Arc<PlayerInfo> {
        &self.player.info
    }

    fn examine(&self, identifies: bool, spares: usize, cancel: &Cancel) -> Result<Report> {
        let (settings, conditions): (Vec<_>, _) = self.settings.iter().cloned().unzip();
        let scope = Scope::brief(conditions);
        let mut examination = Examination::of(&self.player, &scope, cancel);
        let mut identity = Identity::default();
        let revision = self.player.info.program.as_ref().and_then(|it| it.revision.as_ref());
        if identifies || revision.is_some() {
            identity = identify(&self.player, &mut examination, &scope.settings, cancel)?;
        }
        if let Some(file) = revision.and_then(|it| it.source_in_work_tree(&identity.data_files)) {
            bail!(
                "{} imports {} from the work tree, and not from its own revision\n\
                 an absolute path in the player or in PYTHONPATH, or an editable install, leads there",
                self.player.label(),
                file.display()
            );
        }
        let nature = examination.nature;
        examination.leave_processes(spares);
        Ok(Report {
            player: self.player.info.clone(),
            nature,
            fingerprints: settings.into_iter().zip(identity.fingerprints).collect(),
            data_files: identity.data_files,
        })
    }
}

/// The players that are to be examined.
#[derive(Default)]
pub struct Examinees {
    waiting: Vec<Arc<dyn AnyExaminee>>,
    /// A process is killed when the thread that started it ends, so the threads outlast the run.
    pool: Option<Pool<Option<Result<Report>>>>,
}

impl Examinees {
    /// Adds a player, unless it is one of our own strategies.
    pub fn add<G: Game>(&mut self, examinee: Examinee<G>) {
        if !examinee.player.info.is_built_in() {
            self.waiting.push(Arc::new(examinee));
        }
    }

    /// Examines each player, on up to `jobs` threads. With `identifies` it takes their fingerprints
    /// too. `spares` says how many of a player's processes the run can use.
    ///
    /// Meanwhile `watch` is called often. If that breaks, the result is `None`.
    pub fn examine(
        &mut self,
        identifies: bool,
        jobs: usize,
        spares: impl Fn(&Arc<PlayerInfo>) -> usize,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Option<Vec<Report>>> {
        let mut reports = Vec::new();
        if self.waiting.is_empty() {
            return Ok(Some(reports));
        }
        let pool = Pool::new(jobs.min(2 * self.waiting.len()))?;
        for examinee in self.waiting.drain(..) {
            let spares = spares(examinee.info());
            pool.add(move |cancel| {
                // If the game's own code fails, the run meets that too, and reports it.
                let examine = || catch_unsolvable(|| examinee.examine(identifies, spares, cancel));
                panic::catch_unwind(AssertUnwindSafe(examine)).ok()?.ok()
            });
        }
        let flow = pool.supervise(|report| {
            reports.extend(report.flatten().transpose()?);
            Ok(watch())
        })?;
        if flow.is_break() {
            return Ok(None);
        }
        self.pool = Some(pool);
        Ok(Some(reports))
    }
}
