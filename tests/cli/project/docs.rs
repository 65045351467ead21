//! The examples in the README and the manual.
//!
//! A page's `console` blocks run in order, in one folder. Each command must print the standard output
//! that is shown, where a line of `...` stands for any lines. A block of Java or Python that begins
//! with a comment is saved as the file which that comment names.

use crate::support::{Folder, needs, source};

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

fn run_examples(page: &str) {
    let folder = Folder::new();
    std::os::unix::fs::symlink(source("examples"), folder.path("examples")).unwrap();
    follow(page, &folder);
}

fn follow(page: &str, folder: &Folder) {
    let text = std::fs::read_to_string(source(page)).unwrap();
    assert!(text.contains("```console\n$ "), "{page} has no examples");
    for block in text.split("```").skip(1).step_by(2) {
        let starts = ["java\n// ", "rust\n// ", "python\n# "];
        if let Some(rest) = starts.iter().find_map(|start| block.strip_prefix(start)) {
            let (file, code) = rest.split_once('\n').unwrap();
            folder.write(file, code);
        }
        for example in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = folder.shell(command).exits(0);
            let [shown, printed] =
                [shown, &ran.stdout].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            assert!(matches(&shown, &printed), "{page}: `{command}` printed\n{}", ran.stdout);
        }
    }
}

#[test]
fn the_readme_is_true() {
    needs!("python3");
    run_examples("README.md");
}

#[test]
fn the_pages_that_need_only_rust_are_true() {
    ["games", "results", "statistics"]
        .iter()
        .for_each(|page| run_examples(&format!("docs/{page}.md")));
}

#[test]
fn the_way_from_a_first_bot_to_a_tuned_one_is_true() {
    needs!("python3");
    run_examples("docs/improving.md");
}

#[test]
fn the_students_page_is_true_in_an_empty_folder() {
    needs!("javac", "sandbox");
    follow("docs/students.md", &Folder::new());
}

#[test]
fn the_plugins_page_is_true() {
    needs!("python3");
    run_examples("docs/plugins.md");
}

#[test]
fn the_grading_page_is_true() {
    needs!("javac", "sandbox");
    run_examples("docs/grading.md");
}

#[test]
fn the_long_runs_page_is_true() {
    needs!("parallel");
    run_examples("docs/long-runs.md");
}

#[test]
fn completions_load_in_bash() {
    let script = "eval \"$(gauntlet completions bash)\"; complete -p gauntlet";
    Folder::new().shell(script).exits(0).says("_gauntlet");
}

#[test]
fn the_help_fits_on_one_screen() {
    let help = Folder::new().run("--help").exits(0).stdout;
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
}
