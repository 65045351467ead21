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

use super::system_calls;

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
    rules: RulesetCreated,
    /// Shared, so that a child frees nothing before `exec`.
    filter: Arc<BpfProgram>,
}

impl Sandbox {
    /// Allows the system's files and `readable`, but for `secrets`, and writing in `writable`.
    pub fn new(readable: &[PathBuf], writable: &[&Path], secrets: &[PathBuf]) -> io::Result<Self> {
        let readable = SYSTEM.iter().map(Path::new).chain(readable.iter().map(PathBuf::as_path));
        let readable =
            readable.flat_map(Path::canonicalize).flat_map(|path| without(path, secrets));
        let rules = rules(readable.collect(), &[writable, &[Path::new("/dev/null")]].concat());
        let rules = rules.map_err(|why| {
            io::Error::other(format!("it needs Landlock in Linux 6.7 or later ({why})"))
        })?;
        Ok(Self { rules, filter: Arc::new(system_calls::filter().map_err(io::Error::other)?) })
    }

    /// A copy for one child to enter.
    pub(super) fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { rules: self.rules.try_clone()?, filter: Arc::clone(&self.filter) })
    }

    /// Confines the calling process for good. It only makes system calls.
    pub(super) fn enter(self) -> io::Result<()> {
        for (resource, limit) in LIMITS {
            let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        let is_confined =
            self.rules.restrict_self().is_ok() && seccompiler::apply_filter(&self.filter).is_ok();
        if is_confined { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
    }
}

fn rules(readable: Vec<PathBuf>, writable: &[&Path]) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V4))?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V4)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(ABI::V4)))
}

/// Landlock can only allow, so a folder that holds a secret is replaced by its other entries.
fn without(path: PathBuf, secrets: &[PathBuf]) -> Vec<PathBuf> {
    if path.is_symlink() || secrets.contains(&path) {
        return Vec::new();
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return vec![path];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.flat_map(|entry| without(entry.path(), secrets)).collect()
}
