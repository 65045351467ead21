//! From a project's sources to the command that plays.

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
const JAVAC_OPTIONS: [&str; 7] =
    ["-proc:none", "-encoding", "UTF-8", "-g", "-nowarn", "-Xmaxerrs", "10"];

/// Compiles in `home`, and returns the command that plays, or why there is none.
pub fn compile(
    project: &Project,
    game: &str,
    javac: &Path,
    home: &Path,
    environment: &Environment,
) -> Result<Result<Vec<OsString>, String>> {
    let bridge = match (project.is_course_player(), game) {
        (true, Elephants::NAME) => Some("GauntletCourse"),
        (true, _) => return Ok(Err(format!("it plays elephants, not {game}"))),
        (false, Nim::NAME) => Some("GauntletNim"),
        (false, _) => None,
    };
    let Some(class) = project.main_class() else {
        return Ok(Err("its file declares no class".into()));
    };
    if project.is_course_player() && class.contains('.') {
        let why = "it is in a package, and the course's classes are not\ndelete its `package` line";
        return Ok(Err(why.into()));
    }
    let (sources, classes) = (home.join("sources"), home.join("classes"));
    let mut roots = project.copy_to(&sources).context("cannot write to the temporary folder")?;
    let ours = BRIDGE.iter().chain(COURSE.iter().filter(|_| project.is_course_player()));
    ours.into_iter().try_for_each(|(name, text)| fs::write(sources.join(name), text))?;
    roots.extend(bridge.map(|bridge| format!("{bridge}.java").into()));
    fs::create_dir_all(&classes)?;

    let launch = Launch { words: javac_command(javac, roots), environment: environment.clone() };
    if let Some(errors) = run_javac(&launch, &sources)? {
        return Ok(Err(format!("it does not compile\n{}", errors.trim_end())));
    }

    let mut words = java_command(javac, home, classes);
    words.extend(bridge.into_iter().chain([&*class]).map(OsString::from));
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

/// All but the main class and its arguments.
fn java_command(javac: &Path, home: &Path, classes: PathBuf) -> Vec<OsString> {
    let mut words = vec![javac.with_file_name("java").into()];
    words.extend(JVM_OPTIONS.map(OsString::from));
    for key in ["gauntlet.notes", "java.io.tmpdir"] {
        words.push(format!("-D{key}={}", home.display()).into());
    }
    // A young generation that fits in the cache suits players that copy the board all the time.
    words.extend(["-Xms32m".into(), "-Xmn8m".into()]);
    words.extend(["-cp".into(), classes.into()]);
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
