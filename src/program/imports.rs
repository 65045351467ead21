//! The files that a Python or JavaScript player is made of, as far as its text shows.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use indexmap::IndexMap;
use regex::Regex;
use walkdir::WalkDir;

use super::Runtime;
use crate::files::read_text;

/// Comments and strings are matched too, so that nothing inside them passes for an import.
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx) \#[^\n]* | """.*?""" | '{3}.*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
        | \b(?:import_module|__import__) \s*\(\s* ['"]([\w.]+)['"]
        | \bfrom \s+ \.*(\w[\w.]*) [\s\\]+ import\b
        | \bimport\b [\ \t]* ( \([^)]*\) | (?:[\w.,\ \t] | \\\n)+ )"#;
    Regex::new(pattern).expect("the pattern is valid")
});

static JAVASCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx) //[^\n]* | /\*.*?\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?:\\.|[^`\\])*`
        | \b(?:from|import|require) \s*\(?\s* ['"`]([^'"`\n]+)['"`]"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// A script, and the modules and packages of its own that it imports, directly or not.
pub fn with_imports(script: &Path) -> Result<Vec<PathBuf>> {
    closure(script, |file, text| match Runtime::of(file) {
        Some(Runtime::Python) => {
            let names = imported(&PYTHON, text).flat_map(|list| list.split(','));
            names
                .filter_map(|name| words(name).next())
                .flat_map(|name| modules_called(name, script))
                .chain(
                    own_package(script, text)
                        .into_iter()
                        .flat_map(|package| sources_under(&package, script)),
                )
                .collect()
        }
        Some(Runtime::Node) => {
            imported(&JAVASCRIPT, text).filter_map(|name| node_module(name, file)).collect()
        }
        _ => Vec::new(),
    })
}

/// Like [`with_imports`], by version 1's rule: any word on a line with `import` or `require`.
pub fn with_mentions(script: &Path) -> Result<Vec<PathBuf>> {
    closure(script, |_, text| {
        let lines = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        lines.flat_map(words).flat_map(|name| modules_called(name, script)).collect()
    })
}

/// `script`, and then the files that it leads to, nearest first.
fn closure(script: &Path, leads_to: impl Fn(&Path, &str) -> Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    // Keyed by their real paths, since `..` gives a file many names.
    let mut files = IndexMap::from([(script.canonicalize()?, script.to_owned())]);
    let mut unread = 0;
    while let Some((_, file)) = files.get_index(unread) {
        for module in leads_to(file, &read_text(file)?) {
            files.entry(module.canonicalize()?).or_insert(module);
        }
        unread += 1;
    }
    Ok(files.into_values().collect())
}

fn imported<'a>(language: &'a Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    let captured =
        |groups: regex::Captures<'a>| Some(groups.iter().skip(1).flatten().next()?.as_str());
    language.captures_iter(text).filter_map(captured)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .filter(|word| !word.is_empty())
}

/// The files of the package, and the module, of this name beside `script`.
fn modules_called(name: &str, script: &Path) -> impl Iterator<Item = PathBuf> {
    let package = script.with_file_name(name);
    let module = package.with_extension(script.extension().unwrap_or_default());
    sources_under(&package, script).chain(Some(module).filter(|file| file.is_file()))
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

/// The folder of a Python script, if `text` imports from that as a package: by a dot, or by its name.
fn own_package(script: &Path, text: &str) -> Option<PathBuf> {
    let folder = script.parent()?;
    let name = folder.file_name()?.to_str().filter(|name| !name.contains('.'))?;
    let by_name = imported(&PYTHON, text).any(|module| words(module).next() == Some(name))
        && modules_called(name, script).next().is_none();
    let by_dot = text.lines().any(|line| line.starts_with("from ."));
    (by_name || by_dot).then(|| folder.into())
}

/// What Python needs to run `script`: its path, or if it is part of a package, what `python -m` does.
pub fn python_arguments(script: &Path) -> Vec<OsString> {
    const AS_MODULE: &str = "import os, runpy, sys; del sys.argv[0]; folder, file = os.path.split(sys.argv[0]); \
        above, package = os.path.split(folder); sys.path[:1] = folder, above; \
        runpy.run_module(package + '.' + file[:-3], run_name='__main__', alter_sys=True)";
    match read_text(script).ok().and_then(|text| own_package(script, &text)) {
        Some(_) => vec!["-c".into(), AS_MODULE.into(), script.into()],
        None => vec![script.into()],
    }
}

/// The file that Node loads for a relative name such as `./lib`.
fn node_module(name: &str, importer: &Path) -> Option<PathBuf> {
    let name = name.strip_prefix("./").or(name.starts_with("../").then_some(name))?;
    let candidates = ["", ".js", ".json", "/index.js"]
        .map(|end| importer.with_file_name(format!("{name}{end}")));
    candidates.into_iter().find(|file| file.is_file())
}
