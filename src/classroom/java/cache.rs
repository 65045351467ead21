//! Compiles our own Java classes once for each JDK, and keeps them in the user's cache folder.
//! Compiling them takes several times as long as compiling a student's player.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;

use super::classes::OurClasses;
use crate::files::{cache_folder, digest};
use crate::platform::Scratch;
use crate::program::Environment;
use crate::program::java::javac::{self, Failure, Javac};
use crate::program::java::jdk::version_of;

/// The file in an entry of the cache that holds the digest of its classes.
const DIGEST_FILE: &str = "digest";

/// Writes our compiled classes to `folder`. Returns the reason if the compiler fails.
pub fn install(ours: OurClasses, javac: &Javac, folder: &Path) -> Result<Option<String>> {
    // All submissions share these classes, so they are made outside any submission's sandbox.
    let environment = Environment { sandbox: None, ..javac.environment.clone() };
    let javac = Javac { program: javac.program.clone(), environment };
    let scratch = Scratch::folder()?;
    let working = scratch.path().join("sources");
    fs::create_dir(&working)?;

    let entry = entry_for(ours, &javac, &working);
    if let Some(classes) = entry.as_deref().and_then(load) {
        classes.write(folder)?;
        return Ok(None);
    }

    ours.write_sources(&working)?;
    let files = [ours.entry_points(), ours.api()].concat();
    match javac.run(&working, &files, std::slice::from_ref(&working))? {
        Some(Failure::Breakdown(why)) => return Ok(Some(why)),
        Some(Failure::Errors(errors)) => {
            return Ok(Some(format!("javac failed on gauntlet's own classes\n{errors}")));
        }
        None => {}
    }
    let classes = ClassFiles::read(&working)?;
    classes.write(folder)?;
    if let Some(entry) = entry {
        // A cache that cannot be written only costs time.
        let _ = store(&classes, &entry);
    }
    Ok(None)
}

/// The cache's folder for these classes, which is named after their sources, the JDK and our options.
fn entry_for(ours: OurClasses, javac: &Javac, working: &Path) -> Option<PathBuf> {
    // A version manager's shim has one path for all JDKs, and may choose one by the working folder.
    let version = version_of(&javac.java(), &javac.environment, working).ok()?;
    let program = javac.program.to_string_lossy();
    let mut parts = vec![&*program, &version];
    parts.extend(javac::OPTIONS);
    parts.extend(ours.sources().map(|(_, text)| text));

    Some(cache_folder("java").ok()?.join(digest(parts)))
}

/// The classes in an entry, unless some are missing or damaged.
fn load(entry: &Path) -> Option<ClassFiles> {
    let classes = ClassFiles::read(entry).ok()?;
    let expected = fs::read_to_string(entry.join(DIGEST_FILE)).ok()?;
    (classes.digest() == expected).then_some(classes)
}

/// Replaces an entry. Another process that reads it meanwhile finds a wrong digest, and compiles.
fn store(classes: &ClassFiles, entry: &Path) -> io::Result<()> {
    if entry.exists() {
        fs::remove_dir_all(entry)?;
    }
    classes.write(entry)?;
    fs::write(entry.join(DIGEST_FILE), classes.digest())
}

/// The contents of some class files, by their names.
struct ClassFiles(BTreeMap<OsString, Vec<u8>>);

impl ClassFiles {
    fn read(folder: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for file in fs::read_dir(folder)? {
            let file = file?;
            if file.path().extension().is_some_and(|extension| extension == "class") {
                files.insert(file.file_name(), fs::read(file.path())?);
            }
        }
        Ok(Self(files))
    }

    fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for (name, bytes) in &self.0 {
            fs::write(folder.join(name), bytes)?;
        }
        Ok(())
    }

    fn digest(&self) -> String {
        digest(self.0.iter().flat_map(|(name, bytes)| [name.as_encoded_bytes(), bytes]))
    }
}
