//! Tells a player that is a function from a script that speaks the protocol, and starts either.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::files::read_text;
use crate::program::imports::own_package;

const PACKAGE: &str = include_str!("package.py");
const TURNS: &str = include_str!("turns.py");
const HOST: &str = include_str!("host.py");
/// With `-c`, the working folder comes first on the path, where it could hide Python's own modules.
const PRELUDE: &str = "import sys\nif '' in sys.path: sys.path.remove('')\ndel sys.argv[0]\n";

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?sx) \#[^\n]* | """.*?""" | '{3}.*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'"#)
});
static DEFINES_CHOOSE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?m)^(def\s+choose\s*\(|choose\s*[:=]|from\s.*\simport\b.*\bchoose\b)")
});
/// A prompt goes to standard output, so `input` with a prompt is no sign of the protocol.
static READS_REQUESTS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) stdin | fileinput | \binput\s*\(\s*('')?\s*\) | \(\s*input\s*,\s*(''|~|None)
        | \b(open|fdopen|read|FileIO)\(\s*0\b",
    )
});
/// The input of a child process, as in `Popen(engine, stdin=PIPE)` and `engine.stdin.write(line)`.
static FEEDS_CHILD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"[(,]\s*stdin\s*=|\.stdin\.(write|flush|close)\b"));
/// A call that gets `choose` as an argument. It captures the name of the function that is called.
static PASSES_CHOOSE_ON: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^\s*([\w.]+)\(.*\bchoose\s*[,)]"));
/// A line that only wraps it, as in `choose = cache(choose)`, or a decorator that only caches.
static WRAPS_CHOOSE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^(choose\s*=.*|@(functools\.)?(lru_)?cache\b.*)$"));
static USES_CHOOSE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)\bchoose\b|^@.*\n\s*DEFINED"));
static MENTIONS_RANDOM: LazyLock<Regex> = LazyLock::new(|| regex(r"\brandom\b"));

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

/// Whether the first of these files is a function for our host to call. The others are its imports.
///
/// A script may have a `choose` of its own. It then reads the requests, or has a module do that.
pub fn is_function(files: &[PathBuf]) -> bool {
    let code = code_of(&files[0]);
    if !DEFINES_CHOOSE.is_match(&code) || reads_requests(&code) {
        return false;
    }
    let unwrapped = WRAPS_CHOOSE.replace_all(&code, "");
    let uses_choose = USES_CHOOSE.is_match(&DEFINES_CHOOSE.replace_all(&unwrapped, "DEFINED "));
    let import_reads = || files[1..].iter().any(|file| reads_requests(&code_of(file)));
    // A function from elsewhere that is given `choose` may be the protocol's loop.
    let is_defined_here = |name: &str| code.contains(&format!("def {name}("));
    let hands_over = PASSES_CHOOSE_ON.captures_iter(&code).any(|call| !is_defined_here(&call[1]));
    let is_script = hands_over || (uses_choose && import_reads());
    !is_script
}

fn reads_requests(code: &str) -> bool {
    READS_REQUESTS.is_match(&FEEDS_CHILD.replace_all(code, ""))
}

/// Python's arguments for running the player in these files, the first of which is its own.
pub fn arguments(script: &Path, files: &[PathBuf]) -> Vec<OsString> {
    let is_in_package = read_text(script).is_ok_and(|text| own_package(script, &text).is_some());
    let mut words: Vec<OsString> = Vec::new();
    let launcher = if is_function(files) {
        let (package, load) =
            if is_in_package { (PACKAGE, "load_in_package") } else { ("", "load_alone") };
        // The files run as one text, so the host needs no import of the turns.
        let host = HOST.replace("from turns import", "#");
        // The host seeds each move, which is too late for what a player draws as it is imported.
        // Seeding makes every move slower, so any other player starts without `random`, even where
        // Python's own start-up has imported it.
        let uses_random = files.iter().any(|file| MENTIONS_RANDOM.is_match(&code_of(file)));
        let seeding = if uses_random {
            "import random\nrandom.seed(0)\n"
        } else {
            "sys.modules.pop('random', None)\n"
        };
        Some(format!("{package}{TURNS}{host}{seeding}serve(sys.argv[0], {load})"))
    } else {
        if may_forget_to_flush(files) {
            words.push("-u".into());
        }
        is_in_package.then(|| format!("{PACKAGE}run_in_package(sys.argv[0])"))
    };
    if let Some(launcher) = launcher {
        words.extend(["-c".into(), format!("{PRELUDE}{launcher}").into()]);
    }
    words.push(script.into());
    words
}

/// Whether a reply could stay in Python's buffer. Without that buffer each piece of a reply is a
/// system call, so a script that flushes keeps it.
fn may_forget_to_flush(files: &[PathBuf]) -> bool {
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
    fn a_choose_is_a_function_player_unless_something_reads_the_requests() {
        let reads = "for line in sys.stdin: pass";
        for (rest, module, expected) in [
            ("", "", true),
            ("# No stdin here.\nbook = open('stdin.txt').readline()", "", true),
            ("if __name__ == '__main__': print(choose(input('Pile? ')))", "", true),
            ("from module import evaluate\nchoose = cache(choose)", reads, true),
            ("def evaluate(input, side): pass", "", true),
            ("engine = Popen(path, stdin=PIPE)\nengine.stdin.write(b'go')", "", true),
            ("def test(player): pass\nif __name__ == '__main__':\n    test(choose)", "", true),
            ("for line in iter(input, ''): print(choose(line))", "", false),
            ("def serve(stdin=sys.stdin): pass\nserve()", "", false),
            ("for line in sys.stdin: print(choose(line))", "", false),
            ("while True: print(choose(input()))", "", false),
            ("for line in open(0): print(choose(line))", "", false),
            ("for line in open('/dev/stdin'): print(choose(line))", "", false),
            ("while True: print(choose(input(\"\").split(\" \")))", "", false),
            ("bot = Runner(choose)\nbot.run()", reads, false),
            ("if __name__ == '__main__': serve(choose)", reads, false),
            ("installed.serve(choose)", "", false),
            ("for turn in module.turns(): print(choose(turn))", reads, false),
        ] {
            let player = format!("def choose(turn):\n    return 1\n{rest}");
            assert_eq!(holds(is_function, &player, module), expected, "{rest}");
        }
        assert!(!holds(is_function, "@serve\ndef choose(pile): pass", reads));
        assert!(holds(is_function, "@cache\ndef choose(turn): pass", reads));
        assert!(!holds(is_function, "class Bot:\n    def choose(self): pass", ""));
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
