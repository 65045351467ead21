//! The crate that a Rust player in one file links to. The binary carries its sources, and compiles
//! them once for each compiler and kind of CPU.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Build;
use super::build::Options;
use crate::files::{self, BuiltFiles, CacheEntry};
use crate::platform::Scratch;
use crate::program::Environment;

const FILE: &str = "libgauntlet.rlib";

/// Embeds files of `src/`, each with its path there.
macro_rules! sources {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!(concat!("../../", $path)))),+] };
}

/// The crate's root comes first.
const SOURCES: &[(&str, &str)] = sources![
    "program/compiled/standalone.rs",
    "game/cpu.rs",
    "game/dice.rs",
    "game/digits.rs",
    "game/exhaustive.rs",
    "game/luck.rs",
    "game/mod.rs",
    "game/rules.rs",
    "game/side.rs",
    "game/solver.rs",
    "games/bad_position.rs",
    "games/built_in.rs",
    "games/elephants/board.rs",
    "games/elephants/bounds.rs",
    "games/elephants/cells.rs",
    "games/elephants/effects.rs",
    "games/elephants/gaps.rs",
    "games/elephants/greedy.rs",
    "games/elephants/herds.rs",
    "games/elephants/hunter.rs",
    "games/elephants/long_row/mod.rs",
    "games/elephants/long_row/undo.rs",
    "games/elephants/luck.rs",
    "games/elephants/mod.rs",
    "games/elephants/move_set.rs",
    "games/elephants/moves.rs",
    "games/elephants/notation.rs",
    "games/elephants/race.rs",
    "games/elephants/rules.rs",
    "games/elephants/scan.rs",
    "games/elephants/shrinking.rs",
    "games/elephants/solver.rs",
    "games/list.rs",
    "games/mod.rs",
    "games/nim/mod.rs",
    "games/nim/pile.rs",
    "games/nim/smart.rs",
    "strategies/cancel.rs",
    "strategies/factory.rs",
    "strategies/failure.rs",
    "strategies/generic.rs",
    "strategies/mcts.rs",
    "strategies/mod.rs",
    "strategies/perfect.rs",
    "strategies/roster.rs",
    "strategies/serve.rs",
    "strategies/simple.rs",
    "strategies/sloppy.rs",
    "strategies/strategy.rs",
];

/// A digest of the sources.
pub fn digest() -> String {
    files::digest(SOURCES.iter().map(|(_, text)| text))
}

/// Puts the compiled crate in the folder of a build, and returns its path.
pub fn install(build: &Build, options: &Options) -> Result<PathBuf> {
    let entry = CacheEntry::of("rust", options.words.iter().chain([&options.version]));
    let library = match entry.as_ref().and_then(CacheEntry::load) {
        Some(library) => library,
        None => {
            let library = compile(build, options)?;
            entry.inspect(|entry| entry.store(&library));
            library
        }
    };
    library.write(build.home)?;
    build.environment.hand_over(build.home)?;
    Ok(build.home.join(FILE))
}

/// All submissions share the crate, so it is compiled outside any submission's sandbox.
fn compile(build: &Build, options: &Options) -> Result<BuiltFiles> {
    let folder = Scratch::folder()?;
    for (path, text) in SOURCES {
        let file = folder.path().join(path);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, text)?;
    }
    let mut arguments: Vec<OsString> = options.words.iter().map(OsString::from).collect();
    arguments.extend(["--crate-name=gauntlet", "--crate-type=rlib"].map(OsString::from));
    // A panic inside our code then names its file as `gauntlet/…`.
    arguments.push(format!("--remap-path-prefix={}=gauntlet", folder.path().display()).into());
    arguments.extend([
        "--out-dir".into(),
        folder.path().into(),
        folder.path().join(SOURCES[0].0).into(),
    ]);

    // It runs in the player's folder too, since that may choose the toolchain.
    let environment = &Environment { sandbox: None, ..build.environment.clone() };
    if let Some(errors) = (Build { environment, ..*build }).compile(arguments)? {
        bail!("rustc failed on gauntlet's own sources\n{errors}");
    }
    Ok(BuiltFiles::read(folder.path(), |file| file.ends_with(FILE))?)
}
