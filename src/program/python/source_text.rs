//! What a Python player's source shows without being run.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::files::read_text;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?sx) \#[^\n]* | """.*?""" | '{3}.*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'"#)
});
static DEFINES_CHOOSE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?m)^(def\s+choose\s*\(|choose\s*[:=]|from\s.*\simport\b.*\bchoose\b)")
});
/// A file's code, with a mark in place of each comment and string.
fn code_of(file: &Path) -> String {
    let text = read_text(file).unwrap_or_default();
    let mark = |found: &regex::Captures| match &found[0] {
        "\"\"" | "''" => "''",
        "\"/dev/stdin\"" | "'/dev/stdin'" => "stdin",
        _ => "~",
    };
    COMMENT_OR_STRING.replace_all(&text, mark).into()
}

/// Whether a file has a `choose` outside any class or function.
pub fn defines_choose(file: &Path) -> bool {
    DEFINES_CHOOSE.is_match(&code_of(file))
}

/// Whether the code in these files names any way to read standard input.
pub fn may_read_input(files: &[PathBuf]) -> bool {
    let signs = ["stdin", "input", "open(0", "read(0", "FileIO(0"];
    files.iter().map(|file| code_of(file)).any(|code| signs.iter().any(|sign| code.contains(sign)))
}

/// Whether the first of these files is a function for our host to call, if its source leaves no
/// doubt. The other files are its imports.
pub fn is_clearly_function(files: &[PathBuf]) -> Option<bool> {
    let code = code_of(&files[0]);
    // A `choose` that nothing uses or decorates can only be meant for us.
    let is_unused = code.matches("choose").count() == 1 && !code.contains("\n@");
    if !DEFINES_CHOOSE.is_match(&code) {
        Some(false)
    } else if is_unused && !code.starts_with('@') && !may_read_input(files) {
        Some(true)
    } else {
        None
    }
}

/// Whether a reply could stay in Python's buffer. Without that buffer each piece of a reply is a
/// system call, so a script that flushes keeps it.
pub fn may_forget_to_flush(files: &[PathBuf]) -> bool {
    let code: String = files.iter().map(|file| code_of(file) + "\n").collect();
    if code.contains("stdout.flush") || code.contains("stdout.buffer.flush") {
        return false;
    }
    let mut replies =
        code.lines().filter(|line| line.contains("print(") && !line.contains("stderr"));
    let flushes = |line: &str| line.contains("flush=True");
    let all_flush = replies.next().is_some_and(flushes) && replies.all(flushes);
    !all_flush || code.contains("stdout.write")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes a player and a module that it imports, and applies `test` to them.
    fn holds(test: fn(&[PathBuf]) -> bool, player: &str, module: &str) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let files = [("bot.py", player), ("module.py", module)].map(|(name, text)| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
        test(&files)
    }

    #[test]
    fn only_a_script_that_flushes_every_reply_keeps_its_buffer() {
        for (player, expected) in [
            ("print(1, flush=True)\nprint(2, file=sys.stderr)", false),
            ("print(1)\nsys.stdout.flush()", false),
            ("print(1)  # flush=True", true),
            ("print(1)\nprint(2, file=sys.stderr, flush=True)", true),
            ("print(1, flush=True)\nprint(2)", true),
            ("sys.stdout.write('1')", true),
        ] {
            assert_eq!(holds(may_forget_to_flush, player, ""), expected, "{player}");
        }
    }
}
