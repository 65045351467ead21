//! Small boards, and boards that are simpler than a given one.

use super::Elephants;

const SMALL_CELLS: u32 = 8;

/// Every board of up to eight cells, shortest first.
pub fn small_boards() -> impl Iterator<Item = Elephants> {
    (1..=SMALL_CELLS).flat_map(|size| {
        // Each number below 3^size spells one board in base 3.
        (0..3usize.pow(size)).flat_map(move |number| {
            let digits = (0..size).map(|place| ['.', 'E', 'R'][number / 3usize.pow(place) % 3]);
            digits.collect::<String>().parse()
        })
    })
}

/// The boards made by cutting a stretch of cells out of `board`, and then those made by emptying a
/// stretch. Long stretches come first.
pub fn simpler_boards(board: &Elephants) -> impl Iterator<Item = Elephants> {
    let size = board.size();
    let text = board.to_string();
    let lengths = std::iter::successors(Some(size.div_ceil(2)), |&length| Some(length / 2))
        .take_while(|&length| length > 0);
    let stretches = lengths.flat_map(move |length| {
        (0..size).step_by(length).map(move |start| start..size.min(start + length))
    });

    // Each cell of a stretch is replaced by the filler: nothing to cut it out, or a dot to empty
    // it.
    let edits = ["", "."]
        .into_iter()
        .flat_map(move |filler| stretches.clone().map(move |cells| (filler, cells)));
    let edited = edits.flat_map(move |(filler, cells)| {
        format!("{}{}{}", &text[..cells.start], filler.repeat(cells.len()), &text[cells.end..])
            .parse()
    });
    edited.filter(move |simpler| simpler != board)
}
