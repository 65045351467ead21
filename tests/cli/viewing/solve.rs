//! `solve`

use crate::support::{Folder, utf16};

#[test]
fn a_file_of_positions_gives_the_vectors_back() {
    let (folder, vectors) = (Folder::new(), include_str!("../../data/elephants_positions.csv"));
    folder.write("in.csv", vectors).run("solve elephants --starts in.csv --out out.csv").exits(0);
    assert_eq!(folder.read("out.csv"), vectors);
    folder
        .write("piles", "1\n6\n")
        .run("solve nim --starts piles --out -")
        .says("\n1,,,,\n6,1 2 3,1 2 3,3,3\n");
}

#[test]
fn a_verdict_comes_with_its_reason() {
    let folder = Folder::new();
    folder
        .run("solve nim 37")
        .exits(0)
        .says("If Left moves first, Left wins")
        .says("1 to 18")
        .says("target is 31: take 6");
    folder.run("solve nim 31").says("If Left moves first, Right wins").says("winning moves: none");
    folder
        .run("solve elephants -e-e--r-r")
        .exits(0)
        .says("Free moves: Left 1, Right 1.")
        .says("If Left starts, that leaves Left 2, Right 2, with Left to move.");
}

#[test]
fn a_bad_position_is_refused_with_its_place() {
    Folder::new().run("solve elephants E.X").exits(2).says("character 3 is 'X'");
    Folder::new().run("solve nim 1o").exits(2).says("character 2 is 'o'");
}

#[test]
fn the_users_other_columns_are_kept_and_a_dash_reads_standard_input() {
    let table = "Name;Position;Left moves;score\n=1+1;6;old;-2\n";
    let ran = Folder::new().run_with_input("solve nim --starts - --out -", table).exits(0);
    ran.says("right_winning_moves,Name,score\n6,1 2 3,1 2 3,3,3,'=1+1,-2\n");
}

#[test]
fn a_log_gives_a_row_for_each_move_however_it_was_saved() {
    let folder = Folder::new();
    folder.run("run nim first last --size 5 --games 2 --log log.csv").exits(0);
    let header = "number,ply,side,player,position,move,legal_moves,winning_moves,winner,opponent\n";
    let all = "0,1,L,first,5,1,1 2,2,L,last\n0,2,R,last,4,2,1 2,1,L,first\n\
               0,3,L,first,2,1,1,1,L,last\n1,1,L,last,5,2,1 2,2,L,first\n\
               1,2,R,first,3,1,1,,L,last\n1,3,L,last,2,1,1,1,L,first\n";
    let saved =
        format!("My games\n\n{}", folder.read("log.csv").replace(',', ";")).replace('\n', "\r\n");
    for log in [folder.read("log.csv").into_bytes(), utf16(&saved)] {
        assert_eq!(
            folder.run_with_input("solve nim --moves -", log).exits(0).stdout,
            format!("{header}{all}")
        );
    }
    let decisive = folder.results("solve nim --moves log.csv --decisive");
    assert_eq!(Vec::from_iter(decisive.iter().map(|row| &*row["position"])), ["5", "4", "5"]);
    folder.run("solve elephants --moves log.csv").exits(1).says("holds no game of elephants");
}

#[test]
fn a_long_log_is_read_to_its_end_and_a_bad_line_is_named() {
    let folder = Folder::new();
    folder.run("run nim last last --size 4 --games 60000 --log log.csv").exits(0);
    assert_eq!(folder.results("solve nim --moves log.csv --decisive").len(), 60_000);
    let log =
        folder.read("log.csv").replace(",59990,last,last,R,4,2 1", ",59990,last,last,R,4,2 2");
    folder
        .write("log.csv", log)
        .run("solve nim --moves log.csv --out moves.csv")
        .exits(1)
        .says("line 59992: '2' is no legal move at ply 2");
    assert!(!folder.path("moves.csv").exists());
}
