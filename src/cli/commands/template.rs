//! `gauntlet template`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::cli::exit::Exit;
use crate::cli::terminal::{note, say};
use crate::error::refuse;
use crate::files::Output;
use crate::grade::{Rubric, gradescope};
use crate::platform::files::make_executable;
use crate::platform::shell;
use crate::program::java::COURSE;

macro_rules! example {
    ($path:literal) => {
        include_str!(concat!("../../../examples/", $path))
    };
}

/// Write a player, the course's classes, a rubric or an autograder
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet template python --out bot.py
  gauntlet template course --out homework")]
pub struct Template {
    /// What to write
    #[arg(value_enum, ignore_case = true)]
    name: Name,

    /// The file, or for `course` and `gradescope` the folder; nothing is overwritten [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    #[value(alias = "py")]
    Python,
    Java,
    #[value(alias = "js", alias = "node")]
    Javascript,
    C,
    Rust,
    Course,
    Rubric,
    NimRubric,
    Gradescope,
}

impl Template {
    /// Prints or writes the template.
    pub fn run(self) -> Result<Exit> {
        let text = match self.name {
            Name::Python => example!("players/bot.py"),
            Name::Java => example!("players/Bot.java"),
            Name::Javascript => example!("players/bot.js"),
            Name::C => example!("players/bot.c"),
            Name::Rust => example!("own_strategy.rs"),
            Name::Rubric => Rubric::BUILT_IN,
            Name::NimRubric => Rubric::NIM,
            Name::Gradescope => return self.write_autograder(),
            Name::Course => return self.write_course(),
        };
        write_new(&[(self.out.unwrap_or("-".into()), text.as_bytes())])?;
        Ok(Exit::Done)
    }

    fn folder(&self) -> Result<&Path> {
        match &self.out {
            Some(folder) if folder != "-" => Ok(folder),
            _ => refuse!("this template is several files\nname their folder: --out DIR"),
        }
    }

    fn write_autograder(&self) -> Result<Exit> {
        let (folder, files) = (self.folder()?, gradescope::autograder()?);
        write_new(&files.each_ref().map(|file| (folder.join(file.name), &*file.bytes)))?;
        for file in files.iter().filter(|file| file.is_program) {
            make_executable(&folder.join(file.name))?;
        }
        say(
            "Look over rubric.toml, whose seed is secret. Then zip the four files, without their folder,\n\
             and upload that as the assignment's autograder.",
        )?;
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            note("Gradescope runs Linux on x86-64, so replace `gauntlet` with the build for that");
        }
        Ok(Exit::Done)
    }

    fn write_course(&self) -> Result<Exit> {
        let folder = self.folder()?;
        let own = [
            ("ElephantsAndRhinosPlayer.java", example!("course/ElephantsAndRhinosPlayer.java")),
            ("PlayerTest.java", example!("course/PlayerTest.java")),
        ];
        write_new(&Vec::from_iter(
            own.iter().chain(&COURSE).map(|(name, text)| (folder.join(name), text.as_bytes())),
        ))?;
        let folder = shell::join(&[folder.to_string_lossy()]);
        say(format_args!(
            "Write your player in ElephantsAndRhinosPlayer.java. To test and grade it:\n  \
             cd {folder}\n  javac *.java\n  java -ea PlayerTest\n  gauntlet grade ."
        ))?;
        Ok(Exit::Done)
    }
}

/// Writes all of the files, or none if one is there already.
fn write_new(files: &[(PathBuf, &[u8])]) -> Result<()> {
    for (path, _) in files {
        ensure!(
            !path.is_file(),
            "{} is there already, and a template overwrites nothing\nname another --out",
            path.display()
        );
    }
    files.iter().try_for_each(|(path, bytes)| Output::open(path, note)?.write(bytes))
}
