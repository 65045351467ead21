//! Builds a Rust player with `rustc` alone, against our games and strategies.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::build::Options;
use super::{Build, Compiler, library};
use crate::files::read_text;

/// How Rust is built.
pub const COMPILER: Compiler = Compiler { imports, options, compile };

/// The oldest `rustc` that builds our games.
const LEAST_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

/// Matches a module in a file of its own, and an included file. Comments and strings are matched
/// without a capture.
static NEEDS_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx) //[^\n]* | /\*.*?\*/ | '"' | "(?:\\.|[^"\\])*"
        | \#\[path \s*=\s* "(?<path>[^"]+)"\] [^;]*;
        | \binclude(?:_str|_bytes)?! \s*\(\s* "(?<included>[^"]+)"
        | \bmod \s+ (?:r\#)? (?<module>\w+) \s*;"#;
    Regex::new(pattern).expect("the pattern is valid")
});

fn imports(main: &Path, file: &Path, text: &str) -> Vec<PathBuf> {
    let owns_folder = file == main || file.ends_with("mod.rs") || file.ends_with("lib.rs");
    let folder = if owns_folder { file.with_file_name("") } else { file.with_extension("") };
    let mut files = Vec::new();
    for found in NEEDS_FILE.captures_iter(text) {
        if let Some(path) = found.name("path").or(found.name("included")) {
            files.push(file.with_file_name(path.as_str()));
        } else if let Some(module) = found.name("module").map(|name| folder.join(name.as_str())) {
            files.extend([module.with_extension("rs"), module.join("mod.rs")]);
        }
    }
    files.retain(|file| file.is_file());
    files
}

/// Whether these sources call [`serve`](crate::serve), and so do not speak the protocol themselves.
pub fn calls_serve(files: &[PathBuf]) -> bool {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[^/\n]*\bgauntlet::(\{[^;]*)?(\bserve\b|\*)")
            .expect("the pattern is valid")
    });
    files.iter().any(|file| read_text(file).is_ok_and(|text| CALL.is_match(&text)))
}

fn options(build: &Build) -> Result<Options> {
    let version = build.ask(&["-vV"])?;
    let numbers =
        |text: &str| -> Vec<u32> { text.split('.').take(2).flat_map(str::parse).collect() };
    let release = version.lines().find_map(|line| line.strip_prefix("release: "));
    let release = release.context("`rustc -vV` names no release")?;
    ensure!(
        numbers(release) >= numbers(LEAST_VERSION),
        "it needs Rust {LEAST_VERSION} or later, and this rustc is {release}\n`rustup update` gets a newer one"
    );

    // The features are spelt out, so that a build is shared only among CPUs that have the same.
    let settings = build.ask(&["--print", "cfg", "-Ctarget-cpu=native"])?;
    let features = settings.lines().filter_map(|line| line.strip_prefix("target_feature="));
    let features: Vec<String> =
        features.map(|name| format!("+{}", name.trim_matches('"'))).collect();
    let mut words = ["--edition=2024", "-Copt-level=3", "-Awarnings"].map(String::from).to_vec();
    words.push(format!("-Ctarget-feature={}", features.join(",")));
    Ok(Options { words, version: version + &library::digest() })
}

fn compile(build: &Build, options: &Options) -> Result<Option<String>> {
    let joined =
        |start: &str, path: PathBuf| OsString::from_iter([start.as_ref(), path.as_os_str()]);
    let mut arguments: Vec<OsString> = options.words.iter().map(OsString::from).collect();
    arguments.extend([
        "--crate-name=player".into(),
        "-Cstrip=debuginfo".into(),
        "--emit=link,dep-info".into(),
        joined("--out-dir=", build.home.into()),
        joined("--extern=gauntlet=", library::install(build, options)?),
        build.relative(&build.files[0]),
    ]);
    build.compile(arguments)
}
