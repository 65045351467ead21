//! Finds the files that a Python or JavaScript player imports, by scanning its source text.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use indexmap::IndexMap;
use regex::Regex;
use walkdir::WalkDir;

use crate::files::read_text;

/// Matches Python's imports, and captures the imported names. Comments and strings are matched
/// without a capture, so that nothing inside them is mistaken for an import.
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx) \#[^\n]* | """.*?""" | '{3}.*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
        | \b(?:import_module|__import__) \s*\(\s* ['"]([\w.]+)['"]
        | \bfrom \s+ \.*(\w[\w.]*) [\s\\]+ import\b
        | \bimport\b [\ \t]* ( \([^)]*\) | (?:[\w.,\ \t] | \\\n)+ )"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Like [`PYTHON`], for JavaScript's `import` and `require`.
static JAVASCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx) //[^\n]* | /\*.*?\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?:\\.|[^`\\])*`
        | \b(?:from|import|require) \s*\(?\s* ['"`]([^'"`\n]+)['"`]"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The modules and packages beside `script` that this Python text imports.
pub fn of_python(script: &Path, _file: &Path, text: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for name in imported(&PYTHON, text).flat_map(|list| list.split(',')) {
        if let Some(top_level) = words(name).next() {
            files.extend(modules_called(top_level, script));
        }
    }
    if let Some(package) = own_package(script, text) {
        files.extend(sources_under(&package, script));
    }
    files
}

/// The files that the JavaScript `file`, whose source is `text`, imports by a relative path.
pub fn of_javascript(_script: &Path, file: &Path, text: &str) -> Vec<PathBuf> {
    imported(&JAVASCRIPT, text).filter_map(|name| node_module(name, file)).collect()
}

/// A script and the files that version 1 took it to import: those named by any word on a line that
/// contains `import` or `require`.
pub fn with_mentions(script: &Path) -> Result<Vec<PathBuf>> {
    reachable_files(script, |_, text| {
        let lines = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        lines.flat_map(words).flat_map(|name| modules_called(name, script)).collect()
    })
}

/// `script`, followed by every file that can be reached from it, in breadth-first order.
/// `imports_of` is given a file and its text, and returns that file's direct imports.
pub fn reachable_files(
    script: &Path,
    imports_of: impl Fn(&Path, &str) -> Vec<PathBuf>,
) -> Result<Vec<PathBuf>> {
    // The keys are canonical paths, since `..` lets one file have many names.
    let mut files = IndexMap::from([(script.canonicalize()?, script.to_owned())]);
    let mut next = 0;
    while let Some((_, file)) = files.get_index(next) {
        for module in imports_of(file, &read_text(file)?) {
            files.entry(module.canonicalize()?).or_insert(module);
        }
        next += 1;
    }
    Ok(files.into_values().collect())
}

/// The names that `text` imports: the first group that is captured in each match of `pattern`.
fn imported<'a>(pattern: &'a Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    let captured =
        |groups: regex::Captures<'a>| Some(groups.iter().skip(1).flatten().next()?.as_str());
    pattern.captures_iter(text).filter_map(captured)
}

/// Splits `text` into the words that could be module names.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .filter(|word| !word.is_empty())
}

/// The files beside `script` that importing `name` may load: a package's sources, and a module.
fn modules_called(name: &str, script: &Path) -> Vec<PathBuf> {
    let package = script.with_file_name(name);
    let module = package.with_extension(script.extension().unwrap_or_default());
    let mut files: Vec<PathBuf> = sources_under(&package, script).collect();
    if module.is_file() {
        files.push(module);
    }
    files
}

/// The files under `folder` that are in the language of `script`.
fn sources_under<'a>(folder: &Path, script: &'a Path) -> impl Iterator<Item = PathBuf> + use<'a> {
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    files.filter(|file| file.extension() == script.extension() && file.is_file())
}

/// The folder of a Python script, if `text` treats that folder as a package, either with a relative
/// import or by importing the folder's name.
pub fn own_package(script: &Path, text: &str) -> Option<PathBuf> {
    let folder = script.parent()?;
    let name = folder.file_name()?.to_str().filter(|name| !name.contains('.'))?;
    let by_name = imported(&PYTHON, text).any(|module| words(module).next() == Some(name))
        && modules_called(name, script).is_empty();
    let by_dot = text.lines().any(|line| line.starts_with("from ."));
    (by_name || by_dot).then(|| folder.into())
}

/// The file that Node loads for a relative name such as `./lib`.
fn node_module(name: &str, importer: &Path) -> Option<PathBuf> {
    let name = if name.starts_with("../") { name } else { name.strip_prefix("./")? };
    let candidates = ["", ".js", ".json", "/index.js"]
        .map(|end| importer.with_file_name(format!("{name}{end}")));
    candidates.into_iter().find(|file| file.is_file())
}
