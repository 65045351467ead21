//! `replay`

use crate::support::{Folder, winning_side};

/// The side, move and remarks of each ply.
fn plies(replay: &str) -> Vec<Vec<&str>> {
    let lines = replay.lines().skip_while(|line| !line.starts_with(" ply")).skip(1);
    lines
        .take_while(|line| !line.is_empty())
        .map(|line| line.split_whitespace().skip(1).collect())
        .collect()
}

#[test]
fn a_replay_is_its_row_of_the_log() {
    let folder = Folder::new();
    for options in ["nim smart random --seed 9", "elephants random --size 30..200 --deal contested"]
    {
        folder.run(&format!("run {options} --games 300 --log log.csv")).exits(0);
        for game in folder.rows("log.csv").iter().step_by(37) {
            let winner = winning_side(game);
            let ran = folder.run(&format!("replay {options} --number {}", game["number"])).exits(0);
            let ran =
                ran.says(&format!("\n{}\n", game["start"])).says(&format!("wins as {winner}."));
            let moves: Vec<&str> = plies(&ran.stdout).iter().map(|ply| ply[1]).collect();
            assert_eq!(moves.join(" "), game["moves"]);
        }
    }
}

#[test]
fn a_far_game_is_reached_directly() {
    let ran = Folder::new()
        .run("replay elephants perfect --number 1e11")
        .exits(0)
        .says("game 100000000000");
    assert!(plies(&ran.stdout).iter().all(|ply| ply[0] == "Right" || !ply.contains(&"blunder:")));
}

#[test]
fn exactly_the_moves_that_throw_a_win_away_are_marked() {
    let ran = Folder::new().run("replay nim first first --size 9 --number 0").exits(0);
    let marks: Vec<String> = plies(&ran.stdout).iter().map(|ply| ply[2..].join(" ")).collect();
    assert_eq!(
        marks,
        [
            "8 blunder: it left 8, not 7; move 2 wins",
            "7",
            "6",
            "5 blunder: it left 5, not 3; move 3 wins",
            "4 blunder: it left 4, not 3; move 2 wins",
            "3",
            "2",
            "1"
        ]
    );
}

#[test]
fn the_command_in_a_forfeit_report_can_be_pasted() {
    let folder = Folder::with_example("faulty");
    let ran = folder
        .write("it's here.txt", "9\n14\n")
        .run("run nim first 'a b=cheats' --starts \"it's here.txt\"");
    let command = ran.replay_command();
    folder.shell(command).exits(0).says("cheats forfeits (illegal move)").says("on `13` played 7");
}
