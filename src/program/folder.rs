//! Which file of a folder is the player.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Runtime, java};

/// In order of preference, without an extension.
const USUAL_NAMES: [&str; 6] =
    [java::COURSE_PLAYER, "SmartComputer", "bot", "main", "player", "run"];

/// The one player that lies directly in `folder`.
pub fn player_in_folder(folder: &Path) -> Result<PathBuf> {
    let place = folder.display();
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {place}"))?;
    let mut files: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|file| could_play(file)).collect();
    files.sort();
    let named = |name: &&str| {
        files.iter().find(|file| file.file_stem().unwrap_or_default().eq_ignore_ascii_case(name))
    };
    match (USUAL_NAMES.iter().find_map(named), &files[..]) {
        (Some(file), _) | (None, [file]) => Ok(file.clone()),
        (None, []) => bail!("there is no player directly in {place}\nname the player's file"),
        (None, [one, other, ..]) => {
            let [one, other] =
                [one, other].map(|file| file.file_name().unwrap_or_default().display());
            bail!(
                "{place} holds several programs, such as {one} and {other}\nname the player's file"
            )
        }
    }
}

fn could_play(file: &Path) -> bool {
    let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_program =
        Runtime::of(file).is_some() || file.extension().is_none() && !is_plain_file(file);
    file.is_file() && is_program && !is_hidden && !java::is_course_class(file)
}

/// Whether `path` is a file that nobody may execute.
pub fn is_plain_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 == 0)
}
