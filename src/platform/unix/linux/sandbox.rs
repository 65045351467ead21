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
const LIMITS: [(Resource, u64); 3] =
    [(Resource::Data, 2 << 30), (Resource::Fsize, 64 << 20), (Resource::Core, 0)];

/// Limits on what a child may read, write and connect to, and on its memory.
pub struct Sandbox {
    /// Only a sandbox with a user of its own does without them.
    rules: Option<RulesetCreated>,
    /// Shared, so that a child frees nothing before `exec`.
    filter: Arc<BpfProgram>,
    user: Option<User>,
}

impl Sandbox {
    /// Allows the system's files and `readable`, but for `secrets`, and writing in `writable`. With a
    /// `user` to run as, it takes whatever the kernel offers.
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
        let rules = has_landlock.then(|| rules(&readable, writable, secrets));
        let filter = system_calls::filter(has_landlock && !is_handled(AccessFs::Truncate));
        Ok(Self {
            rules: rules.transpose().map_err(io::Error::other)?,
            filter: Arc::new(filter.map_err(io::Error::other)?),
            user,
        })
    }

    /// Whom its programs run as, if that is not us.
    pub fn user(&self) -> Option<User> {
        self.user
    }

    /// A copy for one child to enter.
    pub(super) fn try_clone(&self) -> io::Result<Self> {
        let rules = self.rules.as_ref().map(RulesetCreated::try_clone).transpose()?;
        Ok(Self { rules, filter: Arc::clone(&self.filter), user: self.user })
    }

    /// Confines the calling process for good. It only makes system calls.
    pub(super) fn enter(self) -> io::Result<()> {
        for (resource, limit) in LIMITS {
            let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        let is_confined = self.rules.is_none_or(|rules| rules.restrict_self().is_ok())
            && (seccompiler::apply_filter(&self.filter).is_ok() || self.user.is_some());
        if is_confined { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
    }
}

/// Whether this kernel's Landlock knows of such an access.
fn is_handled(access: AccessFs) -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(access).is_ok()
}

/// What an older Landlock lacks is left out.
fn rules(
    readable: &[PathBuf],
    writable: &[&Path],
    secrets: &[PathBuf],
) -> Result<RulesetCreated, RulesetError> {
    let open = readable.iter().flat_map(|path| without(path.clone(), secrets));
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

/// Landlock can only allow, so a folder that holds a secret is replaced by its other entries.
fn without(path: PathBuf, secrets: &[PathBuf]) -> Vec<PathBuf> {
    // That takes in `grades.csv.partial` and `grades.csv.old.2`.
    let mut names = std::iter::successors(Some(path.clone()), |name| {
        name.extension().map(|_| name.with_extension(""))
    });
    if path.is_symlink()
        || names.any(|name| secrets.contains(&name) && (name == path || !name.is_dir()))
    {
        return Vec::new();
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return vec![path];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.flat_map(|entry| without(entry.path(), secrets)).collect()
}
