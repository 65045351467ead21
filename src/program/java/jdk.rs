//! Finds the installed JDK, and runs its tools.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::program::{Environment, Launch, run_tool};

/// How long `java` may take to say its version.
const VERSION_TIME: Duration = Duration::from_secs(10);
/// The options for every JVM that we start. They override any heap size or garbage collector that
/// `JAVA_TOOL_OPTIONS` sets.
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

/// Returns the JDK's real `javac`, rather than a shim, and the folders that the JDK reads.
pub fn find_home(javac: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
    let java = javac.with_file_name("java");
    let show_settings = ["-XshowSettings:properties", "-version"];
    let mut command = Command::new(&java);
    // A submission runs without these variables, so the probe does too.
    for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
        command.env_remove(variable);
    }
    let settings = command.args(JVM_OPTIONS).args(show_settings).output()?.stderr;
    let settings = String::from_utf8_lossy(&settings);

    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home =
        home.with_context(|| format!("{} does not run\n{}", java.display(), settings.trim()))?;
    let home = Path::new(home.trim_end_matches("/jre").trim_end_matches("\\jre"));
    // On Windows the path is printed in a legacy code page, so it may be garbled and not exist.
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

/// The beginning of a command that starts a JVM with our options.
pub fn jvm_command(java: &Path) -> Vec<OsString> {
    let mut words = vec![java.into()];
    words.extend(JVM_OPTIONS.map(OsString::from));
    words
}

/// What `java` says of its version, its maker and its build, when it is run in `folder`.
pub fn version_of(java: &Path, environment: &Environment, folder: &Path) -> Result<String> {
    let mut words = jvm_command(java);
    words.push("-version".into());
    let launch = Launch { words, environment: environment.clone() };
    let (status, printed) = run_tool(&launch, folder, VERSION_TIME)?;
    ensure!(status.success(), "{} does not run", java.display());
    // It also repeats any options that it has picked up from variables.
    Ok(printed.lines().filter(|line| !line.contains("Picked up")).collect())
}

/// The command that runs a jar.
pub fn jar_command(java: PathBuf, jar: PathBuf) -> Vec<OsString> {
    let mut words = jvm_command(&java);
    words.extend(["-jar".into(), jar.into()]);
    words
}
