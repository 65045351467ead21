//! What a user should see and hear before a run is over.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::options::GauntletOptions;
use super::plan::Planned;
use super::progress::Progress;
use super::terminal::Screen;
use crate::program::MOVES_ALONE;
use crate::referee::{MAX_TIMEOUTS, Score};
use crate::report::tables::percent;
use crate::report::{Row, games};
use crate::stats::Role;
use crate::text::grouped;

/// How often the progress is brought up to date.
pub const TICK: Duration = Duration::from_millis(50);
/// The time left is first known two seconds into a run.
const NEARLY_A_MINUTE: Duration = Duration::from_secs(58);

/// Says where the run departs from what was asked, or will mean less than it seems to.
pub fn warn_before_playing(
    first: &Planned,
    options: &GauntletOptions,
    jobs: usize,
    screen: Screen,
) {
    if let Some(games) = options.games.filter(|games| games % 2 == 1) {
        let [asked, even] = [games, games + 1].map(grouped);
        screen.hint(&format!("games come in pairs, so {asked} is rounded up to {even}"));
    }
    if first.games_per_pass.is_some_and(|pass| first.row.total_games > pass) {
        screen.hint(
            "--games goes round --starts more than once\n\
             without randomness in the players, repeats add nothing but false precision",
        );
    }
    if jobs < options.work.jobs() {
        screen.hint(&format!(
            "programs play against the clock, so --jobs is capped at the {jobs} cores"
        ));
    }
}

/// Shows a run's progress, and says at once, and once, what is going wrong with it.
pub struct Monitor {
    screen: Screen,
    progress: Progress,
    resumed_games: u64,
    last_tick: Instant,
    warnings: HashSet<String>,
    has_told_length: bool,
}

impl Monitor {
    /// For a run that begins with `rows`, and is to end with `wanted_games` in them.
    pub fn new(rows: &[Row], wanted_games: u64, screen: Screen) -> Self {
        let resumed_games = games(rows);
        Self {
            screen,
            progress: Progress::new(wanted_games - resumed_games, screen.quiet),
            resumed_games,
            last_tick: Instant::now(),
            warnings: HashSet::new(),
            has_told_length: false,
        }
    }

    /// Moves the bar, with the win rate of the `current` row beside it.
    pub fn show_progress(&mut self, rows: &[Row], current: usize) {
        if self.last_tick.elapsed() < TICK {
            return;
        }
        self.last_tick = Instant::now();
        let row = &rows[current];
        let rate = row.tally.win_rate().map(|rate| percent(rate, 1)).unwrap_or_default();
        let message = format!("{} {rate} against {}", row.player(), row.opponent());
        self.progress.update(games(rows) - self.resumed_games, message);
        self.tell_length(row);
    }

    /// Warns of a program that is timing out, or being restarted for its surplus output.
    pub fn watch_programs(&mut self, planned: &Planned, score: &Score) {
        for role in Role::BOTH {
            let Some(program) = &planned.programs[role] else { continue };
            let label = &planned.row.names[role].label;
            if let Some(line) = program.surplus.get() {
                self.warn(format!(
                    "{label} printed '{line}' after a reply, and is restarted each time that it \
                     does\n{MOVES_ALONE}"
                ));
            }
            if score.timeouts[role] > 0 {
                self.warn(format!(
                    "{label} has timed out, and {MAX_TIMEOUTS} timeouts in a matchup withdraw it\n\
                     does it flush each reply? `gauntlet check` tells, and --move-time gives more \
                     time"
                ));
            }
        }
    }

    /// Warns that a checkpoint could not be saved.
    pub fn missed_checkpoint(&mut self, error: &anyhow::Error) {
        self.warn(format!("{error:#}\nthe run goes on, but could not be resumed from here"));
    }

    fn tell_length(&mut self, row: &Row) {
        // A test may decide, and a player that only forfeits is about to be withdrawn.
        let may_end_early =
            row.sprt.is_some() || row.tally.forfeits.iter().any(|&games| games >= row.tally.pairs);
        if let Some(time_left) = self.progress.time_left()
            && time_left >= NEARLY_A_MINUTE
            && !(may_end_early || self.has_told_length)
        {
            self.has_told_length = true;
            self.warn(format!(
                "this will take about {} more\na smaller --games or --size is quicker",
                HumanDuration(time_left)
            ));
        }
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.progress.above(|| self.screen.hint(&warning));
            self.warnings.insert(warning);
        }
    }
}
