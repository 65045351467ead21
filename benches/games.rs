//! Move generation, perft, playouts and the solver, each beside the plain way to do it.

#[path = "../tests/games/plain.rs"]
mod plain;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use gauntlet::{Density, Dice, Elephants, Game, Nim, Side};
use plain::{PlainBoard, PlainPile, perft, perft_in_place, position, search};

/// Enough positions that a branch predictor cannot learn them.
const STARTS: usize = 64;

fn starts<G: Game>(size: usize) -> Vec<G> {
    let mut dice = Dice::new(1);
    (0..STARTS).map(|_| G::deal(size, Density::new(0.5).unwrap(), &mut dice)).collect()
}

/// Times two ways to get the same answer, which is also the number of elements handled.
fn race(criterion: &mut Criterion, name: &str, fast: impl Fn() -> u64, plain: impl Fn() -> u64) {
    let answer = plain();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(answer));
    group.bench_function("fast", |bencher| bencher.iter(|| assert_eq!(fast(), answer)));
    group.bench_function("plain", |bencher| bencher.iter(|| assert_eq!(plain(), answer)));
}

fn generate<G: Game>(starts: &[G]) -> u64 {
    let moves = |start: &G, side| start.moves(side).map(black_box).fold(0, |count, _| count + 1);
    black_box(starts).iter().map(|start| moves(start, Side::Left) + moves(start, Side::Right)).sum()
}

fn perfts<G: Game>(starts: &[G], depth: u32) -> u64 {
    black_box(starts).iter().map(|start| perft(start, Side::Left, depth)).sum()
}

fn perfts_in_place<G: Game>(starts: &[G], depth: u32, in_bulk: bool) -> u64 {
    black_box(starts)
        .iter()
        .map(|start| perft_in_place(&mut start.clone(), Side::Left, depth, in_bulk))
        .sum()
}

fn playouts<G: Game>(starts: &[G]) -> u64 {
    let (mut dice, mut plies) = (Dice::new(2), 0);
    for start in black_box(starts) {
        let (mut now, mut side) = (start.clone(), Side::Left);
        while now.has_move(side) {
            now.play(side, now.random_move(side, &mut dice)).unwrap();
            (side, plies) = (!side, plies + 1);
        }
    }
    plies
}

/// The slower benchmarks use only the first `few` starts.
fn game<Fast: Game, Plain: Game>(criterion: &mut Criterion, size: usize, depth: u32, few: usize) {
    let fast: Vec<Fast> = starts(size);
    let plain: Vec<Plain> = fast.iter().map(position).collect();
    let name = |what: &str| format!("{what}/{}/{size}", Fast::NAME);
    race(criterion, &name("moves"), || generate(&fast), || generate(&plain));
    let (fast, plain) = (&fast[..few], &plain[..few]);
    race(
        criterion,
        &name("perft"),
        || perfts_in_place(fast, depth, false),
        || perfts(plain, depth),
    );
    race(
        criterion,
        &name("bulk perft"),
        || perfts_in_place(fast, depth + 1, true),
        || perfts_in_place(plain, depth + 1, true),
    );
    race(criterion, &name("playout"), || playouts(fast), || playouts(plain));
}

fn solver(criterion: &mut Criterion) {
    let solver = Elephants::SOLVER.unwrap();
    for size in [10, 64, 500, 5_000] {
        let boards: Vec<Elephants> = starts(size);
        let won = |wins: &dyn Fn(&Elephants) -> bool| {
            black_box(&boards).iter().filter(|b| wins(b)).count()
        };
        let answer = won(&|board| !solver.winning_moves(board, Side::Left).is_empty());
        let mut group = criterion.benchmark_group(format!("solver/elephants/{size}"));
        group.throughput(Throughput::Elements(STARTS as u64));
        group.bench_function("one pass", |bencher| {
            bencher.iter(|| assert_eq!(won(&|board| solver.wins(board, Side::Left)), answer));
        });
        if size <= 10 {
            let searched = |board: &Elephants| search(board, Side::Left, &mut HashMap::new());
            group.bench_function("search", |bencher| {
                bencher.iter(|| assert_eq!(won(&searched), answer))
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    game::<Nim, PlainPile>(&mut criterion, 100, 3, 8);
    for (size, depth, few) in [(10, 2, STARTS), (64, 3, STARTS), (500, 2, 8), (5_000, 1, 2)] {
        game::<Elephants, PlainBoard>(&mut criterion, size, depth, few);
    }
    solver(&mut criterion);
    criterion.final_summary();
}
