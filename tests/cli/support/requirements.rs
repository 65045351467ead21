//! What a test needs of the machine. A test that lacks something is skipped, but fails in CI.

use std::io::Write;
use std::path::PathBuf;
use std::thread;

use super::Folder;

/// Whether the machine has what a test needs. If not, the test is skipped.
///
/// `sandbox` stands for a kernel with Landlock, `namespaces` for the right to make user namespaces,
/// `linux` for that system, and `root` for root's rights. Anything else is a program.
pub fn has(requirement: &str) -> bool {
    let is_met = match requirement {
        "sandbox" => kernel_has_landlock(),
        "namespaces" => {
            let unshare = "unshare --map-root-user --pid --kill-child --mount-proc true";
            Folder::new().shell(unshare).status == Some(0)
        }
        "linux" => cfg!(target_os = "linux"),
        "root" => rustix::process::geteuid().is_root(),
        program => is_installed(program),
    };
    if !is_met {
        skip(&format!("it needs `{requirement}`"));
    }
    is_met
}

/// The kernel is asked, and not the binary, so that a broken sandbox cannot skip its own tests.
#[cfg(target_os = "linux")]
fn kernel_has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn kernel_has_landlock() -> bool {
    false
}

fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

/// Says that the test is about to return early, or fails it if `CI` is set.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "cannot skip in CI: {reason}");
    // Written directly, since the harness hides what `eprintln!` says in a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped {}: {reason}", thread::current().name().unwrap());
}

/// Skips the test unless the machine [`has`] all of these.
macro_rules! needs {
    ($($program:expr),+) => {
        if !($($crate::support::has($program))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

/// `GAUNTLET_TEST_JDKS` lists the `bin` folders of more JDKs to try, as the PATH does.
pub fn jdks() -> Vec<PathBuf> {
    let others = std::env::var_os("GAUNTLET_TEST_JDKS")
        .map(|list| Vec::from_iter(std::env::split_paths(&list)));
    let own = is_installed("javac").then(PathBuf::new);
    others.into_iter().flatten().chain(own).collect()
}
