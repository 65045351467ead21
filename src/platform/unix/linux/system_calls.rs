//! The system calls that a sandbox refuses outright, because Landlock does not cover them.

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Landlock checks only `bind` and `connect`, and only for plain TCP. A socket can listen or send
/// without either, and io_uring can open one.
const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];

/// Landlock lets a process change the permissions, owner and times of any file that its user owns.
const ATTRIBUTES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    FCHMODAT2,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
];
// Too new for `libc`. Such calls have the same number on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// Older forms of the same calls, which newer architectures lack.
const LEGACY: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ],
    _ => &[],
};

/// On x86-64, a call may also be made under its number with this bit set.
const X32: c_long = 0x4000_0000;

/// `open` and `openat`, each with the place of its flags among its arguments.
const OPENS: &[(c_long, u8)] = cfg_select! {
    target_arch = "x86_64" => &[(libc::SYS_open, 1), (libc::SYS_openat, 2)],
    _ => &[(libc::SYS_openat, 2)],
};

/// These can truncate a file by its name, and a filter cannot see the flags of `openat2`.
const TRUNCATION: &[c_long] = &[libc::SYS_truncate, libc::SYS_openat2, libc::SYS_open_by_handle_at];

/// A seccomp program that makes those calls fail with "permission denied". Before its third version,
/// Landlock needs it to cover truncation too.
pub fn filter(covers_truncation: bool) -> Result<BpfProgram, BackendError> {
    let whatever_the_arguments = |call| (call, Vec::new());
    let mut calls: Vec<_> =
        [NETWORK, ATTRIBUTES, LEGACY].concat().into_iter().map(whatever_the_arguments).collect();
    if covers_truncation {
        calls.extend(TRUNCATION.iter().copied().map(whatever_the_arguments));
        for &(call, flags) in OPENS {
            calls.push((call, truncating_without_writing(flags)?));
        }
    }
    #[allow(clippy::useless_conversion, reason = "a `c_long` has 32 bits on some systems")]
    let rules = calls
        .into_iter()
        .chain([(libc::SYS_socketpair, pairs_that_reach_out()?)])
        .flat_map(|(call, cases)| [call, call | X32].map(|call| (call.into(), cases.clone())))
        .collect();
    let (refuse, system) = (SeccompAction::Errno(libc::EACCES as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, system.try_into()?)?.try_into()
}

/// Runtimes use pairs of Unix stream sockets as pipes, but a datagram can be sent to any address.
fn pairs_that_reach_out() -> Result<Vec<SeccompRule>, BackendError> {
    let (domain, kind, without_flags) = (0, 1, SeccompCmpOp::MaskedEq(0xf));
    let cases = [
        (domain, SeccompCmpOp::Ne, libc::AF_UNIX),
        (kind, without_flags.clone(), libc::SOCK_DGRAM),
        (kind, without_flags, libc::SOCK_RAW),
    ];
    cases.into_iter().map(|(argument, test, value)| rule(argument, test, value)).collect()
}

/// Landlock checks a file that is opened for writing, but `O_TRUNC` works in the other modes too.
fn truncating_without_writing(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let test = SeccompCmpOp::MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
    [libc::O_RDONLY, libc::O_ACCMODE]
        .into_iter()
        .map(|mode| rule(flags, test.clone(), libc::O_TRUNC | mode))
        .collect()
}

fn rule(argument: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        test,
        value as u64,
    )?])
}
