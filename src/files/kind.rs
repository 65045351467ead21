//! The kinds of file that we write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::TextFormat;

/// How much of a file is looked through for the mark of its kind.
const START_BYTES: u64 = 64 << 10;

/// A kind of output.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Completes "… is not an unedited …".
    pub(super) name: &'static str,
    /// A text, in lower case, that the start of such a file has even after a person has edited it.
    pub(super) mark: &'static str,
    /// Whether the ledger is to tell an unedited file. Otherwise its writer does.
    pub(super) is_in_ledger: bool,
}

impl FileKind {
    pub const RESULTS: Self = Self::told_by_writer("results file", "pairs_split");
    pub const GRADEBOOK: Self = Self::told_by_writer("gradebook", "win_rate_points");
    pub const FEEDBACK: Self = Self::told_by_writer("feedback file", ", for ");
    pub const TEMPLATE: Self = Self::told_by_writer("template", "gauntlet");
    pub const LIST: Self = Self::in_ledger("list of submissions", "student_id");
    /// It holds a person's corrections, so it never counts as unedited.
    pub const CORRECTED_LIST: Self = Self { is_in_ledger: false, ..Self::LIST };
    pub const LOG: Self = Self::in_ledger("log", "first_mover");
    pub const STANDINGS: Self = Self::in_ledger("file of standings", "rating_low");
    pub const TIMINGS: Self = Self::in_ledger("file of timings", "mean_ns");
    pub const BENCHMARK: Self = Self::in_ledger("benchmark", "ns_low");
    pub const TRACE: Self = Self::in_ledger("trace", "candidate");
    pub const POSITIONS: Self = Self::in_ledger("file of solved positions", "left_moves");
    pub const MOVES: Self = Self::in_ledger("file of solved moves", "legal_moves");
    pub const REPORT: Self = Self::in_ledger("report", "gauntlet report");
    pub const CHART: Self = Self::in_ledger("chart", "<svg");
    pub const REPLAY: Self = Self::in_ledger("replay", "<html");
    pub const CANVAS: Self = Self::in_ledger("file for Canvas", "section");
    pub const GRADESCOPE: Self = Self::in_ledger("file for Gradescope", "output_format");

    const fn in_ledger(name: &'static str, mark: &'static str) -> Self {
        Self { name, mark, is_in_ledger: true }
    }

    const fn told_by_writer(name: &'static str, mark: &'static str) -> Self {
        Self { name, mark, is_in_ledger: false }
    }

    /// Whether the file looks like one of this kind, edited or not.
    pub(super) fn resembles(self, path: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
        read.is_ok() && TextFormat::decode(&start).0.to_lowercase().contains(self.mark)
    }
}
