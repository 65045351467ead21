//! The warnings and progress that are shown before and during a run.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::progress::Bar;
use super::terminal::{self, Screen};
use crate::platform::host;
use crate::program::{Lateness, MOVES_ALONE, TimeLimits};
use crate::referee::TICK;
use crate::results::stats::Role;
use crate::results::{MatchupResult, Nature, caveats, long_seeds};
use crate::text::{grouped, percent};
use crate::tournament::{MAX_TIMEOUTS, MatchupRow, Plan, Progress, Run, Watcher};

/// An examination that takes longer than this gets a note, so that the wait is understood.
const SLOW_EXAMINATION: Duration = Duration::from_secs(5);
/// A run gets a warning if this much time is left. The first estimate comes two seconds in, so the
/// warning applies to runs of a minute or more.
const NEARLY_A_MINUTE: Duration = Duration::from_secs(58);

/// Warns where the run will differ from what was asked for, or its results could mislead.
fn warn_before_playing(plan: &Plan, screen: Screen) {
    if let Some(games) = plan.options.games.filter(|games| games % 2 == 1) {
        let [asked, even] = [games, games + 1].map(grouped);
        screen.hint(&format!("games come in pairs, so {asked} is rounded up to {even}"));
    }
    for nature in [Nature::Restarted, Nature::Random] {
        plan.note_on(nature).inspect(|note| screen.hint(note));
    }
    plan.note_on(Nature::Remembers).inspect(|note| terminal::note(note));
    let first = &plan.entries[0].row.result;
    if long_seeds::is_at_risk(first.setting.seed) {
        screen.hint(&format!("{}\nso do not save these results in one", long_seeds::WARNING));
    }
    if let Some(caveat) =
        first.start_count.and_then(|count| caveats::of_starts(count, first.total_games))
    {
        screen.hint(&caveat);
    }
    let mut baselines = plan.rows().filter_map(|row| row.result.baseline.as_ref());
    if plan.options.correct_luck == Some(true) && baselines.all(|baseline| baseline.luck.is_none())
    {
        terminal::note(
            "luck is taken out only against random, in a game that can measure it, such as elephants",
        );
    }
    let has_programs = plan.rows().flat_map(|row| &row.players).any(|one| one.program.is_some());
    if plan.options.limits.per_move != TimeLimits::DEFAULT.per_move && !has_programs {
        screen.hint(
            "--move-time binds only programs, and all of these players are in Rust\n\
             --timings FILE shows how long they take",
        );
    }
    let is_one_sided =
        |row: &&MatchupRow| row.players[0].program.is_some() != row.players[1].program.is_some();
    if plan.options.limits.per_move != TimeLimits::DEFAULT.per_move
        && let Some(row) = plan.rows().find(is_one_sided)
        && let Some(unbound) = row.players.iter().find(|player| player.program.is_none())
    {
        screen.hint(&format!(
            "--move-time binds only programs, so {} may take as long as it likes",
            unbound.id.label
        ));
    }
    let jobs = plan.jobs();
    if plan.options.jobs > Some(jobs) {
        screen.hint(&format!(
            "programs play against the clock, so --jobs is capped at the {jobs} cores"
        ));
    }
}

/// Shows a run's progress, and warns of problems as soon as they appear.
pub struct Monitor {
    screen: Screen,
    bar: Bar,
    last_tick: Instant,
    /// The warnings that have been printed, so that none is repeated.
    warnings: HashSet<String>,
    has_warned_of_long_run: bool,
    /// When the examination of the players began, for as long as that goes on.
    examining_since: Option<Instant>,
}

impl Watcher for Monitor {
    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        match self.examining_since {
            None => self.show(progress),
            Some(start) if start.elapsed() > SLOW_EXAMINATION => self.warn(
                "before the games, each player is asked some requests twice, to see whether it remembers"
                    .into(),
            ),
            Some(_) => {}
        }
        ControlFlow::Continue(())
    }

    fn begin(&mut self, run: &Run) {
        run.notes.iter().for_each(|note| terminal::note(note));
        warn_before_playing(&run.plan, self.screen);
        self.examining_since = None;
        self.bar = Bar::new(self.screen.quiet);
        // Until now there was no game to save, so an interrupt could simply end the process.
        host::defer_interrupts();
    }
}

impl Monitor {
    /// A monitor, which prints only to standard error.
    pub fn new(quiet: bool) -> Self {
        Self {
            screen: Screen { stdout_taken: true, quiet },
            bar: Bar::new(true),
            examining_since: Some(Instant::now()),
            last_tick: Instant::now(),
            warnings: HashSet::new(),
            has_warned_of_long_run: false,
        }
    }

    /// Prints any new warnings, and updates the bar with the current win rate beside it.
    fn show(&mut self, progress: &Progress) {
        self.watch_programs(progress.row);
        if let Some(baseline) = progress.baseline {
            self.watch_programs(baseline);
        }

        if self.last_tick.elapsed() < TICK {
            return;
        }
        self.last_tick = Instant::now();
        let row = progress.matchup();
        let rate = row.win_rate().map(|rate| percent(rate, 1)).unwrap_or_default();
        let message = format!("{} {rate} against {}", row.player(), row.opponent());
        self.bar.update(progress.games_played(), progress.games_planned(), message);
        self.warn_of_long_run(row);
    }

    /// Warns of a program that prints surplus output, dies after a reply, or times out. Also says
    /// how a Java class is being called.
    fn watch_programs(&mut self, row: &MatchupRow) {
        for role in Role::BOTH {
            let player = &row.players[role];
            let Some(program) = &player.program else { continue };
            let label = &player.id.label;
            if let Some(binding) = player.binding() {
                self.warn(binding);
            }
            if let Some(line) = program.observed.surplus.get() {
                self.warn(format!(
                    "{label} printed '{line}' after a reply, and is restarted each time that it \
                     does\n{MOVES_ALONE}"
                ));
            }
            if let Some(request) = program.observed.last_request.get() {
                self.warn(format!(
                    "{label} crashed, quit or hung right after its reply to '{request}'\n\
                     that forfeits the game at its next turn, if it has one"
                ));
            }
            if row.incidents.timeouts[role] > 0 {
                let cause = if program.speaks_protocol() {
                    "does it flush each reply"
                } else {
                    "has it an endless loop"
                };
                let question =
                    format!("{cause}? `gauntlet check` tells, and --move-time gives more time");
                // The advice differs from one late reply to the next, and is given once.
                let warning = format!(
                    "{label} has timed out, and {MAX_TIMEOUTS} timeouts in a matchup withdraw it"
                );
                if self.warnings.insert(warning.clone()) {
                    let advice = program.lateness().and_then(Lateness::advice);
                    self.warn(format!("{warning}\n{}", advice.unwrap_or(question)));
                }
            }
        }
    }

    fn warn_of_long_run(&mut self, row: &MatchupResult) {
        // The estimate is too long if a sequential test may stop the run, or if a player forfeits
        // so often that it is about to be withdrawn.
        let may_end_early =
            row.sprt.is_some() || row.tally.forfeits.iter().any(|&games| games >= row.tally.pairs);
        if let Some(time_left) = self.bar.time_left()
            && time_left >= NEARLY_A_MINUTE
            && !may_end_early
            && !self.has_warned_of_long_run
        {
            self.has_warned_of_long_run = true;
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
