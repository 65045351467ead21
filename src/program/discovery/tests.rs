//! Which file of a project is its player, and what is copied of it.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Allowance, PlayerSearch, files_in, project_root, without_copy_number};

const READS: &str = "import sys\nfor line in sys.stdin: print(1)";
const ANY: PlayerSearch = PlayerSearch { wanted: None };

fn project<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// A project in which each of these files is a script that could play.
fn scripts(names: &[&str]) -> TempDir {
    project(names.iter().map(|&name| (name, READS)))
}

/// The path of the player within its project.
fn player(search: PlayerSearch, project: &TempDir) -> Option<PathBuf> {
    let found = search.under(project.path()).unwrap()?;
    Some(found.file.strip_prefix(project).unwrap().into())
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).map(|file| file.strip_prefix(folder).unwrap().into()).collect()
}

#[test]
fn of_two_scripts_the_name_and_the_place_decide() {
    for [chosen, other] in [
        ["bot.py", "alpha.py"],
        ["bot.py", "main.py"],
        ["main.py", "player.py"],
        ["deep/down/bot.py", "alpha.py"],
        ["mine.py", "lib/alpha.py"],
        ["src/mine.py", "lib/alpha.py"],
        ["mine.py", "old/bot.py"],
        ["mine.py", "build/bot.py"],
        ["bot.py", "bot (1).py"],
        ["bot.py", "bot-2.py"],
    ] {
        assert_eq!(player(ANY, &scripts(&[chosen, other])), Some(chosen.into()), "not {other}");
    }
}

#[test]
fn tests_tools_and_other_peoples_code_are_never_the_player() {
    for name in [
        "test_bot.py",
        "bot.test.js",
        "setup.py",
        "venv/bot.py",
        "node_modules/left/bot.js",
        ".hidden/bot.py",
        "__MACOSX/bot.py",
        "bot.txt",
    ] {
        assert_eq!(player(ANY, &scripts(&[name])), None, "{name}");
    }
}

#[test]
fn what_a_file_holds_tells_the_player_from_its_helpers() {
    let class = |name: &str| format!("class {name} {{ int move(int n) {{ return 1; }} }}");
    let course = "class Owl extends Player<ElephantsAndRhinos> {}";
    for [chosen, other] in [
        [("mine.py", READS), ("bot.py", "ONE = 1")],
        [("mine.py", "import talk"), ("talk.py", READS)],
        [("mine", "#!/bin/sh\n"), ("run", "some notes")],
        [("Smart.java", &class("Smart")), ("Stupid.java", &class("Stupid"))],
        [("Computer.java", &class("Computer")), ("Human.java", &class("Human"))],
        [("Owl.java", course), ("Helper.java", &class("Helper"))],
    ] {
        assert_eq!(player(ANY, &project([chosen, other])), Some(chosen.0.into()));
    }
}

#[test]
fn two_likely_players_are_refused_until_one_is_named() {
    let project = scripts(&["alpha.py", "gamma.py"]);
    let error = ANY.under(project.path()).err().unwrap().to_string();
    assert!(error.contains("alpha.py and gamma.py"), "{error}");
    for (wanted, expected) in
        [("gamma.py", Some("gamma.py")), ("GAMMA.PY", Some("gamma.py")), ("gamma.js", None)]
    {
        let search = PlayerSearch { wanted: Some(wanted) };
        assert_eq!(player(search, &project), expected.map(PathBuf::from));
    }
}

#[test]
fn only_a_closing_number_marks_a_copy() {
    for (stem, original) in
        [("bot-1", "bot"), ("bot (12)", "bot"), ("bot2", "bot2"), ("my-bot", "my-bot")]
    {
        assert_eq!(without_copy_number(stem), original);
    }
}

#[test]
fn the_root_of_a_project_is_the_folder_that_an_editor_would_open() {
    for (files, root) in [
        (&["bot.py"][..], ""),
        (&["hw/src/nim/bot.py"], "hw"),
        (&["wrap/hw/code/bot.py", "wrap/hw/book.txt"], "wrap/hw"),
        (&["wrap/hw/bot.py", "wrap/hw.zip"], "wrap/hw"),
    ] {
        let project = scripts(files);
        let top = project.path();
        assert_eq!(project_root(top, &top.join(files[0])), top.join(root), "{files:?}");
    }
}

#[test]
fn a_copy_leaves_out_clutter_and_links_and_replaces_nothing() {
    let original = scripts(&["bot.py", "lib/util.py", ".git/HEAD", "__pycache__/bot.pyc"]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("bot.py", original.path().join("link.py")).unwrap();
    let (copy, mut allowance) = (project([("bot.py", "newer")]), Allowance::SUBMISSION);
    allowance.copy_project(original.path(), copy.path()).unwrap();
    assert_eq!(listing(copy.path()), ["bot.py", "lib/util.py"].map(PathBuf::from));
    assert_eq!(fs::read_dir(&copy).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(copy.path().join("bot.py")).unwrap(), "newer");
}

#[cfg(feature = "cli")]
mod zips {
    use std::io::{Cursor, Write};

    use super::*;

    fn zip(name: &str, content: &[u8]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_path_that_leaves_its_folder_is_refused() {
        let folder = project([]);
        let (file, into) = (folder.path().join("work.zip"), folder.path().join("work"));
        let absolute = folder.path().join("bot.py");
        for name in ["../bot.py", "a/../../bot.py", "..\\bot.py", absolute.to_str().unwrap()] {
            fs::write(&file, zip(name, b"")).unwrap();
            let mut allowance = Allowance::SUBMISSION;
            let error = allowance.unpack(&file, &into).unwrap_err().to_string();
            assert!(error.contains("leaves its folder"), "{error}");
            assert_eq!(listing(folder.path()), [Path::new("work.zip")]);
        }
    }

    #[test]
    fn a_player_is_looked_for_three_zips_deep() {
        let mut packed = zip("bot.py", READS.as_bytes());
        for depth in 1..=4 {
            let (folder, mut allowance) = (project([]), Allowance::SUBMISSION);
            fs::write(folder.path().join("work.zip"), &packed).unwrap();
            let found = ANY.unpacking(folder.path(), &mut allowance).unwrap();
            assert_eq!(found.is_some(), depth <= 3, "at depth {depth}");
            packed = zip("inner.zip", &packed);
        }
    }

    #[test]
    fn a_corrupt_zip_matters_only_if_no_player_is_found() {
        for (file, is_found) in [("bot.py", true), ("notes.txt", false)] {
            let folder = project([("data.zip", "no zip"), (file, READS)]);
            let mut allowance = Allowance::SUBMISSION;
            assert_eq!(ANY.unpacking(folder.path(), &mut allowance).is_ok(), is_found);
        }
    }
}
