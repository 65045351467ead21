//! The Java sources that are embedded in gauntlet: the course's classes, and the bridge to the
//! protocol.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The class that the course asks its students for.
pub const COURSE_PLAYER: &str = "ElephantsAndRhinosPlayer";

/// Embeds the named classes of a folder, as an array of file names and source texts.
macro_rules! classes {
    ($folder:literal: $($name:literal),+) => {
        [$((concat!($name, ".java"), include_str!(concat!($folder, "/", $name, ".java")))),+]
    };
}

/// The name and the text of each of the course's files.
pub const COURSE: [(&str, &str); 8] = classes!("course":
    "CombinatorialGame", "ElephantsAndRhinos", "GauntletSpaces", "Player", "PositionFactory", "RandomPlayer", "Referee",
    "RefereeWithSwingDisplay");
const BRIDGE: [(&str, &str); 7] = classes!("bridge":
    "GauntletArguments", "GauntletBridge", "GauntletClassFiles", "GauntletCourse", "GauntletFields",
    "GauntletHelpers", "GauntletTail");
/// The classes that find and call a Nim homework's player.
const NIM: [(&str, &str); 17] = classes!("homework":
    "GauntletBytecode", "GauntletEvidence", "GauntletLoopCheck", "GauntletUses",
    "GauntletChoice", "GauntletGuard", "GauntletNames", "GauntletNim", "GauntletFieldPath",
    "GauntletProject", "GauntletSearch", "GauntletStatics", "GauntletTrial", "GauntletValue",
    "GauntletValues", "GauntletCall", "GauntletCalls");

/// The classes of ours that one kind of player runs with.
#[derive(Clone, Copy)]
pub enum OurClasses {
    /// The course's classes, and the bridge that plays a class written against them.
    Course,
    /// The classes that find and call a Nim homework's player.
    Nim,
}

impl OurClasses {
    /// The name and the text of each source.
    pub fn sources(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let own: &[_] = match self {
            Self::Course => &COURSE,
            Self::Nim => &NIM,
        };
        BRIDGE.iter().chain(own).copied()
    }

    /// Whether one of the classes has this name.
    pub fn has_class(self, name: &str) -> bool {
        self.sources().any(|(file, _)| file.strip_suffix(".java") == Some(name))
    }

    /// Writes the sources to `folder`, over any files of the same names.
    pub fn write_sources(self, folder: &Path) -> io::Result<()> {
        self.sources().try_for_each(|(name, text)| fs::write(folder.join(name), text))
    }

    /// The sources of the classes that we start. `javac` finds the others that these use.
    pub fn entry_points(self) -> Vec<PathBuf> {
        match self {
            Self::Course => vec!["GauntletCourse.java".into()],
            Self::Nim => vec!["GauntletNim.java".into(), "GauntletSearch.java".into()],
        }
    }

    /// The sources of the classes that a player may use.
    pub fn api(self) -> Vec<PathBuf> {
        match self {
            Self::Course => COURSE.iter().map(|(name, _)| name.into()).collect(),
            Self::Nim => Vec::new(),
        }
    }
}

/// Whether `file` has the name of one of the course's classes, which we replace with our own.
pub fn is_course_class(file: &Path) -> bool {
    COURSE.iter().any(|(name, _)| file.ends_with(name))
}
