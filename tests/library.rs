//! A run as a library call. This file stands alone because it looks at its own process.

use std::error::Error as _;
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gauntlet::strategies::{First, Sloppy, Smart};
use gauntlet::{
    Choice, Dice, ErrorKind, Game, Nim, NoMove, Parameter, Registry, Results, Side, Status,
    Strategy, Tournament, Verdict,
};

/// Plays well on small piles only.
struct Patchy;

impl Strategy<Nim> for Patchy {
    fn choose(&mut self, pile: &Nim, side: Side, dice: &mut Dice) -> Choice<usize> {
        match pile.marbles() {
            1_000 => Err(NoMove::stop("too many")),
            ..30 => Smart.choose(pile, side, dice),
            _ => First.choose(pile, side, dice),
        }
    }
}

/// Takes one marble, and panics on a pile of 7.
struct Superstitious;

impl Strategy<Nim> for Superstitious {
    fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
        assert!(pile.marbles() != 7, "seven is unlucky");
        Ok(1)
    }
}

fn registry() -> Registry {
    Registry::new().strategy("patchy", "", || Patchy).strategy("unlucky", "", || Superstitious)
}

#[cfg(feature = "cli")]
#[test]
fn the_example_prints_what_the_command_does() {
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_gauntlet"));
    let command = Command::new(binary)
        .args("tournament nim smart first random --out -".split(' '))
        .output()
        .unwrap();
    let example = Command::new(binary.with_file_name("examples/library")).output().unwrap();
    assert!(command.status.success() && example.stderr.is_empty());
    assert_eq!(example.stdout, command.stdout);
}

#[cfg(unix)]
#[test]
fn results_are_typed() {
    let registry = registry();
    let gauntlet = Tournament::gauntlet(&registry, "nim").unwrap().players([
        "mine=patchy",
        "first",
        "cmd:false",
    ]);
    let results = gauntlet.size(40..=60).games(99).seed(3).run().unwrap();
    let [won, withdrawn] = &results[..] else { panic!("{results:?}") };
    assert_eq!((won.player(), won.opponent(), won.sizes()), ("mine", "first", Some(40..=60)));
    assert_eq!(
        (won.games(), won.wins(), won.win_rate(), won.status()),
        (100, 100, Some(1.0), Status::Complete)
    );
    assert!(won.interval().unwrap().contains(&0.99));
    assert_eq!(
        (withdrawn.status(), withdrawn.win_rate(), withdrawn.opponent_forfeits()),
        (Status::Withdrawn, None, 64)
    );
    assert!(won.withdrawal_reason().is_none() && withdrawn.withdrawal_reason().is_some());
    let standings = results.standings();
    let ranks: Vec<_> =
        standings.iter().map(|one| (one.rank(), one.player(), one.forfeits())).collect();
    assert_eq!(ranks, [(1, "mine", 0), (2, "first", 0), (3, "false", 64)]);
}

#[test]
fn errors_are_typed() {
    let registry = registry();
    assert_eq!(Tournament::new(&registry, "chess").err().unwrap().kind(), ErrorKind::UnknownGame);
    let nim = || Tournament::new(&registry, "nim").unwrap();
    for (tournament, kind) in [
        (nim().players(["smrat", "first"]), ErrorKind::UnknownStrategy),
        (nim().players(["missing.py", "first"]), ErrorKind::Io),
        (nim().players(["first"]), ErrorKind::InvalidOption),
        (nim().shard(3, 2), ErrorKind::InvalidOption),
        (nim().games(0), ErrorKind::InvalidOption),
        (nim().jobs(0), ErrorKind::InvalidOption),
        (nim().size(0..=9), ErrorKind::InvalidOption),
        (nim().size(1_000..=1_000), ErrorKind::Stopped),
    ] {
        assert_eq!(tournament.run().unwrap_err().kind(), kind);
    }
}

#[test]
fn errors_name_methods_and_keep_their_source() {
    let registry = registry();
    let nim = || Tournament::new(&registry, "nim").unwrap();
    for (tournament, method) in [
        (nim().games(0), "`games`"),
        (nim().jobs(0), "`jobs`"),
        (nim().size(0..=9), "`size`"),
        (nim().shard(1, 2).sprt(0.0, 1.0), "`sprt` cannot be used with `shard`"),
        (nim().starts("piles.txt").contested(), "`starts`"),
    ] {
        let message = tournament.run().unwrap_err().to_string();
        assert!(message.contains(method) && !message.contains("--"), "{message}");
    }
    let error = Results::read("no such file.csv").unwrap_err();
    let source: &std::io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn a_lone_player_meets_random_and_its_forfeits_have_reasons() {
    let registry = registry();
    let gauntlet = Tournament::gauntlet(&registry, "nim").unwrap().players(["unlucky"]).games(200);
    let result = &gauntlet.run().unwrap()[0];
    assert_eq!(result.opponent(), "random");
    let forfeits = result.forfeit_reasons();
    assert!(!forfeits.is_empty() && forfeits.len() as u64 == result.forfeits());
    assert!(result.opponent_forfeit_reasons().is_empty());
    for forfeit in forfeits {
        assert_eq!(forfeit.position(), "7");
        assert!(forfeit.reason().contains("seven is unlucky"), "{forfeit:?}");
    }
    let game = gauntlet.replay(forfeits[0].number()).unwrap();
    assert_eq!(game.forfeit.unwrap().reason(), forfeits[0].reason());
    assert_eq!(game.winner, !game.player_side);
}

#[test]
fn the_counts_of_a_result_are_those_of_its_games() {
    let registry = registry();
    let tournament = Tournament::new(&registry, "nim").unwrap().players(["last", "random"]);
    let tournament = tournament.size(5..=40).seed(9).games(100);
    let results = tournament.run().unwrap();
    let result = &results[0];
    let games: Vec<_> = (0..100).map(|number| tournament.replay(number).unwrap()).collect();

    for game in &games {
        let (mut pile, mut side) = (game.start.parse::<Nim>().unwrap(), game.first_mover);
        for take in &game.moves {
            pile.play(side, take.parse().unwrap()).unwrap();
            side = !side;
        }
        assert!(!pile.has_move(side) && game.winner == !side, "{game:?}");
    }

    let won: Vec<_> = games.iter().filter(|game| game.winner == game.player_side).collect();
    for side in Side::BOTH {
        let wins = won.iter().filter(|game| game.player_side == side).count();
        assert_eq!(result.wins_as(side), wins as u64);
    }
    let moving_first = won.iter().filter(|game| game.first_mover == game.player_side).count();
    assert_eq!(result.wins_moving_first(), moving_first as u64);
    let mut pairs_by_wins = [0; 3];
    for pair in games.chunks(2) {
        pairs_by_wins[pair.iter().filter(|game| game.winner == game.player_side).count()] += 1;
    }
    assert_eq!([result.pairs_lost(), result.pairs_split(), result.pairs_won()], pairs_by_wins);
    assert_eq!(result.plies(), games.iter().map(|game| game.moves.len() as u64).sum::<u64>());

    let setting = result.setting();
    assert_eq!((setting.game(), setting.seed(), setting.sizes()), ("nim", 9, Some(5..=40)));
    assert_eq!(results.standings()[0].setting(), setting);
}

#[test]
fn shards_merge_into_the_whole_run() {
    let registry = registry();
    let whole = Tournament::new(&registry, "nim").unwrap().players(["patchy", "random", "last"]);
    let shards = [3, 1, 2].map(|number| whole.clone().shard(number, 3).run().unwrap());
    assert_eq!(Results::merge(shards.clone()).unwrap().to_csv(), whole.run().unwrap().to_csv());
    let [third, first, _] = shards;
    assert_eq!(Results::merge([first, third]).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn a_cancelled_comparison_plays_no_further_games() {
    /// Plays at random, and counts its moves on the thread that called `run`, which only looks for
    /// divergences.
    struct Counting(std::thread::ThreadId, Arc<AtomicU64>);

    impl Strategy<Nim> for Counting {
        fn choose(&mut self, pile: &Nim, side: Side, dice: &mut Dice) -> Choice<usize> {
            if std::thread::current().id() == self.0 {
                self.1.fetch_add(1, Ordering::Relaxed);
            }
            Ok(pile.random_move(side, dice))
        }
    }

    let (caller, moves) = (std::thread::current().id(), Arc::new(AtomicU64::new(0)));
    let counter = moves.clone();
    let registry = registry().strategy("counting", "", move || Counting(caller, counter.clone()));
    let comparison = Tournament::comparison(&registry, "nim", "counting", "first").unwrap();
    let results = comparison.clone().games(1_000_000_000).run_with(|progress| {
        if progress.games_played() < 100 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(results.unwrap()[0].divergences().is_empty());
    assert_eq!(moves.load(Ordering::Relaxed), 0);

    assert!(!comparison.games(100).run().unwrap()[0].divergences().is_empty());
    assert!(moves.load(Ordering::Relaxed) > 0);
}

#[test]
fn a_cancelled_run_gives_the_games_so_far() {
    let registry = registry();
    let tournament = Tournament::new(&registry, "nim").unwrap().players(["smart", "first"]);
    let mut seen = 0;
    let results = tournament.clone().games(1_000_000_000_000).run_with(|progress| {
        assert_eq!(
            (progress.games_planned(), progress.matchup().player()),
            (1_000_000_000_000, "smart")
        );
        seen = progress.games_played();
        if seen < 1_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let cancelled = &results.unwrap()[0];
    assert_eq!((cancelled.games(), cancelled.status()), (seen, Status::Partial));
    assert_eq!(cancelled.wins(), tournament.games(seen).run().unwrap()[0].wins());
}

#[test]
fn a_comparison_and_a_growing_league_are_library_calls() {
    let registry = registry();
    let results = Tournament::comparison(&registry, "nim", "patchy", "first")
        .unwrap()
        .size(30..=40)
        .sprt(0.0, 0.1)
        .games(1_000_000)
        .run()
        .unwrap();
    assert_eq!(
        (results[0].baseline(), results[0].verdict(), results[1].difference()),
        (Some("first"), Some(Verdict::H1), None)
    );
    assert!(*results[0].difference_interval().unwrap().start() > 0.0);
    assert!(results[0].divergences()[0].position.parse::<u32>().unwrap() < 30);

    let league = |players: &[&str]| Tournament::new(&registry, "nim").unwrap().players(players);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, league(&["smart", "first"]).run().unwrap().to_csv()).unwrap();
    let (earlier, grown) = (Results::read(&file).unwrap(), league(&["smart", "patchy", "first"]));
    let mut planned = 0;
    let resumed = grown.clone().resume(&earlier).run_with(|progress| {
        planned = progress.games_planned();
        ControlFlow::Continue(())
    });
    assert_eq!(planned, 20_000);
    assert_eq!(resumed.unwrap().to_csv(), grown.run().unwrap().to_csv());
}

#[test]
fn an_update_plays_only_what_is_new_and_gives_its_notes_to_the_caller() {
    let registry = registry();
    let league = |players: &[&str]| Tournament::new(&registry, "nim").unwrap().players(players);
    let earlier = league(&["smart", "patchy", "last"]).run().unwrap();
    let changed = league(&["smart", "patchy", "first"]);
    assert!(changed.clone().resume(&earlier).run().is_err());

    let mut planned = 0;
    let updated = changed.clone().update(&earlier).run_with(|progress| {
        planned = progress.games_planned();
        ControlFlow::Continue(())
    });
    assert_eq!(planned, 20_000);
    let updated = updated.unwrap();
    assert_eq!(updated.to_csv(), changed.run().unwrap().to_csv());
    assert!(updated.notes().iter().any(|note| note.starts_with("patchy is a plugin's")));
}

#[test]
fn timings_and_gates_are_library_calls() {
    let registry = registry();
    let compare = |new, old| Tournament::comparison(&registry, "nim", new, old).unwrap().games(400);
    assert!(compare("smart", "first").run().unwrap().meets_requirement(0.0));
    assert!(!compare("first", "smart").run().unwrap().meets_requirement(-0.05));

    let timed = compare("smart", "first").timings().run().unwrap();
    assert_eq!(timed.timings_to_csv().lines().count(), 1 + 3);
}

/// Asserts that tuning finds a planted optimum for nine seeds in ten. `shape` gives the chance of a
/// random move, by the distance from the optimum in shares of the ranges.
fn assert_tuning_finds_the_optimum(shape: fn(f64) -> f64) {
    let registry =
        Registry::new().strategy_with_arguments::<Nim, _>("planted", "", move |arguments| {
            let &[x, y] = arguments else { return Err("it takes two numbers".into()) };
            Ok(Sloppy::new(shape((x / 10.0 - 0.72).hypot((y + 1.0) / 2.0 - 0.2)).min(1.0)).unwrap())
        });
    let finds = |&seed: &u64| {
        let search = Tournament::new(&registry, "nim").unwrap().players(["planted"]).seed(seed);
        let parameters = [Parameter::real("x", 0.0..=10.0), Parameter::real("y", -1.0..=1.0)];
        let tuned = search.tune(&parameters, |_| ControlFlow::Continue(())).unwrap();
        assert!(tuned.comparison.unwrap()[0].difference() > Some(0.0));
        (tuned.values[0] - 7.2).abs() <= 0.5 && (tuned.values[1] + 0.6).abs() <= 0.1
    };
    assert!((1..=10).filter(finds).count() >= 9);
}

#[test]
fn tuning_finds_the_bottom_of_a_bowl() {
    assert_tuning_finds_the_optimum(|distance| distance * distance);
}

#[test]
fn tuning_finds_the_tip_of_a_cone() {
    assert_tuning_finds_the_optimum(|distance| distance);
}

#[test]
fn tuning_finds_a_well_in_a_plain() {
    assert_tuning_finds_the_optimum(|distance| 1.0 - (-12.0 * distance * distance).exp());
}

#[cfg(target_os = "linux")]
#[test]
fn the_host_keeps_its_signals_and_its_children_and_can_run_again() {
    let handlers = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        // The higher signals are the C library's own.
        u64::from_str_radix(caught.trim(), 16).unwrap() as u32 & !(1 << 31)
    };
    let (before, registry) = (handlers(), registry());
    let mut own_child = Command::new("setsid").args(["sleep", "600"]).spawn().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let pid_file = folder.path().join("pid");
    for _ in 0..2 {
        let hangs = format!(
            "cmd:sh -c 'echo $$ >{0}.new; mv {0}.new {0}; exec sleep 600'",
            pid_file.display()
        );
        let tournament =
            Tournament::new(&registry, "nim").unwrap().players([&*hangs, "first"]).jobs(1);
        tournament
            .run_with(|_| {
                if pid_file.exists() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
            .unwrap();
        let pid = std::fs::read_to_string(&pid_file).unwrap().trim().parse().unwrap();
        let is_gone = || {
            std::thread::sleep(std::time::Duration::from_millis(10));
            rustix::process::test_kill_process(rustix::process::Pid::from_raw(pid).unwrap())
                .is_err()
        };
        assert!((0..500).any(|_| is_gone()), "the player outlived its run");
        std::fs::remove_file(&pid_file).unwrap();
    }
    assert_eq!((handlers(), rustix::process::child_subreaper().unwrap()), (before, None));
    assert!(own_child.try_wait().unwrap().is_none());
    own_child.kill().and_then(|()| own_child.wait()).unwrap();
}
