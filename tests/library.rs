//! A run as a library call. This file stands alone because it looks at its own process.

use std::ops::ControlFlow;
use std::process::Command;

use gauntlet::strategies::{First, Smart};
use gauntlet::{
    Choice, Dice, ErrorKind, Nim, NoMove, Registry, Side, Status, Strategy, Tournament,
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

fn registry() -> Registry {
    Registry::new().strategy("patchy", "", || Patchy)
}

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
        (nim().games(0), ErrorKind::InvalidOption),
        (nim().jobs(0), ErrorKind::InvalidOption),
        (nim().size(0..=9), ErrorKind::InvalidOption),
        (nim().size(1_000..=1_000), ErrorKind::Stopped),
    ] {
        assert_eq!(tournament.run().unwrap_err().kind(), kind);
    }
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
