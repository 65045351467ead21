//! Runs submissions as another user.

use std::io;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

use crate::platform::Access;

/// A user without privileges.
#[derive(Clone, Copy)]
pub struct User {
    id: u32,
    group: u32,
}

impl User {
    /// Looks up a user. Fails if there is no such user, if the user is root, or if we are not root.
    pub fn named(name: &str) -> io::Result<Self> {
        let Some(user) = nix::unistd::User::from_name(name)? else {
            return Err(io::Error::other(format!("there is no user called '{name}'")));
        };
        if user.uid.is_root() {
            let why = format!("{name} has every right\nname a user such as nobody");
            return Err(io::Error::other(why));
        }
        if !rustix::process::geteuid().is_root() {
            return Err(io::Error::other("only root can run a program as another user"));
        }
        Ok(Self { id: user.uid.as_raw(), group: user.gid.as_raw() })
    }

    /// Makes `command` run as this user, with no supplementary groups.
    pub(super) fn become_in(self, command: &mut Command) {
        command.uid(self.id).gid(self.group);
    }

    /// Whether this user has such access to `path`. It runs `test` as the user, so that access
    /// control lists count too.
    pub fn can(self, access: Access, path: &Path) -> io::Result<bool> {
        let flag = match access {
            Access::Read => "-r",
            Access::Write => "-w",
            Access::Execute => "-x",
        };
        let mut test = Command::new("/bin/sh");
        self.become_in(test.args(["-c", r#"test "$0" "$1""#, flag]).arg(path));
        Ok(test.status()?.success())
    }

    /// Makes this user the owner of `folder` and everything in it.
    pub fn give(self, folder: &Path) -> io::Result<()> {
        for entry in WalkDir::new(folder).contents_first(true) {
            lchown(entry?.path(), Some(self.id), Some(self.group))?;
        }
        Ok(())
    }
}
