//! One row, one player, on one set of terms.

use crate::support::{Folder, needs, number, python, rows};

#[test]
fn an_edit_during_a_run_stops_it_and_keeps_the_games_before() {
    needs!("python3");
    let folder = Folder::new();
    let edits =
        "asked += 1\nif asked == 3000: print('# more', file=open('part.py', 'a'), flush=True)";
    folder.write("bot.py", python("import part\nasked = 0", edits)).write("part.py", "");
    let run = "run nim bot.py first --size 21 -j 1 --games 1000 --out out.csv";
    folder.run(run).exits(1).says("part.py was edited during the run").says("add --resume");
    assert!((2.0..300.0).contains(&number(&folder.rows("out.csv.partial")[0], "games")));
    assert!(!folder.path("out.csv").exists());
}

#[test]
fn a_file_that_is_saved_unchanged_or_that_a_command_writes_stops_nothing() {
    needs!("python3");
    let folder = Folder::new();
    let prelude = "os.utime(__file__); trace = open(sys.argv[1], 'a')";
    folder.write(
        "bot",
        "#!/usr/bin/env python3\n".to_owned()
            + &python(prelude, "print(line, file=trace, flush=True)"),
    );
    folder
        .write("trace.txt", "")
        .shell("chmod +x bot; gauntlet run nim 'cmd:./bot trace.txt' --games 200")
        .exits(0);
}

#[test]
fn the_digest_follows_imports_and_not_comments_or_strings() {
    needs!("python3", "node");
    let script = "require('node:readline').createInterface({ input: process.stdin }).on('line', () => console.log(1));";
    for (file, text, used, unused) in [
        (
            "bot.py",
            python("import math, \\\n  used as u\n# import unused", ""),
            "used.py",
            "unused.py",
        ),
        (
            "bot.py",
            python(
                "from lib.used import (\n  __name__ as unused,\n)\n\"\"\"\nimport unused\"\"\"",
                "",
            ),
            "lib/used.py",
            "unused.py",
        ),
        (
            "bot.js",
            format!("const {{\n}} = require(\n  './lib/used'\n); // require('./unused')\n{script}"),
            "lib/used.js",
            "unused.js",
        ),
        (
            "a/bot.js",
            format!("import(\n'../used.mjs'); /* import './unused.js' */\n{script}"),
            "used.mjs",
            "a/unused.js",
        ),
    ] {
        let folder = Folder::new();
        let spec = |changed, text| {
            folder.write(changed, text).results(&format!("run nim {file} --games 2"))[0]["player_spec"].clone()
        };
        folder.write(file, &text).write(unused, "");
        let before = spec(used, "");
        assert_eq!(spec(unused, "\n"), before, "{text}");
        assert_ne!(spec(used, "\n"), before, "{text}");
    }
}

#[test]
fn resuming_a_plugins_strategy_says_what_cannot_be_checked() {
    let folder = Folder::with_example("own_strategy");
    let run = |player, games| {
        folder
            .run(&format!("run elephants {player} --games {games} --out {player}.csv --resume"))
            .exits(0)
    };
    run("blocker", 10).omits("plugin");
    assert!(!folder.rows("blocker.csv")[0]["player_fingerprint"].is_empty());
    run("blocker", 20).says("shows only if it alters one of a few dozen moves");
    run("first", 10);
    run("first", 20).omits("plugin");
}

#[test]
fn the_move_time_is_recorded_checked_and_reproduced() {
    let (folder, run) = (Folder::new(), "run nim first --out out.csv --resume");
    folder.run(&format!("{run} --games 10 --move-time 0.3")).exits(0);
    assert_eq!(folder.rows("out.csv")[0]["move_time"], "300ms");
    folder.run(run).exits(1).says("its --move-time is 300ms, not the default");
    folder.run(&format!("{run} --move-time 2s")).exits(1).says("300ms, not 2s");
    folder.run(&format!("{run} --move-time 300ms")).exits(0).omits("record no");
    folder.run("report out.csv --out -").says("--move-time 300ms");
    folder
        .shell(&format!("rm out.csv; gauntlet {run}; gauntlet {run} --move-time 2s"))
        .says("its --move-time is the default, not 2s");
}

#[test]
fn letter_case_names_no_other_strategy() {
    let folder = Folder::new();
    let standings = |players| folder.run(&format!("tournament nim {players} --standings -")).stdout;
    assert_eq!(standings("Random FIRST Sloppy:0.5"), standings("random first sloppy:0.5"));
    assert!(standings("base=RANDOM first last").contains("base,0.00,"));
}

#[test]
fn equal_ratings_share_a_rank_and_a_withdrawn_player_has_its_forfeits() {
    let ran = Folder::new().run("tournament nim a=perfect b=perfect first cmd:false --standings -");
    let lines: Vec<_> = rows(&ran.stdout)
        .iter()
        .map(|row| format!("{} {}", row["rank"], row["forfeits"]))
        .collect();
    assert_eq!(lines, ["1 0", "1 0", "3 0", "4 192"]);
}

#[test]
fn a_label_like_a_number_stays_text_in_every_file() {
    let (folder, run) = (
        Folder::new(),
        "tournament nim 007=first 1e5=last --out out.csv --log log.csv --standings ranks.csv --resume",
    );
    for games in [2, 4] {
        folder.run(&format!("{run} --games {games}")).exits(0).omits("edited");
    }
    for (file, column) in
        [("out.csv", "player"), ("log.csv", "player"), ("log.csv", "left"), ("ranks.csv", "player")]
    {
        assert!(
            folder.rows(file).iter().all(|row| ["'007", "'1e5"].contains(&&*row[column])),
            "{file}"
        );
    }
}

#[test]
fn a_point_before_three_zeros_is_refused_as_ambiguous() {
    let folder = Folder::new();
    for option in ["--games 4.000", "--seed 1.000", "--size 10..1.000"] {
        folder.run(&format!("run nim first {option}")).exits(2).says("is ambiguous");
    }
    folder.run("run elephants first --size 1,000").exits(2).says("write 1000");
    folder
        .write("piles", "1.000\n")
        .run("solve nim --starts piles")
        .exits(1)
        .says("line 1: 1.000 is ambiguous");
    folder
        .write("r.toml", "game = 'nim'\ngames = 4.000\ntiers = []")
        .run("grade . --rubric r.toml")
        .exits(1)
        .says("`games`: 4.000 is ambiguous");
}

#[test]
fn the_report_repeats_the_terminals_warnings() {
    let folder = Folder::with_example("faulty");
    folder.write("piles", "9\n14\n20\n");
    for (options, words) in [
        ("first --starts piles --games 8", "only the first 2 of the 3 positions in --starts"),
        ("first --starts piles --games 80", "goes round --starts more than once"),
        ("cheats first --starts piles", "cheats forfeited 4 of 12 games"),
        ("cmd:false", "was withdrawn"),
        ("first first --size 9,10", "no difference was shown"),
        ("first --shard 2/4", "shard"),
    ] {
        folder.run(&format!("run nim {options} --out out.csv")).says(words);
        folder.run("report out.csv --out -").says(words);
    }
    folder.run("report out.csv --out -").says("2,500 of 10,000 (partial, a shard)");
    folder.write("class/a/notes.txt", "").write("class/b/notes.txt", "");
    folder.write("r.toml", "game = 'nim'\ntiers = []");
    folder
        .run("grade class --rubric r.toml --no-sandbox --starts piles --games 4")
        .says("only the first 1 of the 3");
}
