//! Compiles a Java project, and builds the command that runs its player.

use std::env::join_paths;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::classes::{BRIDGE, COURSE, NIM};
use super::jdk::{DOES_NOT_COMPILE, JVM_OPTIONS, TooSlow, run_tool};
use super::{Homework, Project};
use crate::program::{Environment, Launch};
use crate::{Elephants, Game, Nim};

/// How long `javac` may take.
const COMPILE_TIME: Duration = Duration::from_secs(60);
const JAVAC_OPTIONS: [&str; 9] = [
    "-proc:none",
    "-encoding",
    "UTF-8",
    "-g",
    "-parameters",
    "-nowarn",
    "-Xmaxerrs",
    "10",
    // Joining strings without `invokedynamic` shortens both the compilation and each JVM's start.
    "-XDstringConcat=inline",
];

/// The outcome of compiling a project.
pub enum Compiled {
    /// The command line that runs a program, whose `main` speaks the protocol.
    Program(Vec<OsString>),
    /// The command line that runs a class of the course through our bridge.
    CoursePlayer(Vec<OsString>),
    /// A project for Nim, which may be a program or a class of any shape.
    Homework(Homework),
    /// The reason why the project cannot play, such as the compiler's errors.
    Refused(String),
}

/// Compiles a project in the folder `home`. An `Err` is a failure of this machine, and not of the
/// project.
pub fn compile(
    project: &Project,
    game: &str,
    javac: &Path,
    home: &Path,
    environment: &Environment,
) -> Result<Compiled> {
    if let Some(why) = reason_to_refuse(project, game) {
        return Ok(Compiled::Refused(why));
    }
    // A sandbox may hide the originals, so the jars are copied.
    let mut class_path = vec![home.join("classes")];
    for (number, jar) in project.libraries().iter().enumerate() {
        let copy = home.join(format!("library-{number}.jar"));
        fs::copy(jar, &copy).with_context(|| format!("cannot copy {}", jar.display()))?;
        class_path.push(copy);
    }
    let compiler = Compiler { javac, home, environment, class_path };
    if game == Nim::NAME {
        return compiler.homework(project);
    }

    let bridge: &[&str] = if project.is_course_player() { &["GauntletCourse"] } else { &[] };
    if let Some(why) = compiler.run(project, bridge)? {
        return Ok(Compiled::Refused(why));
    }
    let mut words = compiler.java_command(project)?;
    words.extend(bridge.iter().map(OsString::from));
    words.push(project.classes().remove(0).into());
    if project.is_course_player() {
        Ok(Compiled::CoursePlayer(words))
    } else {
        Ok(Compiled::Program(words))
    }
}

/// The reason why a project cannot play `game`, if that is clear without compiling it.
fn reason_to_refuse(project: &Project, game: &str) -> Option<String> {
    if project.is_course_player() && game != Elephants::NAME {
        return Some(format!("it plays elephants, not {game}"));
    }
    match project.classes().first() {
        None => Some("its file declares no class".into()),
        Some(class) if project.is_course_player() && class.contains('.') => Some(
            "it is spread over packages, which cannot use the course's classes\n\
             put its sources in one package, or in none"
                .into(),
        ),
        Some(_) => None,
    }
}

/// A JDK, and the folder that it compiles in.
struct Compiler<'a> {
    javac: &'a Path,
    home: &'a Path,
    environment: &'a Environment,
    /// The folder of the compiled classes, and then the project's jars.
    class_path: Vec<PathBuf>,
}

impl Compiler<'_> {
    /// Compiles as much of a Nim homework as compiles, since any of its classes may be the player.
    fn homework(&self, around_main: &Project) -> Result<Compiled> {
        let mut project = around_main.whole();
        let mut errors: Vec<String> = Vec::new();
        while let Some(why) = self.run(&project, &["GauntletNim", "GauntletSearch"])? {
            let Some(messages) = why.strip_prefix(DOES_NOT_COMPILE) else {
                return Ok(Compiled::Refused(why));
            };
            errors.push(messages.trim().into());
            if !project.leave_out_broken(messages) {
                return Ok(Compiled::Refused(format!("{DOES_NOT_COMPILE}\n{}", errors.join("\n"))));
            }
        }

        let outline = around_main.outline();
        let mut java = self.java_command(around_main)?;
        java.push(format!("-Dgauntlet.readsLines={}", outline.reads_lines()).into());
        let main_file = around_main.files().remove(0);
        if project.files()[0] == main_file {
            java.push(format!("-Dgauntlet.main={}", around_main.classes()[0]).into());
        }
        if around_main.is_named {
            java.push(format!("-Dgauntlet.named={}", around_main.classes().join(",")).into());
        }
        Ok(Compiled::Homework(Homework {
            java,
            home: self.home.into(),
            files: project.files_by_class(),
            main_file,
            errors: (!errors.is_empty()).then(|| errors.join("\n")),
            parses_lines: outline.reads_lines() && outline.mentions("split"),
        }))
    }

    /// Compiles a project with these classes of ours, and returns the reason if that fails.
    fn run(&self, project: &Project, ours: &[&str]) -> Result<Option<String>> {
        let [sources, classes] = ["sources", "classes"].map(|name| self.home.join(name));
        for folder in [&sources, &classes] {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            fs::create_dir_all(folder)?;
        }
        let mut files =
            project.copy_to(&sources).context("cannot write to the temporary folder")?;
        let others: &[_] = if project.is_course_player() { &COURSE } else { &NIM };
        for (name, text) in BRIDGE.iter().chain(others) {
            fs::write(sources.join(name), text)?;
        }
        files.extend(ours.iter().map(|class| PathBuf::from(format!("{class}.java"))));
        self.environment.hand_over(self.home)?;

        // It runs in the folder of the sources, so that errors show the names that the author knows.
        let words = self.javac_command(files)?;
        let launch = Launch { words, environment: self.environment.clone() };
        let (status, messages) = match run_tool(&launch, &sources, COMPILE_TIME) {
            Err(why) if why.is::<TooSlow>() => {
                return Ok(Some(format!("javac took over {COMPILE_TIME:?}")));
            }
            outcome => outcome?,
        };
        if status.success() {
            return Ok(None);
        }
        // An error in the project names its file and line. A JVM that is short of memory does not.
        let is_projects_fault = status.code() == Some(1) && messages.contains(".java:");
        let verdict = if is_projects_fault {
            DOES_NOT_COMPILE.into()
        } else {
            format!("javac failed ({status})")
        };
        Ok(Some(format!("{verdict}\n{messages}").trim_end().into()))
    }

    fn javac_command(&self, files: Vec<PathBuf>) -> Result<Vec<OsString>> {
        let mut words = vec![self.javac.into(), "-J-XX:TieredStopAtLevel=1".into()];
        words.extend(JVM_OPTIONS.map(|option| format!("-J{option}").into()));
        words.extend(JAVAC_OPTIONS.map(OsString::from));
        // A jar may hold the course's classes, and ours must be used all the same.
        let folders = ["-Xprefer:source", "-sourcepath", ".", "-d", "../classes", "-cp"];
        words.extend(folders.map(OsString::from));
        words.push(join_paths(&self.class_path)?);
        words.extend(files.into_iter().map(OsString::from));
        Ok(words)
    }

    /// The `java` command for a compiled project, up to its main class.
    fn java_command(&self, project: &Project) -> Result<Vec<OsString>> {
        let mut words = vec![self.javac.with_file_name("java").into()];
        words.extend(JVM_OPTIONS.map(OsString::from));
        for key in ["gauntlet.notes", "java.io.tmpdir"] {
            words.push(format!("-D{key}={}", self.home.display()).into());
        }
        // A young generation that fits in the cache suits players that copy the board all the time.
        words.push("-Xmn8m".into());

        let mut class_path = self.class_path.clone();
        for folder in project.resource_folders() {
            // A folder cannot be on the class path if its name contains the path separator.
            if join_paths([&folder]).is_ok() {
                class_path.push(folder);
            }
        }
        words.push("-cp".into());
        words.push(join_paths(class_path)?);
        Ok(words)
    }
}
