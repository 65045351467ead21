//! One submission's marks.

use crate::classroom::Rubric;
use crate::program::DOES_NOT_COMPILE;
use crate::results::stats::Tally;

/// The gradebook's column for legal play.
pub const LEGAL_PLAY: &str = "legal_play";
/// The gradebook's column for the points that the win rate earns.
pub const WIN_RATE: &str = "win_rate_points";
/// The gradebook's column for a Nim homework's smart player.
pub const SMART_PLAYER: &str = "smart_player";
/// The gradebook's column for a Nim homework's stupid player.
pub const STUPID_PLAYER: &str = "stupid_player";
/// The gradebook's column for whether all of a Nim homework compiles.
pub const COMPILES: &str = "compiles";

/// The points for each part, and why.
#[derive(Default)]
pub struct Marks {
    /// The helpers, then legal play, then the win rate, then any parts for a Nim homework.
    pub parts: Vec<Mark>,
    pub tally: Tally,
    /// Where the player was found, unless it was handed in by itself.
    pub player: Option<String>,
    /// A description of the call through which a Nim homework played.
    pub binding: Option<String>,
    /// The reason why the submission could not run at all, if there is one. Its first line is
    /// short.
    pub obstacle: Option<String>,
    /// Notes for the instructor, which the team does not see.
    pub notes: Vec<String>,
    /// Whether the instructor should look at the submission, since the lost points may not be the
    /// team's fault. The first note then says why.
    pub needs_review: bool,
}

/// One line of the rubric.
pub struct Mark {
    pub name: &'static str,
    pub points: f64,
    /// Full marks, without extra credit.
    pub out_of: f64,
    pub passed: bool,
    /// The team reads this, so it must not give away the deals.
    pub feedback: String,
}

impl Mark {
    /// A mark with full points, or with none if there is a `complaint`, which becomes its feedback.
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

/// Shortens a reason to one line: its first line, joined to the second unless that ends in a colon.
pub fn in_one_line(reason: &str) -> String {
    let mut lines = reason.lines();
    let first = lines.next().unwrap_or_default().trim_end_matches(':');
    match lines.next().filter(|second| !second.ends_with(':')) {
        Some(second) => format!("{first}: {}", second.trim()),
        None => first.into(),
    }
}

impl Marks {
    /// The marks of a submission that could not run because of `obstacle`: zero for every part.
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

    /// Removes `text` from the feedback, the obstacle and the notes.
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
