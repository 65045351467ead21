//! The files that a Python or JavaScript player is made of, as far as its text shows.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::files::read_text;

/// A script, and the modules and packages beside it that it imports, directly or not.
pub fn with_imports(script: &Path) -> Result<Vec<PathBuf>> {
    let mut files = vec![script.to_owned()];
    let mut unread = 0;
    while let Some(file) = files.get(unread) {
        let text = read_text(file)?;
        for module in imported_names(&text).flat_map(|name| modules_called(name, script)) {
            if !files.contains(&module) {
                files.push(module);
            }
        }
        unread += 1;
    }
    Ok(files)
}

/// Every word of every line that may import something. Too many do no harm.
fn imported_names(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| line.contains("import") || line.contains("require"));
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
    lines.flat_map(move |line| line.split(is_gap)).filter(|name| !name.is_empty())
}

/// The files of the package, and the module, of this name beside `script`.
fn modules_called(name: &str, script: &Path) -> impl Iterator<Item = PathBuf> {
    let package = script.with_file_name(name);
    let module = package.with_extension(script.extension().unwrap_or_default());
    let inside = WalkDir::new(package).sort_by_file_name().into_iter().flatten();
    let files = inside.map(|entry| entry.into_path()).chain([module]);
    files.filter(|file| file.extension() == script.extension() && file.is_file())
}
