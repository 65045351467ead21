//! Finding a game worth watching. `tests/pages` opens its page in real browsers.

use crate::support::{Folder, needs, python};

#[test]
fn the_first_game_of_a_kind_is_found() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", "move = 0 if position == '33' else 1"));
    folder.run("run nim bot.py smart --games 200 --log log.csv").exits(0);
    let log = folder.rows("log.csv");
    let first = log.iter().position(|game| !game["forfeit"].is_empty()).unwrap();
    folder.run("replay nim bot.py smart --find forfeit").exits(0).says(&format!("game {first} at"));
    folder.run("replay nim bot.py smart --find blunder").exits(0).says("blunder: ").says(", not ");
    folder
        .run("replay nim smart --find blunder --games 50")
        .exits(0)
        .says("There is no blunder by smart in 50 games");
    let loss = folder.run("replay nim first perfect --find loss").exits(0);
    loss.says("perfect wins as");
}
