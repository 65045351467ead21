//! Interrupts, checkpoints and `--resume`.

use std::thread::sleep;
use std::time::Duration;

use gauntlet::Dice;

use crate::support::{Folder, all_at_once, eventually, needs, number, python};

const FILES: &str = "--out out.csv --log log.csv";

fn assert_same_files(folder: &Folder, run: &str) {
    let straight = Folder::new();
    straight.run(&format!("{run} {FILES}")).exits(0);
    assert_eq!(folder.read("out.csv"), straight.read("out.csv"));
    assert!(folder.read("log.csv") == straight.read("log.csv"), "the logs differ");
    assert!(!folder.path("out.csv.partial").exists() && !folder.path("log.csv.partial").exists());
}

#[test]
fn signals_at_random_moments_change_nothing() {
    let (folder, mut dice) = (Folder::new(), Dice::new(1));
    let run = "tournament elephants mcts:30 random greedy --size 20..60 --games 12000";
    let mut stops = 0;
    for signal in ["INT", "KILL", "TERM"].into_iter().cycle().take(9) {
        let running = folder.start(&format!("{run} {FILES} --resume"));
        sleep(Duration::from_millis(dice.below(250) as u64));
        stops += u32::from(running.signal(signal).status == Some(130));
    }
    assert!(stops > 0, "the run is too short to be interrupted");
    folder.run(&format!("{run} {FILES} --resume")).exits(0);
    assert_same_files(&folder, run);
}

#[test]
fn a_killed_run_keeps_its_checkpoint_and_the_earlier_file() {
    let (folder, run) = (Folder::new(), "run elephants mcts:30 --size 100");
    let running =
        folder.write("out.csv", "earlier").start(&format!("{run} --games 1e9 -j 1 {FILES}"));
    eventually("there is a checkpoint", || folder.path("out.csv.partial").exists());
    sleep(Duration::from_millis(100));
    running.signal("KILL").says("a smaller --games or --size");
    let saved = &folder.rows("out.csv.partial")[0];
    assert_eq!((&*folder.read("out.csv"), &*saved["status"]), ("earlier", "partial"));

    let run = format!("{run} --games {}", number(saved, "games") + 10.0);
    folder.run(&format!("{run} {FILES} --resume")).exits(0).says("\n10 games in");
    assert_same_files(&folder, &run);
}

#[test]
fn an_interrupt_does_not_wait_for_a_long_search() {
    let folder = Folder::new();
    let running = folder
        .start(&format!("run elephants random first mcts:100000 --size 10000 --games 2 {FILES}"));
    eventually("the first matchup is over", || {
        std::fs::metadata(folder.path("log.csv.partial")).is_ok_and(|log| log.len() > 1_000)
    });
    running
        .signal("INT")
        .exits(130)
        .says("win rate")
        .says("stopped after 2 games")
        .says("add --resume");
    assert_eq!(folder.column("out.csv.partial", "status"), ["complete", "partial"]);

    let saved = folder.read("out.csv.partial");
    folder.run("run nim first --out out.csv").exits(0).says("set aside as out.csv.partial.old");
    assert_eq!(folder.read("out.csv.partial.old"), saved);
}

#[test]
fn an_interrupt_does_not_wait_for_the_reader_of_the_log() {
    let folder = Folder::new();
    let mut running = folder.start("run nim first --games 1e12 --log - --out out.csv");
    running.wait_for_output("forfeit\n");
    // Time enough to fill the pipe, which is read no further until the results are saved.
    sleep(Duration::from_millis(300));
    running.send("INT");
    eventually("the results are saved", || folder.path("out.csv.partial").exists());
    running.wait().exits(130).says("add --resume");
}

#[test]
fn a_hang_up_saves_the_run_unless_it_is_ignored() {
    needs!("python3");
    let run = "run nim bot.py -j 1 --size 3 --games 2 --move-time 1m --out out.csv --log log.csv";
    // The log exists once the examination is over.
    let hangs_up =
        python("", "if os.path.exists('log.csv.partial'): os.kill(os.getppid(), 1); time.sleep(2)");
    let cases = [("SIG_DFL", 130, "out.csv.partial"), ("SIG_IGN", 0, "out.csv")];
    all_at_once(cases, |(action, status, file)| {
        let folder = Folder::new();
        folder.write("bot.py", &hangs_up).run_inheriting("SIGHUP", action, run).exits(status);
        assert_eq!(folder.rows(file).len(), 1);
    });
}

#[test]
fn a_finished_run_is_extended() {
    for run in [
        "run elephants greedy first last --size 9,30",
        "run nim sloppy:0.1 sloppy first --sprt 0,10",
    ] {
        let folder = Folder::new();
        for games in [2, 150, 4_000, 4_000] {
            folder.run(&format!("{run} --games {games} {FILES} --resume")).exits(0);
        }
        assert_same_files(&folder, &format!("{run} --games 4000"));
    }
}

#[test]
fn edits_to_the_results_are_kept_in_a_copy() {
    let (folder, run) = (Folder::new(), "run nim first --sprt 0,1 --out out.csv --resume --games");
    for games in [100, 200] {
        folder.run(&format!("{run} {games}")).exits(0).omits("edited");
    }
    let edited = folder.read("out.csv").replace('\n', ",remark\n");
    folder.write("out.csv", &edited).run(&format!("{run} 300")).exits(0).says("out.csv.old");
    assert_eq!(folder.read("out.csv.old"), edited);
}

#[test]
fn another_run_is_refused_by_its_difference() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .write("bot.py", python("import lib.part", ""))
        .write("lib/part.py", "")
        .run("run nim bot.py --games 10 --out out.csv")
        .exits(0);
    let saved = folder.read("out.csv");
    let refused = |options: &str, words: &str| {
        folder.run(&format!("run {options} --out out.csv --resume")).exits(1).says(words);
        assert_eq!(folder.read("out.csv"), saved);
    };
    refused("nim bot.py --seed 2", "its --seed is 1, not 2");
    refused("nim bot.py --size 9", "its --size is 10..100, not 9..9");
    refused("nim bot.py first", "its opponent is random, not first");
    refused("nim bot.py random first", "it has no bot.py against first");
    refused("nim bot.py --games 4", "already holds 10 games");
    refused("nim bot.py --shard 1/2", "a shard cannot grow");
    refused("nim bot.py --log log.csv", "there is no log.csv");
    folder.write("log.csv", "game\n");
    refused("nim bot.py --log log.csv", "lacks some of the games");
    folder.write("lib/part.py", "# edited");
    refused("nim bot.py", "another version of bot.py");
    folder.run("run nim first --out - --resume").exits(2).says("not a pipe");
}

#[test]
fn a_full_disk_leaves_the_old_file_whole_and_the_results_on_the_terminal() {
    let folder = Folder::new();
    let no_room = "trap '' XFSZ; ulimit -f 0; gauntlet run nim smart --out out.csv";
    folder
        .write("out.csv", "old")
        .shell(no_room)
        .exits(1)
        .says("win rate")
        .says("cannot write out.csv");
    assert_eq!(
        (&*folder.read("out.csv"), std::fs::read_dir(folder.path("")).unwrap().count()),
        ("old", 1)
    );
}
