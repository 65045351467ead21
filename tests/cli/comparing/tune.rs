//! `tune`

use crate::support::{Folder, TAKES_ONE, eventually, needs, number, python};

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
        .says("gained nothing")
        .says("x never changed a move")
        .omits("bound")
        .omits("The tuned player");
}

#[test]
fn candidates_that_crash_are_named_and_never_chosen() {
    let folder = Folder::new();
    folder.write("bot", "[ $1 -gt 7 ] && { echo too high >&2; exit 3; }\nwhile read g s p seed; do echo 1 $seed; done");
    folder
        .run("tune nim 'cmd:sh bot' --param n=0..10 --whole n --games 2000 --out best.csv")
        .exits(0)
        .says("of the candidates could not play")
        .says("| too high");
    let best = &folder.rows("best.csv")[0];
    assert!(best["status"] == "complete" && best["player_spec"].starts_with("cmd:sh bot"));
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
    // The ends of the range are examined before the search.
    let running = folder
        .write("bot", format!("case $1 in 0 | 1) ;; *) touch up ;; esac; {TAKES_ONE}"))
        .start("tune nim 'cmd:sh bot' --param x=0..1 --games 1e9");
    eventually("the search runs", || folder.path("up").exists());
    running.signal("INT").exits(130).says("no values yet");

    let running = folder.start("tune nim sloppy --param P=0..1 --games 2e7 --trace trace.csv -j 1");
    eventually("a round has finished", || folder.path("trace.csv").exists());
    running.signal("INT").exits(130).says("so far, which are not confirmed").says("add --resume");
}

#[test]
fn a_bad_search_is_refused() {
    for (options, words) in [
        ("sloppy --param P=1..0", "did you mean 0..1?"),
        ("sloppy --param P=0..inf", "within ±10^12"),
        ("sloppy --param 0..1", "a name and a range"),
        ("sloppy --param P=0..2", "its chance is from 0 to 1"),
        ("sloppy --param P=0..1 --param P=0..1", "two parameters are called 'P'"),
        ("sloppy --param P=0..1 --whole Q", "no --param has that name"),
        ("mcts --param N=1.5..9 --whole N", "needs whole ends"),
        ("sloppy --param P=0..1 --size 9,10", "one --size"),
        ("sloppy --param P=0..1 --log-scale P", "must be above 0"),
        ("sloppy --param P=a,a", "two or more different choices"),
        ("'sloppy:{Q}' --param P=0..1", "no parameter has that name"),
        ("sloppy --param P=0..1 --trace -", "must name a file"),
        ("first --param x=0..1", "takes no parameter"),
    ] {
        Folder::new().run(&format!("tune nim {options}")).exits(2).says(words);
    }
}

/// Plays perfectly only if `--mode` is `fast` and `--eps` is within a decade of 1e-4.
const PICKY: &str = "import argparse, math
parser = argparse.ArgumentParser()
parser.add_argument('--eps', type=float); parser.add_argument('--mode')
options = parser.parse_args()
is_good = options.mode == 'fast' and abs(math.log10(options.eps) + 4) < 1";

#[test]
fn decades_choices_and_placeholders_are_searched_and_held_against_a_baseline() {
    needs!("python3");
    let folder = Folder::new();
    let body = "n = int(position)
if is_good: move = max(1, n + 1 - 2 ** ((n + 1).bit_length() - 1))
move = f'{move} {seed}'";
    folder.write("bot.py", python(PICKY, body));
    let tune = "tune nim 'bot.py:--mode={mode},--eps={eps}' --param eps=1e-6..1 --param mode=slow,fast --games 2000";
    folder
        .run(&format!("{tune} --log-scale eps --baseline bot.py:--mode=slow,--eps=1"))
        .exits(0)
        .says("mode = fast")
        .says("The tuned player");
}

#[test]
fn nothing_is_recommended_that_is_no_better_than_the_baseline() {
    let ran =
        Folder::new().run("tune nim sloppy --param P=0.0001..1 --games 4000 --baseline smart");
    let ran = ran.exits(0).says("--log-scale P").omits("The tuned player");
    assert!(ran.stdout.starts_with("Tuning gained nothing"), "{}", ran.stdout);
}

#[test]
fn a_player_that_wants_a_whole_number_is_pointed_to_the_option() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("int(sys.argv[1])", ""));
    folder.run("tune nim bot.py --param depth=1..100 --games 1000").says("add --whole depth");
}

#[test]
fn a_search_goes_on_from_its_trace_to_the_same_result() {
    let folder = Folder::new();
    let tune = "tune elephants sloppy --param P=0..1 --size 20..40 --correct-luck --games 20000";
    let afresh = folder.run(&format!("{tune} --trace whole.csv --resume"));
    let whole = afresh.exits(0).says("the search starts afresh").stdout;
    let trace = folder.read("whole.csv");
    let first_rounds = trace.lines().take_while(|line| !line.starts_with("3,"));
    folder.write("cut.csv", String::from_iter(first_rounds.flat_map(|line| [line, "\n"])));
    assert!(folder.read("cut.csv").len() < trace.len());

    folder.run(&format!("{tune} --seed 2 --trace cut.csv --resume")).says("from another search");
    assert_eq!(folder.run(&format!("{tune} --trace cut.csv --resume")).exits(0).stdout, whole);
    assert_eq!(folder.read("cut.csv"), trace);

    // The round that lacks a row is played again, and the later rounds stay.
    let one_row = trace.lines().find(|line| line.starts_with("2,")).unwrap();
    folder.write("cut.csv", trace.replace(&format!("{one_row}\n"), ""));
    folder.run(&format!("{tune} --trace cut.csv --resume")).exits(0);
    assert_eq!(folder.read("cut.csv"), trace);
    folder.run("report whole.csv --out -").exits(0).says("Tuning sloppy").says("<svg");
}

#[test]
fn a_trace_is_not_resumed_with_a_player_that_moves_differently() {
    let folder = Folder::new();
    let bot = "read divisor < data; while read g s pile seed; do echo $((1 + (pile - 2) / divisor)) $seed; done";
    folder.write("bot", bot).write("data", "3\n");
    let tune = "tune nim 'cmd:sh bot' --param x=0..1 --games 1000 --trace trace.csv --resume";
    folder.run(tune).exits(0);
    folder.write("data", "5\n").run(tune).exits(1).says("moves differently");
}

#[test]
fn the_player_its_opponent_and_the_baseline_may_have_labels() {
    let tune = "tune nim me=sloppy --param P=0..1 --games 4000 --trace trace.csv";
    Folder::new()
        .run(&format!("{tune} --against them=first --baseline old=sloppy:0.9"))
        .exits(0)
        .says("is better than baseline against them")
        .says("The tuned player: ");
}

#[test]
fn a_lead_with_more_forfeits_is_not_recommended_and_the_reason_is_given() {
    needs!("python3");
    let folder = Folder::new();
    let body = "n = int(position)
move = 0 if int(seed) % 199 == 0 else max(1, n + 1 - 2 ** ((n + 1).bit_length() - 1))
move = f'{move} {seed}'";
    folder.write("bot.py", python("", body));
    folder
        .run("tune nim bot.py --param x=0..1 --games 2000 --baseline first --no-adjudicate")
        .says("has more forfeits")
        .omits("The tuned player");
}

#[test]
fn a_broken_baseline_is_found_before_the_search() {
    let folder = Folder::new();
    let tune = "tune nim sloppy --param P=0..1 --baseline cmd:false --trace trace.csv";
    folder.run(tune).exits(1).says("the baseline cannot play").omits("gained nothing");
    assert!(!folder.path("trace.csv").exists());
}

#[test]
fn a_search_grows_from_its_trace_and_never_shrinks() {
    let folder = Folder::new();
    let tune = |games: u64, file: &str| {
        folder
            .run(&format!("tune nim sloppy --param P=0..1 --games {games} --trace {file} --resume"))
    };
    tune(4_000, "trace.csv").exits(0);
    let before = folder.rows("trace.csv");
    let grown = tune(20_000, "trace.csv").exits(0).omits(".old").stdout;
    let (after, whole) = (folder.rows("trace.csv"), folder.read("trace.csv"));
    for (old, new) in before.iter().zip(&after) {
        assert!(["candidate", "games", "wins", "budget"].iter().all(|it| old[*it] == new[*it]));
    }
    let games: f64 = after.iter().map(|row| number(row, "games")).sum();
    assert!((15_000.0..=16_000.0).contains(&games), "{games}");

    // An interrupt after the growth changes nothing either.
    let last_round = format!("{},", after.last().unwrap()["round"]);
    let kept = whole.lines().filter(|line| !line.starts_with(&last_round));
    folder.write("cut.csv", String::from_iter(kept.flat_map(|line| [line, "\n"])));
    assert_eq!(tune(20_000, "cut.csv").exits(0).stdout, grown);
    assert_eq!(folder.read("cut.csv"), whole);
    tune(4_000, "trace.csv").exits(1).says("a budget can only grow");
    folder
        .run("report trace.csv --out -")
        .says("--games 4000 --trace")
        .says("--games 20000 --trace");
}

#[test]
fn several_opponents_share_the_budget_and_each_gets_a_comparison() {
    let folder = Folder::new();
    let tune = "tune nim sloppy --param P=0..1 --against first --against random --games 8000";
    let ran = folder.run(&format!("{tune} --trace trace.csv")).exits(0);
    ran.says("in 2 of 2 comparisons").says("The tuned player: sloppy:0");
    let rows = folder.rows("trace.csv");
    let against =
        |name: &str| Vec::from_iter(rows.iter().filter(|row| row["opponent_spec"] == name));
    let (first, random) = (against("first"), against("random"));
    assert!(!first.is_empty() && first.len() + random.len() == rows.len());
    for (one, other) in first.iter().zip(random) {
        assert!(one["candidate"] == other["candidate"] && one["score"] == other["score"]);
    }
    assert!(rows.iter().map(|row| number(row, "games")).sum::<f64>() <= 6_400.0);
}

#[test]
fn a_middle_that_cannot_play_gives_way_to_the_nearest_that_can() {
    needs!("python3");
    let folder = Folder::new();
    let bot = "import random, sys
low, high = map(float, sys.argv[1:])
assert low < high
def choose(turn):
    n = int(turn.position)
    return max(1, n + 1 - 2 ** ((n + 1).bit_length() - 1)) if random.random() < high - low else 1";
    let ran = folder
        .write("bot.py", bot)
        .run("tune nim bot.py --param lo=0..1 --param hi=0..1 --games 3000");
    ran.exits(0)
        .says("the nearest to the middle of the ranges that can play")
        .says("The tuned player");
}

#[test]
fn the_page_gives_the_terminals_answer_and_a_command_that_repeats_it() {
    let folder = Folder::new();
    let tune = "tune nim sloppy --param P=0..1 --games 4000 --seed 3 --size 10..50";
    let ran = folder.run(&format!("{tune} --baseline smart --trace trace.csv")).exits(0);
    let ran = ran.says("gained nothing").says("P ended at its bound");
    let page = folder.run("report trace.csv --out -").exits(0);
    let page = page.says("class=\"answer\">Tuning gained nothing").says("pick 0, no gain shown");
    let command =
        page.stdout.split("<pre tabindex=\"0\">").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(folder.shell(&command.replace("&#39;", "'")).exits(0).stdout, ran.stdout);
}

#[test]
fn the_scores_of_equal_candidates_are_rid_of_their_rounds_luck() {
    let folder = Folder::new();
    folder.write("bot", TAKES_ONE);
    folder.run("tune nim 'cmd:sh bot' --param x=0..1 --games 2000 --trace trace.csv").exits(0);
    let spread = |column: &str| {
        let values = Vec::from_iter(folder.rows("trace.csv").iter().map(|row| number(row, column)));
        values.iter().copied().fold(0.0, f64::max) - values.iter().copied().fold(1.0, f64::min)
    };
    assert!(spread("score") < spread("win_rate") / 5.0, "{}", folder.read("trace.csv"));
}
