//! Mistakes get a clear error before any game.

use crate::support::Folder;

#[test]
fn wrong_usage_is_named() {
    for (arguments, words) in [
        ("run nmi smart", "no game named 'nmi'"),
        ("run elefants first", "did you mean 'elephants'?"),
        ("run nim smrat", "did you mean 'smart'?"),
        ("run nim smart --size 100..10", "reversed"),
        ("run nim smart --size 0..10", "1 to 1,000,000 marbles"),
        ("run elephants first --density 1.5", "from 0 to 1"),
        ("run elephants first --density -0.1", "from 0 to 1"),
        ("run elephants first --density NaN", "from 0 to 1"),
        ("run nim smart --density 0.5", "nim has no density"),
        ("run nim smart --games 0", "from 1 to 10^12"),
        ("run nim smart --games 1e13", "from 1 to 10^12"),
        ("run nim smart --jobs 0", "from 1 to 1024"),
        ("run nim smart --size 63 --deal contested", "contested"),
        ("run nim smart --out a.csv --log ./a.csv", "two options write"),
        ("run nim smart --out - --log -", "two options write"),
        ("tournament first last", "no game named 'first'"),
        ("tournament nim smart", "two players or more"),
    ] {
        let ran = Folder::new().run(arguments).exits(2).says(words);
        assert_eq!(ran.stdout, "", "{arguments}");
    }
}

#[test]
fn an_unusable_file_is_refused_before_the_games() {
    let folder = Folder::new();
    folder
        .write("file", "")
        .write("bad.txt", "E.R\n\nE.X\n")
        .write("bad.csv", "Title\nid,position\n\n1,E\n\n2,?\n");
    for (options, words) in [
        ("--out file/out.csv", "cannot write file/out.csv"),
        ("--out .", "it is a folder"),
        ("--log /proc/log.csv", "cannot write /proc/log.csv"),
        ("--starts missing.txt", "cannot read missing.txt"),
        ("--starts file", "holds no positions"),
        ("--starts /dev/zero", "64 MiB"),
        ("--starts bad.txt", "line 3: 'E.X' is no position of elephants: character 3"),
        ("--starts bad.csv", "line 6"),
    ] {
        folder.run(&format!("run elephants first --games 1e12 {options}")).exits(1).says(words);
    }
}

#[test]
fn an_odd_number_of_games_is_rounded_up_aloud() {
    Folder::new().run("run nim smart --games 1_001").exits(0).says("rounded up to 1,002");
}

#[test]
fn a_file_without_its_extension_is_suggested() {
    Folder::new().write("bot.py", "").run("run nim bot").exits(2).says("the file 'bot.py'?");
}

#[test]
fn a_mistyped_game_gets_a_suggestion() {
    for (typed, meant) in [("nmi", "nim"), ("inm", "nim"), ("elefants", "elephants")] {
        Folder::new()
            .run(&format!("run {typed} first"))
            .exits(2)
            .says(&format!("did you mean '{meant}'?"));
    }
    Folder::new().run("run go first").exits(2).omits("did you mean");
}
