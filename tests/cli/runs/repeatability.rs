//! One command, the same bytes.

use crate::support::{Folder, Ran};

#[test]
fn results_and_log_do_not_depend_on_the_thread_count() {
    let files = [1, 2, 7].map(|jobs| {
        let folder = Folder::new();
        folder
            .run(&format!("tournament --games 600 --jobs {jobs} --out out.csv --log log.csv"))
            .exits(0);
        (folder.read("out.csv"), folder.read("log.csv"))
    });
    assert!(files[0] == files[1] && files[0] == files[2]);
}

#[test]
fn the_portable_the_inlined_and_the_logging_loops_play_the_same_games() {
    let folder = Folder::new();
    for options in ["nim", "elephants --size 0..16,0..130,400..1200 --density 0.3"] {
        let run = format!("tournament {options} --games 300 --out -");
        let portable = Ran::by(folder.command(&run).env("GAUNTLET_PORTABLE", "1"));
        let usual = folder.run(&run).exits(0).stdout;
        assert_eq!(portable.stdout, usual);
        assert_eq!(folder.run(&format!("{run} --log /dev/null")).stdout, usual);
    }
}

/// The file is a promise to users: a change to it breaks their seeds.
#[test]
fn a_seed_keeps_its_deals_and_dice() {
    let folder = Folder::new();
    let logs = [
        "nim smart random first last --seed 18446744073709551615",
        "nim random --size 1..1e6 --deal contested",
        "elephants random --size 0..16,60..140 --density 0.3,0.5 --seed 7",
        "elephants first last --size 20..40 --deal contested",
    ]
    .map(|options| folder.run(&format!("run {options} --games 260 --log -")).exits(0).stdout);
    let sample: String = logs.concat().lines().step_by(13).flat_map(|line| [line, "\n"]).collect();
    assert_eq!(sample, include_str!("../../data/seeded_games.csv"));
}

#[test]
fn every_matchup_gets_the_same_deals_and_another_seed_gets_others() {
    let folder = Folder::new();
    let starts = |options: &str| -> Vec<String> {
        folder.run(&format!("run elephants {options} --games 200 --log log.csv")).exits(0);
        folder.column("log.csv", "start")
    };
    assert_eq!(starts("first last"), starts("perfect random"));
    assert_ne!(starts("first last"), starts("first last --seed 2"));
}
