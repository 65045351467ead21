//! `tournament --update`

use crate::support::{Folder, TAKES_ONE, class_of, needs, python};

/// Updates `league.csv` and its log, and asserts that they are then those of a fresh run.
#[track_caller]
fn assert_updates(folder: &Folder, tournament: &str, note: &str) {
    let before = folder.read("league.csv");
    folder.shell("rm -f league.csv.old").exits(0);
    folder
        .run(&format!("{tournament} --out league.csv --log log.csv --update"))
        .exits(0)
        .says(note);
    folder.run(&format!("{tournament} --out fresh.csv --log fresh-log.csv")).exits(0);
    assert_eq!(folder.read("league.csv"), folder.read("fresh.csv"));
    assert!(folder.read("log.csv") == folder.read("fresh-log.csv"));
    assert_eq!(folder.read("league.csv.old"), before);
}

#[test]
fn players_may_change_join_leave_and_swap_places() {
    let folder = Folder::new();
    let league = |players: &str| format!("tournament nim --games 40 {players}");
    folder.write("bot", TAKES_ONE);
    folder.run(&league("smart 'b=cmd:sh bot' last random --out league.csv --log log.csv")).exits(0);

    folder.write("bot", "while read g s pile seed; do echo $((pile / 2)); done");
    let same = league("smart 'b=cmd:sh bot' last random");
    folder.run(&format!("{same} --out league.csv --resume")).exits(1).says("tournament --update");
    assert_updates(&folder, &same, "keeping 3 of the earlier 6 matchups\n  changed: b");
    assert_updates(&folder, &league("first smart last random"), "3 of the earlier 6");
    assert_updates(&folder, &league("smart first last"), "2 of the earlier 6");
    assert_updates(&folder, &league("greedy=perfect random"), "0 of the earlier 3");
    let other_seed = league("smart first --seed 2 --out league.csv --update");
    folder.run(&other_seed).exits(1).says("seed 1, not");
}

#[test]
fn a_class_may_gain_a_resubmission_and_a_namesake() {
    needs!("python3", "sandbox");
    let folder = class_of(["ants", "bees", "owls"]);
    let league = "tournament nim --class class --games 20";
    folder.run(&format!("{league} --out league.csv --log log.csv")).exits(0);
    folder.write("class/bees/bot.py", python("", "move = int(position) // 2"));
    assert_updates(&folder, league, "changed: bees");
    folder.write("class/antsProject1/bot.py", python("", "move = max(1, int(position) // 3)"));
    assert_updates(&folder, league, "of the earlier 3 matchups");
}

#[test]
fn an_interrupted_league_is_kept_too_and_an_unchanged_one_needs_no_copy() {
    let folder = Folder::new();
    folder.run("tournament nim smart first last --games 40 --out league.csv.partial").exits(0);
    let interrupted = folder.read("league.csv.partial");
    let update = "tournament nim smart first --games 40 --out league.csv --update";
    folder.run(update).exits(0).says("1 of the earlier 3");
    assert_eq!(folder.read("league.csv.partial.old"), interrupted);

    folder.run(update).exits(0).omits(".old");
}
