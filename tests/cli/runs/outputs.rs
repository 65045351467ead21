//! The one rule for every output: it replaces no input, and nothing but an unedited file of its kind.

use std::fs;

use crate::support::{Folder, GRADE, class_of, needs};

/// For each kind of output, a command that writes one to the file that follows it.
const COMMANDS: [&str; 15] = [
    "run nim smart --games 20 --out",
    "run nim smart --games 20 --log",
    "run nim smart --games 20 --timings",
    "tournament nim smart first --games 20 --standings",
    "tune nim sloppy --param p=0..1 --games 2000 --trace",
    "bench nim first --time 1ms --out",
    "solve nim --starts piles.txt --out",
    "solve nim --moves log.csv --out",
    "replay nim smart --number 0 --out",
    "report results.csv --out",
    "grade class --rubric rubric.toml --no-sandbox --out",
    "grade class --list --out",
    "grade class/owls --rubric rubric.toml --no-sandbox --gradescope",
    "grade class --rubric rubric.toml --no-sandbox --roster roster.csv --assignment Nim --canvas",
    "template player --out",
];

/// Other commands that write results.
const WRITERS_OF_RESULTS: [&str; 4] = [
    "compare nim smart first --games 20 --out",
    "tournament nim smart first --games 20 --out",
    "tune nim sloppy --param p=0..1 --games 2000 --out",
    "merge results.csv --out",
];

/// A folder with all that the commands read. Its one team has nothing to run, which is quick to grade.
fn inputs() -> Folder {
    let folder = class_of([]);
    folder.write("class/owls/bot.py", "").write("class/larks/bot.py", "\n");
    folder.write("piles.txt", "5\n9\n");
    folder.write(
        "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Nim (7),team\nowls,1,,owls,A,,owls\n",
    );
    folder.run("run nim first --games 20 --out results.csv --log log.csv").exits(0);
    folder
}

#[test]
fn an_output_replaces_only_an_unedited_file_of_its_own_kind() {
    needs!("python3");
    let folder = inputs();
    let mut files = Vec::new();
    for (kind, command) in COMMANDS.iter().enumerate() {
        let ran = folder.run(&format!("{command} kind-{kind}"));
        assert!(folder.path(&format!("kind-{kind}")).exists(), "{command}\n{ran:?}");
        files.push((Some(kind), folder.read(&format!("kind-{kind}"))));
    }
    let edited: Vec<_> = files.iter().map(|(_, text)| (None, format!("My note\n{text}"))).collect();
    files.extend(edited);
    files.push((None, "name,mark\nowls,7\n".into()));

    let writers = COMMANDS.iter().enumerate().chain(WRITERS_OF_RESULTS.iter().map(|it| (0, it)));
    for (kind, command) in writers {
        // A search is slow, and opens its outputs as the other commands do.
        let step = if command.starts_with("tune") { 4 } else { 1 };
        for (kind_of_file, before) in files.iter().step_by(step) {
            let _ = fs::remove_file(folder.path("out.old"));
            let ran = folder.write("out", before).run(&format!("{command} out"));
            let was_set_aside = folder.path("out.old").exists();
            if *kind_of_file == Some(kind) {
                assert!(!was_set_aside, "{command}\n{ran:?}");
            } else if was_set_aside {
                assert_eq!(folder.read("out.old"), *before, "{command}");
                ran.says("out.old");
            } else {
                assert_eq!(folder.read("out"), *before, "{command}\n{ran:?}");
            }
        }
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    needs!("python3");
    let folder = inputs();
    folder.write("weights.json", "[1]").write("table.json", "[2]");
    folder.write("bot.py", "open('table.json').read()\ndef choose(turn): return 1");
    folder.run("grade class --list --out list.csv");
    let grade = "grade class --rubric rubric.toml --no-sandbox";
    for (command, input) in [
        ("run nim bot.py --games 2 --out", "bot.py"),
        ("run nim bot.py --games 2 --log", "table.json"),
        ("run nim bot.py:weights.json --games 2 --out", "weights.json"),
        ("run nim smart --starts piles.txt --timings", "piles.txt"),
        ("replay nim bot.py:weights.json --number 0 --out", "weights.json"),
        ("solve nim --moves log.csv --out", "log.csv"),
        ("report results.csv --out", "results.csv"),
        (&format!("{grade} --out"), "rubric.toml"),
        (&format!("{grade} --out"), "class/larks/bot.py"),
        (&format!("{grade} --submissions list.csv --out"), "list.csv"),
        (&format!("{grade} --roster roster.csv --assignment Nim --canvas"), "roster.csv"),
    ] {
        let before = folder.read(input);
        folder.run(&format!("{command} {input}")).says("is an input");
        assert_eq!(folder.read(input), before, "{command}");
    }
}

#[test]
fn a_refused_command_leaves_the_gradebook_alone() {
    needs!("python3");
    let folder = class_of(["owls", "larks"]);
    let grade = format!("{GRADE} --no-sandbox");
    folder.run(&grade).exits(0);
    let before = folder.read("grades.csv");
    folder.run(&format!("{grade} --resume --gradescope grades.csv")).exits(2);
    assert_eq!(folder.read("grades.csv"), before);
}
