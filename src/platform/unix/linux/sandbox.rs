//! Confines other people's code: Landlock for files, seccomp for sockets, and limits on memory.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::BpfProgram;

use super::{User, system_calls};

/// What any program may need to read. Most of `/proc` is left out: it shows our command line.
const SYSTEM: [&str; 19] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/cgroups",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
];
/// The resource limits: 2 GiB of data, 64 MiB for each file written, and no core dumps.
const LIMITS: [(Resource, u64); 3] =
    [(Resource::Data, 2 << 30), (Resource::Fsize, 64 << 20), (Resource::Core, 0)];

/// Limits on what a child may read, write and connect to, and on its memory.
pub struct Sandbox {
    /// The Landlock rules. They may be missing only if the sandbox has a user of its own.
    rules: Option<RulesetCreated>,
    /// The seccomp filter. It is shared so that dropping it in a child, before `exec`, frees no
    /// memory.
    filter: Arc<BpfProgram>,
    user: Option<User>,
}

impl Sandbox {
    /// Creates a sandbox that may read the system's files and `readable`, except for `secrets`, and
    /// may write in `writable`.
    ///
    /// Without a `user` to run as, Landlock and seccomp are required. With one, they are used if
    /// the kernel has them.
    pub fn new(
        readable: &[PathBuf],
        writable: &[&Path],
        secrets: &[PathBuf],
        user: Option<User>,
    ) -> io::Result<Self> {
        let has_landlock = is_handled(AccessFs::ReadFile);
        if !has_landlock && user.is_none() {
            return Err(io::Error::other(
                "this kernel has no Landlock, which came with Linux 5.13",
            ));
        }

        let readable = SYSTEM.iter().map(Path::new).chain(readable.iter().map(PathBuf::as_path));
        let readable: Vec<PathBuf> = readable.flat_map(Path::canonicalize).collect();

        let rules = if has_landlock {
            Some(rules(&readable, writable, secrets).map_err(io::Error::other)?)
        } else {
            None
        };
        let must_filter_truncation = has_landlock && !is_handled(AccessFs::Truncate);
        let filter = system_calls::filter(must_filter_truncation).map_err(io::Error::other)?;
        Ok(Self { rules, filter: Arc::new(filter), user })
    }

    /// The user that sandboxed programs run as, if that is not our own.
    pub fn user(&self) -> Option<User> {
        self.user
    }

    /// A copy for one child to enter.
    pub(super) fn try_clone(&self) -> io::Result<Self> {
        let rules = self.rules.as_ref().map(RulesetCreated::try_clone).transpose()?;
        Ok(Self { rules, filter: Arc::clone(&self.filter), user: self.user })
    }

    /// Confines the calling process permanently. This only makes system calls, so it is safe
    /// between `fork` and `exec`.
    pub(super) fn enter(self) -> io::Result<()> {
        for (resource, limit) in LIMITS {
            let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        if let Some(rules) = self.rules
            && rules.restrict_self().is_err()
        {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let is_filtered = seccompiler::apply_filter(&self.filter).is_ok();
        if !is_filtered && self.user.is_none() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        Ok(())
    }
}

/// Whether this kernel's Landlock can restrict this kind of access.
fn is_handled(access: AccessFs) -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(access).is_ok()
}

/// Builds the Landlock rules. Any restriction that an older kernel lacks is left out.
fn rules(
    readable: &[PathBuf],
    writable: &[&Path],
    secrets: &[PathBuf],
) -> Result<RulesetCreated, RulesetError> {
    let open = readable.iter().flat_map(|path| without_secrets(path.clone(), secrets));
    // Python lists a folder before it imports from it.
    let listed = readable.iter().filter(|path| path.is_dir() && !secrets.contains(path));
    let writable = writable.iter().copied().chain([Path::new("/dev/null")]);
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V4))?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(open, AccessFs::from_read(ABI::V4)))?
        .add_rules(path_beneath_rules(listed, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(ABI::V4)))
}

/// Whether `path` is one of `secrets`, or a secret file's name with further extensions, such as
/// `grades.csv.partial` or `grades.csv.old.2`.
fn is_secret(path: &Path, secrets: &[PathBuf]) -> bool {
    let mut name = path.to_owned();
    if secrets.contains(&name) {
        return true;
    }
    while name.extension().is_some() {
        name = name.with_extension("");
        if secrets.contains(&name) && !name.is_dir() {
            return true;
        }
    }
    false
}

/// The paths that together cover everything under `path` except secrets. Landlock has no rule that
/// denies, so a folder that holds a secret is replaced by its other entries. Symbolic links among
/// those entries are left out.
fn without_secrets(path: PathBuf, secrets: &[PathBuf]) -> Vec<PathBuf> {
    if path.is_symlink() || is_secret(&path, secrets) {
        return Vec::new();
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return vec![path];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.flat_map(|entry| without_secrets(entry.path(), secrets)).collect()
}
