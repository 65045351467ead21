//! Move generation allocates nothing. This file stands alone because its counter is the allocator.

use std::ops::ControlFlow;

use gauntlet::{Density, Dice, Elephants, Game, Nim, Side};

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
