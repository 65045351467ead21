//! Runs the real binary in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// A CSV row by column name.
pub type Row = BTreeMap<String, String>;

/// A command that takes longer than this is taken to have hung, so that other tests can report.
const PATIENCE: Duration = Duration::from_mins(10);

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

    /// Starts the program, with its input left open.
    pub fn start(&self, arguments: &str) -> Running {
        Running { child: self.command(arguments).stdin(Stdio::piped()).spawn().unwrap() }
    }

    /// Runs a bash script, with the program on its PATH.
    pub fn shell(&self, script: &str) -> Ran {
        let mut bash = self.prepare(Command::new("bash"));
        let path = format!(
            "{}:{}",
            self.program.parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        Ran::by(bash.env("PATH", path).args(["-eo", "pipefail", "-c", script]))
    }

    /// The results of a run that must succeed.
    pub fn results(&self, arguments: &str) -> Vec<Row> {
        rows(&self.run(&format!("{arguments} --out -")).exits(0).stdout)
    }

    fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(&self.dir).env_remove("CLICOLOR_FORCE").env_remove("PYTHONUNBUFFERED");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// A command that has not been waited for.
pub struct Running {
    child: Child,
}

impl Running {
    /// Consumes standard output up to and including `text`.
    pub fn wait_for_output(&mut self, text: &'static str) {
        let mut stdout = self.child.stdout.take().unwrap();
        self.child.stdout = Some(unless_hung(self.child.id(), move || {
            let mut seen = Vec::new();
            while !seen.ends_with(text.as_bytes()) {
                stdout.read_exact(std::slice::from_mut(seen.push_mut(0))).unwrap();
            }
            stdout
        }));
    }

    /// Sends a signal such as `INT`.
    pub fn send(&self, signal: &str) {
        kill(signal, self.child.id());
    }

    /// Reads all the output, until the end.
    pub fn wait(mut self) -> Ran {
        let _still_open = self.child.stdin.take();
        let output = unless_hung(self.child.id(), || self.child.wait_with_output().unwrap());
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }

    /// Sends a signal, and waits for the end.
    pub fn signal(self, name: &str) -> Ran {
        self.send(name);
        self.wait()
    }
}

fn unless_hung<T: Send + 'static>(pid: u32, wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(wait()));
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|why| {
        kill("KILL", pid);
        panic!("gave up on the command: {why}")
    })
}

fn kill(signal: &str, pid: u32) {
    let kill = format!("kill -s {signal} {pid}");
    assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Runs a command that a [`Folder`] has prepared.
    pub fn by(command: &mut Command) -> Self {
        Running { child: command.spawn().unwrap() }.wait()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output or standard error has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.has(text), "no {text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.has(text), "{text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// A file of this repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether the test can go on. In CI a missing program is a failure, and elsewhere a skip.
/// `sandbox` stands for a kernel that `grade` accepts, and `root` for root's rights.
pub fn has(program: &str) -> bool {
    if program == "sandbox" {
        let folder = Folder::new();
        let ran = folder
            .write("class/a/empty", "")
            .write("r.toml", "game = 'nim'\ntiers = []")
            .run("grade class --rubric r.toml");
        return !ran.has("cannot sandbox") || skip("it needs Landlock");
    }
    if program == "root" {
        return rustix::process::geteuid().is_root() || skip("it needs root");
    }
    is_installed(program) || skip(&format!("it needs `{program}`"))
}

pub fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

pub fn skip(reason: &str) -> bool {
    assert!(std::env::var_os("CI").is_none(), "cannot skip in CI: {reason}");
    // Written directly, since the harness hides what `eprintln!` says in a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped {}: {reason}", thread::current().name().unwrap());
    false
}

/// Skips the test unless these programs are installed.
macro_rules! needs {
    ($($program:expr),+) => {
        if !($($crate::support::has($program))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

/// Waits for something that another process is about to bring about.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if holds() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("still waiting until {what}");
}

/// A Python player that runs `body` before each reply; that may change `move`, its first legal one.
pub fn python(prelude: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "import os, subprocess, sys, time\n{prelude}\nfor line in sys.stdin:
    game, side, position, seed = line.split()
    move = 1 if game == 'nim' else position.find('E.') if side == 'L' else position.find('.R') + 1
{body}    print(move, flush=True)\n"
    )
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
