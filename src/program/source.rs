//! From a path or a command to a program that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::discovery::{Allowance, Search, files_in, is_zip, project_root};
use super::imports::{python_arguments, with_imports, with_mentions};
use super::java::{self, Bridge, Project};
use super::{Environment, Launch, Program, Runtime, TimeLimits, Watch, obstacles};
use crate::files::digest;
use crate::platform::files::make_executable;
use crate::platform::{Scratch, shell};

/// What a program is made of.
pub struct Source {
    kind: Kind,
    /// The main file first.
    pub files: Vec<PathBuf>,
    /// Where it runs, if that is not our own working folder.
    pub root: Option<PathBuf>,
    /// The zip that it was unpacked from, and the folder that holds it now.
    pub zip: Option<(PathBuf, Arc<Scratch>)>,
}

enum Kind {
    Command(Vec<OsString>),
    Script(Runtime),
    Java(Project),
}

impl Source {
    /// A command line, split as a shell would, though no shell runs it.
    pub fn command(line: &str) -> Result<Self> {
        let words = shell::split(line).context("a quote is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        // Later arguments may well be files that the program writes.
        let script = arguments.iter().find(|word| Path::new(word).is_file());
        let files =
            [Some(program).filter(|program| program.contains(std::path::is_separator)), script];
        let files =
            files.into_iter().flatten().map(PathBuf::from).filter(|file| file.is_file()).collect();
        Ok(Self::of(Kind::Command(words.into_iter().map(OsString::from).collect()), files))
    }

    fn of(kind: Kind, files: Vec<PathBuf>) -> Self {
        Self { kind, files, root: None, zip: None }
    }

    /// The player in a file, a folder or a zip.
    pub fn find(path: &Path) -> Result<Self> {
        if !path.is_dir() && !is_zip(path) {
            return Self::file(path);
        }
        let (search, named) = (Search { wanted: None }, || path.display().to_string());
        if path.is_dir()
            && let Some(choice) = search
                .under(path)
                .with_context(named)?
                .filter(|choice| choice.can_play || !files_in(path).any(|file| is_zip(&file)))
        {
            // A player that lies directly in its folder runs from ours, as its file would.
            let root =
                (choice.file.parent() != Some(path)).then(|| project_root(path, &choice.file));
            return Ok(Self { root, ..Self::file(&choice.file)? });
        }
        let (copy, mut allowance) = (Scratch::folder()?, Allowance::SUBMISSION);
        allowance.copy_project(path, copy.path()).with_context(named)?;
        let choice = search.unpacking(copy.path(), &mut allowance).with_context(named)?;
        let choice = choice.with_context(|| {
            format!("there is no player in {}\nname the player's file", named())
        })?;
        let source = Self::in_copy(copy.path(), &choice.file)?;
        Ok(Self { zip: Some((path.into(), Arc::new(copy))), ..source })
    }

    /// The player `file` in a private copy of its project, which lies under `top`.
    pub fn in_copy(top: &Path, file: &Path) -> Result<Self> {
        if Runtime::of(file).is_none() {
            make_executable(file)?;
        }
        Ok(Self { root: Some(project_root(top, file)), ..Self::file(file)? })
    }

    /// A script, a Java source or an executable.
    pub fn file(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "{} is not a file", path.display());
        Ok(match Runtime::of(path) {
            Some(Runtime::Java) => {
                let project = Project::around(path)?;
                let files = project.files();
                Self::of(Kind::Java(project), files)
            }
            Some(runtime) => Self::of(Kind::Script(runtime), with_imports(path)?),
            None => {
                Self::of(Kind::Command(vec![std::path::absolute(path)?.into()]), vec![path.into()])
            }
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
        let environment = Environment { working: self.root.clone(), ..environment };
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
            Kind::Command(words) => {
                obstacles::of_executable(words[0].as_ref()).map(|()| words.clone())
            }
            Kind::Script(language) => {
                let script = std::path::absolute(&self.files[0])?;
                let interpreter = obstacles::of_script(&self.files).and_then(|()| find(*language));
                let arguments = if *language == Runtime::Python {
                    python_arguments(&script)
                } else {
                    vec![script.into()]
                };
                interpreter.map(|interpreter| [vec![interpreter.into()], arguments].concat())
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
            cpu_micros: Default::default(),
            notes: home,
            prints_heavily: AtomicBool::new(false),
            bridge: if let Kind::Java(project) = &self.kind {
                Bridge::of(project, game)
            } else {
                None
            },
            main_file: self.files.first().cloned(),
            has_moved: AtomicBool::new(false),
            _scratch: scratch
                .map(Arc::new)
                .into_iter()
                .chain(self.zip.iter().map(|(_, copy)| copy.clone()))
                .collect(),
        }))
    }
}

fn digest_of(files: &[PathBuf]) -> Option<String> {
    (!files.is_empty()).then(|| digest(files.iter().map(|file| fs::read(file).unwrap_or_default())))
}
