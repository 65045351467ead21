//! One submission's marks.

use crate::classroom::Rubric;
use crate::program::DOES_NOT_COMPILE;
use crate::results::stats::Tally;

/// The gradebook's columns for the two parts that every rubric has.
pub const LEGAL_PLAY: &str = "legal_play";
/// See [`LEGAL_PLAY`].
pub const WIN_RATE: &str = "win_rate_points";
/// The columns for the parts that a rubric for a Nim homework may add.
pub const SMART_PLAYER: &str = "smart_player";
/// See [`SMART_PLAYER`].
pub const STUPID_PLAYER: &str = "stupid_player";
/// See [`SMART_PLAYER`].
pub const COMPILES: &str = "compiles";

/// The points for each part, and why.
#[derive(Default)]
pub struct Marks {
    /// The helpers, then legal play, then the win rate, then any parts for a Nim homework.
    pub parts: Vec<Mark>,
    pub tally: Tally,
    /// Where the player was found, unless it was handed in by itself.
    pub player: Option<String>,
    /// How a Nim class was called.
    pub binding: Option<String>,
    /// Why nothing could be tried, if so. Its first line is short.
    pub obstacle: Option<String>,
    /// For the instructor alone.
    pub notes: Vec<String>,
    /// Whether a person should look at it, since the lost points may not be the team's fault. The
    /// first note then says why.
    pub needs_review: bool,
}

/// One line of the rubric.
pub struct Mark {
    pub name: &'static str,
    pub points: f64,
    /// Full marks, without extra credit.
    pub out_of: f64,
    pub passed: bool,
    /// For the team, so it must not give away the deals.
    pub feedback: String,
}

impl Mark {
    /// All the points, unless there is something to complain of.
    pub fn unless(complaint: Option<String>, name: &'static str, out_of: f64) -> Self {
        let passed = complaint.is_none();
        Self {
            name,
            points: if passed { out_of } else { 0.0 },
            out_of,
            passed,
            feedback: complaint.unwrap_or_default(),
        }
    }

    /// Whether the gradebook has a column for it.
    pub fn is_scored(&self) -> bool {
        self.out_of > 0.0 || self.name == WIN_RATE
    }
}

/// The names of the parts for a Nim homework, and their points, which may be 0.
pub fn homework_parts(rubric: &Rubric) -> [(&'static str, f64); 3] {
    [
        (SMART_PLAYER, rubric.smart_player.points.0),
        (STUPID_PLAYER, rubric.stupid_player.points.0),
        (COMPILES, rubric.compiles.points.0),
    ]
}

/// The first line of a reason, with the second unless that only introduces what follows it.
pub fn in_one_line(reason: &str) -> String {
    let mut lines = reason.lines();
    let first = lines.next().unwrap_or_default().trim_end_matches(':');
    match lines.next().filter(|second| !second.ends_with(':')) {
        Some(second) => format!("{first}: {}", second.trim()),
        None => first.into(),
    }
}

impl Marks {
    /// No points, because of `obstacle`.
    pub fn nothing(rubric: &Rubric, obstacle: String) -> Self {
        let helpers = rubric.helpers.iter().map(|(helper, points)| (helper.name(), points.0));
        let others =
            [(LEGAL_PLAY, rubric.legal_play.points.0), (WIN_RATE, rubric.out_of_for_tiers())];
        let parts = helpers
            .chain(others)
            .chain(homework_parts(rubric).into_iter().filter(|&(_, out_of)| out_of > 0.0))
            .map(|(name, out_of)| Mark::unless(Some(String::new()), name, out_of));
        let note = in_one_line(&obstacle);
        Self {
            parts: parts.collect(),
            needs_review: !obstacle.starts_with(DOES_NOT_COMPILE),
            obstacle: Some(obstacle),
            notes: vec![note],
            ..Self::default()
        }
    }

    /// Cuts `text` out of all that it says.
    pub fn omit(&mut self, text: &str) {
        let feedback = self.parts.iter_mut().map(|part| &mut part.feedback);
        for said in feedback.chain(&mut self.obstacle).chain(&mut self.notes) {
            *said = said.replace(text, "");
        }
    }

    /// The sum of the parts.
    pub fn total(&self) -> f64 {
        // Rounded, so that tenths add up as they do on paper.
        (self.parts.iter().map(|part| part.points).sum::<f64>() * 1e6).round() / 1e6
    }
}
