//! What the benchmarks that time whole processes share.

use std::process::Command;

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// This build.
pub const BINARY: &str = env!("CARGO_BIN_EXE_gauntlet");

/// The results file of a run by some build.
pub fn results_of(binary: &str, arguments: &str) -> String {
    output(
        Command::new(binary).args(shlex::split(arguments).unwrap()).args(["--quiet", "--out", "-"]),
    )
}
