//! Builds a player that is a Cargo project.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use regex::Regex;

use crate::program::discovery::files_in;
use crate::program::{DOES_NOT_COMPILE, Environment, Launch, run_tool};

/// The file that makes a folder a Cargo project.
const MANIFEST: &str = "Cargo.toml";
/// How long a build may take, with all its dependencies.
const BUILD_TIME: Duration = Duration::from_mins(30);

/// Matches the path of an executable in one of Cargo's messages, which are JSON.
static EXECUTABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""executable":"((?:[^"\\]|\\.)*)""#).expect("the pattern is valid")
});

/// The folder of the Cargo project that a Rust source belongs to, if that lies within `top`.
pub fn project_of(source: &Path, top: &Path) -> Option<PathBuf> {
    let mut above = source.ancestors().take_while(|folder| folder.starts_with(top));
    above.find(|folder| is_rust(source) && folder.join(MANIFEST).is_file()).map(Path::to_owned)
}

/// A project's own sources, and its manifest.
pub fn sources(project: &Path) -> Vec<PathBuf> {
    let folder = project.join("src");
    files_in(&folder).filter(|file| is_rust(file)).chain([project.join(MANIFEST)]).collect()
}

fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

/// Builds the project in `folder`, and copies its one executable to `home`. The inner error says why
/// it cannot play.
pub fn build(
    folder: &Path,
    home: &Path,
    environment: &Environment,
) -> Result<Result<PathBuf, String>> {
    if environment.home.is_some() {
        let why = "it is a Cargo project, which may fetch and run other code as it builds\n\
                   build it yourself, or delete its Cargo.toml if it needs no other crate";
        return Ok(Err(why.into()));
    }
    let Ok(cargo) = which::which("cargo") else {
        return Ok(Err("it needs Cargo, and there is no `cargo` on the PATH".into()));
    };
    let arguments = ["build", "--release", "--quiet", "--message-format=json-render-diagnostics"];
    let words = [cargo.into()].into_iter().chain(arguments.map(OsString::from)).collect();
    let launch = Launch { words, environment: environment.clone() };
    let (status, printed) = run_tool(&launch, folder, BUILD_TIME)?;
    if !status.success() {
        let messages: Vec<&str> = printed.lines().filter(|line| !line.starts_with("{\"")).collect();
        return Ok(Err(format!("{DOES_NOT_COMPILE}\n{}", messages.join("\n"))));
    }

    let found = EXECUTABLE.captures_iter(&printed);
    let executables: Vec<PathBuf> = found.map(|it| it[1].replace("\\\\", "\\").into()).collect();
    let [executable] = &executables[..] else {
        let count = executables.len();
        return Ok(Err(format!("Cargo built {count} programs\nname the player's executable")));
    };
    // A later build must not change a player that is in play.
    let copy = home.join(executable.file_name().unwrap_or_default());
    std::fs::copy(executable, &copy)?;
    Ok(Ok(copy))
}
