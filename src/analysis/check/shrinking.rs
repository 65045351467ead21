//! Reduces a position that shows a problem to a minimal position that still shows it.

use std::time::Instant;

use crate::Game;
use crate::strategies::Halt;

/// Shrinks greedily: moves to the first simpler position in which `test` finds evidence, and
/// repeats until there is none or `deadline` has passed. Returns the last such position with its
/// evidence.
pub fn shrink<G: Game, T>(
    mut smallest: (G, T),
    deadline: Instant,
    mut test: impl FnMut(&G) -> Result<Option<T>, Halt>,
) -> Result<(G, T), Halt> {
    'simpler: loop {
        let from = smallest.0.clone();
        for position in from.simpler().take_while(|_| Instant::now() < deadline) {
            if let Some(found) = test(&position)? {
                smallest = (position, found);
                continue 'simpler;
            }
        }
        return Ok(smallest);
    }
}
