//! Lists folders, leaving out hidden files and the clutter that tools add.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::text::escape_controls;

/// The folders that build tools fill.
const BUILD_OUTPUT: [&str; 7] = ["env", "target", "build", "dist", "out", "bin", "obj"];
/// The folders that hold third-party packages or generated documentation.
const FOREIGN: [&str; 7] =
    ["venv", "virtualenv", "site-packages", "node_modules", "javadoc", "apidocs", "htmlcov"];

/// Whether a file or folder is hidden, or was added by a tool.
pub fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && name != ".")
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The regular files under `folder`, in a fixed order, without clutter.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// The files and folders directly in `folder`, sorted, without clutter.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !is_clutter(&name_of(path)));
    paths.sort();
    Ok(paths)
}

/// The last part of a path, made safe to print. It is normalised to NFC, because macOS stores
/// accents apart from their letters.
pub fn name_of(path: &Path) -> String {
    escape_controls(
        &path.file_name().unwrap_or_default().to_string_lossy().nfc().collect::<String>(),
    )
}

/// Removes the `-1` or ` (2)` that marks a copy from the end of a name without its extension.
pub fn without_copy_number(stem: &str) -> &str {
    match stem.trim_end_matches(')').rsplit_once(['-', '(']) {
        Some((original, copy)) if copy.parse::<u16>().is_ok() => original.trim_end(),
        _ => stem,
    }
}

/// Whether a path within a project leads through a folder that a tool has filled.
pub fn is_generated(path: &Path) -> bool {
    passes_through(path, &BUILD_OUTPUT) || is_foreign(path)
}

/// Whether a path within a project lies among build output, tests or backups.
pub fn is_leftover(path: &Path) -> bool {
    is_generated(path) || passes_through(path, &["test", "tests", "old", "backup"])
}

/// Whether a path leads through third-party packages or generated documentation.
pub(super) fn is_foreign(path: &Path) -> bool {
    passes_through(path, &FOREIGN)
}

/// Whether any folder in `path` has one of these names.
fn passes_through(path: &Path, names: &[&str]) -> bool {
    let mut folders = path.parent().into_iter().flatten();
    folders.any(|folder| names.iter().any(|name| folder.eq_ignore_ascii_case(name)))
}
