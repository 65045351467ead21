//! The installed JDK.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

/// What every JVM that we start is given. It overrules any heap or collector in `JAVA_TOOL_OPTIONS`.
pub const JVM_OPTIONS: [&str; 11] = [
    "-Xms32m",
    "-Xmx512m",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-UseG1GC",
    "-XX:-UseParallelGC",
    "-XX:-UseShenandoahGC",
    "-XX:-UseZGC",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-OmitStackTraceInFastThrow",
];

/// The JDK's own `javac`, and the folders that the JDK reads.
pub fn find_home(javac: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
    let java = javac.with_file_name("java");
    let question = ["-XshowSettings:properties", "-version"];
    let mut command = Command::new(&java);
    // A submission will not get these either.
    for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
        command.env_remove(variable);
    }
    let settings = command.args(JVM_OPTIONS).args(question).output()?.stderr;
    let settings = String::from_utf8_lossy(&settings);
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home =
        home.with_context(|| format!("{} does not run\n{}", java.display(), settings.trim()))?;
    let home = Path::new(home.trim_end_matches("/jre").trim_end_matches("\\jre"));
    // Windows prints the path in a code page of its own.
    let javac = if home.join("bin").is_dir() { &home.join("bin").join("javac") } else { javac };
    // Distributions keep the JDK's settings under /etc, behind links.
    let holds_settings = |path: &PathBuf| {
        let path = path.to_string_lossy();
        path.starts_with("/etc/java") || path.starts_with("/etc/crypto-policies")
    };
    let etc = fs::read_dir("/etc").into_iter().flatten().flatten().map(|entry| entry.path());
    let folders = etc.filter(holds_settings).chain([home.into()]).collect();
    Ok((javac.into(), folders))
}
