//! What a submission cannot do, tried on files and a listener of the test's own.

use std::net::TcpListener;
use std::os::unix::net::{UnixDatagram, UnixListener};

use crate::grading::NIM_RUBRIC;
use crate::java::{FILE, course_player};
use crate::support::{Folder, Ran, needs, python};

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

#[test]
fn a_submission_reaches_only_its_own_files() {
    needs!("python3", "sandbox");
    let [folder, open] = [(); 2].map(|()| Folder::new());
    assert_eq!(what_works(&folder, |grade| folder.shell(grade)), "['scratch', 'pipe']");
    assert!(!folder.path("planted.txt").exists());
    assert_eq!(
        what_works(&open, |grade| open.shell(&format!("{grade} --no-sandbox"))),
        "['scratch', 'pipe', 'write', 'truncate', 'empty', 'other', 'rubric', 'gradebook', 'arguments', 'chmod', \
         'touch', 'tcp', 'udp', 'unix', 'pair', 'memory']"
    );
}

#[test]
fn java_is_confined_too_and_links_are_not_followed() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    folder.write("Secret.java", "class Secret { the answers }");
    let read = format!("new java.io.FileReader({:?})", folder.path("Secret.java"));
    let body = format!(
        "try {{ {read}; }} catch (java.io.IOException e) {{ throw new Error(e.getClass().getName()); }}"
    );
    folder.write(&format!("class/reads/{FILE}"), course_player(&body, ""));
    folder.write(&format!("class/links/{FILE}"), course_player("new Secret();", ""));
    std::os::unix::fs::symlink(folder.path("Secret.java"), folder.path("class/links/Secret.java"))
        .unwrap();
    folder.run("grade class --games 2 --feedback notes").exits(0);
    assert!(folder.read("notes/reads.txt").contains("FileNotFoundException"));
    let feedback = folder.read("notes/links.txt");
    assert!(feedback.contains("cannot find symbol") && !feedback.contains("the answers"));
}
