//! Asks an interpreter or a JDK where it is installed, so that a sandbox can allow it to read its
//! own files.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::java;

/// Where a language's interpreter or compiler is installed.
#[derive(Clone, Default)]
pub struct Installation {
    /// The real executable, rather than a version manager's shim.
    pub program: PathBuf,
    /// The files and folders that it needs to read.
    pub folders: Vec<PathBuf>,
    /// The environment variables that lead it to the user's own packages.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Installation {
    /// Asks a Python interpreter where it is installed.
    pub fn of_python(python: &Path) -> Result<Self> {
        const PROBE: &str = "import site, sys; sys.stdout.reconfigure(encoding='utf-8'); \
            print(sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, *filter(None, sys.path), sep='\\n')";
        let mut installation = Self::as_printed_by(python, &["-c", PROBE])?;
        // The probe's second line is the base of the user's packages, which goes in a variable
        // instead.
        let user_base = installation.folders.remove(1);
        installation.variables.push(("PYTHONUSERBASE", user_base.into()));
        // A submission runs from another folder, where relative paths would lead nowhere.
        if let Some(list) = env::var_os("PYTHONPATH") {
            let absolute = env::join_paths(env::split_paths(&list).flat_map(std::path::absolute))?;
            installation.variables.push(("PYTHONPATH", absolute));
        }
        Ok(installation)
    }

    /// Asks Node.js where it is installed.
    pub fn of_node(node: &Path) -> Result<Self> {
        const PROBE: &str =
            "[process.execPath, path.join(process.execPath, '../../lib')].join('\\n')";
        Self::as_printed_by(node, &["-p", PROBE])
    }

    /// Asks the JDK that `javac` belongs to where it is installed.
    pub fn of_jdk(javac: &Path) -> Result<Self> {
        let (program, folders) = java::find_home(javac)?;
        Ok(Self { program, folders, variables: Vec::new() })
    }

    /// Asks `rustc` where its toolchain is.
    pub fn of_rust(rustc: &Path) -> Result<Self> {
        let output = Command::new(rustc).args(["--print", "sysroot"]).output()?;
        ensure!(output.status.success(), "{} does not run", rustc.display());
        let root = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
        Ok(Self {
            program: root.join("bin").join("rustc"),
            folders: vec![root],
            variables: Vec::new(),
        })
    }

    /// A tool that lies in the `bin` of its installation, beside a `lib` and an `include`.
    pub fn around(tool: &Path) -> Result<Self> {
        let bin = dunce::canonicalize(tool)?.with_file_name("");
        let folders = ["bin", "lib", "libexec", "include"].map(|name| bin.with_file_name(name));
        Ok(Self { program: tool.into(), folders: folders.into(), variables: Vec::new() })
    }

    /// Runs a tool that prints its own path and then the folders that it reads, one on each line.
    fn as_printed_by(tool: &Path, arguments: &[&str]) -> Result<Self> {
        let output = Command::new(tool).args(arguments).output()?;
        let folders: Vec<PathBuf> =
            String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
        ensure!(folders.len() > 1, "{} does not run", tool.display());
        Ok(Self { program: folders[0].clone(), folders, variables: Vec::new() })
    }
}
