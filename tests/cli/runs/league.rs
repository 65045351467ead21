//! A league that grows.

use crate::support::{Folder, TAKES_ONE};

const FILES: &str =
    "--games 100 --size 10..30,50 --out out.csv --log log.csv --standings ranks.csv";

#[test]
fn further_players_play_only_their_own_matchups() {
    let (folder, fresh, all) =
        (Folder::new(), Folder::new(), "tournament nim last smart perfect first random");
    folder.run(&format!("tournament nim smart first {FILES}")).exits(0);
    folder
        .run(&format!("tournament nim smart first random {FILES} --resume"))
        .exits(0)
        .says("\n400 games in");
    folder.run(&format!("{all} {FILES} --resume")).exits(0).says("\n1,400 games in").omits(".old");
    let printed = fresh.run(&format!("{all} {FILES}")).exits(0).stdout;
    for file in ["out.csv", "log.csv", "ranks.csv"] {
        assert!(folder.read(file) == fresh.read(file), "{file} differs");
    }
    assert_eq!(folder.run("report out.csv").exits(0).stdout, printed);
}

#[test]
fn leaving_out_reordering_or_editing_is_refused_with_what_to_do() {
    let folder = Folder::new();
    let league = |players| folder.run(&format!("tournament nim {players} {FILES} --resume"));
    folder.write("bot", TAKES_ONE);
    league("smart 'cmd:sh bot' last").exits(0);
    league("smart last random")
        .exits(1)
        .says("it has sh bot, which is left out")
        .says("name every earlier player");
    league("last smart 'cmd:sh bot'").exits(1).says("in their earlier order");
    folder.write("bot", "# new");
    league("smart 'cmd:sh bot' last random")
        .exits(1)
        .says("another version of")
        .says("restore that version");
}

#[test]
fn a_log_gives_each_of_its_deals_once_as_starts() {
    let folder = Folder::new();
    folder.run("run elephants first random last --games 20 --log log.csv").exits(0);
    folder.run("run elephants first --starts log.csv --log again.csv").exits(0);
    let starts =
        |file, games| Vec::from_iter(folder.column(file, "start").into_iter().step_by(games));
    assert_eq!(starts("again.csv", 4), starts("log.csv", 2)[..10]);
}
