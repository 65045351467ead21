//! From a path or a command to a program that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::folder::is_plain_file;
use super::imports::with_imports;
use super::java::{self, Project};
use super::{Clock, Launch, Program, Runtime, Surroundings};
use crate::files::digest;
use crate::platform::scratch;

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
        let contents = self.files.iter().map(|file| fs::read(file).unwrap_or_default());
        (!self.files.is_empty()).then(|| digest(contents))
    }

    /// Compiles it if need be. `runtime` is where its runtime is, if the PATH is not to decide.
    /// An error is our own trouble; the program's troubles come out when it is asked to play.
    pub fn prepare(
        &self,
        game: &str,
        clock: Clock,
        surroundings: Surroundings,
        runtime: Option<&Path>,
    ) -> Result<Arc<Program>> {
        let mut scratch = None;
        let home = match (&surroundings.home, &self.kind) {
            (Some(home), _) => home.clone(),
            (None, Kind::Java(_)) => scratch.insert(scratch::folder()?).path().into(),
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
                Ok(javac) => java::compile(project, game, &javac, &home, &surroundings)?,
                Err(why) => Err(why),
            },
        };
        Ok(Arc::new(Program {
            launch: words.map(|words| Launch { words, surroundings }),
            clock,
            surplus: OnceLock::new(),
            dismissed: AtomicBool::new(false),
            notes: home,
            chatters: AtomicBool::new(false),
            _scratch: scratch,
        }))
    }
}

/// A bare name is looked for on the PATH, whatever lies in the working folder.
fn lacks_permission(program: &Path) -> bool {
    program.is_absolute() && is_plain_file(program)
}
