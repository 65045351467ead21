//! `compare --require`

use crate::support::Folder;

#[test]
fn the_status_says_whether_the_lead_is_shown() {
    let folder = Folder::new();
    folder.write("slips", "while read g s pile seed; do echo $((pile == 77 ? 0 : 1)); done");
    for (arguments, status, words) in [
        ("smart last --require 0%", 0, "--require 0% is met"),
        ("smart last --require 60%", 1, "the interval reaches down to"),
        ("last smart --require -0.5%", 1, "is not met"),
        ("smart perfect --require -0.5%", 0, "is met"),
        ("perfect sloppy:0 --require 0", 1, "is not met"),
        ("smart last --against random --against perfect --require 50%", 1, "against random"),
        ("'cmd:sh slips' first --games 200 --require -50%", 1, "more forfeits than first"),
        ("smart last --sprt 0%,1% --require 0%", 0, "is met"),
        ("last smart --sprt 0%,1% --require -99%", 1, "verdict is H0"),
        ("smart last --require 0.5", 2, "with a %"),
        ("smart last --require 0% --shard 1/2", 2, "cannot be used with"),
    ] {
        folder.run(&format!("compare nim {arguments}")).exits(status).says(words);
    }
}

#[test]
fn divergences_that_the_solver_tells_apart_come_first_and_quiet_shows_none() {
    let compare = "compare elephants sloppy:0.3 perfect --size 0..40";
    let shown = Folder::new().run(compare).exits(0).stdout;
    let examples: Vec<_> = shown.split(" to move on ").skip(1).collect();
    let is_told_apart = |text: &&str| text.contains("wins against") && text.contains("loses to");
    assert!(
        is_told_apart(&examples[0])
            && examples.iter().filter(|text| !is_told_apart(text)).count() <= 1
    );
    Folder::new().run(&format!("{compare} --quiet")).exits(0).omits("to move on");
}

#[test]
fn a_lead_that_the_sequential_test_cannot_show_is_not_called_met() {
    let compare = "compare nim smart first --sprt -5%,0% --require 20%";
    Folder::new().run(compare).exits(2).says("--sprt 20%,20.5%").omits("20% is met");
}
