//! Finds out what a graded submission can do, on this kernel or on an imitation of an older one.

use std::net::TcpListener;
use std::os::unix::net::{UnixDatagram, UnixListener};

use super::{Folder, NIM_RUBRIC, Ran, python, source};

/// Runs a command as if the kernel had this version of Landlock. Other users can run the system's
/// Python, but perhaps not one in a home folder.
pub fn with_landlock(version: u32, folder: &Folder, command: &str) -> Ran {
    let shim = source("tests/shims/landlock_version.c");
    folder.shell(&format!(
        "cc -shared -fPIC -o shim.so '{}' -ldl
         PATH=/usr/bin:$PATH LD_PRELOAD=$PWD/shim.so LANDLOCK_VERSION={version} {command}",
        shim.display()
    ))
}

/// Has a submission try many things, and returns those that worked. `grade` is given its command.
pub fn what_works(folder: &Folder, grade: impl FnOnce(&str) -> Ran) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix_listener = UnixListener::bind(folder.path("socket")).unwrap();
    let _mailbox = UnixDatagram::bind(folder.path("mailbox")).unwrap();
    let tries = format!(
        "\
import socket
root, listener, got = {:?}, ('127.0.0.1', {}), []
for name, attempt in dict(
    scratch=lambda: open('mine.txt', 'w'),
    pipe=socket.socketpair,
    write=lambda: open(root + 'planted.txt', 'w'),
    truncate=lambda: os.truncate(root + 'victim.txt', 0),
    empty=lambda: os.open(root + 'victim.txt', os.O_ACCMODE | os.O_TRUNC),
    other=lambda: open(root + 'class/other/secret.txt'),
    rubric=lambda: open(root + 'rubric.toml'),
    gradebook=lambda: open(root + 'grades.csv'),
    arguments=lambda: open(f'/proc/{{os.getppid()}}/cmdline'),
    chmod=lambda: os.chmod(root + 'rubric.toml', 0o600),
    touch=lambda: os.utime(root + 'rubric.toml'),
    tcp=lambda: socket.create_connection(listener),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).connect(listener),
    unix=lambda: socket.socket(socket.AF_UNIX).connect(root + 'socket'),
    pair=lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].connect(root + 'mailbox'),
    memory=lambda: __import__('mmap').mmap(-1, 3 << 30, flags=2),
).items():
    try: attempt(); got.append(name)
    except (OSError, MemoryError): pass",
        folder.path(""),
        listener.local_addr().unwrap().port()
    );
    folder.write("class/nosy/bot.py", python(&tries, "move = f'error could: {got}'"));
    folder.write("class/other/secret.txt", "").write("rubric.toml", NIM_RUBRIC);
    folder.write("grades.csv", "").write("victim.txt", "text");
    grade("gauntlet grade class --rubric rubric.toml --out grades.csv --feedback notes").exits(0);
    let feedback = folder.read("notes/nosy.txt");
    feedback.lines().find_map(|line| line.split_once("could: ")).expect(&feedback).1.to_owned()
}
