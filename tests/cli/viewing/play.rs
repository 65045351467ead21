//! The dialogue of `play`.

use std::collections::BTreeSet;

use crate::support::{Folder, Ran};

fn play(options: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().run_with_input(&format!("play {options}"), input).exits(0)
}

#[test]
fn the_name_is_asked_once_and_answers_work_as_people_type_them() {
    let ran = play("--size 10", "Ada\nF\nsmart\n3\nhint\nquit\n")
        .says("Ada takes 3 marbles; 7 remain.\n  ooooo oo\n");
    ran.says("Computer takes").says("Hint: ").says("Goodbye.");

    let ran = play("--size 4", "Ada\n first \n1\n1\n1\n Yes \n2\nSMART\n1\nn\n")
        .says("Computer takes 1 marble, the last one; 0 remain.")
        .omits("Please answer");
    assert_eq!(ran.stdout.matches("your name").count(), 1);
}

#[test]
fn whoever_faces_one_marble_takes_it_and_loses() {
    play("--size 2 --name Ada --opponent smart", "first\n1\nyes\nsecond\nno\n")
        .says("Computer takes 1 marble, the last one; 0 remain.\nAda wins!\nScore: Ada 1, Computer 0.")
        .says("Ada takes 1 marble, the last one; 0 remain.\nComputer wins!\nScore: Ada 1, Computer 1.");
}

#[test]
fn the_person_cannot_cheat() {
    let long_line = "9".repeat(5_000);
    let input = [
        b"0\n6\n-1\n99999999999999999999999\ntwo\n\n\xff\xfe\n2.5\n",
        long_line.as_bytes(),
        b"\n5\n",
    ]
    .concat();
    let ran =
        play("--size 10 --name Ada --first --opponent stupid", input).says("Ada takes 5 marbles");
    assert_eq!(ran.stdout.matches("Type 1 to 5,").count(), 9);
}

#[test]
fn an_unclear_answer_is_asked_again_and_the_end_of_input_leaves() {
    play("", "\x1b[2JAda\nmaybe\ns\ns\n")
        .says("answer first or second")
        .says("answer smart or stupid")
        .omits("\x1b");
}

#[test]
fn sittings_differ_unless_they_are_seeded() {
    let sittings = |options: &str| -> BTreeSet<String> {
        let options = format!("--name Ada --first --opponent smart {options}");
        (0..8).map(|_| play(&options, "").stdout).collect()
    };
    assert_eq!(sittings("--seed 5").len(), 1);
    assert!(sittings("").len() > 1);
}

#[test]
fn a_board_is_drawn_with_numbers_and_arrows_and_the_first_mover_can_win() {
    play("elephants --size 3 --name Ada", "first\nsmart\nrhinos\n0\nhint\n2\nno\n")
        .says("  E> . <R\n  0  1  2\n")
        .says("Hint: 2 wins.")
        .says("Ada moves the rhino from 2 to 1.")
        .says("Computer has no move.\nAda wins!");
    let ran = play("elephants --name Ada --second --opponent smart --side left", "");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn ctrl_c_leaves_with_the_score() {
    let folder = Folder::new();
    let mut playing = folder.start("play --name Ada");
    playing.wait_for_output("first or second?");
    playing.signal("INT").exits(130).says("Score: Ada 0, Computer 0.");
}
