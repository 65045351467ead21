//! The Java sources that we bring: the course's classes, and the bridge to the protocol.

use std::path::Path;

/// The class that the course asks its students for.
pub const COURSE_PLAYER: &str = "ElephantsAndRhinosPlayer";

macro_rules! classes {
    ($folder:literal: $($name:literal),+) => {
        [$((concat!($name, ".java"), include_str!(concat!($folder, "/", $name, ".java")))),+]
    };
}

/// Each of the course's files, by name.
pub const COURSE: [(&str, &str); 8] = classes!("course":
    "CombinatorialGame", "ElephantsAndRhinos", "GauntletSpaces", "Player", "PositionFactory", "RandomPlayer", "Referee",
    "RefereeWithSwingDisplay");
/// Each of the bridge's files, by name.
pub const BRIDGE: [(&str, &str); 9] = classes!("bridge":
    "GauntletArguments", "GauntletBinding", "GauntletBridge", "GauntletPile", "GauntletSignature", "GauntletCourse", "GauntletFields", "GauntletNim", "GauntletTail");

/// Whether `file` is named like one of the course's classes, of which we have our own.
pub fn is_course_class(file: &Path) -> bool {
    COURSE.iter().any(|(name, _)| file.ends_with(name))
}
