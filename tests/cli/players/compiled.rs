//! Players in Rust, C and C++, which are built from their sources.

use std::fs;

use crate::support::{Folder, GRADE, Ran, download, needs};

/// A Rust player for Nim that runs `body` on line 5, and then takes one marble.
fn rust(body: &str) -> String {
    format!(
        "use gauntlet::{{Choice, Dice, Game, Nim, Side, Strategy}};
struct Bot;
impl Strategy<Nim> for Bot {{
    fn choose(&mut self, pile: &Nim, side: Side, dice: &mut Dice) -> Choice<usize> {{
        {body}
        Ok(1)
    }}
}}
fn main() -> std::process::ExitCode {{ println!(\"hello\"); gauntlet::serve(Bot) }}
"
    )
}

#[test]
fn a_built_in_strategy_in_a_file_plays_the_games_of_the_built_in() {
    needs!("rustc");
    let folder = Folder::new();
    folder.write(
        "bot.rs",
        "fn main() -> std::process::ExitCode {
            gauntlet::serve::<gauntlet::Elephants>(gauntlet::strategies::Perfect)
        }",
    );
    for options in ["--size 0..200 --games 2000", "--size 3000 --games 40 --adjudicate"] {
        let log = |player: &str| {
            folder.run(&format!("run elephants me={player} random last {options} --log -")).stdout
        };
        assert!(log("bot.rs") == log("perfect"), "{options}");
    }
    folder.run("run nim bot.rs").exits(1).says("it plays elephants, not nim");
    folder.run("run elephants bot.rs --games 2 --move-time 2s").says("random may take as long");
}

#[test]
fn the_template_beats_random_and_has_no_faults() {
    needs!("rustc");
    let folder = Folder::new();
    folder.run("template rust-player --out bot.rs").exits(0);
    folder.run("compare elephants bot.rs random --games 2000").exits(0).says("bot.rs is better");
    folder.run("check elephants bot.rs").exits(0).says("No faults.");
}

#[test]
fn a_fault_costs_the_same_games_however_requests_are_sent() {
    needs!("rustc");
    let folder = Folder::new();
    let misdeeds = r#"println!("thinking"); print!("and still ");
        fn deep(n: u64) -> u64 { std::hint::black_box(deep(n + 1)) + 1 }
        if pile.marbles() == 13 && dice.below(25) == 0 {
            match &*std::env::args().nth(1).unwrap() {
                "panic" => panic!("no idea"),
                "illegal" => return Ok(99),
                "overflow" => drop(deep(0)),
                _ => loop { std::thread::park() },
            }
        }
        return Ok(pile.random_move(side, dice));"#;
    folder.write("bot.rs", rust(misdeeds));
    for (misdeed, words) in [
        ("panic", "panicked at bot.rs:9:28: no idea"),
        ("illegal", "played 99, but"),
        ("overflow", "overflowed its stack"),
        ("loop", "did not return within 300ms"),
    ] {
        let run = format!("run nim bot.rs:{misdeed} --games 600 --move-time 300ms --log");
        folder.run(&format!("{run} many.csv")).exits(0).says(words).says("| thinking");
        // A timed program gets one request at a time.
        folder.run(&format!("{run} one.csv --timings times.csv")).exits(0);
        assert!(folder.read("many.csv") == folder.read("one.csv"), "{misdeed}");
    }
}

#[test]
fn an_edit_to_any_source_is_built_and_an_error_is_shown_as_rustc_gives_it() {
    needs!("rustc");
    let folder = Folder::new();
    let hidden = "return Ok(if include!(concat!(\"half\", \".txt\")) { pile.marbles() / 2 } else { rules::TAKE });";
    folder.write("bot.rs", rust(hidden) + "mod rules;").write("half.txt", "false");
    folder.write("rules.rs", "pub const TAKE: usize = 1;");
    folder.run("compare nim bot.rs first --games 20").says("never differed");
    // The digest cannot know of this file, but the compiler does.
    folder
        .write("half.txt", "true")
        .run("compare nim bot.rs last --games 20")
        .says("never differed");

    let spec = || folder.results("run nim bot.rs --games 2")[0]["player_spec"].clone();
    let before = spec();
    folder.write("rules.rs", "pub const TAKE: usize = 2 - 1;");
    assert_ne!(spec(), before);
    folder.write("rules.rs", "pub const TAKE: usize = one;");
    folder.run("run nim bot.rs").exits(1).says("error[E0425]").says("--> rules.rs:1:25");
}

#[test]
fn a_missing_or_old_rustc_is_named() {
    let folder = Folder::new();
    folder.write("bot.rs", rust("")).write("old/rustc", "#!/bin/sh\necho release: 1.70.0");
    folder.shell("chmod +x old/rustc").exits(0);
    for (path, words) in [("none", "there is no `rustc`"), ("old", "this rustc is 1.70.0")] {
        Ran::by(folder.command("run nim bot.rs").env("PATH", folder.path(path)))
            .exits(1)
            .says(words);
    }
}

#[test]
fn a_cargo_project_is_built_with_cargo() {
    needs!("cargo");
    let folder = Folder::new();
    // This stands in for our crate, whose full build takes minutes.
    let library = crate::support::source("src/program/compiled/standalone.rs");
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    folder.write("ours/Cargo.toml", format!("{}[lib]\npath = {library:?}", package("gauntlet")));
    let needs = "[dependencies]\ngauntlet.path = '../ours'\n[profile.release]\nopt-level = 0";
    folder.write("mine/Cargo.toml", package("mine") + needs).write("mine/src/main.rs", rust(""));
    folder.run("compare nim mine first --games 20").exits(0).says("never differed");
}

#[test]
fn the_templates_for_c_and_cpp_play_alike_and_a_header_brings_its_source() {
    needs!("cc", "c++");
    let folder = Folder::new();
    folder.run("template c --out bot.c").exits(0);
    folder.run("template cpp --out bot.cpp").exits(0);
    for game in ["nim", "elephants"] {
        folder.run(&format!("compare {game} bot.c bot.cpp --games 200")).says("never differed");
    }
    folder
        .write("one/take.h", "int take(void);")
        .write("one/take.c", "int take(void) { return 1; }");
    folder.write(
        "one/main.c",
        "#include <stdio.h>\n#include \"take.h\"
        int main(void) { char line[99]; while (fgets(line, 99, stdin)) printf(\"%d\\n\", take()), fflush(0); }",
    );
    folder.run("compare nim one first --games 20").exits(0).says("never differed");
}

#[test]
fn a_submission_is_built_in_the_sandbox_and_a_cargo_project_is_for_review() {
    needs!("rustc", "cc", "sandbox");
    let source = rust("");
    let folder = download(&[
        ("a/bot.rs", source.as_bytes()),
        ("b/bot.c", &fs::read(crate::support::source("examples/players/bot.c")).unwrap()),
        ("c/src/main.rs", source.as_bytes()),
        ("c/Cargo.toml", b""),
    ]);
    let peek = format!("let _ = include_str!({:?});", folder.path("rubric.toml"));
    folder.write("class/d/bot.rs", rust(&peek));
    folder.run(&format!("{GRADE} --feedback notes")).exits(0).says("it is a Cargo project");
    assert_eq!(folder.column("grades.csv", "games"), ["200", "200", "0", "0"]);
    assert_eq!(folder.column("grades.csv", "status"), ["graded", "graded", "review", "graded"]);
    assert!(folder.read("notes/d.txt").contains("Permission denied"));
}
