//! Many requests at once give what one at a time does.

use gauntlet::Dice;

use crate::support::{FILE, Folder, all_at_once, course_player, eventually, needs};

/// Runs `body` before each reply, which repeats the seed if there is a file called `echo`. It
/// holds replies back while requests wait, and notes in `most` how many waited at once.
fn player(body: &str) -> String {
    format!(
        "import os, sys, time
echo, rest, most = os.path.exists('echo'), b'', 0
while chunk := os.read(0, 1 << 20):
    *lines, rest = (rest + chunk).split(b'\\n')
    if len(lines) > most: most = len(lines); print(most, file=open('most', 'a'))
    for line in lines:
        game, side, position, seed = line.decode().split()
        move = 1 + int(seed) % (int(position) // 2) if game == 'nim' else position.find('E.') if side == 'L' else position.find('.R') + 1
        before, after, tail = '', '', ' ' + seed if echo else ''
        {body}
        sys.stdout.write(f'{{before}}{{move}}{{tail}}\\n{{after}}')
    sys.stdout.flush()
"
    )
}

fn most_at_once(folder: &Folder) -> u32 {
    folder.read("most").lines().map(|line| line.parse().unwrap()).max().unwrap()
}

/// Returns the causes of the forfeits.
fn assert_same_either_way(body: &str, run: &str) -> Vec<String> {
    let [plain, echoing] = all_at_once([false, true], |echo| {
        let folder = Folder::new();
        folder.write("bot.py", player(body)).write(if echo { "echo" } else { "plain" }, "");
        let ran = folder.run(&format!("{run} --out out.csv --log log.csv"));
        assert_eq!(most_at_once(&folder) > 1, echo, "{body}");
        let mut causes = folder.column("log.csv", "forfeit");
        causes.retain(|cause| !cause.is_empty());
        causes.dedup();
        (ran.status, ran.stdout, folder.read("out.csv"), folder.read("log.csv"), causes)
    });
    assert_eq!((plain.0, &plain.1, &plain.2), (echoing.0, &echoing.1, &echoing.2), "{body}");
    assert!(plain.3 == echoing.3, "the logs differ for {body}");
    plain.4
}

#[test]
fn sound_players_give_the_same_bytes() {
    needs!("python3");
    for run in [
        "run nim bot.py random smart --games 2000 -j 2",
        "tournament elephants mcts:5 bot.py other=bot.py --size 0..120 --games 300 -j 1",
        "run elephants bot.py --games 300 --adjudicate",
        "run elephants bot.py perfect --size 10000 --games 6 -j 1",
        "run nim bot.py first --sprt 0,5",
    ] {
        assert!(assert_same_either_way("", run).is_empty());
    }
}

#[test]
fn every_fault_falls_on_the_same_game() {
    needs!("python3");
    for (misdeed, rarity, causes) in [
        ("move = 999", 20, &["illegal move"][..]),
        ("move, tail = 'error no idea', ''", 20, &["error"]),
        ("move, tail = 'error with its seed', ' ' + seed", 20, &["error"]),
        ("move = 'hm'", 200, &["unreadable reply"]),
        ("tail = ' 7'", 200, &["unreadable reply"]),
        ("before = 'thinking\\n'", 200, &["unreadable reply"]),
        ("after = 'done\\n'", 200, &[]),
        ("sys.exit(3)", 200, &["crash"]),
        ("time.sleep(60)", 500, &["timeout"]),
    ] {
        let body = format!(
            "if int(seed) % {rarity} == 7: print('at', position, file=sys.stderr, flush=True); {misdeed}"
        );
        assert_eq!(
            assert_same_either_way(&body, "run nim bot.py --games 600 -j 1 --move-time 500ms"),
            causes
        );
    }
}

#[test]
fn a_player_that_keeps_hanging_is_withdrawn_on_the_same_pair() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("piles", "20\n".repeat(20) + &"1000\n".repeat(200));
    let run = format!("run nim bot.py --starts {:?} -j 1 --move-time 300ms", folder.path("piles"));
    let hangs = "if 100 < int(position) < 500: time.sleep(60)";
    assert_eq!(assert_same_either_way(hangs, &run), ["timeout"]);
}

#[test]
fn a_slow_player_and_the_opponent_of_a_plain_one_get_one_request_at_a_time() {
    needs!("python3");
    for (body, run) in
        [("time.sleep(0.03)", "random --games 8"), ("", "'cmd:sed -u s/.*/1/' --games 200")]
    {
        let folder = Folder::new();
        folder
            .write("bot.py", player(body))
            .write("echo", "")
            .run(&format!("run nim bot.py {run} -j 1"))
            .exits(0);
        assert_eq!(most_at_once(&folder), 1);
    }
}

#[test]
fn the_longest_boards_come_a_few_at_a_time_and_an_interrupt_stops_them() {
    needs!("python3");
    let folder = Folder::new();
    let running = folder
        .write("bot.py", player(""))
        .write("echo", "")
        .start("run elephants bot.py --size 10000 --games 1e6 --out out.csv");
    eventually("there is a checkpoint", || folder.path("out.csv.partial").exists());
    running.signal("INT").exits(130).omits("forfeited");
    assert!((2..=26).contains(&most_at_once(&folder)));
}

#[test]
fn a_java_player_gets_its_games_in_a_row_if_it_could_remember_them() {
    needs!("javac");
    // Only a file can tell a player without fields what it was asked before. The log exists
    // once the examination is over.
    let body = r#"if (new java.io.File("log.csv.partial").exists()) try (java.io.Writer sizes = new java.io.FileWriter("sizes", true)) { sizes.write(cells.size() + "\n"); } catch (Exception e) {}"#;
    for (members, is_in_a_row) in [
        (
            "static final int N = 1; final String name = \"a\"; enum Mood { CALM } static class Herd { int size; }",
            false,
        ),
        ("int moves;", true),
        ("static final int[] TABLE = {0};", true),
        ("static class Cache { static String last; }", true),
        ("enum Memory { ONE; int moves; }", true),
    ] {
        let folder = Folder::new();
        folder.write(FILE, course_player(body, members));
        folder
            .run(&format!(
                "run elephants {FILE} --size 30..200 --games 40 -j 1 --move-time 20s --log log.csv"
            ))
            .exits(0)
            .omits("forfeited");
        let mut sizes: Vec<String> = folder.read("sizes").lines().map(String::from).collect();
        sizes.dedup();
        assert_eq!(sizes.len() <= 20, is_in_a_row, "{members}");
    }
}

#[test]
fn a_fault_before_during_or_after_a_reply_costs_the_same_games_however_requests_are_sent() {
    needs!("python3");
    let reply = "sys.stdout.write(f'{move}{tail}\\n'); sys.stdout.flush()";
    let misdeeds = [
        "os._exit(3)".to_owned(),
        "sys.stdout.flush(); os._exit(3)".into(),
        "sys.stdout.write(str(move)); sys.stdout.flush(); os._exit(3)".into(),
        format!("{reply}; os._exit(3)"),
        format!("{reply}; os._exit(0)"),
        format!("{reply}; os.close(1); time.sleep(60)"),
    ];
    let mut dice = Dice::new(1);
    for misdeed in misdeeds {
        // A fault comes with one pile, as a bug's does, or with one seed in many.
        let pile = format!("position == '{}'", 20 + dice.below(40));
        let seed = format!("int(seed) % 59 == {}", dice.below(59));
        let mut forfeits = 0;
        for condition in [pile, seed] {
            let body = format!("if {condition}: {misdeed}");
            let run =
                format!("run nim bot.py --size 20..60 --games 80 --seed {}", dice.below(1_000));
            let logs = all_at_once([("plain", 1), ("echo", 1), ("echo", 2)], |(mode, jobs)| {
                let folder = Folder::new();
                folder.write("bot.py", player(&body)).write(mode, "");
                folder.run(&format!("{run} --jobs {jobs} --log -")).exits(0).stdout
            });
            forfeits += logs[0].matches(",crash\n").count();
            assert!(
                logs[0] == logs[1] && logs[0] == logs[2],
                "the logs differ for {body} in {run}"
            );
        }
        assert!(forfeits > 0, "{misdeed} cost no game");
    }
}

#[test]
fn a_death_after_a_reply_is_named() {
    needs!("python3");
    let body = "if position == '48': print(f'{move}{tail}', flush=True); os._exit(3)";
    Folder::new()
        .write("bot.py", player(body))
        .write("echo", "")
        .run("run nim bot.py --games 200")
        .exits(0)
        .says("right after its reply to 'nim ");
}
