//! Runs the Java compiler on a folder of sources.

use std::env::join_paths;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::jdk::JVM_OPTIONS;
use crate::program::{Environment, Launch, TooSlow, run_tool};

/// How long `javac` may take.
const COMPILE_TIME: Duration = Duration::from_secs(60);
/// The options of the compiler's own JVM, which runs for about a second. Verifying the
/// compiler's classes would take a fifth of that time. It is the sandbox, and not the verifier, that
/// confines a submission.
pub const QUICK_START: [&str; 3] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];
/// The options of every compilation.
pub const OPTIONS: [&str; 12] = [
    "-proc:none",
    "-encoding",
    "UTF-8",
    "-g",
    "-parameters",
    "-nowarn",
    "-Xmaxerrs",
    "10",
    // Joining strings without `invokedynamic` shortens both the compilation and each JVM's start.
    "-XDstringConcat=inline",
    // A jar may hold another build of a source, and the source must be used all the same.
    "-Xprefer:source",
    "-sourcepath",
    ".",
];

/// A JDK's compiler, and the surroundings that it runs in.
pub struct Javac {
    /// The `javac` executable.
    pub program: PathBuf,
    pub environment: Environment,
}

/// Why a compilation gave no classes.
pub enum Failure {
    /// The sources have these errors.
    Errors(String),
    /// The compiler itself broke down, for this reason.
    Breakdown(String),
}

impl Javac {
    /// The `java` of the same JDK.
    pub fn java(&self) -> PathBuf {
        self.program.with_file_name("java")
    }

    /// Compiles `files`, and whatever they use of the folder `sources`, into the first folder of the
    /// class path. An `Err` means that the compiler could not be run at all.
    pub fn run(
        &self,
        sources: &Path,
        files: &[PathBuf],
        class_path: &[PathBuf],
    ) -> Result<Option<Failure>> {
        let mut words = vec![self.program.clone().into()];
        for option in JVM_OPTIONS.into_iter().chain(QUICK_START) {
            words.push(format!("-J{option}").into());
        }
        words.extend(OPTIONS.map(OsString::from));
        words.extend(["-d".into(), class_path[0].clone().into()]);
        words.extend(["-cp".into(), join_paths(class_path)?]);
        words.extend(files.iter().map(OsString::from));

        // It runs in the folder of the sources, so that errors show the names that the author knows.
        let launch = Launch { words, environment: self.environment.clone() };
        let (status, messages) = match run_tool(&launch, sources, COMPILE_TIME) {
            Err(why) if why.is::<TooSlow>() => {
                return Ok(Some(Failure::Breakdown(format!("javac took over {COMPILE_TIME:?}"))));
            }
            outcome => outcome?,
        };
        if status.success() {
            return Ok(None);
        }
        // An error in a source names its file and line. A JVM that is short of memory does not.
        if status.code() == Some(1) && messages.contains(".java:") {
            return Ok(Some(Failure::Errors(messages.trim().into())));
        }
        let reason = format!("javac failed ({status})\n{messages}");
        Ok(Some(Failure::Breakdown(reason.trim_end().into())))
    }
}
