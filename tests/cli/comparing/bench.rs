//! `bench`. The players here differ many times over, so that no test depends on the machine's speed.

use std::collections::HashSet;

use crate::support::{Folder, needs, number};

const QUICKLY: &str = "--time 200ms";

#[test]
fn players_are_timed_against_the_last_and_judged_by_the_solver() {
    let folder = Folder::new();
    let bench = format!("bench elephants mcts:20 first perfect --size 30..90 {QUICKLY}");
    let ran = folder.run(&format!("{bench} --out speed.csv")).exits(0);
    ran.says("mcts:20 is slower than perfect").omits("too few positions");
    let rows = folder.rows("speed.csv");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["subject"])),
        ["mcts:20", "first", "perfect"]
    );
    for row in &rows {
        assert_eq!(row["items"], rows[0]["items"]);
        assert!((number(row, "ns_low")..=number(row, "ns_high")).contains(&number(row, "ns")));
        let ratio = number(row, "ns") / number(&rows[2], "ns");
        assert!((number(row, "ratio") / ratio - 1.0).abs() < 1e-3, "{row:?}");
    }
    assert!(number(&rows[1], "accuracy") < 0.9 && number(&rows[2], "accuracy") == 1.0);

    folder.run("report speed.csv").exits(0).says("mcts:20 is slower than perfect");
    folder.run("report speed.csv --out -").exits(0).says("Time a move").says("is slower than");
    let mut lines: Vec<String> = folder.read("speed.csv").lines().map(String::from).collect();
    lines.swap(2, 3);
    folder.write("sorted.csv", lines.join("\r\n").replace(',', ";"));
    folder.run("report sorted.csv").exits(0).says("mcts:20 is slower than perfect");
}

#[test]
fn the_gate_passes_only_what_is_shown() {
    let bench = |rest: &str| Folder::new().run(&format!("bench nim {rest} {QUICKLY}"));
    bench("first mcts:20 --max-ratio 1.05").exits(0).says("is met").says("too few positions");
    bench("mcts:20 first --max-ratio 1.05").exits(1).says("is not met");
    bench("first --max-ratio 1.05").exits(2).says("needs two players");
    bench("first last --max-ratio 0").exits(2).says("a ratio above 0");
}

#[test]
fn without_players_the_games_own_workloads_are_timed_at_any_size() {
    let folder = Folder::new();
    for options in ["elephants --size 10,3000", "nim --size 1..1000000"] {
        let rows = folder.results(&format!("bench {options} {QUICKLY}"));
        let subjects = Vec::from_iter(rows.iter().map(|row| &*row["subject"]));
        assert!(subjects.chunks(4).all(|it| it == ["moves", "perft", "playouts", "solver"]));
        assert!(rows.iter().all(|row| number(row, "ns") > 0.0 && row["ratio"].is_empty()));
    }
    folder.run("bench elephants --size 0").exits(2).says("nobody has a move");
}

#[test]
fn all_get_the_same_positions_and_none_twice() {
    needs!("python3");
    let folder = Folder::new();
    let bot = "import sys
seen = open(sys.argv[1], 'a')
def choose(turn):
    print(turn.position, file=seen, flush=True)
    return turn.moves[0]";
    folder
        .write("bot.py", bot)
        .run(&format!("bench elephants bot.py:a bot.py:b {QUICKLY}"))
        .exits(0);
    let positions = folder.read("a");
    assert!(positions == folder.read("b"));
    assert_eq!(positions.lines().collect::<HashSet<_>>().len(), positions.lines().count());
}

#[test]
fn waiting_is_not_counted_and_the_work_of_children_is() {
    needs!("python3", "linux");
    let folder = Folder::new();
    let bot = "import sys, time
def choose(turn):
    began = time.process_time()
    if sys.argv[1] == 'sleep': time.sleep(0.005)
    while sys.argv[1] == 'work' and time.process_time() < began + 0.001: pass
    return turn.moves[0]";
    let child = "import sys, time
for line in sys.stdin:
    began = time.process_time()
    while time.process_time() < began + 0.001: pass
    print(1, flush=True)";
    folder.write("bot.py", bot).write("child.py", child).write("parent", "python3 child.py; exit");
    let rows =
        folder.results(&format!("bench nim bot.py:sleep 'cmd:sh parent' bot.py:work {QUICKLY}"));
    let [sleeping, parent, working] = [0, 1, 2].map(|index| number(&rows[index], "ns"));
    assert!(sleeping < 1e6 && parent >= 1e6 && working >= 1e6, "{rows:?}");
}

#[test]
fn a_broken_player_gets_no_time() {
    let folder = Folder::new();
    folder.write("bot", "while read line; do echo 0; done");
    let ran = folder.run("bench nim first 'cmd:sh bot' --out speed.csv").exits(1);
    ran.says("sh bot cannot be timed").says("played 0");
    assert!(!folder.path("speed.csv").exists());
    folder.run("bench nim 'cmd:sh bot' --out bot").exits(2).says("is an input");
}
