//! A game as one web page that needs no network.

use askama::Template;
use serde_json::json;

use super::Record;
use crate::views::view;
use crate::{Game, Side};

#[derive(Template)]
#[template(path = "replay.html")]
struct Page<'a> {
    title: &'a str,
    /// Left's, and then Right's.
    labels: [&'a str; 2],
    game: String,
}

/// The page for a finished game. `result` says how it ended.
pub fn page<G: Game>(record: &Record<G>, title: &str, labels: [&str; 2], result: &str) -> String {
    let (view, start) = (view::<G>(), &record.start);
    let is_text = view.picture() == "text";
    let mut leads = vec![view.lead(start, record.first_mover)];
    let (mut positions, mut blunders) = (vec![start.to_string()], Vec::new());
    for (number, ply, position) in record.steps() {
        leads.push(view.lead(&position, !ply.side));
        // The script works a pile or a row out from the moves.
        positions.extend(is_text.then(|| position.to_string()));
        blunders.extend(ply.blunder.iter().map(|(better, reason)| json!({ "ply": number, "better": better.to_string(), "reason": reason })));
    }
    let game = json!({
        "picture": view.picture(),
        "labels": labels,
        "firstMover": usize::from(record.first_mover == Side::Right),
        "positions": positions,
        "moves": Vec::from_iter(record.plies.iter().map(|ply| ply.chosen.to_string())),
        "leads": leads.into_iter().collect::<Option<Vec<f64>>>(),
        "blunders": blunders,
        "settled": record.settled.map(|(ply, _)| ply),
        "result": result,
    });
    // No label can then close the element that holds this.
    Page { title, labels, game: game.to_string().replace('<', "\\u003c") }.to_string() + "\n"
}
