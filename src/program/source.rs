//! Turns a path or a command into a program that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::compiled::{Build, Built, cargo, rust};
use super::course::{self, Compiled};
use super::discovery::{Allowance, PlayerSearch, files_in, is_archive, is_jar, project_root};
use super::imports::with_mentions;
use super::java::{self, Project};
use super::language::with_imports;
use super::prepared::Speaker;
use super::{
    Environment, Language, Launch, Program, Revision, TimeLimits, Watch, obstacles, python,
};
use crate::files::digest;
use crate::platform::files::make_executable;
use crate::platform::{Scratch, shell};
use crate::strategies::DIALECT;

/// The files or the command that a program is made from.
pub struct Source {
    kind: Kind,
    /// The program's files, with the main file first.
    pub files: Vec<PathBuf>,
    /// The program's working folder, if that is not our own.
    pub root: Option<PathBuf>,
    /// The archive that it was unpacked from, and the folder that holds it now.
    pub archive: Option<(PathBuf, Arc<Scratch>)>,
    /// The commit whose copy holds the files, if they are not the work tree's.
    pub revision: Option<Arc<Revision>>,
}

/// How a source is run.
enum Kind {
    Command(Vec<OsString>),
    Script(&'static Language),
    Java(&'static Language, Project),
    Jar(&'static Language),
    Compiled(&'static Language),
    /// A project in this folder.
    Cargo(&'static Language, PathBuf),
}

impl Source {
    /// A command line. It is split into words as a shell would split it, but no shell runs it.
    pub fn command(line: &str) -> Result<Self> {
        let words = shell::split(line).context("a quote is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;

        // A bare name is looked up on the PATH, and is not one of the player's own files.
        let mut files = Vec::new();
        if program.contains(std::path::is_separator) && Path::new(program).is_file() {
            files.push(PathBuf::from(program));
        }
        // Only the first file among the arguments counts. Later files may well be the program's
        // output.
        if let Some(script) = arguments.iter().find(|word| Path::new(word).is_file()) {
            files.push(PathBuf::from(script));
        }
        Ok(Self::of(Kind::Command(words.into_iter().map(OsString::from).collect()), files))
    }

    fn of(kind: Kind, files: Vec<PathBuf>) -> Self {
        Self { kind, files, root: None, archive: None, revision: None }
    }

    /// Finds the player at `path` as it was in a revision. It runs from the same place in that
    /// revision's tree as it would in the work tree.
    pub fn at_revision(path: &Path, revision: &str) -> Result<Self> {
        let revision = Revision::check_out(path, revision)?;
        let mut source = Self::find(&revision.player())?;
        if source.root.is_none() {
            source.root = revision.working_folder()?;
        }
        Ok(Self { revision: Some(Arc::new(revision)), ..source })
    }

    /// Finds the player in a file, a folder or an archive.
    pub fn find(path: &Path) -> Result<Self> {
        if !path.is_dir() && !is_archive(path) {
            return Self::file(path);
        }
        let search = PlayerSearch::ANY;
        let named = || path.display().to_string();

        // A folder is used in place, unless an archive inside it may hold a better player.
        if path.is_dir()
            && let Some(choice) = search.under(path).with_context(named)?
            && (choice.can_play || !files_in(path).any(|file| is_archive(&file)))
        {
            // A player directly in the folder runs from our working folder, as it would if the
            // user had named its file.
            let is_at_top = choice.file.parent() == Some(path);
            let root = if is_at_top { None } else { Some(project_root(path, &choice.file)) };
            return Ok(Self { root, ..Self::file(&choice.file)? }.found_in(path));
        }

        let copy = Scratch::folder()?;
        let mut allowance = Allowance::SUBMISSION;
        allowance.copy_project(path, copy.path()).with_context(named)?;
        let choice = search.unpacking(copy.path(), &mut allowance).with_context(named)?;
        let choice = choice.with_context(|| {
            format!("there is no player in {}\nname the player's file", named())
        })?;
        let source = Self::in_copy(copy.path(), &choice.file)?.found_in(copy.path());
        Ok(Self { archive: Some((path.into(), Arc::new(copy))), ..source })
    }

    /// The player `file` in a private copy of its project, which lies under `top`.
    pub fn in_copy(top: &Path, file: &Path) -> Result<Self> {
        if Language::of(file).is_none() {
            make_executable(file)?;
        }
        let mut source = Self { root: Some(project_root(top, file)), ..Self::file(file)? };
        if let Kind::Java(_, project) = &mut source.kind {
            project.folder = Some(top.into());
        }
        Ok(source)
    }

    /// Notes that the user named only this folder, so that a Nim homework may play through any
    /// class in it, and a Cargo project is built as one.
    pub fn found_in(mut self, folder: &Path) -> Self {
        if let Kind::Java(_, project) = &mut self.kind {
            project.folder = Some(folder.into());
            project.is_named = false;
        }
        if let Kind::Compiled(language) = self.kind
            && let Some(project) = cargo::project_of(&self.files[0], folder)
        {
            let others = cargo::sources(&project).into_iter();
            let others: Vec<_> = others.filter(|file| !self.files.contains(file)).collect();
            self.files.extend(others);
            self.kind = Kind::Cargo(language, project);
        }
        self
    }

    /// The source that a Nim homework's binding has turned out to use, if `program` has one.
    pub fn as_bound(&self, program: &Program) -> Option<Self> {
        let (player, others) = program.binding()?.files.split_first()?;
        let mut source = Self { archive: self.archive.clone(), ..Self::file(player).ok()? };
        let real = |file: &PathBuf| dunce::canonicalize(file).ok();
        for file in others.iter().flat_map(|file| Self::file(file)).flat_map(|other| other.files) {
            if !source.files.iter().any(|known| real(known) == real(&file)) {
                source.files.push(file);
            }
        }
        Some(source)
    }

    /// A script, a Java source, a jar or an executable.
    pub fn file(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "{} is not a file", path.display());
        Ok(match Language::of(path) {
            Some(language) if language.is_java() => {
                let project = Project::around(path)?;
                let files = project.files();
                Self::of(Kind::Java(language, project), files)
            }
            Some(language) if language.compiler().is_some() => {
                Self::of(Kind::Compiled(language), with_imports(path)?)
            }
            Some(language) => Self::of(Kind::Script(language), with_imports(path)?),
            None if is_jar(path) => Self::of(Kind::Jar(Language::java()), vec![path.into()]),
            None => {
                Self::of(Kind::Command(vec![std::path::absolute(path)?.into()]), vec![path.into()])
            }
        })
    }

    /// The player's language, or `None` for a command or an executable.
    pub fn language(&self) -> Option<&'static Language> {
        match self.kind {
            Kind::Command(_) => None,
            Kind::Script(language)
            | Kind::Java(language, _)
            | Kind::Jar(language)
            | Kind::Compiled(language)
            | Kind::Cargo(language, _) => Some(language),
        }
    }

    /// A digest of its files, if it has any.
    pub fn digest(&self) -> Option<String> {
        digest_of(&self.files)
    }

    /// The files that version 1 counted as part of the player. The digests that it stored cover
    /// these files.
    pub fn version_1_files(&self) -> Vec<PathBuf> {
        match self.kind {
            Kind::Script(_) => with_mentions(&self.files[0]).unwrap_or_else(|_| self.files.clone()),
            _ => self.files.clone(),
        }
    }

    /// The digest of [`version_1_files`](Self::version_1_files).
    pub fn version_1_digest(&self) -> Option<String> {
        digest_of(&self.version_1_files())
    }

    /// Starts to watch its files for edits.
    pub fn watch(&self) -> Watch {
        let is_command = self.language().is_none();
        Watch::new(self.files.iter().enumerate().map(|(index, file)| {
            let may_be_output = is_command && index > 0 && Language::of(file).is_none();
            (file.clone(), may_be_output)
        }))
    }

    /// Makes the program ready to run, compiling it if necessary. `tool` is the interpreter or
    /// compiler to use instead of the one on the PATH.
    ///
    /// An `Err` is a failure of this machine. A problem with the program, such as a compile error,
    /// is stored in [`Program::launch`] and reported when the program is asked to play.
    pub fn prepare(
        &self,
        game: &str,
        limits: TimeLimits,
        environment: Environment,
        tool: Option<&Path>,
    ) -> Result<Arc<Program>> {
        let mut environment = Environment { working: self.root.clone(), ..environment };
        let seconds = limits.per_move.as_secs_f64().to_string();
        environment.variables.push(("GAUNTLET_MOVE_SECONDS", seconds.into()));
        let mut scratch = Vec::new();
        let home = match (&environment.home, &self.kind) {
            (Some(home), _) => home.clone(),
            (None, Kind::Java(..) | Kind::Compiled(_) | Kind::Cargo(..)) => {
                let folder = Arc::new(Scratch::folder()?);
                scratch.push(Arc::clone(&folder));
                folder.path().into()
            }
            (None, _) => PathBuf::new(),
        };
        if let Some((_, copy)) = &self.archive {
            scratch.push(Arc::clone(copy));
        }

        let find = |language: &Language| match tool {
            Some(tool) => Ok(tool.to_owned()),
            None => language.find_tool().map_err(|why| why.to_string()),
        };
        let mut speaker = Speaker::Itself;
        let mut libraries = Vec::new();
        let words = match &self.kind {
            Kind::Command(words) => {
                obstacles::of_executable(words[0].as_ref()).map(|()| words.clone())
            }
            Kind::Script(language) => {
                let script = std::path::absolute(&self.files[0])?;
                // A submission never chooses its own interpreter.
                let own = || self.own_interpreter(language, &script);
                let interpreter = match tool.is_none().then(own).flatten() {
                    Some(words) => Ok(words),
                    None => find(language).map(|interpreter| vec![interpreter.into()]),
                };
                match obstacles::of_script(&self.files).and(interpreter) {
                    // Its command may have to be found by trying it, with its arguments.
                    Ok(interpreter) if language.is_python() => {
                        let script = python::Script::new(interpreter, &self.files, &environment)?;
                        speaker = Speaker::Python(Arc::new(script));
                        Ok(Vec::new())
                    }
                    interpreter => interpreter.map(|words| [words, vec![script.into()]].concat()),
                }
            }
            Kind::Jar(language) => {
                let jar = std::path::absolute(&self.files[0])?;
                let java = find(language).map(|javac| javac.with_file_name("java"));
                let java = java.or_else(|why| which::which("java").or(Err(why)));
                obstacles::of_jar(&jar).and(java).map(|java| java::jar_command(java, jar))
            }
            Kind::Compiled(language) => match obstacles::of_script(&self.files).and(find(language))
            {
                Ok(tool) => {
                    let build = Build {
                        files: &self.files,
                        tool: &tool,
                        home: &home,
                        environment: &environment,
                    };
                    let built = build.run(language.compiler().expect("it is compiled"))?;
                    built.map(|Built { executable, other_inputs }| {
                        libraries = other_inputs;
                        vec![executable.into()]
                    })
                }
                Err(why) => Err(why),
            },
            Kind::Cargo(_, folder) => {
                cargo::build(folder, &home, &environment)?.map(|executable| vec![executable.into()])
            }
            Kind::Java(language, project) => match find(language) {
                Ok(javac) => match course::compile(project, game, &javac, &home, &environment)? {
                    Compiled::Program(words) => Ok(words),
                    Compiled::CoursePlayer(words) => {
                        speaker = Speaker::CourseBridge;
                        Ok(words)
                    }
                    // Its command depends on its arguments, so `Program::with_arguments` finds it.
                    Compiled::Homework(homework) => {
                        speaker = Speaker::Homework(Arc::new(homework), None);
                        Ok(Vec::new())
                    }
                    Compiled::Refused(why) => Err(why),
                },
                Err(why) => Err(why),
            },
        };

        let arguments = match &self.kind {
            Kind::Command(words) => words[1..].to_vec(),
            _ => Vec::new(),
        };
        match &self.kind {
            Kind::Java(_, project) => libraries = project.libraries(),
            Kind::Compiled(_) | Kind::Cargo(..) if rust::calls_serve(&self.files) => {
                environment.variables.push((DIALECT.0, DIALECT.1.into()));
            }
            _ => {}
        }
        Ok(Arc::new(Program {
            launch: words.map(|words| Launch { words, environment }),
            limits,
            observed: Default::default(),
            arguments,
            libraries,
            notes: home,
            speaker,
            main_file: self.files.first().cloned(),
            revision: self.revision.clone(),
            _scratch: scratch,
        }))
    }

    /// The interpreter that the script's project has for it, if any.
    fn own_interpreter(&self, language: &Language, script: &Path) -> Option<Vec<OsString>> {
        language.own_interpreter(script, self.root.as_deref()).or_else(|| {
            // Installed packages are seldom committed, so a revision uses the work tree's.
            let revision = self.revision.as_ref()?;
            let root = self.root.as_ref().and_then(|root| revision.in_work_tree(root));
            language.own_interpreter(&revision.in_work_tree(script)?, root.as_deref())
        })
    }
}

/// Splits `path:a,b` into the program and its arguments. Returns `None` if there is no such program
/// in `folder`. A path may contain a colon, so the longest path that exists is taken.
pub fn split_arguments<'a>(folder: &Path, word: &'a str) -> Option<(&'a str, Vec<&'a str>)> {
    let exists = |path: &str| !path.is_empty() && folder.join(path).exists();
    if word.starts_with("cmd:") || exists(word) {
        return Some((word, Vec::new()));
    }
    let mut colons = word.rmatch_indices(':').map(|(at, _)| at);
    let colon = colons.find(|&at| exists(&word[..at]))?;
    let arguments = word[colon + 1..].split_terminator(',').collect();
    Some((&word[..colon], arguments))
}

/// Splits `path@revision:a,b` into the path, the revision and the arguments. A path may contain an
/// `@`, so the longest path that exists in `folder` is taken, and otherwise the shortest.
pub fn split_revision<'a>(
    folder: &Path,
    word: &'a str,
) -> Option<(&'a str, &'a str, Vec<&'a str>)> {
    let player = without_arguments(word);
    let ats = || player.match_indices('@').map(|(at, _)| at).filter(|&at| at > 0);
    let at = ats().rfind(|&at| folder.join(&player[..at]).exists()).or(ats().next())?;
    let arguments = word.get(player.len() + 1..).unwrap_or_default().split_terminator(',');
    Some((&player[..at], &player[at + 1..], arguments.collect()))
}

/// The part of `word` before its arguments, whether or not such a program exists. The colon of a
/// Windows drive, as in `C:\bots`, does not begin them.
pub fn without_arguments(word: &str) -> &str {
    let is_drive = |colon: usize| {
        let name = word[..colon].rsplit(['=', '\\']).next().unwrap_or_default();
        name.len() == 1 && word[colon + 1..].starts_with(['/', '\\'])
    };
    let colon = word.match_indices(':').find(|&(at, _)| !is_drive(at));
    colon.map_or(word, |(at, _)| &word[..at])
}

fn digest_of(files: &[PathBuf]) -> Option<String> {
    if files.is_empty() {
        return None;
    }
    Some(digest(files.iter().map(|file| fs::read(file).unwrap_or_default())))
}
