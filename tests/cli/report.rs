//! `report`, and the reader of results files.

use crate::support::{Folder, source, utf16};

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
    let page = page(&folder, "a.csv b.csv a.csv").replace("&#39;", "'");
    let commands: Vec<&str> =
        page.split("\">gauntlet ").skip(1).map(|rest| rest.split('<').next().unwrap()).collect();
    assert_eq!(folder.results(commands[0]), folder.rows("a.csv"));
    assert_eq!(folder.results(commands[1]), folder.rows("b.csv"));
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
    for (damaged, words) in [
        (
            clean.replace(&format!(",10000,{wins},"), ",10000,7,"),
            "bad.csv, line 3: the counts do not add up",
        ),
        (
            clean.replace(",,1,first", ",,1.23457E+18,first"),
            "line 2: `seed` is '1.23457E+18', which has lost digits",
        ),
        (clean.replace("complete,10000", "complete,20000"), "do not agree"),
        (clean.replace("plies", "moves"), "no `plies` column"),
        ("name,age\n".into(), "not a results file"),
    ] {
        folder.write("bad.csv", damaged).run("report bad.csv --out page.html").exits(1).says(words);
        assert!(!folder.path("page.html").exists());
    }
}
