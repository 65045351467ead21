//! A program that changes without a change in its sources.

use crate::support::{Folder, needs, python};

/// Takes half the pile if the file says 1, and otherwise one marble.
fn trained(file: &str) -> String {
    python(&format!("bold = int(open({file}).read())"), "if bold: move = int(position) // 2")
}

#[test]
fn retrained_weights_are_not_mixed_into_a_league_a_run_or_a_merge() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", trained("'weights.txt'")).write("weights.txt", "1");
    folder.run("tournament nim bot.py random --games 100 --out league.csv").exits(0);
    folder.run("run nim bot.py --games 100 --out run.csv").exits(0);
    folder.run("run nim bot.py --games 100 --shard 1/2 --out 1.csv").exits(0);
    let resumptions = [
        "tournament nim bot.py random first --games 100 --out league.csv --resume",
        "run nim bot.py --games 200 --out run.csv --resume",
    ];

    folder.write("weights.txt", "0");
    for resume in resumptions {
        folder.run(resume).exits(1).says("bot.py has changed since");
    }
    folder.run("run nim bot.py --games 100 --shard 2/2 --out 2.csv").exits(0);
    folder.run("merge 1.csv 2.csv").exits(1).says("2.csv was played by another bot.py");
    folder.run("run nim bot.py first --games 100 --out other.csv").exits(0);
    folder.run("report run.csv other.csv").exits(1).says("disagree on who bot.py is");

    folder.write("weights.txt", "1");
    for resume in resumptions {
        folder.run(resume).exits(0).omits("fingerprint");
    }
}

#[test]
fn a_file_among_the_arguments_counts_even_if_no_move_shows_its_change() {
    needs!("python3");
    for player in ["bot.py:table.bin", "bot.py:--table=table.bin", "'cmd:python3 bot.py table.bin'"]
    {
        let folder = Folder::new();
        let run = format!("run nim {player} --out out.csv --resume --games");
        folder.write("bot.py", python("", "")).write("table.bin", "old");
        folder.run(&format!("{run} 10")).exits(0);
        folder.write("table.bin", "new").run(&format!("{run} 20")).exits(1).says("has changed");
    }
}

#[test]
fn a_player_whose_replies_differ_has_none_and_resuming_says_so() {
    needs!("python3");
    for prelude in ["import random", "import random; random.seed(1)"] {
        let folder = Folder::new();
        let run = "run nim bot.py --out out.csv --resume --games";
        folder.write("bot.py", python(prelude, "move = random.randint(1, int(position) // 2)"));
        folder.run(&format!("{run} 10")).exits(0);
        assert!(!folder.read("out.csv").contains("fingerprint"));
        folder.run(&format!("{run} 20")).exits(0).says("bot.py has no fingerprint");
    }
}

/// Stored fingerprints must go on matching, so these values never change.
#[test]
fn a_fingerprint_is_the_same_in_every_shard_and_every_release() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", ""));
    for (game, expected) in [
        ("nim", "eeeb5b131db0-969e77569f04-e54b061097e3"),
        ("elephants", "f39d026968f6-311e8c4b8039-0f5bd5ab4b62"),
    ] {
        for options in ["--games 2", "--games 12 --shard 3/3 --adjudicate"] {
            let row = &folder.results(&format!("run {game} bot.py {options}"))[0];
            assert_eq!(row["player_fingerprint"], expected);
            assert!(!row.contains_key("opponent_fingerprint"));
        }
    }
}

#[test]
fn a_fingerprint_does_not_depend_on_how_quick_the_player_is() {
    needs!("python3");
    let fingerprints = ["0", "0.06"].map(|pause| {
        let folder = Folder::new();
        folder.write("bot.py", python("", &format!("time.sleep({pause})")));
        folder.results("run nim bot.py --size 4..6 --games 2")[0]["player_fingerprint"].clone()
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
}

#[test]
fn one_changed_entry_of_a_data_file_is_noticed() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("table.json", r#"{"2": 2}"#).write(
        "bot.py",
        "import json\nTABLE = json.load(open('table.json'))\n\
         def choose(turn): return TABLE.get(turn.position, 1)",
    );
    let league = "tournament nim bot.py random --games 400";
    folder.run(&format!("{league} --out league.csv")).exits(0);
    folder
        .run(&format!("{league} --out league.csv --resume"))
        .exits(0)
        .says("nothing is left to play");

    folder.write("table.json", "{}");
    folder.run(&format!("{league} --out league.csv --resume")).exits(1).says("has changed");
    folder.run(&format!("{league} --out league.csv --update")).exits(0);
    assert_eq!(folder.rows("league.csv"), folder.results(league));
}

#[test]
fn a_file_without_fingerprints_is_not_taken_for_one_of_version_1() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", "import secrets\ndef choose(turn): return secrets.choice(turn.moves)");
    folder.run("run nim bot.py --games 20 --out out.csv").exits(0);
    let resume = "run nim bot.py --games 40 --out out.csv --resume --move-time 500ms";
    folder.run(resume).exits(1).says("--move-time");
}
