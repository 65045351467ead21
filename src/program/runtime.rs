//! The interpreters and the compiler that players' files need.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::java;

/// The program that runs a language.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Runtime {
    Python,
    Node,
    Java,
}

/// Where a runtime is, and what it reads.
#[derive(Clone)]
pub struct Installation {
    pub program: PathBuf,
    pub folders: Vec<PathBuf>,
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
        let (name, product) = match self {
            Self::Python => ("python3", "Python 3"),
            Self::Node => ("node", "Node.js"),
            Self::Java => ("javac", "a JDK"),
        };
        let java_home = std::env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
        let found = which::which(name).or_else(|_| which::which_in(name, java_home, ".")).ok();
        let found = found
            .with_context(|| format!("it needs {product}, and there is no `{name}` on the PATH"))?;
        Ok(if self == Self::Java { found.canonicalize()? } else { std::path::absolute(found)? })
    }

    /// Like [`find`](Self::find), but past a version manager's shim, which a sandbox would stop.
    pub fn installation(self) -> Result<Installation> {
        let found = self.find()?;
        let probe: &[&str] = match self {
            Self::Python => {
                &["-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"]
            }
            Self::Node => {
                &["-p", "[process.execPath, path.join(process.execPath, '../../lib')].join('\\n')"]
            }
            Self::Java => {
                let (program, folders) = java::find_home(&found)?;
                return Ok(Installation { program, folders });
            }
        };
        let output = Command::new(&found).args(probe).output()?;
        let paths: Vec<PathBuf> =
            String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
        ensure!(!paths.is_empty(), "{} does not run", found.display());
        Ok(Installation { program: paths[0].clone(), folders: paths })
    }
}
