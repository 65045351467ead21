//! What the benchmarks that time whole processes share.

use std::process::Command;

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The results file of a run.
pub fn gauntlet(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gauntlet"));
    output(command.args(shlex::split(arguments).unwrap()).args(["--quiet", "--out", "-"]))
}
