//! A commit as a player.

use crate::support::{Folder, TAKES_ONE, needs};

const BOT: &str = "import helper\ndef choose(turn):\n    return helper.pick(turn)\n";
/// Plays the move whose place among the legal ones is in a data file.
const HELPER: &str = "PLACE = int(open('place.txt').read())
def pick(turn):
    return turn.moves[PLACE]
";
const COMMIT: &str = "git add -A; git -c user.name=a -c user.email=a@example.com commit -qm saved";

/// A repository whose `bots/bot.py` plays as `first` did in its one commit.
fn repository() -> Folder {
    let folder = Folder::new();
    folder.write("bots/bot.py", BOT).write("bots/helper.py", HELPER).write("bots/place.txt", "0");
    folder.shell(&format!("git init -q; {COMMIT}; git tag v1.2")).exits(0);
    folder
}

fn log(folder: &Folder, player: &str) -> String {
    let run = format!("cd bots; gauntlet run nim me={player} --games 20 --log - --quiet");
    folder.shell(&run).exits(0).stdout
}

#[test]
fn a_revision_plays_with_its_own_helpers_and_data_and_leaves_the_work_tree_alone() {
    needs!("python3", "git");
    let folder = repository();
    folder.write("bots/place.txt", "-1").shell(COMMIT).exits(0);
    folder.write("bots/helper.py", "broken").shell("git add -A; rm bots/bot.py").exits(0);
    let state = || folder.shell("git status --short; cksum .git/index bots/*").stdout;
    let before = state();
    assert_eq!(log(&folder, "bot.py@HEAD"), log(&folder, "last"));
    for player in ["bot.py@HEAD~1", "bot.py@v1.2:unused=first", "../bots@@~1"] {
        assert_eq!(log(&folder, player), log(&folder, "first"), "{player}");
    }
    assert_eq!(state(), before);
}

#[test]
fn every_command_takes_a_revision_and_a_run_of_one_is_resumed() {
    needs!("python3", "git");
    let folder = repository();
    for command in [
        "check nim bot.py@HEAD --games 2",
        "replay nim bot.py@HEAD --number 0",
        "bench nim bot.py bot.py@HEAD --time 50ms",
        "tune nim bot.py@HEAD --param x=0..1 --games 1000",
        "run nim bot.py@HEAD --games 10 --out out.csv",
        "run nim bot.py@HEAD --games 20 --out out.csv --resume",
    ] {
        folder.shell(&format!("cd bots; gauntlet {command}")).exits(0).omits("forfeited");
    }
    folder.write("bots/place.txt", "-1").shell(COMMIT).exits(0);
    folder
        .shell("cd bots; gauntlet run nim bot.py@HEAD --games 30 --out out.csv --resume")
        .exits(1);
}

#[test]
fn the_gate_sees_a_change_in_a_helper_that_a_copy_would_share() {
    needs!("python3", "git");
    let folder = repository();
    let smart = "def pick(turn):
    n = int(turn.position)
    return max(1, n + 1 - 2 ** ((n + 1).bit_length() - 1))";
    folder.write("bots/helper.py", smart).shell(COMMIT).exits(0);
    folder.write("bots/helper.py", HELPER).write("bots/last.py", BOT);
    let gate = |old: &str| {
        folder.shell(&format!(
            "cd bots; gauntlet compare nim bot.py {old} --games 2000 --require -0.5%"
        ))
    };
    gate("last.py").says("both import helper.py").says("bot.py@HEAD");
    gate("bot.py@HEAD").exits(1).says("bot.py@HEAD is better").omits("both import");
}

#[test]
fn what_a_revision_lacks_is_named() {
    needs!("python3", "git");
    let folder = repository();
    folder.write("bots/new.py", BOT);
    let run =
        |player: &str| folder.shell(&format!("cd bots; gauntlet run nim {player} --games 20"));
    run("bot.py@v9").exits(2).says("there is no revision 'v9'");
    run("bot.py@--help").exits(2).says("there is no revision '--help'");
    run("new.py@HEAD").exits(2).says("new.py is not in HEAD: it is untracked");
    run("first@HEAD").exits(2).says("only a file or a folder has revisions");
    for file in ["place.txt", "helper.py"] {
        folder
            .write(".gitignore", file)
            .shell(&format!("git rm -q --cached bots/{file}; {COMMIT}"));
        let lack = format!("bots/{file} is in the work tree, but not in HEAD");
        run("bot.py@HEAD").exits(1).says("it needs a file that was not committed").says(&lack);
    }
    Folder::new()
        .write("bot.py", BOT)
        .run("run nim bot.py@HEAD")
        .exits(2)
        .says("not a git repository");
}

#[test]
fn a_revision_may_not_import_from_the_work_tree() {
    needs!("python3", "git");
    let folder = repository();
    folder.shell(&format!("mkdir lib; mv bots/helper.py lib; {COMMIT}")).exits(0);
    let run = "gauntlet run nim bot.py@HEAD --games 2";
    folder.shell(&format!("cd bots; PYTHONPATH=../lib {run}")).exits(0);
    for command in ["run", "bench", "check", "replay --number 0"] {
        let line = format!("cd bots; PYTHONPATH=$PWD/../lib gauntlet {command} nim bot.py@HEAD");
        folder.shell(&line).exits(1).says("helper.py from the work tree");
    }
}

#[test]
fn a_revision_finds_the_data_around_its_repository_and_leaves_them_there() {
    needs!("python3", "git");
    let folder = Folder::new();
    folder.write("bots/bot.py", BOT).write("data/place.txt", "-1");
    folder.write("bots/helper.py", HELPER.replace("place.txt", "../data/place.txt"));
    folder.shell(&format!("cd bots; git init -q; {COMMIT}")).exits(0);
    assert_eq!(log(&folder, "bot.py@HEAD"), log(&folder, "last"));
    assert_eq!(folder.read("data/place.txt"), "-1");
}

#[test]
fn a_label_or_a_path_may_have_an_at_sign() {
    let folder = Folder::new();
    folder.write("me@home/bot", format!("#!/bin/sh\n{TAKES_ONE}")).shell("chmod +x */bot");
    let rows = folder.results("run nim me@example.com=first me@home/bot --games 2");
    assert_eq!([&rows[0]["player"], &rows[0]["opponent"]], ["me@example.com", "me@home/bot"]);
}

#[test]
fn a_rust_file_is_built_with_the_modules_and_submodules_of_its_revision() {
    needs!("rustc", "git");
    let folder = Folder::new();
    let main = "#[path = \"part/choice.rs\"]\nmod choice;
        fn main() -> std::process::ExitCode { gauntlet::serve::<gauntlet::Nim>(choice::Chosen) }";
    let choice = |name| format!("pub use gauntlet::strategies::{name} as Chosen;");
    folder.write("bots/bot.rs", main).write("bots/part/choice.rs", choice("Last"));
    folder.shell(&format!("(cd bots/part; git init -q; {COMMIT}); git init -q; {COMMIT}")).exits(0);
    folder.write("bots/part/choice.rs", choice("First"));
    assert_eq!(log(&folder, "bot.rs@HEAD"), log(&folder, "last"));
}
