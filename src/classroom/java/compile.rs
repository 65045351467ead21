//! Compiles a Java project, and builds the command that runs its player.

use std::env::join_paths;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::classes::OurClasses;
use super::{Homework, cache};
use crate::program::java::Project;
use crate::program::java::javac::{Failure, Javac};
use crate::program::java::jdk::jvm_command;
use crate::program::{DOES_NOT_COMPILE, Environment};
use crate::{Elephants, Game, Nim};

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
    let javac = Javac { program: javac.into(), environment: environment.clone() };
    let mut class_path = vec![home.join("classes")];
    let mut compiled_along = None;
    match our_classes_for(project, game) {
        Some(ours) if redeclares_a_class(project, ours) => compiled_along = Some(ours),
        Some(ours) => {
            let folder = home.join("gauntlet-classes");
            if let Some(why) = cache::install(ours, &javac, &folder)? {
                return Ok(Compiled::Refused(why));
            }
            // Our classes come before the jars, which may hold the course's own versions of them.
            class_path.push(folder);
        }
        None => {}
    }
    // A sandbox may hide the originals, so the jars are copied.
    for (number, jar) in project.libraries().iter().enumerate() {
        let copy = home.join(format!("library-{number}.jar"));
        fs::copy(jar, &copy).with_context(|| format!("cannot copy {}", jar.display()))?;
        class_path.push(copy);
    }
    let compiler = Compiler { javac, home, class_path, compiled_along };
    if game == Nim::NAME {
        return compiler.homework(project);
    }

    match compiler.run(project)? {
        Some(Failure::Errors(errors)) => return Ok(does_not_compile(&errors)),
        Some(Failure::Breakdown(why)) => return Ok(Compiled::Refused(why)),
        None => {}
    }
    let mut words = compiler.java_command(project)?;
    let class = project.classes().remove(0).into();
    if project.is_course_player() {
        words.extend(["GauntletCourse".into(), class]);
        Ok(Compiled::CoursePlayer(words))
    } else {
        words.push(class);
        Ok(Compiled::Program(words))
    }
}

/// The classes of ours that a project needs in order to play `game`.
fn our_classes_for(project: &Project, game: &str) -> Option<OurClasses> {
    if game == Nim::NAME {
        Some(OurClasses::Nim)
    } else if project.is_course_player() {
        Some(OurClasses::Course)
    } else {
        None
    }
}

/// Whether a project has its own version of one of our classes, such as a `Player`. Our other classes
/// must then be compiled against that version, so those in the cache are of no use.
fn redeclares_a_class(project: &Project, ours: OurClasses) -> bool {
    project.files_by_class().keys().any(|class| ours.has_class(class))
}

fn does_not_compile(errors: &str) -> Compiled {
    Compiled::Refused(format!("{DOES_NOT_COMPILE}\n{errors}"))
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
    javac: Javac,
    home: &'a Path,
    /// The folder of the project's classes, then any from the cache, and then the project's jars.
    class_path: Vec<PathBuf>,
    /// Our classes, if they are compiled along with the project and not taken from the cache.
    compiled_along: Option<OurClasses>,
}

impl Compiler<'_> {
    /// Compiles as much of a Nim homework as compiles, since any of its classes may be the player.
    fn homework(&self, around_main: &Project) -> Result<Compiled> {
        let mut project = around_main.whole();
        let mut errors: Vec<String> = Vec::new();
        while let Some(failure) = self.run(&project)? {
            let messages = match failure {
                Failure::Errors(messages) => messages,
                Failure::Breakdown(why) => return Ok(Compiled::Refused(why)),
            };
            errors.push(messages.clone());
            if !project.leave_out_broken(&messages) {
                return Ok(does_not_compile(&errors.join("\n")));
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

    /// Compiles a project afresh.
    fn run(&self, project: &Project) -> Result<Option<Failure>> {
        let sources = self.home.join("sources");
        for folder in [&sources, &self.class_path[0]] {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            fs::create_dir_all(folder)?;
        }
        let mut files =
            project.copy_to(&sources).context("cannot write to the temporary folder")?;
        if let Some(ours) = self.compiled_along {
            ours.write_sources(&sources)?;
            files.extend(ours.entry_points());
        }
        self.javac.environment.hand_over(self.home)?;
        self.javac.run(&sources, &files, &self.class_path)
    }

    /// The `java` command for a compiled project, up to its main class.
    fn java_command(&self, project: &Project) -> Result<Vec<OsString>> {
        let mut words = jvm_command(&self.javac.java());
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
