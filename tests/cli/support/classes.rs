//! A rubric, and classes to grade with it.

use super::{Folder, python, zip};

/// Grades any Nim player quickly.
pub const NIM_RUBRIC: &str = "game = 'nim'\ngames = 200\n\
    tiers = [{ win_rate = 30, points = 1.5 }, { win_rate = 90, points = 3 }]\n[legal_play]\npoints = 2\n";

/// Grades the class that [`class_of`] or [`download`] has made.
pub const GRADE: &str = "grade class --rubric rubric.toml --out grades.csv";

/// Teams with the same sound player.
pub fn class_of<const N: usize>(teams: [&str; N]) -> Folder {
    let folder = Folder::new();
    for team in teams {
        folder.write(&format!("class/{team}/bot.py"), python(&format!("# {team}"), ""));
    }
    folder.write("rubric.toml", NIM_RUBRIC);
    folder
}

/// A folder with a rubric, and with these files under `class`.
pub fn download(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(&format!("class/{name}"), content);
    }
    folder.write("rubric.toml", NIM_RUBRIC).write("class.zip", zip(files));
    folder
}
