//! The folder where we keep what can be made again.

use std::io;
use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder of this name in the user's cache. It may not exist yet.
pub fn cache_folder(name: &str) -> io::Result<PathBuf> {
    let places = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(places.cache_dir().join("gauntlet").join(name))
}
