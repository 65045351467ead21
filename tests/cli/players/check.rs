//! `check`

use crate::support::{Folder, Ran, needs, number, python, rows};

fn check(game: &str, body: &str) -> Ran {
    Folder::new()
        .write("bot.py", python("import random", body))
        .run(&format!("check {game} bot.py"))
}

#[test]
fn an_overlooked_rhino_is_shown_on_two_cells() {
    needs!("python3");
    check("elephants", "if side == 'R': move = position[:-1].index('.R') + 1")
        .exits(1)
        .says("Fault: crash")
        .says("Right to move on `.R` crashed")
        .says("ValueError");
}

#[test]
fn taking_nothing_is_shown_on_three_marbles() {
    needs!("python3");
    check("nim", "n = int(position); move = n - (2 ** ((n + 1).bit_length() - 1) - 1)")
        .exits(1)
        .says("Left to move on `3` played 0")
        .says("100.0%");
}

#[test]
fn a_fault_that_needs_a_long_board_is_shrunk_to_its_limit() {
    needs!("python3");
    let ran = check("elephants", "if len(position) > 20 and side == 'L': move = 999").exits(1);
    let board = ran.stdout.split("Left to move on ").nth(1).unwrap().split('`').nth(1).unwrap();
    assert_eq!((board.len(), board.replace('.', "")), (21, "E".into()));
}

#[test]
fn timeouts_and_surplus_output_are_faults() {
    needs!("python3");
    check("nim --move-time 200ms", "if position == '6': time.sleep(60)")
        .exits(1)
        .says("on `6` gave no reply within 200ms");
    check("nim", "if int(position) > 40: print(move, flush=True)")
        .exits(1)
        .says("Fault: surplus output")
        .says("on `41` replied, and then printed '1'");
    Folder::new().run("check nim cmd:no-such-program").exits(1).says("cannot start");
}

#[test]
fn a_slow_failure_is_not_waited_for_and_a_late_one_is_not_missed() {
    needs!("python3");
    check("nim", "time.sleep(0.1); move = 0").exits(1).says("There was no time");
    let on_a_repeat = "move = 0 if line == globals().get('last') else 1; last = line";
    check("nim", on_a_repeat).exits(1).says("Fault: illegal move");
}

#[test]
fn randomness_is_told_from_the_use_of_the_seed() {
    needs!("python3");
    check("nim", "").exits(0).says("The same position gets the same move");
    check("nim", "move += int(seed) % (int(position) // 2)").exits(0).says("depend on the seed");
    check("nim", "move = random.randint(1, int(position) // 2)").exits(0).says("not repeatable");
    check("nim", "move += os.getpid() % (int(position) // 2)").exits(0).says("not repeatable");
}

#[test]
fn blunders_come_with_what_wins() {
    let folder = Folder::new();
    folder
        .run("check nim first")
        .exits(0)
        .says("No faults")
        .says("on `5` played 1: it left 4, not 3")
        .says("better: taking 2 leaves 3")
        .says("Time per move");
    let perfect = folder.run("check elephants perfect").exits(0).omits("blunders");
    assert_eq!(perfect.stdout.matches("100.0%").count(), 2);
    Folder::with_example("faulty").run("check nim panics").exits(1).says("on `13` panicked");
}

#[test]
fn too_few_positions_get_advice_that_is_still_open() {
    let folder = Folder::new();
    let check = "check elephants perfect --size 2..3";
    folder.run(check).exits(0).says("a larger --size gives more").omits("0 of 0");
    folder
        .run("check elephants perfect --size 10..14 --games 10")
        .says("--deal contested gives more");
    folder
        .run(&format!("{check} --deal contested --games 20"))
        .exits(0)
        .says("none came up")
        .omits("--deal")
        .omits("--games");
}

#[test]
fn a_nim_player_that_goes_by_the_pile_alone_gets_its_exact_rates() {
    let folder = Folder::new();
    let mut checked = 0;
    for exact in rows(include_str!("../../data/exact_rates.csv")) {
        let is_by_pile = ["first", "last", "perfect"].contains(&&*exact["player"]);
        if exact["game"] == "nim" && exact["opponent"] == "random" && is_by_pile {
            let check = format!("check nim {} --deal {}", exact["player"], exact["deal"]);
            let rate = 100.0 * number(&exact, "win_rate");
            folder.run(&check).exits(0).says(&format!("{rate:.4}%  against random"));
            checked += 1;
        }
    }
    assert!(checked >= 4);
    folder.run("check nim perfect").says("50.0000%  against an opponent").omits("cost it most");
    folder.run("check nim first").says("it takes 1, and taking");
    folder.run("check nim smart").omits("exact");
    folder.run("check nim first --size 10..5000").omits("exact");
}

#[test]
fn a_program_that_dies_after_a_reply_is_blamed_for_that_request() {
    needs!("python3");
    let folder = Folder::new();
    let dies = "import sys
for line in sys.stdin:
    print(1, flush=True)
    if line.split()[2] == '2': sys.exit(3)";
    folder.write("bot.py", dies);
    folder.run("check nim bot.py --games 2").exits(1).says("on `2` replied, and then crashed");
    // A game is over after the move on a pile of 2, so no game is forfeited.
    folder
        .run("replay nim bot.py first --size 4 --find forfeit --games 6")
        .says("There is no forfeit");
}
