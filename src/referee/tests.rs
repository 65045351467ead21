//! The rules of conduct, and that neither the driver nor the threads change a game.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{
    AnyMatchup, Batch, Conditions, Deals, GameRecord, LogEncoder, Matchup, PairedMatchups,
    Scheduler, Task,
};
use crate::referee::Workers;
use crate::results::stats::{Role, Tally};
use crate::strategies::{Factory, Pipelined, Turn};
use crate::strategies::{First, Last, Random, Smart};
use crate::{Choice, Density, Dice, Elephants, Game, Nim, NoMove, Side, Strategy};

type Misdeed = fn() -> Choice<usize>;

/// Takes one marble, except from a pile of 13.
struct Unlucky(Misdeed);

impl Strategy<Nim> for Unlucky {
    fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
        if pile.marbles() == 13 { self.0() } else { Ok(1) }
    }
}

/// Plays at random, and takes many turns at once, as a program does.
struct ManyAtOnce {
    window: usize,
    /// How many of the turns it answers before it has to be asked again.
    answers: usize,
}

impl<G: Game> Strategy<G> for ManyAtOnce {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        Random.choose(position, side, dice)
    }
}

impl<G: Game> Pipelined<G> for ManyAtOnce {
    fn window(&self) -> usize {
        self.window
    }

    fn choose_many(&mut self, turns: &mut [Turn<G>], choices: &mut Vec<Choice<G::Move>>) {
        assert!(turns.len() <= self.window);
        let answered = turns.iter_mut().take(self.answers);
        choices.extend(answered.map(|turn| self.choose(turn.position, turn.side, turn.dice)));
    }
}

fn listed(piles: &[&str]) -> Conditions<Nim> {
    let starts = piles.iter().map(|pile| pile.parse().unwrap()).collect();
    Conditions {
        deals: Arc::new(Deals::Listed(starts)),
        seed: 1,
        adjudicate: false,
        luck_from: None,
    }
}

fn dealt<G: Game>(adjudicate: bool) -> Conditions<G> {
    let density = Density::new(0.5).unwrap();
    let deals = Deals::Dealt { sizes: (2..=80).into(), density, contested: false };
    Conditions { deals: Arc::new(deals), seed: 7, adjudicate, luck_from: None }
}

fn matchup<G: Game>(conditions: Conditions<G>, players: [Factory<G>; 2]) -> Matchup<G, Random> {
    Matchup::new(conditions, players)
}

fn unlucky_against_first(misdeed: Misdeed, piles: &[&str]) -> Matchup<Nim, Random> {
    matchup(listed(piles), [Factory::new(move || Unlucky(misdeed)), Factory::new(|| First)])
}

fn task(matchup: impl AnyMatchup + 'static, pairs: Range<u64>) -> Task {
    let matchup = Arc::new(matchup);
    Task { matchup, pairs, trial_end: 0, period: None, least_claim: 0, encoders: Vec::new() }
}

/// Has the task write a line for each game, with its number, start, moves and winner.
fn logged(task: Task) -> Task {
    let encoder: LogEncoder = Arc::new(|game: &GameRecord, line: &mut Vec<u8>| {
        writeln!(line, "{},{},{},{}", game.number, game.start, game.moves, game.winner).unwrap();
    });
    Task { encoders: vec![encoder], ..task }
}

/// The batches of a task in order, up to the first that is halted.
fn batches(task: Task, jobs: usize) -> Vec<Batch> {
    let scheduler = Scheduler::start(vec![task], jobs).unwrap();
    let mut batches: Vec<Batch> = Vec::new();
    while !scheduler.is_finished() && !batches.last().is_some_and(Batch::is_halted) {
        batches.push(scheduler.next(Duration::from_mins(1)).expect("a batch is due").1);
    }
    batches
}

fn tally_and_log(task: Task, jobs: usize) -> (Tally, String) {
    let batches = batches(task, jobs);
    let log = batches.iter().map(|batch| str::from_utf8(&batch.log).unwrap()).collect();
    (batches.iter().map(|batch| batch.tally).sum(), log)
}

#[test]
fn each_start_is_played_from_both_seats_with_each_first_mover() {
    let matchup = matchup(listed(&["4", "5"]), [Factory::new(|| First), Factory::new(|| Last)]);
    for (number, start, player_side, first_mover, moves, winner) in [
        (0, "4", Side::Left, Side::Left, "1 1 1", Side::Left),
        (1, "4", Side::Right, Side::Left, "2 1", Side::Right),
        (2, "4", Side::Left, Side::Right, "2 1", Side::Left),
        (3, "4", Side::Right, Side::Right, "1 1 1", Side::Right),
        (4, "5", Side::Left, Side::Left, "1 2 1", Side::Left),
        (8, "4", Side::Left, Side::Left, "1 1 1", Side::Left),
    ] {
        let game = matchup.play_alone(number).unwrap();
        assert_eq!(
            (&*game.start, game.player_side, game.first_mover, &*game.moves.join(" "), game.winner),
            (start, player_side, first_mover, moves, winner),
            "game {number}"
        );
    }
}

#[test]
fn a_fault_forfeits_its_own_game_and_ends_its_batch() {
    let misdeeds: [(Misdeed, &str, &str); 4] = [
        (|| Ok(7), "illegal move", "played 7, but"),
        (|| Ok(0), "illegal move", "played 0, but"),
        (|| Err(NoMove::forfeit("too hard")), "error", "failed: too hard"),
        (|| panic!("unlucky number"), "panic", "unlucky number"),
    ];
    for (misdeed, kind, words) in misdeeds {
        let task = task(unlucky_against_first(misdeed, &["9", "14", "9"]), 0..6);
        let batches = batches(Task { least_claim: 6, ..task }, 1);
        assert_eq!(Vec::from_iter(batches.iter().map(|batch| batch.tally.pairs)), [3, 1, 2]);
        let forfeits: Vec<_> = batches.iter().flat_map(|batch| &batch.forfeits).collect();
        assert_eq!(
            Vec::from_iter(forfeits.iter().map(|forfeit| (forfeit.number(), forfeit.side()))),
            [(5, Side::Right), (6, Side::Left)]
        );
        for forfeit in forfeits {
            assert_eq!((forfeit.kind(), forfeit.position()), (kind, "13"));
            assert!(forfeit.reason().contains(words), "{forfeit}");
        }
        assert_eq!(batches.iter().map(|batch| batch.tally).sum::<Tally>().forfeits, [2, 0]);
    }
}

#[test]
fn the_pair_in_which_a_strategy_stops_is_neither_scored_nor_logged() {
    let stops = unlucky_against_first(|| Err(NoMove::stop("out of paper")), &["9", "14"]);
    let batches = batches(logged(Task { least_claim: 4, ..task(stops, 0..4) }), 1);
    let [batch] = &batches[..] else { panic!("there are {} batches", batches.len()) };
    let (role, halt) = batch.halt.as_ref().unwrap();
    assert!(*role == Role::Player && halt.to_string() == "out of paper");
    assert_eq!((batch.tally.games(), str::from_utf8(&batch.log).unwrap().lines().count()), (4, 4));
}

#[test]
fn threads_and_the_first_pair_change_no_game() {
    let play = |pairs, jobs| {
        let players = [Factory::new(|| Random), Factory::new(|| Last)];
        tally_and_log(logged(task(matchup(dealt::<Elephants>(false), players), pairs)), jobs)
    };
    let whole = play(0..300, 1);
    assert_eq!(whole.1.lines().count(), 600);
    assert!(play(0..300, 7) == whole);
    for split in [1, 63, 64, 65, 299] {
        let [early, late] = [0..split, split..300].map(|pairs| play(pairs, 2));
        assert_eq!([early.0, late.0].into_iter().sum::<Tally>(), whole.0);
        assert!(early.1 + &late.1 == whole.1, "the logs differ when split at {split}");
    }
}

#[test]
fn a_game_that_is_played_alone_is_the_one_in_the_log() {
    let random = || matchup(dealt::<Nim>(false), [(); 2].map(|()| Factory::new(|| Random)));
    let (_, log) = tally_and_log(logged(task(random(), 0..100)), 2);
    assert_eq!(log.lines().count(), 200);
    for (number, line) in (0..).zip(log.lines()) {
        let game = random().play_alone(number).unwrap();
        assert_eq!(
            line,
            format!("{number},{},{},{}", game.start, game.moves.join(" "), game.winner)
        );
    }
}

#[test]
fn many_open_games_go_as_they_do_one_at_a_time() {
    for adjudicate in [false, true] {
        let play = |player| {
            let matchup =
                matchup(dealt::<Elephants>(adjudicate), [player, Factory::new(|| Random)]);
            tally_and_log(logged(Task { least_claim: 40, ..task(matchup, 0..100) }), 2)
        };
        let expected = play(Factory::new(|| Random));
        for (window, answers) in [(1, 1), (2, 2), (16, 16), (16, 3), (1_000, 1_000)] {
            let player =
                Factory::Pipelined(Arc::new(move |_| Box::new(ManyAtOnce { window, answers })));
            assert!(play(player) == expected, "{answers} of {window} at once, {adjudicate}");
        }
    }
}

#[test]
fn adjudication_shortens_games_and_changes_no_winner() {
    let [whole, short] = [false, true].map(|adjudicate| {
        let players = [Factory::new(|| First), Factory::new(|| Random)];
        tally_and_log(task(matchup(dealt::<Elephants>(adjudicate), players), 0..300), 2).0
    });
    assert!(short.plies < whole.plies);
    assert_eq!(Tally { plies: whole.plies, ..short }, whole);
}

#[test]
fn no_batch_reaches_across_the_end_of_the_trial_or_a_look_of_the_test() {
    let matchup = unlucky_against_first(|| Ok(1), &["9"]);
    let task = Task { trial_end: 32, period: Some(64), least_claim: 200, ..task(matchup, 5..200) };
    let sizes: Vec<u64> = batches(task, 1).iter().map(|batch| batch.tally.pairs).collect();
    assert_eq!(sizes, [27, 32, 64, 64, 8]);
}

#[test]
fn a_task_that_is_given_up_makes_way_for_the_next() {
    let tasks = [0..u64::MAX / 4, 3..3, 0..1]
        .map(|pairs| task(unlucky_against_first(|| Ok(1), &["9"]), pairs));
    let scheduler = Scheduler::start(tasks.into(), 2).unwrap();
    let next_task = || scheduler.next(Duration::from_mins(1)).unwrap().0;
    assert_eq!(next_task(), 0);
    scheduler.end_task(0);
    assert_eq!(next_task(), 2);
    assert!(scheduler.is_finished());
}

#[test]
fn workers_run_only_a_few_mebibytes_ahead_of_a_slow_reader() {
    static WRITTEN: AtomicUsize = AtomicUsize::new(0);
    let encoder: LogEncoder = Arc::new(|_, log| {
        log.resize(log.len() + (64 << 10), b'x');
        WRITTEN.fetch_add(64 << 10, Relaxed);
    });
    let task = task(unlucky_against_first(|| Ok(1), &["9"]), 0..500);
    let scheduler = Scheduler::start(vec![Task { encoders: vec![encoder], ..task }], 2).unwrap();
    let mut taken = 0;
    while !scheduler.is_finished() {
        std::thread::sleep(Duration::from_micros(500));
        taken += scheduler.next(Duration::from_mins(1)).unwrap().1.log.len();
        assert!(WRITTEN.load(Relaxed) - taken < 20 << 20);
    }
    assert_eq!(taken, 1_000 * (64 << 10));
}

#[test]
fn contested_deals_are_refused_where_there_are_none_and_won_by_the_first_mover_elsewhere() {
    assert!(Deals::<Nim>::contested((63..=63).into(), Density::default()).is_none());
    let deals = Deals::<Nim>::contested((1..=16).into(), Density::default()).unwrap();
    let conditions =
        Conditions { deals: Arc::new(deals), seed: 1, adjudicate: false, luck_from: None };
    let matchup = matchup(conditions, [(); 2].map(|()| Factory::new(|| Smart)));
    let (tally, _) = tally_and_log(task(matchup, 0..100), 1);
    assert_eq!((tally.wins_moving_first, tally.wins_moving_second()), (100, 0));
}

#[test]
fn a_comparison_names_the_move_at_which_its_players_part() {
    let players = [Factory::new(|| First), Factory::new(|| Smart)];
    let comparison = PairedMatchups::new(
        players.map(|player| matchup(listed(&["5"]), [player, Factory::new(|| First)])),
    );
    // In game 1 the opponent begins, and both players go on to win.
    let divergences = comparison.divergences(&mut (0..2));
    let [parting] = &divergences[..] else { panic!("{divergences:?}") };
    assert_eq!((parting.number, &*parting.position, parting.side), (0, "5", Side::Left));
    assert_eq!(parting.moves, [Some("1".into()), Some("2".into())]);
    assert_eq!((parting.wins_by_force, parting.won), (Some([false, true]), [false, true]));
}
