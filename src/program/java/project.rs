//! A player's Java file, with the files beside it that it uses.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dunce::canonicalize;
use indexmap::IndexSet;

use super::is_course_class;
use super::outline::Outline;
use crate::files::read_text;

/// The player's file first.
pub struct Project {
    units: Vec<Unit>,
}

struct Unit {
    path: PathBuf,
    text: String,
    outline: Outline,
}

impl Unit {
    fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let mut unit = Self { path: path.into(), outline: Outline::of(&text), text };
        // We have no windows, and never call a course player's `main`.
        if unit.outline.mentions("ElephantsAndRhinos") {
            unit.cut(unit.outline.main_with_display());
        }
        Ok(unit)
    }

    /// Takes these bytes out. The lines keep their numbers.
    fn cut(&mut self, bytes: Option<Range<usize>>) {
        if let Some(bytes) = bytes {
            self.text
                .replace_range(bytes.clone(), &"\n".repeat(self.text[bytes].matches('\n').count()));
            self.outline = Outline::of(&self.text);
        }
    }

    /// The type that the file is about: the one that it is named after, or else its first.
    fn main_type(&self) -> Option<&str> {
        if self.outline.is_compact() {
            return Some("CompactProgram");
        }
        let types = self.outline.types();
        let own =
            types.iter().find(|&&name| self.path.file_stem().is_some_and(|stem| stem == name));
        own.or(types.first()).copied()
    }

    /// Where javac expects it, whatever it was saved as.
    fn proper_path(&self) -> PathBuf {
        let folder: PathBuf = self.outline.package().into_iter().collect();
        folder.join(self.main_type().unwrap_or("Player")).with_extension("java")
    }

    /// The folder that holds its package.
    fn package_root(&self) -> PathBuf {
        // Going up only through folders that the package names keeps a source from reaching far.
        let package = PathBuf::from_iter(self.outline.package());
        let real = canonicalize(self.path.with_file_name(".")).unwrap_or_default();
        let depth = if real.ends_with(&package) { package.iter().count() } else { 0 };
        real.ancestors().nth(depth).unwrap_or(&real).into()
    }

    /// The sources in its own folder, and in those of the packages that it imports.
    fn neighbours(&self) -> Vec<PathBuf> {
        let (root, mut folders) = (self.package_root(), vec![self.path.with_file_name(".")]);
        for name in self.outline.imports() {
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
    /// Gathers the sources whose types the player names, directly or not.
    pub fn around(player: &Path) -> Result<Self> {
        let mut project = Self { units: vec![Unit::read(player)?] };
        let (mut seen, mut unused) = (vec![canonicalize(player)?], Vec::new());
        loop {
            for file in project.units.last().into_iter().flat_map(Unit::neighbours) {
                if !(seen.contains(&file) || project.is_course_player() && is_course_class(&file)) {
                    unused.extend(Unit::read(&file));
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
        // An editor may have put it in a package, with copies of the course's classes. Ours are in none.
        let is_in_one_package =
            project.units.iter().all(|unit| unit.outline.package() == project.outline().package());
        if project.is_course_player() && is_in_one_package {
            project.units.iter_mut().for_each(|unit| unit.cut(unit.outline.package_statement()));
        }
        Ok(project)
    }

    fn needs(&self, unit: &Unit) -> bool {
        let any =
            |test: &dyn Fn(&Outline) -> bool| self.units.iter().any(|used| test(&used.outline));
        let is_taken = self.units.iter().any(|used| used.proper_path() == unit.proper_path());
        let is_wanted =
            |name: &&str| any(&|used| used.mentions(name)) && !any(&|used| used.declares(name));
        !is_taken && unit.outline.types().iter().any(is_wanted)
    }

    /// Where the sources came from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.units.iter().map(|unit| unit.path.clone()).collect()
    }

    /// Whether the player is written against the course's classes.
    pub fn is_course_player(&self) -> bool {
        let player = &self.units[0].outline;
        let uses = |name| player.mentions(name) && !player.declares(name);
        uses("ElephantsAndRhinos") || player.declares(super::COURSE_PLAYER) && uses("Player")
    }

    /// The top-level types in the player's file, with their package. Its main type comes first.
    pub fn classes(&self) -> Vec<String> {
        let player = &self.units[0];
        let others = player.outline.types().into_iter().filter(|_| !player.outline.is_compact());
        let names: IndexSet<&str> = player.main_type().into_iter().chain(others).collect();
        names
            .into_iter()
            .map(|name| [player.outline.package(), vec![name]].concat().join("."))
            .collect()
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

    /// Writes the sources as UTF-8, and returns those that javac would not find by itself.
    pub fn copy_to(&self, root: &Path) -> io::Result<Vec<PathBuf>> {
        for unit in &self.units {
            let path = root.join(unit.proper_path());
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(path, &unit.text)?;
        }
        let (player, others) = (&self.units[0], &self.units[1..]);
        let shared = others.iter().filter(|unit| unit.outline.types().len() > 1);
        Ok([player].into_iter().chain(shared).map(Unit::proper_path).collect())
    }
}
