//! `solve`

use crate::support::Folder;

#[test]
fn a_file_of_positions_gives_the_vectors_back() {
    let (folder, vectors) = (Folder::new(), include_str!("../data/elephants_positions.csv"));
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
