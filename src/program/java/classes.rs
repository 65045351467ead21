//! The Java sources that are embedded in gauntlet: the course's classes, and the bridge to the
//! protocol.

use std::path::{Path, PathBuf};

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
/// The name and the text of each of the bridge's files.
const BRIDGE: [(&str, &str); 7] = classes!("bridge":
    "GauntletArguments", "GauntletBridge", "GauntletClassFiles", "GauntletCourse", "GauntletFields",
    "GauntletHelpers", "GauntletTail");
/// The name and the text of each file that finds and calls a Nim homework's player.
const NIM: [(&str, &str); 13] = classes!("nim":
    "GauntletChoice", "GauntletGuard", "GauntletNames", "GauntletNim", "GauntletPlace",
    "GauntletProject", "GauntletSearch", "GauntletStatics", "GauntletTrial", "GauntletValue",
    "GauntletValues", "GauntletWay", "GauntletWays");

/// The classes of ours that one kind of player runs with.
#[derive(Clone, Copy)]
pub enum Library {
    /// The course's classes, and the bridge that plays a class written against them.
    Course,
    /// The classes that find and call a Nim homework's player.
    Nim,
}

impl Library {
    /// The name and the text of each source that it may use.
    pub fn sources(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let own: &[_] = match self {
            Self::Course => &COURSE,
            Self::Nim => &NIM,
        };
        BRIDGE.iter().chain(own).copied()
    }

    /// The files to name to `javac`, which finds the others that these use.
    pub fn files(self) -> Vec<PathBuf> {
        match self {
            Self::Course => self.sources().map(|(name, _)| name.into()).collect(),
            Self::Nim => vec!["GauntletNim.java".into(), "GauntletSearch.java".into()],
        }
    }
}

/// Whether `file` has the name of one of the course's classes, which we replace with our own.
pub fn is_course_class(file: &Path) -> bool {
    COURSE.iter().any(|(name, _)| file.ends_with(name))
}
