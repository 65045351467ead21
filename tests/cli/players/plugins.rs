//! Players in other languages, and strategies and games in other crates.

use crate::support::{Folder, needs, number, python, source};

/// Every template makes the same choice from the request's seed, so all play the same games.
fn assert_template_plays(language: &str, file: &str, build: &str, player: &str) {
    let folder = Folder::new();
    folder.shell(&format!("gauntlet template {language} > {file}; {build}")).exits(0);
    let wins = ["nim", "elephants"].map(|game| {
        let row = &folder.results(&format!("run {game} {player} --size 1..70 --games 200"))[0];
        assert_eq!(row["forfeits"], "0");
        [&row["wins"], &row["plies"]].map(String::clone)
    });
    assert_eq!(wins, [["105", "1601"], ["99", "2963"]]);
}

#[test]
fn the_python_template_plays_both_games() {
    needs!("python3");
    assert_template_plays("python", "bot.py", "", "bot.py");
}

#[test]
fn the_java_template_plays_both_games_under_any_name() {
    needs!("javac");
    assert_template_plays("java", "mine.java", "", "mine.java");
}

#[test]
fn the_javascript_template_plays_both_games() {
    needs!("node");
    assert_template_plays("javascript", "bot.js", "", "bot.js");
    assert_template_plays("js", "bot.js", "", "'cmd:node bot.js'");
}

#[test]
fn the_c_template_plays_both_games_from_a_path_with_spaces() {
    needs!("cc");
    assert_template_plays("c", "bot.c", "mkdir 'my bot'; cc -o 'my bot/run' bot.c", "'my bot/run'");
}

#[test]
fn a_seeded_program_gives_the_same_bytes_at_any_thread_count() {
    needs!("python3");
    let folder = Folder::new();
    folder.shell("gauntlet template python > bot.py").exits(0);
    let logs = [1, 2, 7].map(|jobs| {
        folder.run(&format!("run nim bot.py bot.py --games 400 -j {jobs} --log -")).exits(0).stdout
    });
    assert!(logs[0] == logs[1] && logs[0] == logs[2]);
}

#[test]
fn processes_are_long_lived_and_a_worker_holds_two() {
    needs!("python3");
    let folder = Folder::new();
    let count_the_living = "\
alive = sum(os.system(f'kill -0 {pid} 2>/dev/null') == 0 for pid in os.listdir('pids'))
print(alive, end='', file=open(f'pids/{os.getpid()}', 'w'))";
    folder.write("bot.py", python(count_the_living, ""));
    folder
        .shell("mkdir pids; gauntlet run nim a=bot.py b=bot.py c=bot.py d=bot.py --games 500 -j 1")
        .exits(0);
    let others = folder.shell("for file in pids/*; do cat $file; echo; done").stdout;
    // Each player's examination starts two. The first matchup plays on with those of its players.
    assert_eq!(others.lines().count(), 4 * 2 + 2);
    assert!(others.lines().all(|alive| alive <= "3"), "{others}");
}

#[test]
fn labels_are_distinct_and_stay_text() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .write("alice/bot.py", python("", ""))
        .write("bob/bot.py", python("# Bob's", ""))
        .write("a=b.py", python("", ""));
    let ran = folder.run("run nim alice/bot.py bob/bot.py bob a=b.py =1+1=first 'x,\"y\"\x1b[2J=last' --games 10 --out out.csv --log log.csv");
    ran.exits(0).says("=1+1").omits("\x1b");
    let rows = folder.rows("out.csv");
    let opponents: Vec<&str> = rows.iter().map(|row| &*row["opponent"]).collect();
    assert_eq!(opponents, ["bob/bot.py", "bob", "a=b.py", "'=1+1", "x,\"y\"\\u{1b}[2J"]);
    assert_eq!(folder.rows("log.csv").last().unwrap()["left"], opponents[4]);
    assert_ne!(
        rows[0]["player_spec"].split_once('#').unwrap().1,
        rows[0]["opponent_spec"].split_once('#').unwrap().1
    );
    folder.run("run nim bob --out bob/bot.py").exits(2).says("is an input");
    folder.run("run nim missing.py").exits(1).says("there is no file or folder 'missing.py'");
}

#[test]
fn a_rust_strategy_gets_the_command_line() {
    let folder = Folder::with_example("own_strategy");
    folder.run("list").says("blocker");
    assert!(number(&folder.results("run elephants blocker")[0], "ci_low") > 0.5);
    folder.run("check elephants blocker --size 20").exits(0).says("No faults");
}

#[test]
fn a_third_game_gets_the_commands_and_the_generic_strategies() {
    let folder = Folder::with_example("toads_and_frogs");
    let rows = folder.results("tournament toads --games 200");
    assert_eq!(
        rows.iter().map(|row| &*row["opponent"]).collect::<Vec<_>>(),
        ["first", "last", "last"]
    );
    folder.run("replay toads first --number 3").exits(0).says("wins as");
    folder.run("check toads last").exits(0).says("No faults");
    folder
        .run_with_input("play toads --name Ada --second --side left --opponent stupid", "hint\n")
        .exits(0)
        .says("Goodbye");
    folder.run("run toads perfect").exits(2).says("no strategy named 'perfect'");
    folder.run("run toads first --deal contested").exits(2).says("needs a solver");
    folder.run("solve toads T.F").exits(2).says("has no solver");
}

#[test]
fn the_game_template_has_all_that_needs_a_solver() {
    let example = std::fs::read_to_string(source("examples/own_game.rs")).unwrap();
    assert_eq!(Folder::new().run("template game").exits(0).stdout, example);
    let folder = Folder::with_example("own_game");
    // A player who has to move at 20 loses, and at 21 wins by leaving 20.
    folder.run("solve squares 20").exits(0).says("winning moves: none");
    folder.run("solve squares 21").exits(0).says("winning moves: 1 4 9 16");
    let contested = folder.results("run squares perfect first --deal contested --games 100");
    assert_eq!(contested[0]["wins_moving_first"], "50");
    folder.run("check squares last").exits(0).says("The smallest blunders");
    folder.run("replay squares last --find blunder").exits(0).says("blunder");
}

#[test]
fn an_executable_that_is_briefly_busy_is_waited_for() {
    // Only Linux refuses to start an executable that is open for writing.
    needs!("linux");
    let folder = Folder::new();
    folder.write("script", "while read request; do echo 1; done");
    let busy = "cp /bin/sh bot; exec 3>> bot; sleep 0.3 & exec 3>&-; gauntlet run nim 'cmd:./bot script' --games 20";
    folder.shell(busy).exits(0);
}

#[test]
fn a_folder_named_like_a_strategy_is_pointed_out() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("smart/bot.py", python("", ""));
    folder.run("run nim smart --games 20").exits(0).says("write ./smart");
    let [own, first] = ["./smart", "first"]
        .map(|player| folder.results(&format!("run nim {player} --games 20"))[0]["plies"].clone());
    assert_eq!(own, first);
}

#[test]
fn a_folder_named_like_a_module_hides_neither_that_nor_its_own_files() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("random/bot.py", python("import random; random.seed(1)", ""));
    folder.write("json/bot.py", python("import json; json.dumps(1)\nfrom .util import ONE", ""));
    folder.write("json/util.py", "ONE = 1");
    for player in ["./random", "random/bot.py", "json"] {
        assert_eq!(folder.results(&format!("run nim {player} --games 4"))[0]["forfeits"], "0");
    }
}
