//! Builds a player in C or C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::build::Options;
use super::{Build, Compiler};
use crate::files::read_text;

/// How C and C++ are built.
pub const COMPILER: Compiler = Compiler { imports, options, compile };

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^\s*#\s*include\s*"([^"]+)""#).expect("the pattern is valid")
});

/// The files that `file`, whose source is `text`, includes by a name in quotes.
fn included(file: &Path, text: &str) -> Vec<PathBuf> {
    let files = INCLUDE.captures_iter(text).map(|found| file.with_file_name(&found[1]));
    files.filter(|file| file.is_file()).collect()
}

/// The included files, and for a header the source of the same name, which defines what it declares.
fn imports(main: &Path, file: &Path, text: &str) -> Vec<PathBuf> {
    let mut files = included(file, text);
    let source = file.with_extension(main.extension().unwrap_or_default());
    files.extend(source.is_file().then_some(source));
    files
}

fn options(build: &Build) -> Result<Options> {
    let mut words = vec!["-O2".to_owned()];
    // The predefined macros tell the compiler's version, and the features of this CPU.
    let macros = |words: &[&str]| build.ask(&[words, &["-dM", "-E", "-xc", "-"]].concat());
    let macros = match macros(&["-march=native"]) {
        Ok(macros) => {
            // Fused arithmetic would make a player's moves depend on the CPU.
            words.extend(["-march=native", "-ffp-contract=off"].map(String::from));
            macros
        }
        Err(_) => macros(&[])?,
    };
    Ok(Options { words, version: format!("{} {macros}", build.tool.display()) })
}

fn compile(build: &Build, options: &Options) -> Result<Option<String>> {
    let includes = |file: &PathBuf| included(file, &read_text(file).unwrap_or_default());
    let included: Vec<PathBuf> = build.files.iter().flat_map(includes).collect();
    let main = &build.files[0];
    let units = build.files.iter().filter(|file| *file == main || !included.contains(file));
    let mut arguments: Vec<OsString> = options.words.iter().map(OsString::from).collect();
    arguments.push("-w".into());
    arguments.extend(units.map(|file| build.relative(file)));

    let to_link = ["-o".into(), build.executable().into(), "-lm".into()];
    if let Some(errors) = build.compile([&arguments[..], &to_link].concat())? {
        return Ok(Some(errors));
    }
    // With several units, only this way lists the inputs of all.
    let to_list: Vec<&str> =
        arguments.iter().filter_map(|word| word.to_str()).chain(["-MM"]).collect();
    std::fs::write(build.rules(), build.ask(&to_list)?)?;
    Ok(None)
}
