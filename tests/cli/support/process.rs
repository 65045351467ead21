//! Commands that are running or have finished, and assertions on what they printed.

use std::io::Read;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// A command that takes longer than this is taken to have hung, so that other tests can report.
const PATIENCE: Duration = Duration::from_mins(10);

/// A command that has not been waited for.
pub struct Running {
    pub(super) child: Child,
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
    /// Runs a command that a [`Folder`](super::Folder) has prepared.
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

    /// The command that a report of a forfeit gives for replaying the game.
    #[track_caller]
    pub fn replay_command(&self) -> &str {
        let command = self.stdout.lines().find_map(|line| line.strip_prefix("  see it: "));
        command.expect(&self.stdout)
    }

    pub(super) fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}

/// Tries all the cases at the same time, and returns their outcomes in order. Cases that wait,
/// such as for a time limit, then leave no core idle.
pub fn all_at_once<Case: Send, Outcome: Send, const N: usize>(
    cases: [Case; N],
    test: impl Fn(Case) -> Outcome + Sync,
) -> [Outcome; N] {
    thread::scope(|scope| {
        let threads = cases.map(|case| scope.spawn(|| test(case)));
        threads.map(|thread| thread.join().expect("a case has failed"))
    })
}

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
