//! Python players that are one function.

use crate::support::{Folder, NIM_RUBRIC, needs, number, source};

/// A folder whose `bot.py` has this body in `choose`, from line 3 on.
fn function(prelude: &str, body: &str) -> Folder {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    let folder = Folder::new();
    folder.write("bot.py", format!("{prelude}\ndef choose(turn):\n{body}"));
    folder
}

#[test]
fn the_function_template_plays_the_games_of_the_protocol_template() {
    needs!("python3");
    let folder = Folder::new();
    folder.run("template player --out function.py").exits(0);
    folder.run("template python --out script.py").exits(0);
    for game in ["nim", "elephants"] {
        let compare = format!("compare {game} function.py script.py --games 60 --no-adjudicate");
        folder.run(&compare).exits(0).says("never differed");
    }
}

#[test]
fn the_rules_of_after_are_those_of_the_referee() {
    needs!("python3");
    let folder = function(
        "import os; seen = open(f'seen{os.getpid()}', 'a', buffering=1)",
        "line, random = turn, turn.seed
while line.moves and line.seed == turn.seed:
    print(line.position, line.side, *line.moves, file=seen)
    line, random = line.after(line.moves[random % len(line.moves)]), random * 48271 % 2147483647
print(line.position, line.side, file=seen)
return turn.moves[0]",
    );
    for (game, size) in [("nim", "2..40"), ("elephants", "2..12"), ("elephants", "70")] {
        folder
            .run(&format!("run {game} bot.py --size {size} --games 40"))
            .exits(0)
            .omits("forfeited");
        folder.shell("sort -u seen* > all; rm seen*; cut -d' ' -f1 all > positions").exits(0);
        let solved = folder.results(&format!("solve {game} --starts positions"));
        assert!(solved.len() > 20);
        for (line, row) in folder.read("all").lines().zip(solved) {
            let mut words = line.splitn(3, ' ').skip(1);
            let column = if words.next() == Some("L") { "left_moves" } else { "right_moves" };
            assert_eq!(words.next().unwrap_or_default(), row[column], "{line}");
        }
    }
}

#[test]
fn a_cached_search_needs_no_rules_and_is_never_beaten() {
    needs!("python3");
    let prelude = "import functools\n@functools.cache\n\
        def wins(turn): return any(not wins(turn.after(move)) for move in turn.moves)";
    let folder =
        function(prelude, "return min(turn.moves, key=lambda move: wins(turn.after(move)))");
    for game in ["nim", "elephants --size 6..10"] {
        let rows =
            folder.results(&format!("run {game} bot.py perfect --deal contested --games 200"));
        assert_eq!(rows[0]["wins"], "100");
    }
}

#[test]
fn a_turn_is_immutable_and_has_its_time_and_its_arguments() {
    needs!("python3");
    let folder = function(
        "import sys\nclass Number:\n    def __index__(self): return 1",
        "assert (turn.game, turn.seconds, sys.argv[1:], type(turn.seed)) == ('nim', 2.25, ['a', '7'], int)
try: turn.position = '3'
except AttributeError: return Number()",
    );
    folder.run("run nim bot.py:a,7 --move-time 2500ms --games 20").exits(0).omits("forfeited");
}

#[test]
fn printing_is_harmless_and_a_mistake_forfeits_one_game_with_its_line() {
    needs!("python3");
    for (mistake, words) in [
        (
            "helper()",
            "ZeroDivisionError: division by zero\n    in helper (bot.py:1)\n    called by choose (bot.py:4)",
        ),
        ("return None", "choose returned None, and it must return one of turn.moves, such as 1"),
        ("turn.after(9)", "9 is no legal move in Turn(nim"),
        ("exit()", "SystemExit"),
    ] {
        let body =
            format!("print('thinking', turn)\nif turn.position == '13': {mistake}\nreturn 1");
        let folder = function("def helper(): return 1 / 0", &body);
        let ran =
            folder.write("piles", "13\n9\n").run("run nim bot.py last --starts piles").exits(0);
        ran.says("forfeited 2 of 8").says(words).omits("standard output");
    }
}

#[test]
fn the_random_module_repeats_however_late_it_is_imported() {
    needs!("python3");
    for (prelude, import) in [("import random", ""), ("", "import random")] {
        let folder = function(prelude, &format!("{import}\nreturn random.choice(turn.moves)"));
        let play = |jobs| folder.results(&format!("run nim bot.py --games 400 -j {jobs}"));
        assert_eq!(play(1), play(2));
        folder.run("check nim bot.py").exits(0).says("runs are repeatable");
    }
}

#[test]
fn a_plugins_game_gives_its_moves_as_text() {
    needs!("python3");
    let folder = Folder::with_example("toads_and_frogs");
    folder.write("bot.py", "def choose(turn):\n    return turn.moves[-1]");
    folder.run("compare toads bot.py last --games 100").exits(0).says("never differed");
}

#[test]
fn a_function_in_a_package_is_found_and_graded_in_the_sandbox() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder.write(
        "work/mine.py",
        "from .rules import best\ndef choose(turn):\n    return best(int(turn.position))",
    );
    folder.write(
        "work/rules.py",
        "def best(n): return max(1, n + 1 - (1 << (n + 1).bit_length() - 1))",
    );
    let rubric = NIM_RUBRIC.replace("games", "out_of = 5\ngames");
    folder
        .write("rubric.toml", rubric)
        .run("grade work --rubric rubric.toml")
        .exits(0)
        .says("5 of 5");
}

#[test]
fn a_replay_shows_what_was_printed_for_each_move() {
    needs!("python3", "javac");
    let folder = function("", "print('I see', turn.position)\nreturn 1");
    folder.write(
        "Bot.java",
        "class Bot { int move(int n) { System.out.println(\"pile \" + n); return 1; } }",
    );
    let ran = folder.run("replay nim bot.py Bot.java --size 4 --number 0").exits(0);
    let printed: Vec<_> =
        ran.stdout.lines().filter_map(|line| line.strip_prefix("      | ")).collect();
    assert_eq!(printed, ["I see 4", "pile 3", "I see 2"]);
    folder.run("replay nim bot.py --size 4 --number 0 --out -").exits(0).says("\"1\":\"I see 4\"");
}

#[test]
fn a_table_that_is_learnt_from_solved_moves_plays_near_perfect() {
    needs!("python3");
    let folder = Folder::new();
    std::fs::copy(source("examples/players/learner.py"), folder.path("learner.py")).unwrap();
    folder.run("run elephants random --size 10..80 --games 2000 --log games.csv").exits(0);
    folder.run("solve elephants --moves games.csv --decisive --out moves.csv").exits(0);
    folder.shell("python3 learner.py moves.csv > table.json").exits(0);
    let rows = folder
        .results("compare elephants learner.py:table.json perfect --size 0..100 --games 2000");
    assert!(number(&rows[0], "difference_low") > -0.015, "{rows:?}");
}

#[test]
fn what_a_function_draws_as_it_is_imported_repeats_too() {
    needs!("python3");
    let body = "return turn.moves[int(SHARE * len(turn.moves))]";
    let folder = function("import random; SHARE = random.random()", body);
    let run = "run nim bot.py --games 200";
    assert_eq!(folder.results(run), folder.results(run));
}
