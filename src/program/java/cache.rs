//! Compiles our own Java classes once for each JDK, and keeps them in the user's cache folder.
//! Compiling them takes several times as long as compiling a student's player.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use anyhow::Result;
use etcetera::BaseStrategy;

use super::classes::Library;
use super::javac::{self, Failure, Javac};
use super::jdk::version_of;
use crate::files::digest;
use crate::platform::Scratch;
use crate::program::Environment;

/// The file in an entry of the cache that holds the digest of its classes.
const DIGEST_FILE: &str = "digest";

/// Held while an entry is looked up and filled, so that players which are prepared at the same time
/// wait for one compilation.
static FILLING: Mutex<()> = Mutex::new(());

/// Writes the compiled classes of `library` to `folder`. Returns the reason if the compiler fails.
pub fn install(library: Library, javac: &Javac, folder: &Path) -> Result<Option<String>> {
    // All submissions share these classes, so they are made away from this one's user and files.
    let environment = Environment { sandbox: None, working: None, ..javac.environment.clone() };
    let javac = Javac { program: javac.program.clone(), environment };

    let entry = entry_for(library, &javac);
    let _filling = FILLING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(classes) = entry.as_deref().and_then(load) {
        classes.write(folder)?;
        return Ok(None);
    }

    let classes = match compile(library, &javac)? {
        Ok(classes) => classes,
        Err(why) => return Ok(Some(why)),
    };
    classes.write(folder)?;
    if let Some(entry) = entry {
        // A cache that cannot be written only costs time.
        let _ = store(&classes, &entry);
    }
    Ok(None)
}

/// The folder that is named after all that decides what `library` compiles to.
fn entry_for(library: Library, javac: &Javac) -> Option<PathBuf> {
    // A version manager's shim keeps its path when it changes the JDK, so the JDK is asked.
    let version = version_of(&javac.java(), &javac.environment).ok()?;
    let program = javac.program.to_string_lossy();
    let mut parts = vec![&*program, &version];
    parts.extend(javac::OPTIONS);
    parts.extend(library.sources().map(|(_, text)| text));

    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    Some(cache.join("gauntlet").join("java").join(digest(parts)))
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

/// Compiles `library` in a temporary folder. The inner `Err` says why the compiler failed.
fn compile(library: Library, javac: &Javac) -> Result<Result<ClassFiles, String>> {
    let scratch = Scratch::folder()?;
    let folder = scratch.path().join("library");
    fs::create_dir(&folder)?;
    for (name, text) in library.sources() {
        fs::write(folder.join(name), text)?;
    }
    Ok(match javac.run(&folder, &library.files(), std::slice::from_ref(&folder))? {
        None => Ok(ClassFiles::read(&folder)?),
        Some(Failure::Breakdown(why)) => Err(why),
        Some(Failure::Errors(errors)) => Err(format!(
            "javac failed on gauntlet's own classes, which need JDK 8 or later\n{errors}"
        )),
    })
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
