//! A Python function runs as `python bot.py` would, and is told from a script.

use std::os::unix::fs::symlink;

use crate::support::{Folder, all_at_once, needs};

const RUN: &str = "run nim bot.py --games 4 --size 6..9 --jobs 1";

#[track_caller]
fn assert_plays(folder: &Folder, options: &str) {
    assert_eq!(folder.results(&format!("{RUN} {options}"))[0]["forfeits"], "0");
}

#[test]
fn a_function_loads_the_pickles_that_it_wrote_as_a_script() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "bot.py",
        "import pickle
class Table: index = 0
def choose(turn): return turn.moves[pickle.load(open('table.pkl', 'rb')).index]
if __name__ == '__main__': pickle.dump(Table(), open('table.pkl', 'wb'))",
    );
    folder.shell("python3 bot.py").exits(0);
    assert_plays(&folder, "");
}

#[test]
fn a_function_may_keep_a_pool_of_processes() {
    needs!("python3");
    for method in ["spawn", "forkserver"] {
        let player = format!(
            "import functools, multiprocessing
def one(_): return 1
@functools.cache
def pool(): return multiprocessing.get_context('{method}').Pool(1)
def choose(turn): return pool().map(one, [0])[0]"
        );
        assert_plays(Folder::new().write("bot.py", player), "--move-time 1m");
    }
}

#[test]
fn a_function_may_be_a_link_and_may_wrap_its_output() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("real/helper.py", "ONE = 1").write(
        "real/player.py",
        "import io, sys, helper
sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')
def choose(turn): print('é'); return helper.ONE",
    );
    symlink("real/player.py", folder.path("bot.py")).unwrap();
    assert_plays(&folder, "");
}

#[test]
fn a_player_has_time_to_save_as_it_quits_and_is_named_if_it_does_not_quit() {
    needs!("python3");
    all_at_once([("0.5", true), ("600", false)], |(seconds, does_quit)| {
        let player = format!(
            "import atexit, time
@atexit.register
def save():
    with open('table.txt', 'w') as file: time.sleep({seconds}); file.write('new')
def choose(turn): return 1"
        );
        let folder = Folder::new();
        let ran = folder.write("bot.py", player).run(RUN).exits(0);
        assert_eq!(ran.stderr.contains("killed"), !does_quit, "{}", ran.stderr);
        assert_eq!(folder.read("table.txt") == "new", does_quit);
    });
}

#[test]
fn a_late_reply_is_told_how_late_and_only_an_absent_one_is_asked_about_loops() {
    needs!("python3");
    let cases = [
        ("time.sleep(0.7)", "make it quicker"),
        ("load()", "loaded at import"),
        ("time.sleep(600)", "loop that never ends"),
    ];
    all_at_once(cases, |(delay, advice)| {
        let player = format!(
            "import functools, time
load = functools.cache(lambda: time.sleep(0.7))
def choose(turn):
    if turn.position == '2': {delay}
    return 1"
        );
        let folder = Folder::new();
        folder.write("bot.py", player);
        let ran = folder.run("replay nim bot.py first --size 4 --number 0 --move-time 400ms");
        let ran = ran.says(advice);
        assert_eq!(ran.stdout.contains("loop that never ends"), advice == "loop that never ends");
    });
}

#[test]
fn a_breakpoint_is_answered_with_a_way_to_debug_that_works() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", "def choose(turn):\n    breakpoint()\n    return 1");
    folder.run(RUN).says("add --debug");
    let replay = "replay nim bot.py --size 7 --number 0 --debug";
    folder.run_with_input(replay, "p 'pile ' + turn.position\nquit\n").says("'pile 7'");
}

#[test]
fn a_choose_is_a_function_unless_the_file_reads_requests_when_it_is_run() {
    needs!("python3");
    let module = "import sys
def serve(answer):
    for line in sys.stdin: print(answer(line), flush=True)
def score(turn, policy): return 0";
    // A function is given a turn and takes one marble. A script gives a line, and takes half.
    let choose = "import sys, functools, module
def choose(turn):
    return int(turn.split()[2]) // 2 if isinstance(turn, str) else turn.moves[0]";
    for (rest, same_as) in [
        ("def playout(turn): [].append(module.score(turn, choose))", "first"),
        ("if __name__ == '__main__': print(choose(input('Pile? ')))", "first"),
        ("choose = functools.cache(choose)", "first"),
        ("def evaluate(input, side): pass", "first"),
        ("def test(player): pass\nif __name__ == '__main__': test(choose)", "first"),
        ("for line in iter(input, ''): print(choose(line))", "last"),
        ("for line in sys.stdin: print(choose(line))", "last"),
        ("for line in open(0): print(choose(line))", "last"),
        ("for line in open('/dev/stdin'): print(choose(line))", "last"),
        ("if __name__ == '__main__': module.serve(choose)", "last"),
    ] {
        let folder = Folder::new();
        folder.write("module.py", module).write("bot.py", format!("{choose}\n{rest}"));
        let ran = folder.run(&format!("compare nim bot.py {same_as} --games 10"));
        assert!(ran.stdout.contains("never differed"), "{rest}\n{ran:?}");
    }
}
