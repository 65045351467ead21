//! What other systems do, imitated on Linux with strace.
#![cfg(target_os = "linux")]

use std::collections::HashSet;

use regex::Regex;

use crate::support::{Folder, TAKES_ONE, needs};

/// macOS reports a repeated descriptor in its last slot only, so no reply would ever be seen.
#[test]
fn each_pipe_is_polled_once() {
    needs!("strace");
    let folder = Folder::new();
    folder
        .write("bot", format!("exec 2>&-; {TAKES_ONE}"))
        .shell("strace -f -o calls -e trace=poll,ppoll gauntlet run nim 'cmd:sh bot' --games 2")
        .exits(0);
    let calls = folder.read("calls");
    let list = Regex::new(r"poll\(\[(.*?)\]").unwrap();
    let descriptor = Regex::new(r"fd=\d+").unwrap();
    let mut polls = 0;
    for (_, [slots]) in list.captures_iter(&calls).map(|call| call.extract()) {
        let mut seen = HashSet::new();
        assert!(descriptor.find_iter(slots).all(|found| seen.insert(found.as_str())), "{slots}");
        polls += 1;
    }
    assert!(polls > 10, "{calls}");
}

#[test]
fn a_disk_that_cannot_sync_is_written_and_one_that_fails_to_is_not() {
    needs!("strace");
    for (errno, status) in [("EOPNOTSUPP", 0), ("EIO", 1)] {
        let folder = Folder::new();
        let strace = format!("strace -f -o /dev/null -e inject=fsync,fdatasync:error={errno}");
        folder
            .shell(&format!(
                "{strace} gauntlet run nim first --games 2 --out out.csv --log log.csv"
            ))
            .exits(status);
        assert_eq!(["out.csv", "log.csv"].map(|file| folder.path(file).exists()), [status == 0; 2]);
    }
}

/// macOS refuses to signal a group of zombies.
#[test]
fn a_player_is_reaped_although_its_group_cannot_be_signalled() {
    needs!("strace");
    let folder = Folder::new();
    let strace = "strace -f -o calls -e trace=kill,wait4 -e inject=kill:error=EPERM";
    folder
        .write("bot", TAKES_ONE)
        .shell(&format!("{strace} gauntlet run nim 'cmd:sh bot' --games 2 --jobs 1"))
        .exits(0);
    let calls = folder.read("calls");
    let (_, after_kill) = calls.split_once("kill(-").expect(&calls);
    let (group, after_kill) = after_kill.split_once(',').unwrap();
    assert!(after_kill.contains(&format!("wait4(-{group},")), "{calls}");
}

/// Two names for one file are what a disk that ignores letter case makes of `a.csv` and `A.csv`.
#[test]
fn an_input_is_not_overwritten_under_another_name() {
    let folder = Folder::new();
    folder
        .write("piles.csv", "9\n")
        .shell("ln piles.csv Piles.csv; gauntlet run nim first --starts piles.csv --out Piles.csv")
        .exits(2)
        .says("is an input");
}
