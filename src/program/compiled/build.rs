//! Makes an executable of a player's sources, or takes it from the cache.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::files::{BuiltFiles, CacheEntry, read_text};
use crate::platform::files::make_executable;
use crate::program::discovery::name_of;
use crate::program::{DOES_NOT_COMPILE, Environment, Launch, run_tool};

/// How long a compiler may take.
const COMPILE_TIME: Duration = Duration::from_mins(2);
/// How many lines of its messages are shown.
const LINES_SHOWN: usize = 60;

/// What differs between compiled languages.
pub struct Compiler {
    /// The files of the player `main` that `file`, whose source is `text`, needs directly.
    pub imports: fn(main: &Path, file: &Path, text: &str) -> Vec<PathBuf>,
    /// Finds the options for this machine. An error says why the tool is of no use.
    pub options: fn(&Build) -> Result<Options>,
    /// Compiles the player into [`Build::executable`], and lists what it read in [`Build::rules`].
    /// Returns the compiler's messages if the sources have errors.
    pub compile: fn(&Build, &Options) -> Result<Option<String>>,
}

/// How a compiler is to be run on this machine.
pub struct Options {
    pub words: Vec<String>,
    /// All else that its output depends on, besides the player's sources.
    pub version: String,
}

/// One player that is to be built.
pub struct Build<'a> {
    /// The player's sources, with the main file first.
    pub files: &'a [PathBuf],
    pub tool: &'a Path,
    /// A folder for the build alone.
    pub home: &'a Path,
    pub environment: &'a Environment,
}

/// A player that has been built.
pub struct Built {
    pub executable: PathBuf,
    /// The files that the compiler read, and that were not known to be among the sources.
    pub other_inputs: Vec<PathBuf>,
}

impl Build<'_> {
    /// Builds the player. The inner error says why it cannot play.
    pub fn run(&self, compiler: &Compiler) -> Result<Result<Built, String>> {
        let options = match (compiler.options)(self) {
            Ok(options) => options,
            Err(why) => return Ok(Err(format!("{why:#}"))),
        };
        // A submission is built once, and nobody else's build is to be found in its place.
        let entry = self.cache_entry(&options).filter(|_| self.environment.home.is_none());
        let mut built = Built { executable: self.executable(), other_inputs: Vec::new() };
        if let Some(files) = entry.as_ref().and_then(CacheEntry::load) {
            files.write(self.home)?;
        } else {
            match (compiler.compile)(self, &options) {
                Ok(None) => {}
                Ok(Some(errors)) => return Ok(Err(format!("{DOES_NOT_COMPILE}\n{errors}"))),
                Err(why) => return Ok(Err(format!("its compiler failed: {why:#}"))),
            }
            let rules = read_text(&self.rules())?;
            built.other_inputs = self.unknown_inputs(&rules);
            let is_known = built.other_inputs.is_empty() && !rules.contains("# env-dep:");
            // A source that was saved meanwhile may not be the one that the entry is named after.
            if let Some(entry) =
                entry.filter(|it| is_known && self.cache_entry(&options).as_ref() == Some(it))
            {
                entry.store(&BuiltFiles::read(self.home, |file| file == built.executable)?);
            }
        }
        // A submission could leave a link here, to a file that is not its own.
        ensure!(built.executable.symlink_metadata()?.is_file(), "the compiler made no executable");
        make_executable(&built.executable)?;
        Ok(Ok(built))
    }

    fn cache_entry(&self, options: &Options) -> Option<CacheEntry> {
        let mut inputs = vec![options.version.clone().into_bytes(), options.words.join(" ").into()];
        for file in self.files {
            inputs.extend([self.relative(file).into_encoded_bytes(), fs::read(file).ok()?]);
        }
        CacheEntry::of("players", inputs)
    }

    /// The files that these rules for `make` depend on, apart from the player's known sources.
    fn unknown_inputs(&self, rules: &str) -> Vec<PathBuf> {
        let known: Vec<PathBuf> = self.files.iter().flat_map(dunce::canonicalize).collect();
        let rules = rules.replace("\\ ", "\0");
        let files =
            rules.split_whitespace().map(|word| self.folder().join(word.replace('\0', " ")));
        let is_unknown = |file: &PathBuf| file.is_file() && !known.contains(file);
        files.flat_map(dunce::canonicalize).filter(is_unknown).collect()
    }

    /// Where the executable goes.
    pub fn executable(&self) -> PathBuf {
        self.home.join(format!("player{EXE_SUFFIX}"))
    }

    /// Where the compiler lists the files that it has read, as rules for `make`.
    pub fn rules(&self) -> PathBuf {
        self.home.join("player.d")
    }

    /// The main file's folder. The compiler runs there, so that its messages have short paths.
    fn folder(&self) -> PathBuf {
        self.files[0].with_file_name(".")
    }

    /// A source's path as the compiler is given it.
    pub fn relative(&self, file: &Path) -> OsString {
        let within = file.strip_prefix(self.files[0].parent().unwrap_or(Path::new("")));
        let path = within.map_or_else(|_| file.into(), Path::to_owned);
        // A name must not be taken for an option, or for a file of options.
        let is_plain = !path.to_string_lossy().starts_with(['-', '@']);
        if is_plain { path.into() } else { Path::new(".").join(path).into() }
    }

    /// Runs the tool in the player's folder and its sandbox. Returns its messages if it has found errors.
    pub fn compile(&self, arguments: Vec<OsString>) -> Result<Option<String>> {
        let (status, printed) = run_tool(&self.launch(arguments), &self.folder(), COMPILE_TIME)?;
        let messages = Vec::from_iter(printed.lines().take(LINES_SHOWN)).join("\n");
        match status.code() {
            Some(0) => Ok(None),
            Some(1) => Ok(Some(messages)),
            _ => bail!("{status}\n{messages}"),
        }
    }

    /// What the tool prints for these arguments, with which it must succeed.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let launch = self.launch(arguments.iter().map(OsString::from).collect());
        let (status, printed) = run_tool(&launch, &self.folder(), COMPILE_TIME)?;
        ensure!(status.success(), "{} does not run\n{}", name_of(self.tool), printed.trim());
        Ok(printed)
    }

    fn launch(&self, arguments: Vec<OsString>) -> Launch {
        let words = [vec![self.tool.into()], arguments].concat();
        Launch { words, environment: self.environment.clone() }
    }
}
