//! `tune`

use crate::support::{Folder, eventually, needs, number, python};

#[test]
fn the_result_is_seeded_confirmed_on_other_deals_and_can_be_pasted() {
    let (folder, tune) = (Folder::new(), "tune nim sloppy --param P=0..1 --games 20000");
    let ran = folder
        .run(&format!("{tune} --out out.csv -j 1"))
        .exits(0)
        .says("P = 0  (at its bound")
        .says("is better than middle");
    assert_eq!(folder.run(&format!("{tune} -j 5")).stdout, ran.stdout);
    let (player, rows) =
        (ran.stdout.trim_end().rsplit(' ').next().unwrap(), folder.rows("out.csv"));
    assert!((2_000.0..3_000.0).contains(&number(&rows[0], "games")));
    assert_eq!(
        folder.results(&format!(
            "compare nim {player} middle=sloppy:0.5 --games {}",
            rows[0]["games"]
        )),
        rows
    );
}

#[test]
fn whole_parameters_stay_whole_and_no_gain_is_admitted() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "bot.py",
        python(
            "assert sys.argv[1] == 'fixed'; float(sys.argv[2]); int(sys.argv[3])",
            "move = f'{move} {seed}'",
        ),
    );
    folder
        .run("tune nim bot.py:fixed --param x=0..5 --param n=1..9 --whole n --games 1000")
        .exits(0)
        .omits("could not play")
        .says("gained nothing");
}

#[test]
fn candidates_that_crash_are_named_and_never_chosen() {
    let folder = Folder::new();
    folder.write("bot", "[ $1 -gt 7 ] && { echo too high >&2; exit 3; }\nwhile read g s p seed; do echo 1 $seed; done");
    let ran = folder.run("tune nim 'cmd:sh bot' --param n=0..10 --whole n --games 2000").exits(0);
    let ran = ran.says("of the candidates could not play").says("| too high");
    assert!(
        ran.stdout
            .split("n = ")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
            <= 7
    );
    folder
        .run("tune nim 'cmd:sh bot' --param n=8..20 --whole n --out out.csv")
        .exits(1)
        .says("no candidate could play");
    folder
        .run("tune nim sloppy --param P=0..1 --against cmd:false")
        .exits(1)
        .says("the opponent was withdrawn");
    assert!(!folder.path("out.csv").exists());
}

#[test]
fn an_interrupt_prints_the_best_so_far() {
    let folder = Folder::new();
    let running = folder
        .write("bot", "touch up; while read request; do echo 1; done")
        .start("tune nim 'cmd:sh bot' --param x=0..1 --games 1e9");
    eventually("the search runs", || folder.path("up").exists());
    running
        .signal("INT")
        .exits(130)
        .says("so far, which are not confirmed")
        .says("'cmd:sh bot 0.5'");
}

#[test]
fn a_bad_search_is_refused() {
    for (options, words) in [
        ("sloppy --param P=1..0", "did you mean 0..1?"),
        ("sloppy --param P=1..1", "nothing to search"),
        ("sloppy --param P=0..inf", "within ±10^12"),
        ("sloppy --param 0..1", "a name and a range"),
        ("sloppy --param P=0..2", "its chance is from 0 to 1"),
        ("sloppy --param P=0..1 --param P=0..1", "two parameters are called 'P'"),
        ("sloppy --param P=0..1 --whole Q", "no --param has that name"),
        ("mcts --param N=1.5..9 --whole N", "needs whole ends"),
        ("sloppy --param P=0..1 --games 50", "at least 1,000"),
        ("sloppy --param P=0..1 --size 9,10", "one --size"),
        ("first --param x=0..1", "takes no parameter"),
    ] {
        Folder::new().run(&format!("tune nim {options}")).exits(2).says(words);
    }
}
