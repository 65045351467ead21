//! Another user, whom submissions run as.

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
    /// Fails unless there is such a user, and we may become them.
    pub fn named(name: &str) -> io::Result<Self> {
        let user = nix::unistd::User::from_name(name)?;
        let why = match user {
            None => format!("there is no user called '{name}'"),
            Some(user) if user.uid.is_root() => {
                format!("{name} has every right\nname a user such as nobody")
            }
            Some(_) if !rustix::process::geteuid().is_root() => {
                "only root can run a program as another user".into()
            }
            Some(user) => return Ok(Self { id: user.uid.as_raw(), group: user.gid.as_raw() }),
        };
        Err(io::Error::other(why))
    }

    /// Has `command` run as them, without any further groups.
    pub(super) fn become_in(self, command: &mut Command) {
        command.uid(self.id).gid(self.group);
    }

    /// Asks the kernel, which knows the access lists too.
    pub fn can(self, access: Access, path: &Path) -> io::Result<bool> {
        let question = match access {
            Access::Read => "-r",
            Access::Write => "-w",
            Access::Execute => "-x",
        };
        let mut test = Command::new("/bin/sh");
        self.become_in(test.args(["-c", r#"test "$0" "$1""#, question]).arg(path));
        Ok(test.status()?.success())
    }

    /// Makes them the owner of `folder` and all that is in it.
    pub fn give(self, folder: &Path) -> io::Result<()> {
        let mut entries = WalkDir::new(folder).contents_first(true).into_iter();
        entries.try_for_each(|entry| lchown(entry?.path(), Some(self.id), Some(self.group)))
    }
}
