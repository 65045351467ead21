//! A tournament as a library call. It prints what this command does:
//!
//!     gauntlet tournament nim smart first random --out -

use gauntlet::{Error, Registry, Tournament};

fn main() -> Result<(), Error> {
    let registry = Registry::new();
    let results = Tournament::new(&registry, "nim")?.players(["smart", "first", "random"]).run()?;
    print!("{}", results.to_csv());
    Ok(())
}
