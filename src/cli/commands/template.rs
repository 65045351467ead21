//! `gauntlet template`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::classroom::java::COURSE;
use crate::classroom::{Rubric, gradescope};
use crate::cli::exit::Exit;
use crate::cli::terminal::{note, say};
use crate::error::refuse;
use crate::files::{FileKind, Inputs, Output};
use crate::platform::files::make_executable;
use crate::platform::shell;
use crate::program::LANGUAGES;

macro_rules! example {
    ($path:literal) => {
        include_str!(concat!("../../../examples/", $path))
    };
}

/// Write a starting file: a player, a game, a rubric and others
#[derive(Args)]
#[command(after_help = "\
Examples:
  gauntlet template player --out bot.py
  gauntlet template course --out homework")]
pub struct TemplateCommand {
    /// What to write
    #[arg(value_parser = PossibleValuesParser::new(names()), ignore_case = true)]
    name: String,

    /// The file, or for `course` and `gradescope` the folder; nothing is overwritten [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// For `gradescope`: the rubric to grade by [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
}

/// The templates that are one file, besides each language's player.
const OTHER_FILES: [(&str, &str); 4] = [
    ("rust", example!("own_strategy.rs")),
    ("game", example!("own_game.rs")),
    ("rubric", Rubric::BUILT_IN),
    ("nim-rubric", Rubric::NIM),
];

/// Each template that is one file, with its name and any aliases.
fn single_files() -> impl Iterator<Item = (PossibleValue, &'static str)> {
    let players = LANGUAGES.iter().map(|language| {
        let name = PossibleValue::new(language.name()).aliases(&language.names[1..]);
        (name, language.template)
    });
    let function = (PossibleValue::new("player"), example!("players/player.py"));
    [function]
        .into_iter()
        .chain(players)
        .chain(OTHER_FILES.map(|(name, text)| (PossibleValue::new(name), text)))
}

fn names() -> Vec<PossibleValue> {
    let folders = ["course", "gradescope"].map(PossibleValue::new);
    single_files().map(|(name, _)| name).chain(folders).collect()
}

impl TemplateCommand {
    /// Prints or writes the template.
    pub fn run(self) -> Result<Exit> {
        let name = self.name.to_lowercase();
        if self.rubric.is_some() && name != "gradescope" {
            refuse!("--rubric is for `template gradescope` alone");
        }
        match single_files().find(|(known, _)| known.matches(&name, false)) {
            Some((_, text)) => write_new(&[(self.out.unwrap_or("-".into()), text.as_bytes())])?,
            None if name == "course" => return self.write_course(),
            None => return self.write_autograder(),
        }
        Ok(Exit::Done)
    }

    fn folder(&self) -> Result<&Path> {
        match &self.out {
            Some(folder) if folder != "-" => Ok(folder),
            _ => refuse!("this template is several files\nname their folder: --out DIR"),
        }
    }

    fn write_autograder(&self) -> Result<Exit> {
        let (folder, files) = (self.folder()?, gradescope::autograder(self.rubric.as_deref())?);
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
    for (path, bytes) in files {
        Output::open(path, FileKind::TEMPLATE, &Inputs::default(), note)?.write(bytes)?;
    }
    Ok(())
}
