//! The interpreters and the compiler that players' files need.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::java;
use crate::platform::PYTHON_NAMES;

/// Prints the interpreter, the base of the user site, and then every folder that it reads.
const PYTHON_PROBE: &str = "import site, sys; sys.stdout.reconfigure(encoding='utf-8'); \
    print(sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, *filter(None, sys.path), sep='\\n')";
const NODE_PROBE: &str = "[process.execPath, path.join(process.execPath, '../../lib')].join('\\n')";

/// The program that runs a language.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Runtime {
    Python,
    Node,
    Java,
}

/// Where a runtime is, and what it reads.
#[derive(Clone, Default)]
pub struct Installation {
    pub program: PathBuf,
    pub folders: Vec<PathBuf>,
    /// What leads it to the user's own packages.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Runtime {
    /// The runtime that a file's extension calls for.
    pub fn of(file: &Path) -> Option<Self> {
        match &*file.extension()?.to_str()?.to_lowercase() {
            "py" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::Node),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    /// The interpreter, or for Java the compiler, which has `java` beside it.
    pub fn find(self) -> Result<PathBuf> {
        let (names, product) = match self {
            Self::Python => (PYTHON_NAMES, "Python 3"),
            Self::Node => (&["node"][..], "Node.js"),
            Self::Java => (&["javac"][..], "a JDK"),
        };
        let java_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
        let on_path = names
            .iter()
            .flat_map(which::which_all)
            .flatten()
            .find(|program| !is_placeholder(program));
        let found = on_path.or_else(|| which::which_in(names[0], java_home, ".").ok());
        let found = found.with_context(|| {
            format!("it needs {product}, and there is no `{}` on the PATH", names[0])
        })?;
        Ok(if self == Self::Java {
            dunce::canonicalize(found)?
        } else {
            std::path::absolute(found)?
        })
    }

    /// Like [`find`](Self::find), but past a version manager's shim, which a sandbox would stop.
    pub fn installation(self) -> Result<Installation> {
        let found = self.find()?;
        let probe = match self {
            Self::Python => ["-c", PYTHON_PROBE],
            Self::Node => ["-p", NODE_PROBE],
            Self::Java => {
                let (program, folders) = java::find_home(&found)?;
                return Ok(Installation { program, folders, variables: Vec::new() });
            }
        };
        let output = Command::new(&found).args(probe).output()?;
        let mut folders: Vec<PathBuf> =
            String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
        ensure!(folders.len() > 1, "{} does not run", found.display());
        let mut variables = Vec::new();
        if self == Self::Python {
            variables.push(("PYTHONUSERBASE", folders.remove(1).into()));
            // A submission runs from another folder.
            if let Some(list) = env::var_os("PYTHONPATH") {
                variables.push((
                    "PYTHONPATH",
                    env::join_paths(env::split_paths(&list).flat_map(std::path::absolute))?,
                ));
            }
        }
        Ok(Installation { program: folders[0].clone(), folders, variables })
    }
}

/// Windows has a `python.exe` that only points to its Store, where the Store's real one would be too.
fn is_placeholder(program: &Path) -> bool {
    program.iter().any(|folder| folder.eq_ignore_ascii_case("WindowsApps"))
        && !Command::new(program)
            .arg("--version")
            .output()
            .is_ok_and(|output| output.status.success())
}
