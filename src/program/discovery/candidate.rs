//! What a file is, as far as that makes it likely to be the player.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::listing::{is_foreign, is_generated, name_of, passes_through, without_copy_number};
use crate::files::read_text;
use crate::program::Runtime;
use crate::program::imports::with_imports;
use crate::program::java::{COURSE_PLAYER, Outline, is_course_class};

/// Names that say "player", without an extension, from the surest down.
const USUAL_NAMES: [&str; 6] = [COURSE_PLAYER, "SmartComputer", "bot", "main", "player", "run"];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static TEST_OR_TOOL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(Test[A-Z].*|.*[a-z](Test|Tests|Tester)|(?i)tests?|tests?_.*|.*[._](test|spec)|.*\.config|setup|conftest|gradlew|mvnw|configure)$",
    )
});
static READS_INPUT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"stdin|\binput\s*\(|fileinput|readline|\b(open|read|readFileSync|readSync)\(0")
});
static SMART: LazyLock<Regex> =
    LazyLock::new(|| regex("(?i)^(the|nim|computer|player)*_?smart|smart$"));
static NOT_SMART: LazyLock<Regex> =
    LazyLock::new(|| regex("(?i)human|user|person|stupid|dumb|pile|(not|non|un).*smart"));
static MOVE: LazyLock<Regex> = LazyLock::new(|| regex("(?i)move|play|turn|take|pick|choose"));

/// A file that could be run.
pub struct Candidate {
    pub path: PathBuf,
    /// Its name without an extension or a copy's number.
    pub stem: String,
    /// Whether it reads requests, or has a method that makes a move.
    pub can_play: bool,
    /// How surely its name, or that of a class in it, says "player". Lower is surer.
    pub name_rank: Option<usize>,
    /// Whether it lies among build output, tests or backups.
    pub is_last_resort: bool,
    /// The other files of a script.
    pub imports: Vec<PathBuf>,
    /// The classes of a Java source.
    pub classes: Vec<String>,
}

impl Candidate {
    /// `None` for a file under `root` that is no program, or is a test, a tool or someone else's.
    pub fn of(path: &Path, root: &Path) -> Option<Self> {
        let (within, whole) = (path.strip_prefix(root).ok()?, name_of(&path.with_extension("")));
        let (stem, runtime) = (without_copy_number(&whole), Runtime::of(path));
        let is_documentation = |folder: &Path| {
            ["element-list", "package-list"].iter().any(|mark| folder.join(mark).exists())
        };
        if runtime.is_none() && !is_executable(path)
            || TEST_OR_TOOL.is_match(stem)
            || is_foreign(within)
            || runtime == Some(Runtime::Node)
                && path.ancestors().take(within.iter().count() + 1).any(is_documentation)
            || is_course_class(&path.with_file_name(format!("{stem}.java")))
                && runtime == Some(Runtime::Java)
                && !is_nim_source(path)
        {
            return None;
        }
        let mut candidate = Self {
            path: path.into(),
            stem: stem.into(),
            can_play: true,
            name_rank: USUAL_NAMES
                .iter()
                .position(|name| stem.trim_matches('_').eq_ignore_ascii_case(name))
                .map(|rank| 10 * rank),
            is_last_resort: is_generated(within)
                || passes_through(within, &["test", "tests", "old", "backup"]),
            imports: Vec::new(),
            classes: Vec::new(),
        };
        match runtime {
            Some(Runtime::Java) => candidate.read_java(&Outline::of(&read_text(path).ok()?))?,
            Some(_) => {
                let files = with_imports(path).unwrap_or_default();
                candidate.can_play = files
                    .iter()
                    .any(|file| read_text(file).is_ok_and(|text| READS_INPUT.is_match(&text)));
                candidate.imports = files.into_iter().skip(1).collect();
            }
            None => {}
        }
        Some(candidate)
    }

    fn read_java(&mut self, outline: &Outline) -> Option<()> {
        if outline.mentions("junit") {
            return None;
        }
        self.classes = outline.classes().map(String::from).collect();
        let classes = || self.classes.iter().filter(|class| !NOT_SMART.is_match(class));
        let is_course_player =
            outline.has_phrase(&["extends", "Player", "<", "ElephantsAndRhinos"]);
        let is_smart = classes().any(|class| SMART.is_match(class));
        let is_computer = classes().any(|class| class.to_lowercase().contains("computer"));
        let has_main = outline.methods().any(|name| name == "main");
        let has_move = classes().count() > 0 && outline.methods().any(|name| MOVE.is_match(name));
        self.can_play = is_course_player
            || outline.reads_lines()
            || is_smart
            || has_move
                && (is_computer || !has_main || outline.has_phrase(&["int", "move", "(", "int"]));
        // These fall between `bot` and `main`, but for the course's own name.
        let by_class = [
            (outline.declares(COURSE_PLAYER), 1),
            (is_course_player, 21),
            (is_smart, 22),
            (is_computer, 23),
        ];
        let by_class = by_class.into_iter().find(|(holds, _)| *holds).map(|(_, rank)| rank);
        self.name_rank = self.name_rank.into_iter().chain(by_class).min();
        Some(())
    }
}

/// A Nim homework has a `Player.java` of its own, which may hold its players.
fn is_nim_source(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| {
        let outline = Outline::of(&text);
        !outline.mentions("CombinatorialGame") && outline.methods().any(|name| MOVE.is_match(name))
    })
}

/// Goes by a file's first bytes, since zips often lose the permission to execute.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let magic: [&[u8]; 5] = [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("exe"))
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && magic.iter().any(|magic| start.starts_with(magic))
}
