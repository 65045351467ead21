//! What is asked of Git. Nothing here writes to a repository or to its work tree.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::platform::Scratch;

/// A repository, by the top folder of its work tree.
pub struct Repository(pub PathBuf);

impl Repository {
    /// The repository that `folder` lies in.
    pub fn around(folder: &Path) -> Result<Self> {
        let top = output(git(folder).args(["rev-parse", "--show-toplevel"]))?;
        Ok(Self(dunce::canonicalize(top.trim_end_matches(['\n', '\r']))?))
    }

    /// The id of the commit that a revision such as `HEAD~2` names.
    pub fn commit(&self, revision: &str) -> Option<String> {
        let commit = format!("{revision}^{{commit}}");
        let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", &commit];
        Some(output(git(&self.0).args(verify)).ok()?.trim().into())
    }

    /// Writes a commit's whole tree into `folder`, with those of its submodules that are checked out.
    pub fn write_tree(&self, commit: &str, folder: &Path) -> Result<()> {
        // With an index of our own, the user's stays as it is.
        let scratch = Scratch::folder()?;
        let with_own_index = || {
            let mut git = git(&self.0);
            git.env("GIT_INDEX_FILE", scratch.path().join("index"));
            git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
            git
        };
        fs::create_dir_all(folder)?;
        output(with_own_index().args(["read-tree", commit]))?;
        let prefix = format!("--prefix={}/", folder.display());
        output(with_own_index().args(["checkout-index", "--all", &prefix]))?;

        let entries = output(with_own_index().args(["ls-files", "--stage", "-z"]))?;
        // A submodule's entry is `160000 COMMIT 0`, a tab, and its path.
        let submodules = entries.split('\0').filter_map(|entry| entry.strip_prefix("160000 "));
        for (commit, path) in submodules.filter_map(|entry| entry.split_once(" 0\t")) {
            if self.0.join(path).join(".git").exists() {
                let written = Self(self.0.join(path)).write_tree(commit, &folder.join(path));
                written.with_context(|| format!("in the submodule {path}"))?;
            }
        }
        Ok(())
    }

    /// The paths in the work tree, from its top. A folder with nothing tracked in it is one path.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        let list = ["ls-files", "--cached", "--others", "--directory", "-z"];
        Ok(output(git(&self.0).args(list))?.split_terminator('\0').map(PathBuf::from).collect())
    }
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    // A Git hook that runs us sets these, for the folder that it runs in.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git.current_dir(folder).stdin(Stdio::null());
    git
}

fn output(git: &mut Command) -> Result<String> {
    let output = git.output().context("cannot run git; is it installed?")?;
    if !output.status.success() {
        bail!("git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
