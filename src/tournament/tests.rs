//! Who meets whom, what is refused, and when a player is withdrawn.

use super::{Registry, Shard, Tournament};
use crate::{
    Choice, Density, Dice, Elephants, ErrorKind, Game, Nim, NoMove, Side, Status, Strategy,
};

/// Forfeits on every pile of at least this many marbles, and otherwise takes one.
#[derive(Clone)]
struct ResignsFrom(usize);

impl Strategy<Nim> for ResignsFrom {
    fn choose(&mut self, pile: &Nim, _: Side, _: &mut Dice) -> Choice<usize> {
        if pile.marbles() >= self.0 { Err(NoMove::forfeit("too many")) } else { Ok(1) }
    }
}

/// Moves its first animal, but forfeits once the game is settled.
struct NoEndgame;

impl Strategy<Elephants> for NoEndgame {
    fn choose(&mut self, row: &Elephants, side: Side, _: &mut Dice) -> Choice<usize> {
        match row.settled_winner(side) {
            Some(_) => Err(NoMove::forfeit("no endgame")),
            None => Ok(row.moves(side).next().unwrap()),
        }
    }
}

fn registry() -> Registry {
    Registry::new()
        .strategy("never", "", || ResignsFrom(0))
        .strategy("timid", "", || ResignsFrom(50))
        .strategy("no-endgame", "", || NoEndgame)
}

#[test]
fn the_format_decides_who_meets_whom() {
    let registry = registry();
    let league = || Tournament::new(&registry, "nim").unwrap();
    let gauntlet = || Tournament::gauntlet(&registry, "nim").unwrap();
    let comparison = || Tournament::comparison(&registry, "nim", "smart", "first").unwrap();
    for (tournament, expected) in [
        (league().players(["smart", "first", "last"]), "smart-first smart-last first-last"),
        (league().players(["a=first", "b=first"]), "a-b"),
        (league().players(["FIRST", "Sloppy:0.5"]), "first-sloppy:0.5"),
        (gauntlet().players(["smart"]), "smart-random"),
        (gauntlet().players(["smart", "first", "last"]), "smart-first smart-last"),
        (gauntlet().players(["first", "first"]), "first-first"),
        (comparison(), "smart-random first-random"),
        (comparison().players(["last", "first"]), "smart-last first-last smart-first first-first"),
    ] {
        let results = tournament.games(2).run().unwrap();
        let pairings = results.iter().map(|row| format!("{}-{}", row.player(), row.opponent()));
        assert_eq!(Vec::from_iter(pairings).join(" "), expected);
    }
}

#[test]
fn a_wrong_player_is_refused_with_what_to_do() {
    use ErrorKind::{InvalidOption, UnknownStrategy};
    let registry = registry();
    for (game, players, kind, words) in [
        ("nim", "smrat first", UnknownStrategy, "did you mean 'smart'?"),
        ("elephants", "smart first", UnknownStrategy, "no strategy named 'smart' for elephants"),
        ("nim", "python3 first", UnknownStrategy, "leave 'python3' out"),
        ("nim", "smart:3 first", InvalidOption, "takes no parameter"),
        ("nim", "smart", InvalidOption, "two players or more"),
        ("nim", "smart smart", InvalidOption, "two players are called 'smart'"),
        ("nim", "a=first a=last", InvalidOption, "two players are called 'a'"),
    ] {
        let tournament = Tournament::new(&registry, game).unwrap().players(players.split(' '));
        let error = tournament.run().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    }
}

#[test]
fn options_that_cannot_be_met_are_refused() {
    let registry = registry();
    let game = |name| Tournament::gauntlet(&registry, name).unwrap().players(["first"]);
    let full = Density::new(1.0).unwrap();
    for (tournament, words) in [
        (game("nim").size(0..=10), "1 to 1,000,000 marbles"),
        (game("elephants").size(0..=10_001), "0 to 10,000 cells"),
        (game("nim").density(full), "nim has no density"),
        (game("nim").size(63..=63).contested(), "is contested"),
        (game("elephants").size(10_000..=10_000).density(full).contested(), "is contested"),
        (game("nim").starts("piles").size(9..=9), "takes the place of"),
        (game("nim").shard(3, 2), "from 1 to the count of shards"),
        (game("nim").shard(1, 2).sprt(0.0, 1.0), "cannot be used with"),
    ] {
        let error = tournament.run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn shards_cover_every_pair_once_and_differ_by_one_pair_at_most() {
    for (pairs, count) in [(0, 1), (3, 8), (501, 5), (500_000_000_000, 1_000)] {
        let mut next = 0;
        for number in 1..=count {
            let share = Shard::new(number, count).of(pairs);
            assert_eq!(share.start, next);
            assert!((pairs / count..=pairs.div_ceil(count)).contains(&(share.end - share.start)));
            next = share.end;
        }
        assert_eq!(next, pairs);
    }
}

#[test]
fn a_shard_is_written_as_k_of_n() {
    assert_eq!("2/8".parse::<Shard>().unwrap().of(80), 10..20);
    for text in ["0/2", "3/2", "1/0", "-1/2", "1", "1/2/3", ""] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn only_a_player_that_is_asked_and_never_moves_is_withdrawn() {
    let registry = registry();
    for (player, sizes, games, expected) in [
        ("never", 10..=100, 1_000, (Status::Withdrawn, 64, 64)),
        ("never", 10..=100, 10, (Status::Withdrawn, 10, 10)),
        ("never", 1..=1, 1_000, (Status::Complete, 1_000, 0)),
        ("timid", 50..=50, 1_000, (Status::Complete, 1_000, 500)),
    ] {
        for jobs in [1, 5] {
            let gauntlet = Tournament::gauntlet(&registry, "nim").unwrap().players([player]);
            let row = &gauntlet.size(sizes.clone()).games(games).jobs(jobs).run().unwrap()[0];
            assert_eq!((row.status(), row.games(), row.forfeits()), expected, "{player}");
        }
    }
}

#[test]
fn a_withdrawal_ends_both_rows_of_a_comparison() {
    let registry = registry();
    for [new, old] in [["never", "first"], ["first", "never"]] {
        let results = Tournament::comparison(&registry, "nim", new, old).unwrap().run().unwrap();
        for row in &results {
            assert_eq!(
                (row.status(), row.games(), row.difference()),
                (Status::Withdrawn, 64, None)
            );
            assert!(row.withdrawal_reason().unwrap().starts_with("never was withdrawn"));
        }
    }
}

#[test]
fn a_forfeit_that_adjudication_hides_is_found_and_not_counted() {
    let registry = registry();
    for (player, adjudicate, is_hidden, is_counted) in [
        ("no-endgame", true, true, false),
        ("no-endgame", false, false, true),
        ("first", true, false, false),
    ] {
        let gauntlet = Tournament::gauntlet(&registry, "elephants").unwrap().players([player]);
        let row = &gauntlet.size(40..=80).games(100).adjudicate(adjudicate).run().unwrap()[0];
        assert_eq!((row.has_hidden_forfeit(), row.forfeits() > 0), (is_hidden, is_counted));
    }
}

#[test]
fn a_run_that_is_resumed_equals_one_that_is_not() {
    let registry = registry();
    let gauntlet = |game| Tournament::gauntlet(&registry, game).unwrap();
    for tournament in [
        gauntlet("nim").players(["timid", "random", "never"]),
        gauntlet("nim").players(["smart"]).sprt(0.0, 5.0),
        gauntlet("elephants").players(["first"]).size(9..=9).size(30..=30).adjudicate(true),
    ] {
        let whole = tournament.clone().games(400);
        for games in [2, 62, 64, 130, 400] {
            let earlier = tournament.clone().games(games).run().unwrap();
            assert_eq!(whole.clone().resume(&earlier).run().unwrap(), whole.run().unwrap());
        }
    }
}
