//! The languages that a player can be written in. To add a language, add a row to [`LANGUAGES`].

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::compiled::{Compiler, c, rust};
use super::imports::{self, reachable_files};
use super::{Installation, python};
use crate::platform::PYTHON_NAMES;

/// How to recognise a language's files, find its tool, and start a player.
pub struct Language {
    /// The names that `gauntlet template` accepts: the usual name, and then any aliases.
    pub names: &'static [&'static str],
    /// The extensions of its files, in lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// The software to install, as named in the error when it is missing.
    product: &'static str,
    /// What its interpreter or compiler may be called on the PATH, the best name first.
    pub tools: &'static [&'static str],
    /// Asks that tool where it is installed.
    probe: fn(&Path) -> Result<Installation>,
    runner: Runner,
    /// The source of a working player, which `gauntlet template` prints.
    pub template: &'static str,
}

/// How a language's files become a running program.
enum Runner {
    Interpreter(Interpreted),
    Compiler(Compiler),
    Jdk,
}

/// What differs between interpreted languages.
struct Interpreted {
    /// The command that the script's author runs it with, if that is not the usual interpreter.
    own_interpreter: fn(script: &Path, root: Option<&Path>) -> Option<Vec<OsString>>,
    /// The files of the player `script` that `file`, whose source is `text`, imports directly.
    imports: fn(script: &Path, file: &Path, text: &str) -> Vec<PathBuf>,
    /// What to add to a game for people at a console, so that it can play here.
    console_advice: &'static str,
}

/// The languages that are recognised by a file's extension. A player in any other language is run
/// with `cmd:`.
pub static LANGUAGES: &[Language] = &[
    Language {
        names: &["python", "py"],
        extensions: &["py"],
        product: "Python 3",
        tools: PYTHON_NAMES,
        probe: Installation::of_python,
        runner: Runner::Interpreter(Interpreted {
            own_interpreter: python::own_interpreter,
            imports: imports::of_python,
            console_advice: "put these lines in a file of their own, and name that:
  def choose(turn):
      marbles = int(turn.position)
      return ...  # the number to take, from your own code
`gauntlet template player` prints a whole player",
        }),
        template: include_str!("../../examples/players/bot.py"),
    },
    Language {
        names: &["java"],
        extensions: &["java"],
        product: "a JDK",
        tools: &["javac"],
        probe: Installation::of_jdk,
        runner: Runner::Jdk,
        template: include_str!("../../examples/players/Bot.java"),
    },
    Language {
        names: &["javascript", "js", "node"],
        extensions: &["js", "mjs", "cjs"],
        product: "Node.js",
        tools: &["node"],
        probe: Installation::of_node,
        runner: Runner::Interpreter(Interpreted {
            own_interpreter: |_, _| None,
            imports: imports::of_javascript,
            console_advice: "`gauntlet template javascript` prints a player; put your strategy in its `choose`",
        }),
        template: include_str!("../../examples/players/bot.js"),
    },
    Language {
        // `gauntlet template rust` is a plugin.
        names: &["rust-player", "rs"],
        extensions: &["rs"],
        product: "Rust",
        tools: &["rustc"],
        probe: Installation::of_rust,
        runner: Runner::Compiler(rust::COMPILER),
        template: include_str!("../../examples/players/bot.rs"),
    },
    Language {
        names: &["c"],
        extensions: &["c"],
        product: "a C compiler",
        tools: &["cc", "gcc", "clang"],
        probe: Installation::around,
        runner: Runner::Compiler(c::COMPILER),
        template: include_str!("../../examples/players/bot.c"),
    },
    Language {
        names: &["cpp", "c++"],
        extensions: &["cpp", "cc", "cxx"],
        product: "a C++ compiler",
        tools: &["c++", "g++", "clang++"],
        probe: Installation::around,
        runner: Runner::Compiler(c::COMPILER),
        template: include_str!("../../examples/players/bot.cpp"),
    },
];

impl Language {
    /// The language that a file's extension stands for.
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// Java, whose JDK also runs jars.
    pub fn java() -> &'static Self {
        LANGUAGES.iter().find(|language| language.is_java()).expect("Java is in the table")
    }

    /// Its usual name, such as `python`.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Whether it is Python, whose players may be functions.
    pub fn is_python(&self) -> bool {
        self.name() == "python"
    }

    /// Whether its files are compiled by `javac`, and not run by an interpreter.
    pub fn is_java(&self) -> bool {
        matches!(self.runner, Runner::Jdk)
    }

    /// How its files are built into an executable, if they are.
    pub fn compiler(&self) -> Option<&Compiler> {
        if let Runner::Compiler(compiler) = &self.runner { Some(compiler) } else { None }
    }

    fn interpreted(&self) -> Option<&Interpreted> {
        if let Runner::Interpreter(interpreted) = &self.runner { Some(interpreted) } else { None }
    }

    /// Finds the interpreter or the compiler. Java's has `java` beside it.
    pub fn find_tool(&self) -> Result<PathBuf> {
        let product = self.product;
        let name = self.tools[0];
        let mut on_path = self.tools.iter().flat_map(which::which_all).flatten();
        let java_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
        let found = on_path
            .find(|tool| !is_store_placeholder(tool))
            .or_else(|| which::which_in(name, java_home, ".").ok())
            .with_context(|| format!("it needs {product}, and there is no `{name}` on the PATH"))?;

        // A link to `javac` is followed, to reach the `java` of the same JDK. A link to Python is
        // not followed, since that would leave its virtual environment.
        if self.is_java() {
            Ok(dunce::canonicalize(found)?)
        } else {
            Ok(std::path::absolute(found)?)
        }
    }

    /// Finds the tool and asks it where it is installed. This sees through a version manager's
    /// shim, which could not run in a sandbox.
    pub fn installation(&self) -> Result<Installation> {
        (self.probe)(&self.find_tool()?)
    }

    /// What to add to a script that is a game for people, so that it can play here.
    pub(super) fn advice_for_console_game(&self) -> Option<&'static str> {
        Some(self.interpreted()?.console_advice)
    }

    /// The interpreter that a script or its project asks for, if one does and it works.
    pub(super) fn own_interpreter(
        &self,
        script: &Path,
        root: Option<&Path>,
    ) -> Option<Vec<OsString>> {
        (self.interpreted()?.own_interpreter)(script, root)
    }
}

/// A script, followed by the local modules and packages that it imports, directly or indirectly.
pub fn with_imports(script: &Path) -> Result<Vec<PathBuf>> {
    reachable_files(script, |file, text| {
        if let Some(compiler) = Language::of(script).and_then(Language::compiler) {
            return (compiler.imports)(script, file, text);
        }
        match Language::of(file).and_then(Language::interpreted) {
            Some(interpreted) => (interpreted.imports)(script, file, text),
            None => Vec::new(),
        }
    })
}

/// Whether `tool` is the placeholder `python.exe` that only sends the user to the Microsoft Store.
/// A real Python from the Store lies in the same folder, so the tool has to be run to tell.
fn is_store_placeholder(tool: &Path) -> bool {
    if !tool.iter().any(|folder| folder.eq_ignore_ascii_case("WindowsApps")) {
        return false;
    }
    let version = Command::new(tool).arg("--version").output();
    !version.is_ok_and(|output| output.status.success())
}
