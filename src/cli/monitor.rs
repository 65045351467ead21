//! What a user should see and hear before a run is over.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::progress::Bar;
use super::terminal::Screen;
use crate::program::MOVES_ALONE;
use crate::results::{MatchupResult, caveats};
use crate::run::{MAX_TIMEOUTS, Plan, Progress};
use crate::stats::Role;
use crate::text::{grouped, percent};

/// How often the bar is brought up to date.
const TICK: Duration = Duration::from_millis(50);
/// The time left is first known two seconds into a run.
const NEARLY_A_MINUTE: Duration = Duration::from_secs(58);

/// Says where the run departs from what was asked, or will mean less than it seems to.
pub fn warn_before_playing(plan: &Plan, screen: Screen) {
    if let Some(games) = plan.options.games.filter(|games| games % 2 == 1) {
        let [asked, even] = [games, games + 1].map(grouped);
        screen.hint(&format!("games come in pairs, so {asked} is rounded up to {even}"));
    }
    let first = &plan.results[0];
    if let Some(caveat) =
        first.start_count.and_then(|count| caveats::of_starts(count, first.total_games))
    {
        screen.hint(&caveat);
    }
    let jobs = plan.jobs();
    if plan.options.jobs > Some(jobs) {
        screen.hint(&format!(
            "programs play against the clock, so --jobs is capped at the {jobs} cores"
        ));
    }
}

/// Shows a run's progress, and says at once, and once, what is going wrong with it.
pub struct Monitor {
    screen: Screen,
    bar: Bar,
    last_tick: Instant,
    warnings: HashSet<String>,
    has_told_length: bool,
}

impl Monitor {
    /// Shows nothing yet.
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            bar: Bar::new(screen.quiet),
            last_tick: Instant::now(),
            warnings: HashSet::new(),
            has_told_length: false,
        }
    }

    /// Moves the bar, with the current win rate beside it.
    pub fn show(&mut self, progress: &Progress) {
        self.watch_programs(progress);
        if self.last_tick.elapsed() < TICK {
            return;
        }
        self.last_tick = Instant::now();
        let row = progress.matchup();
        let rate = row.win_rate().map(|rate| percent(rate, 1)).unwrap_or_default();
        let message = format!("{} {rate} against {}", row.player(), row.opponent());
        self.bar.update(progress.games_played(), progress.games_planned(), message);
        self.tell_length(row);
    }

    /// Warns of a program that is timing out, or being restarted for its surplus output.
    fn watch_programs(&mut self, &Progress { run, index, .. }: &Progress) {
        for role in Role::BOTH {
            let player = &run.plan.players[index][role];
            let (Some(program), label) = (&player.program, &player.id.label) else { continue };
            player.binding().into_iter().for_each(|binding| self.warn(binding));
            if let Some(line) = program.surplus.get() {
                self.warn(format!(
                    "{label} printed '{line}' after a reply, and is restarted each time that it \
                     does\n{MOVES_ALONE}"
                ));
            }
            if run.incidents[index].timeouts[role] > 0 {
                self.warn(format!(
                    "{label} has timed out, and {MAX_TIMEOUTS} timeouts in a matchup withdraw it\n\
                     does it flush each reply? `gauntlet check` tells, and --move-time gives more \
                     time"
                ));
            }
        }
    }

    fn tell_length(&mut self, row: &MatchupResult) {
        // A test may decide, and a player that only forfeits is about to be withdrawn.
        let may_end_early =
            row.sprt.is_some() || row.tally.forfeits.iter().any(|&games| games >= row.tally.pairs);
        if let Some(time_left) = self.bar.time_left()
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
            self.bar.above(|| self.screen.hint(&warning));
            self.warnings.insert(warning);
        }
    }
}
