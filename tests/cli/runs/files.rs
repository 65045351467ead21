//! Starts as people save them, and the places that results can go.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Folder, Ran, rows, utf16};

#[test]
fn starts_are_used_in_turn_with_each_first_mover() {
    let folder = Folder::new();
    folder
        .write("starts.txt", "7\n12\n")
        .run("run nim first --starts starts.txt --log log.csv")
        .exits(0);
    let games: Vec<String> =
        folder.rows("log.csv").iter().map(|g| g["start"].clone() + &g["first_mover"]).collect();
    assert_eq!(games, ["7L", "7L", "7R", "7R", "12L", "12L", "12R", "12R"]);
    folder.run("run nim first --starts starts.txt --out starts.txt").exits(2).says("is an input");
}

#[test]
fn starts_read_the_same_however_they_were_saved() {
    let folder = Folder::new();
    let results = |content: &[u8]| {
        folder.write("starts", content).results("run elephants first --starts starts")
    };
    let clean = results(b"E.R\n.E..R\n");
    for content in [
        &utf16("E.R\r\n.E..R\r\n")[..],
        "\u{feff}e.r\r\n\r\n# a comment\r\n  -E--R  ".as_bytes(),
        b"\"E.R\",,\r'-E--R,,\r,,\r",
        b"[ E |   | R ]\n[   | E |   |   | R ]\n",
        b"My b\xf6ards\n\nid;Position ;note\n1;E.R;\"a;b\"\n;;\n2;.E..R;\n",
        b"sep=\t\nPOSITION\tnote\nE.R\t\n.E..R\n",
    ] {
        assert_eq!(results(content), clean, "{}", content.escape_ascii());
    }
}

#[test]
fn formatted_piles_are_read_and_a_total_is_not_taken_for_one() {
    let folder = Folder::new();
    let solved = |table: &str| folder.write("piles", table).run("solve nim --starts piles");
    assert_eq!(
        solved("name;position\na;1.500\nb;10,0\n").exits(0).stdout,
        solved("1500\n10\n").stdout
    );
    solved("name,position\na,5\nb,7\nTotal,12\n")
        .exits(1)
        .says("line 4: this row looks like a total");
    solved("position\n5,\n1,000\n").exits(1).says("line 3: this row has more cells");
}

#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    let folder = Folder::new();
    folder.run("run nim first --games 2 --out real/out.csv").exits(0);
    fs::set_permissions(folder.path("real/out.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/out.csv", folder.path("out.csv")).unwrap();
    symlink("real/not-yet.csv", folder.path("log.csv")).unwrap();
    folder.run("run nim smart --games 10 --out out.csv --log log.csv").exits(0);
    assert!(folder.path("out.csv").is_symlink() && folder.path("log.csv").is_symlink());
    assert_eq!((folder.rows("real/out.csv").len(), folder.rows("real/not-yet.csv").len()), (1, 10));
    assert_eq!(folder.path("out.csv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path("real")).unwrap().count(), 2);
}

#[test]
fn devices_and_pipes_are_written_directly() {
    let folder = Folder::new();
    folder.run("run nim smart --out /dev/null --log /dev/null").exits(0);
    let piped = folder.shell(
        "mkfifo pipe; gauntlet run nim smart --out pipe >/dev/null & cat pipe; test -p pipe",
    );
    assert_eq!(rows(&piped.exits(0).stdout)[0]["games"], "10000");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let ran = Folder::new().shell("gauntlet run nim smart --games 1e12 --log - | head -1").exits(0);
    assert_eq!(ran.stderr, "");
}

#[test]
fn colour_is_for_those_who_want_it() {
    let folder = Folder::new();
    Ran::by(folder.command("list").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"))
        .says("\x1b[1m")
        .says("smart");
    assert_eq!(folder.run("run nim smart --quiet").omits("\x1b").stderr, "");
}
