//! `report`, and the reader of results files.

use std::collections::HashSet;

use crate::support::{Folder, TAKES_ONE, commands_on, needs, python, source, utf16};

fn page(folder: &Folder, file: &str) -> String {
    folder.run(&format!("report {file} --out -")).exits(0).stdout
}

#[test]
fn the_committed_results_are_regenerated_byte_for_byte() {
    let folder = Folder::new();
    let script = format!(
        "GAUNTLET={} bash '{}'",
        env!("CARGO_BIN_EXE_gauntlet"),
        source("results/regenerate.sh").display()
    );
    folder.shell(&script).exits(0).says("games a second");
    for file in ["tournament.csv", "sweep.csv", "report.html", "sweep.svg"]
        .map(|name| format!("results/{name}"))
    {
        assert!(
            folder.read(&file) == std::fs::read_to_string(source(&file)).unwrap(),
            "{file} is out of date"
        );
    }
}

#[test]
fn the_commands_on_the_page_give_its_rows_again() {
    let folder = Folder::new();
    folder.run("tournament nim first last random --games 100 --seed 3 --out a.csv").exits(0);
    folder
        .run(
            "run elephants 'my best=perfect' --size 9,30 --density 0.2,0.5 --sprt 0,50 --out b.csv",
        )
        .exits(0);
    let commands = commands_on(&page(&folder, "a.csv b.csv a.csv"));
    assert_eq!(folder.results(&commands[0]), folder.rows("a.csv"));
    assert_eq!(folder.results(&commands[1]), folder.rows("b.csv"));
}

#[test]
fn hostile_labels_stay_text() {
    let folder = Folder::new();
    folder.run("tournament nim '</svg><script>x()</script>=first' '../../\"&=last' --games 10 --out in.csv").exits(0);
    folder.run("report in.csv --out page.html --charts charts").exits(0);
    let charts = std::fs::read_dir(folder.path("charts"))
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let files: Vec<String> = charts.chain([folder.read("page.html")]).collect();
    assert_eq!(files.len(), 4);
    assert!(
        files.iter().all(|text| !text.contains("<script") && text.contains("&#60;script&#62;"))
    );
}

#[test]
fn results_read_the_same_after_a_spreadsheet_has_saved_them() {
    let folder = Folder::new();
    folder.run("run elephants =1+1=first --size 0..50 --out clean.csv").exits(0);
    let (clean, expected) = (folder.read("clean.csv"), page(&folder, "clean.csv"));
    let reversed =
        clean.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join("\t") + "\r\n");
    for saved in [
        format!(
            "\u{feff}{}",
            clean
                .replace(',', ";")
                .replace(";0.", ";0,")
                .replace("0,.", "0..")
                .replace(";10000;", ";10.000;")
        )
        .into_bytes(),
        format!("My results\n\n{}\n,,,\n", clean.replacen("pairs_split", "Pairs Split", 1))
            .into_bytes(),
        utf16(&reversed.collect::<String>()),
    ] {
        assert_eq!(page(folder.write("saved.csv", saved), "saved.csv"), expected);
    }
}

#[test]
fn counts_that_do_not_add_up_are_refused_by_row() {
    let folder = Folder::new();
    folder.run("run nim first random last --out clean.csv").exits(0);
    let (clean, wins) = (folder.read("clean.csv"), &folder.rows("clean.csv")[1]["wins"]);
    folder
        .write("bad.csv", clean.replace(&format!(",10000,{wins},"), ",10000,7,"))
        .run("report bad.csv --out page.html")
        .exits(1)
        .says("bad.csv, line 3: the counts do not add up");
    assert!(!folder.path("page.html").exists());
}

#[test]
fn files_that_disagree_are_refused_in_either_order() {
    let folder = Folder::new();
    folder.write("bot", "while read g s pile seed; do echo $((pile > $(cat limit) ? 2 : 1)); done");
    for limit in [20, 60] {
        let run = "run nim 'cmd:sh bot' --games 10 --out -";
        let results = folder.write("limit", limit.to_string()).run(run).exits(0).stdout;
        // Without its fingerprint, as in version 2, only the games tell that the player has changed.
        folder.write(&format!("{limit}.csv"), results.replace("player_fingerprint", "remark"));
    }
    for files in ["20.csv 60.csv", "60.csv 20.csv"] {
        let ran = folder.run(&format!("report {files}")).exits(1);
        ran.says("disagree on sh bot against random").says("20.csv").says("60.csv");
    }
}

#[test]
fn comparisons_of_other_seeds_deals_or_versions_have_other_headings() {
    let folder = Folder::new();
    let terms = ["", "--seed 2", "--deal contested", "--no-adjudicate", ""];
    for (number, options) in terms.into_iter().enumerate() {
        let version = if number == 4 { "# edited" } else { "" };
        folder
            .write("bot", format!("{TAKES_ONE} {version}"))
            .run(&format!("compare nim 'cmd:sh bot' last --games 20 {options} --out {number}.csv"))
            .exits(0);
    }
    let page = page(&folder, "0.csv 1.csv 2.csv 3.csv 4.csv");
    let headings: HashSet<_> =
        page.split("<h2>").skip(1).map(|rest| rest.split('<').next().unwrap()).collect();
    assert_eq!(headings.len(), terms.len(), "{headings:?}");
    assert!(headings.iter().all(|heading| !heading.ends_with("#2")), "{headings:?}");
}

#[test]
fn two_single_runs_do_not_become_a_sweep_of_four() {
    let folder = Folder::new();
    folder.run("run elephants first --size 9 --density 0.3 --games 20 --out a.csv").exits(0);
    folder.run("run elephants first --size 30 --density 0.5 --games 20 --out b.csv").exits(0);
    let rows = [folder.rows("a.csv"), folder.rows("b.csv")].concat();
    let commands = commands_on(&page(&folder, "a.csv b.csv"));
    assert!(commands.len() >= 2);
    for command in commands {
        assert!(folder.results(&command).iter().all(|row| rows.contains(row)), "{command}");
    }
}

#[test]
fn the_page_of_a_class_gives_away_neither_the_seed_nor_a_students_id() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder.write("class/ann_4711_1_bot.py", python("", ""));
    folder.write("class/bo_4712_2_bot.py", python("", "move = int(position) // 2"));
    folder.run("tournament nim --class class --games 20 --seed 987654 --out league.csv").exits(0);
    let stored = source("tests/data/v2/league.csv");
    for (file, team) in [("league.csv", "ann"), (stored.to_str().unwrap(), "aaa")] {
        let ran = folder.run(&format!("report '{file}' --out -")).exits(0).says(team);
        ran.omits("987654").omits("4711").omits("_11_").omits(">gauntlet ");
    }
}

#[test]
fn a_seed_that_a_spreadsheet_has_rounded_is_named_as_the_cause() {
    let folder = Folder::new();
    let run = "run nim first --games 20 --seed 8163264128256512 --out out.csv --resume";
    folder.run(run).exits(0).says("keeps only 15 digits");
    folder.write("out.csv", folder.read("out.csv").replace("256512,", "256510,"));
    folder.run(run).exits(1).says("keeps only 15 digits");
    folder.run("report out.csv").exits(0).says("may not be the one that was played");
}

#[test]
fn the_opening_covers_each_game_and_goes_by_the_leaders_own_games() {
    let folder = Folder::new();
    folder.run("tournament nim smart first last --size 100 --games 200 --out nim.csv").exits(0);
    let compare = "compare elephants perfect first --against random --against last --size 20..40";
    folder.run(&format!("{compare} --games 400 --out elephants.csv")).exits(0);
    let page = folder.run("report nim.csv elephants.csv --out -").exits(0).stdout;
    let opening = page.split("class=\"answer\">").nth(1).unwrap().split('<').next().unwrap();
    for words in ["elephants: perfect is better", "for perfect is from +", "smart", "clearly ahead"]
    {
        assert!(opening.contains(words), "{opening}");
    }
}

#[test]
fn times_are_written_out_and_long_names_stay_distinct() {
    let folder = Folder::new();
    let [one, other] =
        ["alice", "bruno"].map(|it| format!("a-very-long-beginning-{it}-and-a-very-long-end"));
    let league = format!("tournament nim {one}=first {other}=last --games 20");
    folder.run(&format!("{league} --out out.csv --timings times.csv")).says("alice");
    let page = folder.run("report out.csv times.csv --out -").exits(0).says("<th>median</th>");
    page.says(">…ing-alice-and…<").says(">…ing-bruno-and…<");
}
