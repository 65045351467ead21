//! Whole files, in whatever encoding they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::TextFormat;

const MAX_BYTES: u64 = 64 << 20;

/// Reads a file of up to 64 MiB.
fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{} is over the limit of 64 MiB", path.display());
    Ok(bytes)
}

/// Reads and decodes a text file.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_with_format(path)?.0)
}

/// Like [`read_text`], for a file that will be written again.
pub fn read_with_format(path: &Path) -> Result<(String, TextFormat)> {
    let bytes = read_bytes(path)?;
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "{} is a workbook or an archive, not text\nsave it as CSV or plain text",
        path.display()
    );
    Ok(TextFormat::decode(&bytes))
}

/// Sixteen hex digits that tell one list of contents from another.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
