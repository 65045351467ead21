//! Examines one file for signs that it is the player.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::archive::{is_jar, is_runnable_jar};
use super::listing::{files_in, is_foreign, is_leftover, name_of, without_copy_number};
use crate::files::read_text;
use crate::program::Language;
use crate::program::course::{COURSE_PLAYER, is_course_class};
use crate::program::java::Outline;
use crate::program::language::with_imports;
use crate::program::python::defines_choose;

/// How strongly the name of a file, or of a class in it, suggests a player. The variants run from
/// the strongest evidence to the weakest, so the smallest value is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameRank {
    /// The file is named after the class that the course asks for.
    CourseFile,
    /// The file declares that class, but has another name.
    CourseClass,
    SmartComputerFile,
    BotFile,
    /// A class extends the course's `Player<ElephantsAndRhinos>`.
    ExtendsCoursePlayer,
    /// A class has "smart" in its name.
    SmartClass,
    /// A class has "computer" in its name.
    ComputerClass,
    MainFile,
    PlayerFile,
    RunFile,
}

/// The file names, without an extension, that players usually have.
const USUAL_NAMES: [(&str, NameRank); 6] = [
    (COURSE_PLAYER, NameRank::CourseFile),
    ("SmartComputer", NameRank::SmartComputerFile),
    ("bot", NameRank::BotFile),
    ("main", NameRank::MainFile),
    ("player", NameRank::PlayerFile),
    ("run", NameRank::RunFile),
];

impl NameRank {
    /// The rank of a file name without its extension, if it is one of the usual names.
    fn of_stem(stem: &str) -> Option<Self> {
        let stem = stem.trim_matches('_');
        let (_, rank) = USUAL_NAMES.iter().find(|(name, _)| stem.eq_ignore_ascii_case(name))?;
        Some(*rank)
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Matches the names of tests, configuration files and build scripts.
static TEST_OR_TOOL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(Test[A-Z].*|.*[a-z](Test|Tests|Tester)|(?i)tests?|tests?_.*|.*[._](test|spec)|.*\.config|setup|conftest|gradlew|mvnw|configure)$",
    )
});
/// Matches Python or JavaScript code that reads standard input.
static READS_INPUT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"stdin|\binput\s*\(|fileinput|readline|\b(open|read|readFileSync|readSync)\(0")
});

/// Matches the `main` of a program in Rust, C or C++.
static DEFINES_MAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(fn|int)\s+main\s*\("));

/// The reason for passing over a file that could well be the player.
pub const USES_JUNIT: &str = "it imports JUnit, which a player cannot use here";

/// The sources under `root` that are never taken for the player, each with the reason.
pub fn passed_over(root: &Path) -> impl Iterator<Item = (PathBuf, &'static str)> {
    files_in(root).filter_map(move |file| {
        let language = Language::of(&file)?;
        let full_stem = name_of(&file.with_extension(""));
        let stem = without_copy_number(&full_stem);
        let outline =
            language.is_java().then(|| Outline::of(&read_text(&file).unwrap_or_default()));
        let reason = if is_foreign(file.strip_prefix(root).ok()?) {
            return None;
        } else if TEST_OR_TOOL.is_match(stem) {
            "it is named like a test or a build script"
        } else if outline.is_some() && is_copy_of_course_class(&file, stem) {
            "it has the name of one of the course's classes"
        } else if outline
            .as_ref()
            .is_some_and(|it| it.has_phrase(&["@", "Test"]) && !it.mentions("getMove"))
        {
            "it is a JUnit test"
        } else if outline.is_some_and(|outline| outline.mentions("junit")) {
            USES_JUNIT
        } else {
            return None;
        };
        Some((file, reason))
    })
}

/// A file that could be run.
pub struct Candidate {
    pub path: PathBuf,
    /// The file's name, without its extension or a copy number such as ` (2)`.
    pub stem: String,
    /// Whether the file seems to read requests, or is a Java class, which may be asked for a move.
    pub can_play: bool,
    /// Whether it is a Java class of which only trying can tell whether it plays.
    pub must_be_tried: bool,
    /// Whether it is a source in a compiled language.
    pub must_be_built: bool,
    /// How strongly its name, or that of a class in it, suggests a player, if either does.
    pub name_rank: Option<NameRank>,
    /// Whether the file lies among build output, tests or backups.
    pub is_last_resort: bool,
    /// The files that a script imports, directly or indirectly.
    pub imports: Vec<PathBuf>,
    /// The classes that a Java source declares.
    pub classes: Vec<String>,
}

impl Candidate {
    /// Examines a file under `root`. Returns `None` if the file cannot be the player.
    pub fn of(path: &Path, root: &Path) -> Option<Self> {
        let relative_path = path.strip_prefix(root).ok()?;
        let full_stem = name_of(&path.with_extension(""));
        let stem = without_copy_number(&full_stem);
        let language = Language::of(path);

        let is_program = language.is_some() || is_executable(path) || is_runnable_jar(path);
        if !is_program || TEST_OR_TOOL.is_match(stem) || is_foreign(relative_path) {
            return None;
        }
        let is_javascript = language.is_some_and(|language| language.name() == "javascript");
        if is_javascript && is_inside_javadoc(path, relative_path) {
            return None;
        }
        let is_java = language.is_some_and(Language::is_java);
        if is_java && is_copy_of_course_class(path, stem) {
            return None;
        }

        let mut candidate = Self {
            path: path.into(),
            stem: stem.into(),
            can_play: true,
            name_rank: NameRank::of_stem(stem),
            is_last_resort: is_leftover(relative_path),
            must_be_tried: false,
            must_be_built: false,
            imports: Vec::new(),
            classes: Vec::new(),
        };
        if is_java {
            let outline = Outline::of(&read_text(path).ok()?);
            if outline.mentions("junit") {
                return None;
            }
            candidate.examine_java(&outline);
        } else if let Some(language) = language {
            candidate.examine_script(language);
        } else if is_jar(path) {
            // A jar beside sources is usually a library, or was built from them.
            candidate.is_last_resort = true;
        }
        Some(candidate)
    }

    /// Finds a source's imports, and whether it is a function, reads standard input or has a `main`.
    fn examine_script(&mut self, language: &Language) {
        let files = with_imports(&self.path).unwrap_or_else(|_| vec![self.path.clone()]);
        let reads = |file: &PathBuf| read_text(file).is_ok_and(|text| READS_INPUT.is_match(&text));
        self.must_be_built = language.compiler().is_some();
        self.can_play = if self.must_be_built {
            read_text(&self.path).is_ok_and(|text| DEFINES_MAIN.is_match(&text))
        } else {
            (language.is_python() && defines_choose(&self.path)) || files.iter().any(reads)
        };
        self.imports = files.into_iter().skip(1).collect();
    }

    /// Judges a Java source. Which class of a Nim homework plays is found later, by trying them all.
    fn examine_java(&mut self, outline: &Outline) {
        self.classes = outline.classes().map(String::from).collect();
        let is_course_player =
            outline.has_phrase(&["extends", "Player", "<", "ElephantsAndRhinos"]);
        self.must_be_tried = !is_course_player && !outline.reads_lines();
        self.can_play = !self.must_be_tried || outline.has_code();
        let has_class = |word| self.classes.iter().any(|class| class.to_lowercase().contains(word));

        let class_rank = if outline.declares(COURSE_PLAYER) {
            NameRank::CourseClass
        } else if is_course_player {
            NameRank::ExtendsCoursePlayer
        } else if has_class("smart") {
            NameRank::SmartClass
        } else if has_class("computer") {
            NameRank::ComputerClass
        } else {
            return;
        };
        if self.name_rank.is_none_or(|file_rank| class_rank < file_rank) {
            self.name_rank = Some(class_rank);
        }
    }
}

/// Whether any folder from the project's root down to `path` holds the output of `javadoc`, which
/// includes scripts.
fn is_inside_javadoc(path: &Path, relative_path: &Path) -> bool {
    let holds_javadoc = |folder: &Path| {
        ["element-list", "package-list"].iter().any(|index| folder.join(index).exists())
    };
    let depth = relative_path.iter().count();
    path.ancestors().take(depth + 1).any(holds_javadoc)
}

/// Whether a Java file is a copy of one of the classes that the course hands out.
fn is_copy_of_course_class(path: &Path, stem: &str) -> bool {
    // A Nim homework has a `Player.java` of its own, which may hold its players.
    is_course_class(&path.with_file_name(format!("{stem}.java"))) && !is_nim_source(path)
}

/// Whether a Java file has code, and does not use the course's classes.
fn is_nim_source(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| {
        let outline = Outline::of(&text);
        !outline.mentions("CombinatorialGame") && outline.has_code()
    })
}

/// Whether a file is an executable or has a `#!` line. This is judged by its first bytes, since
/// zips often lose the permission to execute.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    // A script, ELF, a Windows executable, Mach-O, and universal Mach-O.
    let magic: [&[u8]; 5] = [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("exe"))
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && magic.iter().any(|magic| start.starts_with(magic))
}
