//! A player's Java file, with the files beside it that it uses.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dunce::canonicalize;
use indexmap::IndexSet;

use super::outline::Outline;
use crate::files::read_text;
use crate::program::course::{COURSE_PLAYER, is_course_class};
use crate::program::discovery::{files_in, is_jar, is_leftover};

/// The most sources of a Nim homework that are compiled and tried.
const MAX_SOURCES: usize = 200;

/// The sources that make up a Java player.
#[derive(Clone)]
pub struct Project {
    /// The player's file comes first.
    units: Vec<Unit>,
    /// The folder that the player was found in, whose other sources belong to the same homework.
    pub folder: Option<PathBuf>,
    /// Whether the user named the player's file, so that the player must be declared in it.
    pub is_named: bool,
    /// Whether it holds all the sources of that folder, and not only those that the player uses.
    is_whole: bool,
}

/// A compilation unit: one source file.
#[derive(Clone)]
struct Unit {
    path: PathBuf,
    text: String,
    outline: Outline,
}

impl Unit {
    fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let mut unit = Self { path: path.into(), outline: Outline::of(&text), text };
        // Our versions of the course's classes have no Swing display, so a `main` that uses one may
        // not compile. A course player's `main` is never called, so its body can go.
        if unit.outline.mentions("ElephantsAndRhinos")
            && let Some(body) = unit.outline.main_with_display()
        {
            unit.cut(body);
        }
        Ok(unit)
    }

    /// Removes these bytes but keeps their line breaks, so that errors have the right line numbers.
    fn cut(&mut self, bytes: Range<usize>) {
        let line_breaks = "\n".repeat(self.text[bytes.clone()].matches('\n').count());
        self.text.replace_range(bytes, &line_breaks);
        self.outline = Outline::of(&self.text);
    }

    /// The file's main type: the type that the file is named after, or else its first.
    fn main_type(&self) -> Option<&str> {
        if self.outline.is_compact() {
            return Some("CompactProgram");
        }
        let types = self.outline.types();
        let own =
            types.iter().find(|&&name| self.path.file_stem().is_some_and(|stem| stem == name));
        own.or(types.first()).copied()
    }

    /// The qualified names of its top-level types, with the main type first.
    fn classes(&self) -> Vec<String> {
        let mut names: IndexSet<&str> = self.main_type().into_iter().collect();
        // In a compact source file, the other types are nested in an implicit class.
        if !self.outline.is_compact() {
            names.extend(self.outline.types());
        }
        let qualified = |name| [self.outline.package(), vec![name]].concat().join(".");
        names.into_iter().map(qualified).collect()
    }

    /// The relative path at which `javac` expects this source, whatever name it was saved under.
    fn proper_path(&self) -> PathBuf {
        let folder: PathBuf = self.outline.package().into_iter().collect();
        folder.join(self.main_type().unwrap_or("Player")).with_extension("java")
    }

    /// The source root: the folder that holds this source's top-level package.
    fn package_root(&self) -> PathBuf {
        // We go up only through folders that match the package's name. Otherwise a long package
        // name would give a source access to distant folders.
        let package = PathBuf::from_iter(self.outline.package());
        let real = canonicalize(self.path.with_file_name(".")).unwrap_or_default();
        let depth = if real.ends_with(&package) { package.iter().count() } else { 0 };
        real.ancestors().nth(depth).unwrap_or(&real).into()
    }

    /// The Java files in this source's folder, and in the folders of the packages that it imports.
    fn neighbours(&self) -> Vec<PathBuf> {
        let root = self.package_root();
        let mut folders = vec![self.path.with_file_name(".")];
        for name in self.outline.imports() {
            // Any prefix of an imported name may be the package.
            folders.extend((1..=name.len()).map(|end| root.join(name[..end].join("/"))));
        }

        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let is_source = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == "java") && path.is_file()
        };
        let mut files: Vec<PathBuf> =
            entries.flat_map(|entry| canonicalize(entry.path())).filter(is_source).collect();
        files.sort();
        files
    }
}

impl Project {
    /// Gathers the player's file and the sources of the types that it uses, directly or indirectly.
    pub fn around(player: &Path) -> Result<Self> {
        let mut project = Self {
            units: vec![Unit::read(player)?],
            folder: None,
            is_named: true,
            is_whole: false,
        };
        let mut seen = vec![canonicalize(player)?];
        let mut unused = Vec::new();
        // Each pass reads the neighbours of the newest source, and adds one source that is needed.
        loop {
            let newest = &project.units[project.units.len() - 1];
            for file in newest.neighbours() {
                let is_replaced_by_ours = project.is_course_player() && is_course_class(&file);
                if !seen.contains(&file) && !is_replaced_by_ours {
                    if let Ok(unit) = Unit::read(&file) {
                        unused.push(unit);
                    }
                    seen.push(file);
                }
            }
            // A file that is named after a type comes before a backup that declares it too.
            unused.sort_by_key(|unit| unit.path.file_name() != unit.proper_path().file_name());
            match unused.iter().position(|unit| project.needs(unit)) {
                Some(index) => project.units.push(unused.remove(index)),
                None => break,
            }
        }

        // An editor may have put the player in a package, along with copies of the course's
        // classes. Our versions are in the default package, so the player has to move there.
        let is_in_one_package =
            project.units.iter().all(|unit| unit.outline.package() == project.outline().package());
        if project.is_course_player() && is_in_one_package {
            for unit in &mut project.units {
                if let Some(statement) = unit.outline.package_statement() {
                    unit.cut(statement);
                }
            }
        }
        Ok(project)
    }

    /// The project with the other sources in its folder, apart from tests, backups and copies.
    pub fn whole(&self) -> Self {
        let mut whole = Self { is_whole: self.folder.is_some(), ..self.clone() };
        let Some(folder) = &self.folder else { return whole };
        let is_source = |file: &PathBuf| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("java"))
                && !file.strip_prefix(folder).is_ok_and(is_leftover)
        };
        let mut files: Vec<PathBuf> = files_in(folder).filter(is_source).collect();
        // The shortest path of a class is its original, and the others are copies.
        files.sort_by_key(|file| file.as_os_str().len());

        let mut declared: IndexSet<String> = self.files_by_class().into_keys().collect();
        for unit in files.iter().take(MAX_SOURCES).flat_map(|file| Unit::read(file)) {
            let classes = unit.classes();
            let is_new = !classes.is_empty() && classes.iter().all(|name| !declared.contains(name));
            if is_new && !unit.outline.mentions("junit") {
                declared.extend(classes);
                whole.units.push(unit);
            }
        }
        whole
    }

    /// Leaves out the sources in which `javac` has found errors, and those that use them. Returns
    /// whether it is worth compiling what is left.
    pub fn leave_out_broken(&mut self, messages: &str) -> bool {
        let has_error = |unit: &mut Unit| {
            let start = format!("{}:", unit.proper_path().display());
            let mut lines = messages.lines().map(|line| line.trim_start_matches(['.', '/', '\\']));
            lines.any(|line| line.starts_with(&start) && !line.contains(": warning:"))
        };
        let main_file = self.units[0].path.clone();
        let mut broken: Vec<Unit> = self.units.extract_if(.., has_error).collect();
        let has_found_any = !broken.is_empty();
        while let Some(used) = broken.pop() {
            let uses_it = |unit: &mut Unit| {
                let uses =
                    |name: &&str| unit.outline.mentions(name) && !unit.outline.declares(name);
                used.outline.types().iter().any(uses)
            };
            broken.extend(self.units.extract_if(.., uses_it));
        }
        let may_hold_player = |first: &Unit| !self.is_named || first.path == main_file;
        has_found_any && self.units.first().is_some_and(may_hold_player)
    }

    /// Whether `unit` declares a type that the project uses but does not declare yet.
    fn needs(&self, unit: &Unit) -> bool {
        let is_path_taken = self.units.iter().any(|used| used.proper_path() == unit.proper_path());
        let is_missing = |name: &str| {
            self.units.iter().any(|used| used.outline.mentions(name))
                && !self.units.iter().any(|used| used.outline.declares(name))
        };
        !is_path_taken && unit.outline.types().into_iter().any(is_missing)
    }

    /// The original paths of the sources, with the player's file first.
    pub fn files(&self) -> Vec<PathBuf> {
        self.units.iter().map(|unit| unit.path.clone()).collect()
    }

    /// Whether the player is written against the course's classes.
    pub fn is_course_player(&self) -> bool {
        let player = &self.units[0].outline;
        let uses = |name| player.mentions(name) && !player.declares(name);
        uses("ElephantsAndRhinos") || (player.declares(COURSE_PLAYER) && uses("Player"))
    }

    /// The qualified names of the top-level types in the player's file, with the main type first.
    pub fn classes(&self) -> Vec<String> {
        self.units[0].classes()
    }

    /// The original path of each top-level type's source, by the type's qualified name.
    pub fn files_by_class(&self) -> HashMap<String, PathBuf> {
        let mut files = HashMap::new();
        for unit in &self.units {
            files.extend(unit.classes().into_iter().map(|class| (class, unit.path.clone())));
        }
        files
    }

    /// What the player's file declares and uses.
    pub fn outline(&self) -> &Outline {
        &self.units[0].outline
    }

    /// The folders in which an editor would put data files on the class path.
    pub fn resource_folders(&self) -> Vec<PathBuf> {
        let root = self.units[0].package_root();
        let resources = ["resources", "../resources", "../res"].map(|name| root.join(name));
        [root].into_iter().chain(resources.into_iter().filter(|folder| folder.is_dir())).collect()
    }

    /// The jars in `lib`, and in BlueJ's `+libs`, beside the sources or beside the `src` above them.
    pub fn libraries(&self) -> Vec<PathBuf> {
        let root = self.units[0].package_root();
        // Maven's `src/main/java` is the deepest of the usual layouts.
        let src = root.ancestors().take(3).find(|folder| folder.ends_with("src"));
        let projects = [Some(&*root), src.and_then(Path::parent)].into_iter().flatten();
        let folders = projects.flat_map(|project| ["lib", "+libs"].map(|name| project.join(name)));
        let is_own = |folder: &PathBuf| folder.symlink_metadata().is_ok_and(|found| found.is_dir());
        let jars_in =
            |folder: PathBuf| Vec::from_iter(files_in(&folder).filter(|file| is_jar(file)));
        folders.filter(is_own).flat_map(jars_in).collect()
    }

    /// Writes the sources under `root` as UTF-8, and returns the files that must be named to
    /// `javac`. These are the player's file and any file with several types, since `javac` finds a
    /// type only in the file of the same name. In a homework, every file is named.
    pub fn copy_to(&self, root: &Path) -> io::Result<Vec<PathBuf>> {
        for unit in &self.units {
            let path = root.join(unit.proper_path());
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(path, &unit.text)?;
        }

        let mut named = vec![self.units[0].proper_path()];
        for unit in &self.units[1..] {
            if unit.outline.types().len() > 1 || self.is_whole {
                named.push(unit.proper_path());
            }
        }
        Ok(named)
    }
}
