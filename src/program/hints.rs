//! Explains the likely causes of some of a program's faults.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use regex::Regex;

use super::discovery::{entries, name_of};
use super::{Language, Program};
use crate::files::read_text;
use crate::strategies::{Cause, Detail, Fault};

/// Matches Python or JavaScript code that asks a person a question.
static ASKS_PERSON: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\b(input|question|prompt)\s*\(\s*f?["'`][^"'`]|\bint\(\s*input\(\s*\)\s*\)"#)
        .expect("the pattern is valid")
});

/// The reason why the program cannot play, if `reply` is the `cannot-start` of the Java bridge or of `serve`.
pub fn refusal(program: &Program, reply: &str) -> Option<String> {
    let why = reply
        .strip_prefix("cannot-start ")
        .filter(|_| program.is_class() || program.is_served())?;
    // A reply is a single line, so the bridge sends line breaks as tabs.
    Some(why.replace('\t', "\n"))
}

/// The reason why the program cannot play, if this fault shows that it is a game for people at a
/// console, and not a player.
pub fn lack_of_player(program: &Program, fault: &Fault) -> Option<String> {
    let gave_no_move =
        matches!(fault.cause, Cause::UnreadableReply | Cause::Crash | Cause::Timeout);
    if !gave_no_move || program.is_function() || program.observed.has_moved.load(Relaxed) {
        return None;
    }
    let script = program.main_file.as_ref()?;
    let advice = Language::of(script)?.advice_for_console_game()?;
    let asks_person = ASKS_PERSON.is_match(&read_text(script).ok()?);
    asks_person.then(|| format!("it has no player to call: it asks a person for input\n{advice}"))
}

/// The reason why a commit's player cannot play, if this fault shows that it needs a file which was
/// not committed. Its forfeits would otherwise flatter the version that it is compared with.
pub fn uncommitted_file(program: &Program, fault: &Fault) -> Option<String> {
    let report = [&*fault.message, "\n", &fault.stderr_tail].concat();
    let lack =
        program.revision.as_ref()?.missing_file_in_fault(&report, program.main_file.as_slice())?;
    Some(format!("it needs a file that was not committed\n{lack}"))
}

/// What to tell the author of a program that prints far more than its moves.
pub const PRINTS_HEAVILY: &str =
    "It prints a great deal, which makes it slow. Take the printing out once it works.";

/// Adds a line to a fault's message, if its likely cause is known.
pub fn add_to(fault: &mut Fault, program: &Program) {
    let report = [&*fault.message, &fault.stderr_tail].concat();
    let refusal = sandbox_refusal(program, &report);
    fault.is_from_sandbox = refusal.is_some();
    let hint = refusal
        .or_else(|| missing_file(program, &report))
        .or_else(|| missing_module(program, &report))
        .or_else(|| missing_function(program, fault))
        .or_else(|| debugger_in_script(program, fault));
    if let Some(hint) = hint {
        fault.message = format!("{}\n{hint}", fault.message);
    }
}

/// A hint for a Python script whose debugger has answered in its place.
fn debugger_in_script(program: &Program, fault: &Fault) -> Option<String> {
    let script = program.main_file.as_ref()?;
    let Detail::Said(reply) = &fault.detail else { return None };
    let is_debugger = reply.starts_with("> ") || reply.starts_with("--Return--");
    (is_debugger && script.extension()? == "py").then(|| {
        format!(
            "that is the debugger, which has no terminal here\n\
             run `python3 {}` yourself, and type a request such as `nim L 37 1`",
            script.display()
        )
    })
}

/// A hint for a Python file that ends normally without ever moving, as a function player does if
/// it is run as a script.
fn missing_function(program: &Program, fault: &Fault) -> Option<String> {
    let is_python = program.main_file.as_ref()?.extension()? == "py";
    let ended_normally = fault.detail == Detail::QuitNormally;
    if !is_python
        || !ended_normally
        || program.is_function()
        || program.observed.has_moved.load(Relaxed)
    {
        return None;
    }
    let hint = "if it is meant as a function, it needs `def choose(turn):` outside any class,\n\
                and nothing in it may read standard input";
    Some(hint.into())
}

/// A hint for a Python player that imports a module which its interpreter lacks.
fn missing_module(program: &Program, report: &str) -> Option<String> {
    if !report.contains("ModuleNotFoundError") || program.is_submission() {
        return None;
    }
    let mut words = program.launch.as_ref().ok()?.words.iter().map(|word| word.to_string_lossy());
    let interpreter = words.find(|word| word.to_lowercase().contains("py"))?;
    Some(format!(
        "it ran with {interpreter}\ninstall the module there, or in a .venv beside the player"
    ))
}

/// A hint for a program in the sandbox whose `report` of a fault tells of a denied permission.
fn sandbox_refusal(program: &Program, report: &str) -> Option<String> {
    let signs = ["Permission denied", "not permitted", "AccessDenied", "EACCES", "EPERM"];
    let is_confined = program.launch.as_ref().ok()?.environment.sandbox.is_some();
    if !is_confined || !signs.iter().any(|sign| report.contains(sign)) {
        return None;
    }
    let hint = "the grader's sandbox refused something that it tried, which may well work on your own computer\n\
                there it has only its own files, no network, and no `multiprocessing`; threads work";
    Some(hint.into())
}

/// A hint for a program that failed to open a file which lies beside its source, but not in its
/// working folder.
fn missing_file(program: &Program, report: &str) -> Option<String> {
    let signs = ["No such file", "NoSuchFile", "FileNotFound", "ENOENT"];
    if !signs.iter().any(|sign| report.contains(sign)) {
        return None;
    }

    let main_file = std::path::absolute(program.main_file.as_ref()?).ok()?;
    let working = program.launch.as_ref().ok()?.environment.working.clone().unwrap_or_default();
    let neighbours = entries(main_file.parent()?).ok()?;
    let data_files = neighbours.iter().filter(|file| Language::of(file).is_none());
    let is_missing = |name: &String| report.contains(name) && !working.join(name).exists();
    // The longest name wins, since a short one may match as a part of it.
    let name = data_files.map(|file| name_of(file)).filter(is_missing).max_by_key(String::len)?;
    Some(format!(
        "{name} lies beside the player, but the player runs from another folder\n\
         run gauntlet from the player's folder, or open the file by the player's own path"
    ))
}
