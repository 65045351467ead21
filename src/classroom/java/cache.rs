//! Compiles our own Java classes once for each JDK, and keeps them in the user's cache folder.
//! Compiling them takes several times as long as compiling a student's player.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::classes::OurClasses;
use crate::files::{BuiltFiles, CacheEntry};
use crate::platform::Scratch;
use crate::program::Environment;
use crate::program::java::javac::{self, Failure, Javac};
use crate::program::java::jdk::version_of;

/// Writes our compiled classes to `folder`. Returns the reason if the compiler fails.
pub fn install(ours: OurClasses, javac: &Javac, folder: &Path) -> Result<Option<String>> {
    // All submissions share these classes, so they are made outside any submission's sandbox.
    let environment = Environment { sandbox: None, ..javac.environment.clone() };
    let javac = Javac { program: javac.program.clone(), environment };
    let scratch = Scratch::folder()?;
    let working = scratch.path().join("sources");
    fs::create_dir(&working)?;

    let entry = entry_for(ours, &javac, &working);
    if let Some(classes) = entry.as_ref().and_then(CacheEntry::load) {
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
    let classes =
        BuiltFiles::read(&working, |file| file.extension().is_some_and(|it| it == "class"))?;
    classes.write(folder)?;
    if let Some(entry) = entry {
        entry.store(&classes);
    }
    Ok(None)
}

/// The cache's entry for these classes, which is named after their sources, the JDK and our options.
fn entry_for(ours: OurClasses, javac: &Javac, working: &Path) -> Option<CacheEntry> {
    // A version manager's shim has one path for all JDKs, and may choose one by the working folder.
    let version = version_of(&javac.java(), &javac.environment, working).ok()?;
    let program = javac.program.to_string_lossy();
    let mut parts = vec![&*program, &version];
    parts.extend(javac::OPTIONS);
    parts.extend(ours.sources().map(|(_, text)| text));

    CacheEntry::of("java", parts)
}
