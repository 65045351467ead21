//! Reads whole files, in whatever encoding they were saved, and computes digests.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::TextFormat;

const MAX_BYTES: u64 = 64 << 20;
/// The first bytes of a zip, which includes an `.xlsx` workbook.
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// The first bytes of an older Office file, such as an `.xls` workbook.
const OFFICE_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// Opens a file, or for `-` standard input.
pub(super) fn open_or_stdin(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// Reads a file of up to 64 MiB.
fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open_or_stdin(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{} is over the limit of 64 MiB", path.display());
    Ok(bytes)
}

/// Reads and decodes a text file.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_with_format(path)?.0)
}

/// Like [`read_text`], but also returns the format, so that the file can be written back in it.
pub fn read_with_format(path: &Path) -> Result<(String, TextFormat)> {
    let bytes = read_bytes(path)?;
    ensure!(
        !bytes.starts_with(ZIP_MAGIC) && !bytes.starts_with(OFFICE_MAGIC),
        "{} is a workbook or an archive, not text\nsave it as CSV or plain text",
        path.display()
    );
    Ok(TextFormat::decode(&bytes))
}

/// A SHA-256 digest of a list of byte strings, cut to 16 hex digits. Each part's length is hashed
/// too, so the boundaries between parts matter.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex_digits(hasher)
}

/// A SHA-256 digest of a file of any size, cut to 16 hex digits.
pub fn digest_of_file(path: &Path) -> io::Result<String> {
    digest_of_stream(File::open(path)?)
}

/// Like [`digest_of_file`], for all that can be read from `stream`.
pub(super) fn digest_of_stream(stream: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    let mut file = BufReader::with_capacity(1 << 20, stream);
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            break;
        }
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Ok(hex_digits(hasher))
}

fn hex_digits(hasher: Sha256) -> String {
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
