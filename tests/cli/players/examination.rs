//! Players that remember, or that have randomness of their own.

use crate::support::{Folder, needs, number, python};

/// It moves next to wherever the opponent has just moved.
const REMEMBERS_ITS_GAME: &str = "last = {}
def choose(turn):
    before = last.get(turn.side, '')
    changed = [i for i, (a, b) in enumerate(zip(before, turn.position)) if a != b]
    at = changed[0] if len(before) == len(turn.position) and len(changed) == 2 else 0
    move = min(turn.moves, key=lambda move: abs(move - at))
    last[turn.side] = turn.after(move).position
    return move";

/// It plays at random, but keeps its first choice for each pile for as long as the module lives.
const CACHES_ITS_LUCK: &str = "import functools, random
@functools.cache
def choose(turn):
    return random.choice(turn.moves)";

#[test]
fn each_player_is_found_to_be_what_it_is() {
    needs!("python3");
    let function = |prelude: &str, chosen: &str| {
        format!("{prelude}\ndef choose(turn):\n    return turn.moves[{chosen} % len(turn.moves)]")
    };
    let script = |prelude: &str, chosen: &str| {
        python(prelude, &format!("move = 1 + {chosen} % (int(position) // 2)"))
    };
    for (player, nature) in [
        (function("import random", "random.randrange(99)"), ""),
        (function("import random; mine = random.Random(0)", "mine.randrange(99)"), ""),
        (function("from functools import cache; size = cache(len)", "size(turn.position)"), ""),
        (function("", "int(next(iter({str(move) for move in turn.moves})))"), ""),
        (function("import itertools; turns = itertools.count()", "next(turns)"), "restarted"),
        (CACHES_ITS_LUCK.into(), "restarted"),
        (function("import secrets", "secrets.randbelow(99)"), "random"),
        (script("", "int(seed)"), ""),
        (script("import secrets", "secrets.randbelow(99)"), "random"),
        (script("import itertools; turns = itertools.count()", "next(turns)"), "remembers"),
        (script("drawn = {}", "drawn.setdefault(position, os.urandom(1)[0])"), "remembers"),
    ] {
        let rows = Folder::new().write("bot.py", &player).results("run nim bot.py --games 20");
        assert_eq!(rows[0].get("player_nature").map_or("", |cell| cell), nature, "{player}");
    }
}

#[test]
fn a_function_that_remembers_has_the_same_results_however_it_is_run() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", REMEMBERS_ITS_GAME);
    let run = "run elephants bot.py --size 20..40 --games 200";
    folder.run(&format!("{run} -j 1 --out whole.csv")).exits(0).says("is loaded anew for each");
    for options in ["-j 2", "--timings times.csv"] {
        assert_eq!(folder.results(&format!("{run} {options}")), folder.rows("whole.csv"));
    }
    for shard in [1, 2] {
        folder.run(&format!("{run} --shard {shard}/2 --out {shard}.csv")).exits(0);
    }
    assert_eq!(folder.results("merge 1.csv 2.csv"), folder.rows("whole.csv"));
}

/// Played in one process, its cache would make it another player on each seed.
#[test]
fn the_interval_of_a_function_that_caches_its_luck_covers_the_truth() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", CACHES_ITS_LUCK);
    // No pile comes twice in a game, so it plays as `random` does, and its true rate is a half.
    let sizes: Vec<String> = (20..120).map(|largest| format!("10..{largest}")).collect();
    let rows = folder.results(&format!("run nim bot.py --games 200 --size {}", sizes.join(",")));
    let covers = |row| (number(row, "ci_low")..=number(row, "ci_high")).contains(&0.5);
    let covered = rows.iter().filter(|row| covers(row)).count();
    println!("{covered} of {} intervals cover the truth", rows.len());
    assert!(covered >= 90, "{covered} of {}", rows.len());
}

#[test]
fn a_program_that_remembers_is_never_called_better_and_a_random_one_is() {
    needs!("python3");
    let smart = "move = max(1, int(position) + 1 - (1 << (int(position) + 1).bit_length() - 1))
move = min(move, int(position) // 2)";
    let folder = Folder::new();
    let counts = format!("{smart}\nif next(turns) % 9 == 0: move = 1");
    folder.write("counts.py", python("import itertools; turns = itertools.count()", &counts));
    folder.write("draws.py", python("", &format!("{smart}\nif os.urandom(1)[0] < 60: move = 1")));

    let compare =
        |player| folder.run(&format!("compare nim {player} last --games 400 --require 0%"));
    compare("counts.py").exits(1).says("remembers earlier requests").omits("is better than");
    compare("draws.py").exits(0).says("has randomness of its own").says("is better than");
}

#[test]
fn a_generator_of_a_function_is_seeded_from_each_request() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "bot.py",
        "import random\nmine = random.Random(0)\ndef choose(turn): return mine.choice(turn.moves)",
    );
    let play = |jobs| folder.results(&format!("run nim bot.py --games 4000 -j {jobs}"));
    let rows = play(1);
    assert_eq!(rows, play(2));
    assert!((number(&rows[0], "win_rate") - 0.5).abs() < 0.03, "{rows:?}");
}
