//! From a path or a command to a program that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::folder::is_plain_file;
use super::imports::{with_imports, with_mentions};
use super::java::{self, Project};
use super::{Environment, Launch, Program, Runtime, TimeLimits, Watch};
use crate::files::digest;
use crate::platform::Scratch;

const NOT_EXECUTABLE: &str = "it is not executable\n\
    compile it, or `chmod +x` it, or name its interpreter: 'cmd:ruby bot.rb'";

/// What a program is made of.
pub struct Source {
    kind: Kind,
    /// The main file first.
    pub files: Vec<PathBuf>,
}

enum Kind {
    Command(Vec<OsString>),
    Script(Runtime),
    Java(Project),
}

impl Source {
    /// A command line, split as a shell would, though no shell runs it.
    pub fn command(line: &str) -> Result<Self> {
        let words = shlex::split(line).context("a quote is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        // Later arguments may well be files that the program writes.
        let script = arguments.iter().find(|word| Path::new(word).is_file());
        let files = [Some(program).filter(|program| program.contains('/')), script];
        let files =
            files.into_iter().flatten().map(PathBuf::from).filter(|file| file.is_file()).collect();
        Ok(Self { kind: Kind::Command(words.into_iter().map(OsString::from).collect()), files })
    }

    /// A script, a Java source or an executable.
    pub fn file(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "{} is not a file", path.display());
        Ok(match Runtime::of(path) {
            Some(Runtime::Java) => {
                let project = Project::around(path)?;
                Self { files: project.files(), kind: Kind::Java(project) }
            }
            Some(runtime) => Self { kind: Kind::Script(runtime), files: with_imports(path)? },
            None => Self {
                kind: Kind::Command(vec![std::path::absolute(path)?.into()]),
                files: vec![path.into()],
            },
        })
    }

    /// What it needs to run, unless it runs by itself.
    pub fn runtime(&self) -> Option<Runtime> {
        match self.kind {
            Kind::Command(_) => None,
            Kind::Script(runtime) => Some(runtime),
            Kind::Java(_) => Some(Runtime::Java),
        }
    }

    /// A digest of its files, if it has any.
    pub fn digest(&self) -> Option<String> {
        digest_of(&self.files)
    }

    /// The files that version 1 took for its own, which stored digests cover.
    pub fn version_1_files(&self) -> Vec<PathBuf> {
        let is_script = matches!(self.kind, Kind::Script(_));
        is_script
            .then(|| with_mentions(&self.files[0]).ok())
            .flatten()
            .unwrap_or(self.files.clone())
    }

    /// The digest of [`version_1_files`](Self::version_1_files).
    pub fn version_1_digest(&self) -> Option<String> {
        digest_of(&self.version_1_files())
    }

    /// Starts to watch its files for edits.
    pub fn watch(&self) -> Watch {
        let may_be_output = |(index, file): (usize, &PathBuf)| {
            (file.clone(), index > 0 && Runtime::of(file).is_none() && self.runtime().is_none())
        };
        Watch::new(self.files.iter().enumerate().map(may_be_output))
    }

    /// Compiles it if need be. `runtime` is where its runtime is, if the PATH is not to decide.
    /// An error is the machine's; the program's own faults come out when it is asked to play.
    pub fn prepare(
        &self,
        game: &str,
        limits: TimeLimits,
        environment: Environment,
        runtime: Option<&Path>,
    ) -> Result<Arc<Program>> {
        let mut scratch = None;
        let home = match (&environment.home, &self.kind) {
            (Some(home), _) => home.clone(),
            (None, Kind::Java(_)) => scratch.insert(Scratch::folder()?).path().into(),
            (None, _) => PathBuf::new(),
        };
        let find = |language: Runtime| match runtime {
            Some(runtime) => Ok(runtime.to_owned()),
            None => language.find().map_err(|why| why.to_string()),
        };
        let words = match &self.kind {
            Kind::Command(words) if lacks_permission(words[0].as_ref()) => {
                Err(NOT_EXECUTABLE.into())
            }
            Kind::Command(words) => Ok(words.clone()),
            Kind::Script(language) => {
                let script = std::path::absolute(&self.files[0])?;
                find(*language).map(|interpreter| vec![interpreter.into(), script.into()])
            }
            Kind::Java(project) => match find(Runtime::Java) {
                Ok(javac) => java::compile(project, game, &javac, &home, &environment)?,
                Err(why) => Err(why),
            },
        };
        Ok(Arc::new(Program {
            launch: words.map(|words| Launch { words, environment }),
            limits,
            surplus: OnceLock::new(),
            notes: home,
            prints_heavily: AtomicBool::new(false),
            _scratch: scratch.map(Arc::new),
        }))
    }
}

fn digest_of(files: &[PathBuf]) -> Option<String> {
    (!files.is_empty()).then(|| digest(files.iter().map(|file| fs::read(file).unwrap_or_default())))
}

/// A bare name is looked for on the PATH, whatever lies in the working folder.
fn lacks_permission(program: &Path) -> bool {
    program.is_absolute() && is_plain_file(program)
}
