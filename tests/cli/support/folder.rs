//! Runs the real binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use super::{Ran, Row, Running, rows};

/// The PATH, led by a Python that has no packages. Tests start thousands of Python processes, and a
/// version manager's shim or a package's start-up hook would take most of their time.
static PATH: LazyLock<String> = LazyLock::new(|| {
    let path = std::env::var("PATH").unwrap();
    let make_venv = "import sys, venv; folder = f'{sys.argv[1]}/python-{sys.hexversion:x}'; \
        venv.create(folder, symlinks=True); print(folder, end='')";
    match Command::new("python3").args(["-c", make_venv, env!("CARGO_TARGET_TMPDIR")]).output() {
        Ok(made) if made.status.success() => {
            format!("{}/bin:{path}", String::from_utf8(made.stdout).unwrap())
        }
        _ => path,
    }
});

/// An empty working folder.
pub struct Folder {
    dir: TempDir,
    program: PathBuf,
}

impl Folder {
    pub fn new() -> Self {
        Self { dir: TempDir::new().unwrap(), program: env!("CARGO_BIN_EXE_gauntlet").into() }
    }

    /// Runs one of the examples that `cargo test` builds, in place of `gauntlet`.
    pub fn with_example(name: &str) -> Self {
        let folder = Self::new();
        let program = folder.program.with_file_name("examples").join(name);
        assert!(program.exists(), "run `cargo build --examples`, or plain `cargo test`");
        Self { program, ..folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    /// The cells of one column of a CSV file.
    pub fn column(&self, name: &str, column: &str) -> Vec<String> {
        self.rows(name).iter().map(|row| row[column].clone()).collect()
    }

    /// The program with these arguments, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.prepare(Command::new(&self.program));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::by(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut running = self.start(arguments);
        // The program may be done before it has read everything.
        let _ = running.child.stdin.take().unwrap().write_all(input.as_ref());
        running.wait()
    }

    /// Runs the program with a signal set to `SIG_IGN` or `SIG_DFL`, whatever the tests inherited.
    /// It needs Python.
    pub fn run_inheriting(&self, signal: &str, action: &str, arguments: &str) -> Ran {
        let launcher = format!(
            "import os, signal, sys; signal.signal(signal.{signal}, signal.{action}); \
             os.execvp(sys.argv[1], sys.argv[1:])"
        );
        self.shell(&format!("python3 -c '{launcher}' gauntlet {arguments}"))
    }

    /// Runs the program, and asserts that it never holds more than this much memory. It needs Python.
    #[track_caller]
    pub fn run_within(&self, mebibytes: u64, arguments: &str) -> Ran {
        let launcher = "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]); \
             peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss; \
             print(peak, end=\"\", file=open(\"peak\", \"w\")); sys.exit(status)";
        let ran = self.shell(&format!("python3 -c '{launcher}' gauntlet {arguments}"));
        let units_per_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        let peak = self.read("peak").parse::<u64>().unwrap() / units_per_mebibyte;
        assert!(peak <= mebibytes, "it took {peak} MiB, and may take {mebibytes}");
        ran
    }

    /// Starts the program, with its input left open.
    pub fn start(&self, arguments: &str) -> Running {
        Running { child: self.command(arguments).stdin(Stdio::piped()).spawn().unwrap() }
    }

    /// Runs a bash script, with the program on its PATH.
    pub fn shell(&self, script: &str) -> Ran {
        let mut bash = self.prepare(Command::new("bash"));
        let path = format!("{}:{}", self.program.parent().unwrap().display(), *PATH);
        Ran::by(bash.env("PATH", path).args(["-eo", "pipefail", "-c", script]))
    }

    /// The results of a run that must succeed.
    pub fn results(&self, arguments: &str) -> Vec<Row> {
        rows(&self.run(&format!("{arguments} --out -")).exits(0).stdout)
    }

    fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(&self.dir).env_remove("CLICOLOR_FORCE").env_remove("PYTHONUNBUFFERED");
        command.env("PATH", &*PATH).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// A file of this repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
