//! No player can harm the run.

use std::process::Command;

use crate::support::{Folder, eventually, needs, number, python};

#[test]
fn a_fault_costs_one_game_and_the_next_is_clean() {
    needs!("python3");
    for (misdeed, cause, words, restarts) in [
        ("move = 9", "illegal move", "played 9, but", false),
        ("move = 'error no idea'", "error", "failed: no idea", false),
        ("move = 'hm\\n1'", "unreadable reply", "replied 'hm'", true),
        (
            "sys.stdout.buffer.write(b'\\xff')",
            "unreadable reply",
            "is no move: a move is written like 1",
            true,
        ),
        ("while True: sys.stdout.write('9' * 999)", "unreadable reply", "does not end", true),
        ("time.sleep(60)", "timeout", "no reply within 500ms", true),
        ("sys.exit(3)", "crash", "exit status: 3", true),
        ("os.abort()", "crash", "SIGABRT", true),
    ] {
        let folder = Folder::new();
        let body = format!(
            "if position == '13':\n    print('last words', file=sys.stderr, flush=True)\n    {misdeed}"
        );
        folder
            .write("bot.py", python("print(file=open('starts', 'a'))", &body))
            .write("piles", "9\n14\n9\n");
        let limits = "--move-time 500ms --start-time 4s";
        folder
            .run(&format!("run nim bot.py first --starts piles -j 1 {limits} --log log.csv"))
            .exits(0)
            .says("forfeited 2 of 12")
            .says(words)
            .says("| last words")
            .says("see it:");
        let causes = folder.column("log.csv", "forfeit");
        assert_eq!(causes, ["", "", "", "", "", cause, cause, "", "", "", "", ""], "{misdeed}");
        // Each of the two faults may also cost a process that tries whether the last reply was to blame.
        // The examination starts two processes.
        let starts = if restarts { 4..=9 } else { 2..=3 };
        let started = folder.read("starts").len();
        assert!(starts.contains(&started), "{misdeed}: {started}");
    }
}

#[test]
fn surplus_output_costs_a_restart_and_no_game() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "bot.py",
        python(
            "",
            "if position == '8': sys.stdout.write('1\\n9\\n'); sys.stdout.flush(); continue",
        ),
    );
    folder
        .run("run nim bot.py first --size 9 --games 4 --out out.csv")
        .exits(0)
        .says("printed '9' after a reply");
    assert_eq!(folder.rows("out.csv")[0]["forfeits"], "0");
}

#[test]
fn noise_crlf_a_slow_start_and_many_jobs_cost_nothing() {
    needs!("python3");
    let folder = Folder::new();
    folder.write(
        "bot.py",
        python(
            "time.sleep(2); sys.stderr.write('x' * 5_000_000)",
            "sys.stderr.write('y' * 70_000); move = f'{move}\\r'",
        ),
    );
    let row = &folder.results("run nim bot.py --games 64 --move-time 100ms --jobs 32")[0];
    assert_eq!((&*row["forfeits"], &*row["status"]), ("0", "complete"));
}

#[test]
fn a_silent_player_is_withdrawn_with_a_hint_and_the_others_finish() {
    for silent in ["'cmd:sleep 60'", "'cmd:sed s/.*/1/'"] {
        let folder = Folder::new();
        let run =
            format!("run nim first {silent} last --move-time 20ms --start-time 0s --out out.csv");
        folder.run(&run).exits(1).says("flush").says("was withdrawn: it timed out 20 times");
        let rows = folder.rows("out.csv");
        assert_eq!(
            ["status", "win_rate", "ci_low", "games"].map(|column| &*rows[0][column]),
            ["withdrawn", "", "", "20"]
        );
        assert_eq!(rows[1]["status"], "complete");
    }
}

#[test]
fn a_player_that_cannot_start_or_never_moves_is_withdrawn() {
    let folder = Folder::new();
    folder.write("notes.txt", "");
    for (player, reason, games) in [
        ("cmd:no-such-program", "cannot start: no-such-program", "0"),
        ("notes.txt", "not executable", "0"),
        ("cmd:false", "gave no legal move in its first 64 games", "64"),
        ("cmd:cat", "gave no legal move in its first 64 games", "64"),
    ] {
        folder
            .run(&format!("tournament nim {player} first last --out out.csv"))
            .exits(1)
            .says(reason);
        let rows = folder.rows("out.csv");
        assert_eq!(
            rows.iter().map(|row| &*row["status"]).collect::<Vec<_>>(),
            ["withdrawn", "withdrawn", "complete"]
        );
        assert_eq!(rows[0]["games"], games);
    }
    assert_eq!(
        folder.results("run nim cmd:false --size 1")[0]["status"],
        "complete",
        "it is never asked"
    );
}

#[test]
fn our_own_lack_of_descriptors_is_not_scored() {
    let folder = Folder::new();
    let run = "ulimit -n 9; gauntlet run nim cmd:cat --out out.csv";
    folder.shell(run).exits(1).says("Too many open files").omits("forfeit").omits("withdrawn");
    assert!(!folder.path("out.csv").exists());
}

#[test]
fn a_crash_is_seen_although_our_parent_ignored_its_children() {
    needs!("python3");
    let run = "run nim cmd:false --games 2";
    Folder::new().run_inheriting("SIGCHLD", "SIG_IGN", run).says("exit status: 1");
}

#[test]
fn the_orphans_of_a_player_do_not_pile_up() {
    needs!("python3", "ps");
    let folder = Folder::new();
    let count = "os.system(f'ps -eo ppid= | grep -cw {os.getppid()} >children')";
    folder.write(
        "bot.py",
        python("asked = 0", &format!("os.system('true &'); asked += 1\nif asked == 400: {count}")),
    );
    folder.run("run nim bot.py first -j 1 --size 41 --games 24 --move-time 10s").exits(0);
    assert!(folder.read("children").trim().parse::<u32>().unwrap() < 200);
}

fn is_alive(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !state.is_empty() && !state.starts_with(b"Z")
}

/// Ignores the end of its input, and leaves a child and a runaway grandchild behind.
fn clingy() -> String {
    let prelude = "\
import subprocess
kids = [subprocess.Popen(['sleep', '600'], start_new_session=away) for away in (False, sys.platform == 'linux')]
print(os.getpid(), *(kid.pid for kid in kids), file=open('new', 'w'), flush=True)
os.rename('new', 'pids')";
    python(prelude, "") + "time.sleep(600)\n"
}

/// Those of the clingy player, and of what it started.
fn pids(folder: &Folder) -> Vec<String> {
    folder.read("pids").split_whitespace().map(String::from).collect()
}

#[test]
fn no_process_outlives_a_run() {
    needs!("python3", "ps");
    for signal in [None, Some("INT"), Some("TERM")] {
        let folder = Folder::new();
        folder.write("bot.py", clingy());
        match signal {
            None => folder.run("run nim bot.py -j 1 --games 10").exits(0),
            Some(signal) => {
                let running = folder.start("run nim bot.py -j 1 --games 1e9");
                eventually("the player runs", || folder.path("pids").exists());
                running.signal(signal).exits(130).omits("forfeited")
            }
        };
        assert!(!pids(&folder).iter().any(|pid| is_alive(pid)), "after {signal:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_container_the_players_end_and_a_bystander_does_not() {
    needs!("python3", "ps", "namespaces");
    let folder = Folder::new();
    let contain = "unshare --map-root-user --pid --kill-child";
    let run = "\
(sleep 600 & echo $! >bystander; exec gauntlet run nim bot.py -j 1 --games 10)
kill $(cat bystander)
";
    let look = "echo session $(ps -o sid= $$), survivors $(ps -o pid= $(cat pids) | wc -l).";
    folder.write("bot.py", clingy()).write("run", run).write("look", [run, look].concat());
    let with_own_proc = folder.shell(&format!("{contain} --mount-proc bash -e look"));
    with_own_proc.exits(0).says("session 0, survivors 0.");
    folder.shell(&format!("{contain} bash -e run")).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn no_direct_child_outlives_sigkill() {
    needs!("python3", "ps");
    let folder = Folder::new();
    let running = folder.write("bot.py", clingy()).start("run nim bot.py -j 1 --games 1e9");
    eventually("the player runs", || folder.path("pids").exists());
    running.signal("KILL");
    eventually("the player is gone", || !is_alive(&pids(&folder)[0]));
    folder.shell(&format!("kill {}", pids(&folder)[1..].join(" "))).exits(0);
}

#[test]
fn the_longest_board_reaches_a_program_whole() {
    needs!("python3");
    let folder = Folder::new();
    let rows = folder
        .write("bot.py", python("", ""))
        .results("run elephants random bot.py first --size 10000 --games 2");
    assert_eq!(number(&rows[0], "plies"), number(&rows[1], "plies"));
}
