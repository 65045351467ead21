//! The system calls that a sandbox refuses outright, because Landlock does not cover them.

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// The calls that create sockets. Landlock checks only `bind` and `connect`, and only for plain
/// TCP. A socket can listen or send without either call, and io_uring can open a socket too.
const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];

/// The calls that change a file's permissions, owner, times or extended attributes. Landlock allows
/// them on any file that the user owns.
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
// These calls are too new for `libc`. New calls have the same number on every architecture.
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

/// The bit that marks the x32 ABI. On x86-64, each call can also be made with this bit set in its
/// number.
const X32: c_long = 0x4000_0000;

/// `open` and `openat`, each with the index of its flags argument.
const OPENS: &[(c_long, u8)] = cfg_select! {
    target_arch = "x86_64" => &[(libc::SYS_open, 1), (libc::SYS_openat, 2)],
    _ => &[(libc::SYS_openat, 2)],
};

/// The calls that can truncate a file by its name. `openat2` is refused entirely, because a filter
/// cannot read its flags.
const TRUNCATION: &[c_long] = &[libc::SYS_truncate, libc::SYS_openat2, libc::SYS_open_by_handle_at];

/// Builds a seccomp program that makes the calls above fail with "permission denied". Set
/// `covers_truncation` if Landlock is older than its third version, and so cannot restrict
/// truncation itself.
pub fn filter(covers_truncation: bool) -> Result<BpfProgram, BackendError> {
    let always_refused = |call| (call, Vec::new());
    let mut calls: Vec<_> =
        [NETWORK, ATTRIBUTES, LEGACY].concat().into_iter().map(always_refused).collect();
    if covers_truncation {
        calls.extend(TRUNCATION.iter().copied().map(always_refused));
        for &(call, flags) in OPENS {
            calls.push((call, truncating_without_writing(flags)?));
        }
    }
    #[allow(clippy::useless_conversion, reason = "a `c_long` has 32 bits on some systems")]
    let rules = calls
        .into_iter()
        .chain([(libc::SYS_socketpair, unsafe_socket_pairs()?)])
        .flat_map(|(call, cases)| [call, call | X32].map(|call| (call.into(), cases.clone())))
        .collect();

    let refuse = SeccompAction::Errno(libc::EACCES as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, architecture)?.try_into()
}

/// Matches the `socketpair` calls to refuse. Runtimes use pairs of Unix stream sockets as pipes, so
/// those are allowed, but a datagram socket could send to any address.
fn unsafe_socket_pairs() -> Result<Vec<SeccompRule>, BackendError> {
    const DOMAIN_ARGUMENT: u8 = 0;
    const TYPE_ARGUMENT: u8 = 1;
    // The higher bits of the type are flags, such as SOCK_CLOEXEC.
    let type_equals = SeccompCmpOp::MaskedEq(0xf);
    Ok(vec![
        rule(DOMAIN_ARGUMENT, SeccompCmpOp::Ne, libc::AF_UNIX)?,
        rule(TYPE_ARGUMENT, type_equals.clone(), libc::SOCK_DGRAM)?,
        rule(TYPE_ARGUMENT, type_equals, libc::SOCK_RAW)?,
    ])
}

/// Matches an `open` that truncates a file without asking to write to it. Landlock checks a file
/// that is opened for writing, but `O_TRUNC` works in the other modes too. `flags` is the index of
/// the flags argument.
fn truncating_without_writing(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let test = SeccompCmpOp::MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
    [libc::O_RDONLY, libc::O_ACCMODE]
        .into_iter()
        .map(|mode| rule(flags, test.clone(), libc::O_TRUNC | mode))
        .collect()
}

/// A rule that compares the argument at this index with `value`.
fn rule(argument: u8, test: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        test,
        value as u64,
    )?])
}
