//! Makes other people's code ready to run, in a sandbox.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::Staged;
use crate::platform::{Access, Sandbox, User};
use crate::program::discovery::files_in;
use crate::program::{Environment, Installation, Language, Program, Source, TimeLimits};

/// How submissions are kept from the rest of the machine.
#[derive(Clone)]
pub enum Confinement {
    Sandbox,
    /// As this user, in as much of the sandbox as the kernel has.
    RunAs(String),
    None,
}

/// The files that a command names, which submissions must not reach.
pub struct Secrets {
    class: PathBuf,
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Secrets {
    /// An output need not exist yet.
    pub fn new<'a>(
        class: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Self {
        let is_file = |path: &&PathBuf| *path != "-" && !path.starts_with("/dev");
        let outputs = outputs.into_iter().filter(is_file).cloned().collect();
        Self { class: class.into(), inputs: inputs.into_iter().cloned().collect(), outputs }
    }
}

/// There is no sandbox to be had on this machine, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("cannot sandbox the submissions: {0}")]
pub struct NoSandbox(std::io::Error);

/// Prepares any number of submissions, on any thread.
pub struct Preparer {
    /// What the sandbox must hide, or `None` to do without one.
    hidden: Option<Vec<PathBuf>>,
    user: Option<User>,
    limits: TimeLimits,
    /// Looked up once for each language.
    installations: Mutex<HashMap<&'static str, Result<Installation, String>>>,
}

impl Preparer {
    /// Fails if the machine cannot keep the secrets in that way.
    pub fn new(confinement: &Confinement, secrets: &Secrets, limits: TimeLimits) -> Result<Self> {
        let user = match confinement {
            Confinement::RunAs(name) => Some(checked_user(name, secrets).context("--run-as")?),
            _ => None,
        };
        let others = [secrets.class.clone(), std::env::temp_dir()];
        let hidden =
            secrets.inputs.iter().chain(&secrets.outputs).chain(&others).map(|path| real(path));
        let hidden =
            (!matches!(confinement, Confinement::None)).then(|| hidden.collect::<Vec<_>>());
        if let Some(hidden) = &hidden {
            Sandbox::new(&[], &[], hidden, user).map_err(NoSandbox)?;
        }
        Ok(Self { hidden, user, limits, installations: Mutex::default() })
    }

    /// Where a language is, or why submissions in it cannot run.
    pub fn installation(&self, language: &Language) -> Result<Installation, String> {
        let look_up = || {
            let installation = language.installation()?;
            ensure!(
                self.user
                    .map_or(Ok(true), |user| user.can(Access::Execute, &installation.program))?,
                "the user of --run-as cannot run {}; put another first on the PATH",
                installation.program.display()
            );
            Ok(installation)
        };
        let mut known = self.installations.lock().unwrap_or_else(PoisonError::into_inner);
        known
            .entry(language.name())
            .or_insert_with(|| look_up().map_err(|why| format!("{why:#}")))
            .clone()
    }

    /// Why some submission could not run, if that was only because its language is missing.
    pub fn missing_language(&self) -> Option<String> {
        let known = self.installations.lock().unwrap_or_else(PoisonError::into_inner);
        known.values().filter_map(|found| found.as_ref().err()).min().cloned()
    }

    /// Compiles the player if need be. The inner error costs only the submission its marks.
    pub fn prepare(&self, staged: &Staged, game: &str) -> Result<Result<Arc<Program>, String>> {
        let ready = staged.source.as_ref().map_err(String::clone).and_then(|source| {
            Ok((source, source.language().map(|language| self.installation(language)).transpose()?))
        });
        let (source, installation) = match ready {
            Ok(ready) => ready,
            Err(why) => return Ok(Err(why)),
        };
        let runtime = installation.as_ref().map(|installation| installation.program.clone());
        let Installation { folders, variables, .. } = installation.unwrap_or_default();
        let [home, copy] = ["home", "submission"].map(|name| staged.scratch.path().join(name));
        fs::create_dir(&home)?;
        let sandbox = self
            .hidden
            .as_ref()
            .map(|hidden| Sandbox::new(&folders, &[&home, &copy], hidden, self.user).map(Arc::new));
        let sandbox = sandbox.transpose()?;
        let environment = Environment { home: Some(home), working: None, sandbox, variables };
        link_data_files(source)?;
        environment.hand_over(staged.scratch.path())?;
        source.prepare(game, self.limits, environment, runtime.as_deref()).map(Ok)
    }
}

/// Lets a player that runs from its project's root also open the data files beside it by their
/// bare names, as it could in version 1.
fn link_data_files(source: &Source) -> Result<()> {
    let (Some(root), Some(player)) = (&source.root, source.files.first()) else { return Ok(()) };
    let folders = player.ancestors().skip(1);
    for folder in folders.take_while(|folder| folder.starts_with(root) && folder != root) {
        let data: Vec<_> = files_in(folder).filter(|file| Language::of(file).is_none()).collect();
        for file in data {
            let link = root.join(file.strip_prefix(folder)?);
            // Whatever is at the root already comes first.
            let _ = fs::create_dir_all(link.parent().unwrap_or(root))
                .and_then(|()| fs::hard_link(&file, link));
        }
    }
    Ok(())
}

fn checked_user(name: &str, secrets: &Secrets) -> Result<User> {
    let user = User::named(name)?;
    let advice = "keep it in a folder that is closed to others, as `chmod 700` makes it";
    for input in &secrets.inputs {
        if user.can(Access::Read, &real(input))? {
            bail!("{name} could read {}\n{advice}", input.display());
        }
    }
    for output in &secrets.outputs {
        // Whoever can write in a folder can replace what is in it.
        let path = real(output);
        for place in [Some(&*path), path.ancestors().skip(1).find(|folder| folder.exists())] {
            if user.can(Access::Write, place.unwrap_or(&path))? {
                bail!("{name} could write {}\n{advice}", output.display());
            }
        }
    }
    Ok(user)
}

/// A path from the root, whether it exists yet or not.
fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.into())
}
