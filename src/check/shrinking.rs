//! From a position that shows something to a smallest one that still does.

use std::time::Instant;

use crate::Game;
use crate::failure::Halt;

/// Follows ever simpler positions for as long as `test` finds something in one of them, and
/// returns the last with what was found there. At `deadline` it settles for what it has.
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
