//! The entry point of the command line.

use std::process::ExitCode;

use anyhow::Result;

use super::commands::Arguments;
use super::exit::{self, Exit};
use crate::game::catch_unsolvable;
use crate::platform::host;
use crate::text::terms;
use crate::{Error, Registry};

/// Does what the process's arguments ask for, and then ends every child process.
pub fn main(registry: &Registry) -> ExitCode {
    let outcome = run(Arguments::of_process(registry), registry);
    host::clean_up();
    exit::status(outcome).into()
}

fn run(arguments: Arguments, registry: &Registry) -> Result<Exit> {
    terms::use_options();
    host::take_over()?;
    catch_unsolvable(|| arguments.run(registry)).map_err(Error::from)?
}
