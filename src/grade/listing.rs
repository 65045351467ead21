//! What the folders of a class hold, without the clutter that tools add.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::program::player_in_folder;
use crate::text::escape_controls;

/// Whether a file or folder is hidden, or was added by a tool.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') && name != "."
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The regular files under `folder`, in a fixed order, without clutter.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// What lies directly in `folder`, in a fixed order, without clutter.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !is_clutter(&name_of(path)));
    paths.sort();
    Ok(paths)
}

/// The last part of a path, safe to print.
pub fn name_of(path: &Path) -> String {
    escape_controls(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The file called `wanted`, or without that the folder's one player.
pub fn player_directly_in(folder: &Path, wanted: Option<&str>) -> Option<PathBuf> {
    let Some(wanted) = wanted else { return player_in_folder(folder).ok() };
    let is_wanted = |file: &PathBuf| name_of(file).eq_ignore_ascii_case(wanted) && file.is_file();
    entries(folder).ok()?.into_iter().find(is_wanted)
}
