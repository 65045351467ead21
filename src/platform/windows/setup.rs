//! The set-up of each child: it starts suspended, joins a job object, and only then runs, so that
//! nothing it starts can be missed.
//!
//! The standard library has no job objects, and calling Windows for them is `unsafe`. The crates that
//! wrap them either cannot end a job with our own process, or do not tell its CPU time.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

// `Child` does not give out the thread that `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A job object: a set of processes that are killed when this is dropped, or when we are killed.
pub struct Job(OwnedHandle);

impl Job {
    /// An empty job, in which a crash opens no dialog.
    pub fn new() -> io::Result<Self> {
        // SAFETY: it takes no attributes and no name, and returns null or a handle that is ours.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and the structure is the one that its class names.
        checked(unsafe {
            SetInformationJobObject(job.handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    /// Starts a process in the job, out of reach of the console's Ctrl-C.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        let joined = checked(unsafe { AssignProcessToJobObject(self.handle(), process) });
        // SAFETY: the process handle is open.
        let resumed = joined.and_then(|()| match unsafe { NtResumeProcess(process) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it cannot be resumed ({status:#x})"))),
        });
        if resumed.is_err() {
            let _ = child.kill();
        }
        resumed.map(|()| child)
    }

    /// Starts to kill the job's processes, without waiting for them to exit.
    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// The job's accounting: its number of active processes, and the CPU time of all its processes,
    /// past and present.
    pub fn accounts(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&accounts) as u32);
        // SAFETY: the handle is open, and the structure is the one that its class names.
        checked(unsafe {
            QueryInformationJobObject(
                self.handle(),
                class,
                (&raw mut accounts).cast(),
                size,
                null_mut(),
            )
        })?;
        Ok(accounts)
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// Converts a Win32 `BOOL` into a result.
fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
