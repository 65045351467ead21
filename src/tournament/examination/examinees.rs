//! Examines all the players of a run, on several threads.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::fingerprinting::identify;
use super::{Examination, Scope};
use crate::Game;
use crate::cancel::Cancel;
use crate::referee::{Conditions, STACK_BYTES};
use crate::results::{Fingerprint, Nature, Setting};
use crate::run::options::TICK;
use crate::run::{Player, PlayerInfo};
use crate::solver::catch_unsolvable;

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
        let mut identity = Default::default();
        if identifies {
            identity = identify(&self.player, &mut examination, &scope.settings, cancel)?;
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
    threads: Option<ThreadPool>,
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
    /// Meanwhile `watch` is called once a [`TICK`]. If that breaks, the result is `None`.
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
        let builder = ThreadPoolBuilder::new().num_threads(jobs.min(2 * self.waiting.len()));
        let threads = self.threads.insert(builder.stack_size(STACK_BYTES).build()?);
        let cancel = Cancel::default();
        let (sender, receiver) = mpsc::channel();
        for examinee in self.waiting.drain(..) {
            let (sender, cancel, spares) =
                (sender.clone(), cancel.clone(), spares(examinee.info()));
            threads.spawn_fifo(move || {
                // If the game's own code fails, the run meets that too, and reports it.
                let examine = || catch_unsolvable(|| examinee.examine(identifies, spares, &cancel));
                if let Ok(Ok(report)) = panic::catch_unwind(AssertUnwindSafe(examine)) {
                    // Nobody listens after a cancellation.
                    let _ = sender.send(report);
                }
            });
        }
        drop(sender);

        loop {
            match receiver.recv_timeout(TICK) {
                Ok(report) => reports.push(report.inspect_err(|_| cancel.set())?),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(Some(reports)),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            if watch().is_break() {
                cancel.set();
                // The threads get a moment to end their processes.
                while receiver.recv_timeout(8 * TICK).is_ok() {}
                return Ok(None);
            }
        }
    }
}
