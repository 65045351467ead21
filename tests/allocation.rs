//! Move generation allocates nothing, and a run allocates in step with its matchups.
//!
//! This file stands alone because its counter is the allocator.

use std::ops::ControlFlow;

use gauntlet::{Density, Dice, Elephants, Game, Nim, Registry, Results, Side, Tournament};

fn allocations_in_a_game<G: Game>(size: usize) -> u64 {
    let mut dice = Dice::new(1);
    let (mut position, mut side) =
        (G::deal(size, Density::new(0.5).unwrap(), &mut dice), Side::Left);
    let counted = allocation_counter::measure(|| {
        while position.moves(side).map(std::hint::black_box).count() > 0 {
            position.play(side, position.random_move(side, &mut dice)).unwrap();
            side = !side;
        }
    });
    counted.count_total
}

#[test]
fn generating_and_playing_moves_allocates_nothing() {
    assert_eq!(allocations_in_a_game::<Nim>(1_000), 0);
    for size in [10, 64, 65, 500, 10_000] {
        assert_eq!(allocations_in_a_game::<Elephants>(size), 0);
    }
}

#[test]
fn searching_allocates_nothing() {
    for size in [10, 64, 65, 500, 10_000] {
        let start = Elephants::deal(size, Density::new(0.5).unwrap(), &mut Dice::new(1));
        let mut board = start.clone();
        let counted = allocation_counter::measure(|| {
            let _ = board.try_each_move(Side::Left, |_, after| {
                after.try_each_move(Side::Right, |_, _| ControlFlow::<()>::Continue(()))
            });
            board.clone_from(&start);
        });
        assert_eq!(counted.count_total, 0, "at {size} cells");
    }
}

/// What playing, saving, reading, resuming and merging a league allocate on the calling thread, which
/// does all but the games: the allocations and their bytes, for each matchup.
fn allocations_per_matchup(players: usize) -> [f64; 2] {
    let (registry, file) = (Registry::new(), tempfile::NamedTempFile::new().unwrap());
    let labelled = (0..players).map(|number| format!("p{number}=first"));
    let league = Tournament::new(&registry, "nim").unwrap().players(labelled).games(2).jobs(2);
    let counted = allocation_counter::measure(|| {
        std::fs::write(&file, league.run().unwrap().to_csv()).unwrap();
        let saved = Results::read(&file).unwrap();
        Results::merge([league.clone().resume(&saved).run().unwrap()]).unwrap();
    });
    let matchups = players * (players - 1) / 2;
    [counted.count_total, counted.bytes_total].map(|total| total as f64 / matchups as f64)
}

#[test]
fn a_matchup_costs_no_more_in_a_large_league_than_in_a_small_one() {
    let [small, large] = [20, 80].map(allocations_per_matchup);
    // Vectors grow by doubling, so the bytes vary a little with the count.
    assert!(large[0] <= 1.1 * small[0] && large[1] <= 1.5 * small[1], "{small:?}, then {large:?}");
}
