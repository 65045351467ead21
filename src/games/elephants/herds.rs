//! Cuts a board into herds, the independent parts whose animals never meet.

use std::ops::Range;

use super::Elephants;
use super::moves::Moves;

/// Some elephants facing some rhinos. A herd ends where a rhino is followed by an elephant, since
/// those two walk apart. Its numbers of animals never change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Herd {
    /// The cells from the herd's first animal to its last.
    pub cells: Range<usize>,
    /// The number of its elephants.
    pub elephants: usize,
    /// The number of its rhinos.
    pub rhinos: usize,
    /// The empty cells between the front elephant and the front rhino. There are none if the two have
    /// met, or if the herd has only one kind of animal.
    pub gap: Range<usize>,
    /// The moves that Left, and that Right, can make whatever the other does.
    pub free_moves: [usize; 2],
}

impl Herd {
    /// How much a step into the gap matters: it frees the cell for the mover's other animals, and
    /// denies it to the opponent's.
    pub fn heat(&self) -> usize {
        self.elephants + self.rhinos
    }
}

impl Elephants {
    /// The board's herds, from left to right.
    ///
    /// ```
    /// let board: gauntlet::Elephants = "EE..R.ER".parse()?;
    /// let heats: Vec<usize> = board.herds().iter().map(|herd| herd.heat()).collect();
    /// assert_eq!(heats, [3, 2]);
    /// assert_eq!(board.gaps().len(), 1);
    /// assert_eq!(board.gaps()[0], 2..4);
    /// # Ok::<(), gauntlet::BadPosition>(())
    /// ```
    pub fn herds(&self) -> Vec<Herd> {
        herds(self)
    }

    /// The cells of each gap that is still open, from left to right.
    pub fn gaps(&self) -> Vec<Range<usize>> {
        herds(self).into_iter().map(|herd| herd.gap).filter(|gap| !gap.is_empty()).collect()
    }
}

/// The board's herds, from left to right.
pub fn herds(board: &Elephants) -> Vec<Herd> {
    let mut herds = Vec::new();
    let mut herd = Herd::default();
    // The empty cells that the next rhino of this herd is sure to cross.
    let mut room = 0;
    for cell in animals(board) {
        // The empty cells between the previous animal and this one.
        let empty = herd.cells.end..cell;
        if board.has_elephant_at(cell) {
            if herd.rhinos > 0 {
                herds.push(std::mem::take(&mut herd));
                room = 0;
            }
            herd.free_moves[0] += empty.len() * herd.elephants;
            herd.elephants += 1;
        } else {
            if herd.rhinos == 0 && herd.elephants > 0 {
                herd.gap = empty;
            } else {
                room += empty.len();
            }
            herd.free_moves[1] += room;
            herd.rhinos += 1;
        }
        let is_first_of_herd = herd.elephants + herd.rhinos == 1;
        if is_first_of_herd {
            herd.cells.start = cell;
        }
        herd.cells.end = cell + 1;
    }

    // Elephants with no rhino ahead can walk to the end of the row.
    if herd.rhinos == 0 {
        herd.free_moves[0] += (board.size() - herd.cells.end) * herd.elephants;
    }
    if !herd.cells.is_empty() {
        herds.push(herd);
    }
    herds
}

/// The cells of all animals, from left to right.
fn animals(board: &Elephants) -> impl Iterator<Item = usize> {
    board.words().iter().enumerate().flat_map(|(word, cells)| {
        Moves::in_word(cells.elephants | cells.rhinos).map(move |bit| word * 64 + bit)
    })
}
