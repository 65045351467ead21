//! The Java sources that are embedded in gauntlet: the course's classes, and the bridge to the
//! protocol.

use std::path::Path;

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
pub const BRIDGE: [(&str, &str); 7] = classes!("bridge":
    "GauntletArguments", "GauntletBridge", "GauntletClassFiles", "GauntletCourse", "GauntletFields",
    "GauntletHelpers", "GauntletTail");
/// The name and the text of each file that finds and calls a Nim homework's player.
pub const NIM: [(&str, &str); 13] = classes!("nim":
    "GauntletChoice", "GauntletGuard", "GauntletNames", "GauntletNim", "GauntletPlace",
    "GauntletProject", "GauntletSearch", "GauntletStatics", "GauntletTrial", "GauntletValue",
    "GauntletValues", "GauntletWay", "GauntletWays");

/// Whether `file` has the name of one of the course's classes, which we replace with our own.
pub fn is_course_class(file: &Path) -> bool {
    COURSE.iter().any(|(name, _)| file.ends_with(name))
}
