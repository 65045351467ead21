//! From a project's sources to the command that plays.

use std::env::join_paths;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Project;
use super::classes::{BRIDGE, COURSE};
use super::jdk::JVM_OPTIONS;
use crate::files::read_text;
use crate::program::{Environment, Launch};
use crate::{Elephants, Game, Nim};

const COMPILE_TIME: Duration = Duration::from_secs(60);
const JAVAC_OPTIONS: [&str; 8] =
    ["-proc:none", "-encoding", "UTF-8", "-g", "-parameters", "-nowarn", "-Xmaxerrs", "10"];

/// How a Java player is reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bridge {
    Course,
    /// It binds a class if there is one, and otherwise runs `main`.
    Nim {
        /// Whether that `main` seems to speak the protocol.
        reads_lines: bool,
    },
}

impl Bridge {
    /// The one for this project and game, unless its `main` is run as it is.
    pub fn of(project: &Project, game: &str) -> Option<Self> {
        let nim =
            (game == Nim::NAME).then(|| Self::Nim { reads_lines: project.outline().reads_lines() });
        project.is_course_player().then_some(Self::Course).or(nim)
    }

    fn class(self) -> &'static str {
        if self == Self::Course { "GauntletCourse" } else { "GauntletNim" }
    }
}

/// Compiles in `home`, and returns the command that plays, or why there is none.
pub fn compile(
    project: &Project,
    game: &str,
    javac: &Path,
    home: &Path,
    environment: &Environment,
) -> Result<Result<Vec<OsString>, String>> {
    let (bridge, mut names) = (Bridge::of(project, game), project.classes());
    let refusal = match names.first() {
        _ if project.is_course_player() && game != Elephants::NAME => {
            Some(format!("it plays elephants, not {game}"))
        }
        None => Some("its file declares no class".into()),
        Some(class) if project.is_course_player() && class.contains('.') => Some(
            "it is spread over packages, which cannot use the course's classes\nput its sources in one package, or in none"
                .into(),
        ),
        Some(_) => None,
    };
    if let Some(why) = refusal {
        return Ok(Err(why));
    }
    let (sources, classes) = (home.join("sources"), home.join("classes"));
    let mut roots = project.copy_to(&sources).context("cannot write to the temporary folder")?;
    let ours = BRIDGE.iter().chain(COURSE.iter().filter(|_| project.is_course_player()));
    ours.into_iter().try_for_each(|(name, text)| fs::write(sources.join(name), text))?;
    roots.extend(bridge.map(|bridge| format!("{}.java", bridge.class()).into()));
    fs::create_dir_all(&classes)?;
    environment.hand_over(home)?;

    let launch = Launch { words: javac_command(javac, roots), environment: environment.clone() };
    if let Some(errors) = run_javac(&launch, &sources)? {
        return Ok(Err(format!("it does not compile\n{}", errors.trim_end())));
    }

    let mut words = java_command(javac, home);
    if let Some(Bridge::Nim { reads_lines }) = bridge {
        let file = project.files()[0].file_name().unwrap_or_default().display().to_string();
        words.extend(
            [format!("-Dgauntlet.file={file}"), format!("-Dgauntlet.readsLines={reads_lines}")]
                .map(OsString::from),
        );
    } else {
        names.truncate(1);
    }
    // A folder whose name holds the separator cannot be listed.
    let resources =
        project.resource_folders().into_iter().filter(|folder| join_paths([folder]).is_ok());
    words.extend(["-cp".into(), join_paths([classes].into_iter().chain(resources))?]);
    words.extend(
        bridge.map(Bridge::class).into_iter().chain([&*names.join(",")]).map(OsString::from),
    );
    Ok(Ok(words))
}

/// To be run in the folder of the sources, so that errors name them as their author does.
fn javac_command(javac: &Path, files: Vec<PathBuf>) -> Vec<OsString> {
    let mut words = vec![javac.into(), "-J-XX:TieredStopAtLevel=1".into()];
    words.extend(JVM_OPTIONS.map(|option| format!("-J{option}").into()));
    words.extend(JAVAC_OPTIONS.map(OsString::from));
    words.extend(["-sourcepath", ".", "-cp", "../classes", "-d", "../classes"].map(OsString::from));
    words.extend(files.into_iter().map(OsString::from));
    words
}

/// All but the class path, the main class and its arguments.
fn java_command(javac: &Path, home: &Path) -> Vec<OsString> {
    let mut words = vec![javac.with_file_name("java").into()];
    words.extend(JVM_OPTIONS.map(OsString::from));
    for key in ["gauntlet.notes", "java.io.tmpdir"] {
        words.push(format!("-D{key}={}", home.display()).into());
    }
    // A young generation that fits in the cache suits players that copy the board all the time.
    words.push("-Xmn8m".into());
    words
}

/// Returns the errors, if it fails.
fn run_javac(launch: &Launch, sources: &Path) -> Result<Option<String>> {
    let messages = sources.with_file_name("javac.txt");
    let (mut command, file) = (launch.command(), File::create(&messages)?);
    command.current_dir(sources).stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
    Ok(match launch.start(command).context("cannot run javac")?.wait(COMPILE_TIME) {
        Some(status) if status.success() => None,
        Some(_) => Some(read_text(&messages)?),
        None => Some(format!("javac took over {COMPILE_TIME:?}")),
    })
}
