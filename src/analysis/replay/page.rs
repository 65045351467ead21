//! A game as one web page that needs no network.

use askama::Template;
use serde_json::json;

use super::{Blunder, JudgedGame, Step};
use crate::referee::GameOutcome;
use crate::{Game, Side};

#[derive(Template)]
#[template(path = "replay.html")]
struct Page<'a> {
    title: &'a str,
    /// The labels of Left and Right.
    labels: [&'a str; 2],
    /// Who won.
    verdict: &'a str,
    /// The side that forfeited, and the kind of its fault.
    forfeit: Option<(Side, &'a str)>,
    /// The number of the blunder that decided the game.
    deciding_blunder: Option<usize>,
    rules: &'a [&'a str],
    /// How the game is drawn, which decides the legend.
    picture: &'a str,
    /// The game as JSON, for the page's script.
    game: String,
}

/// The page for a finished game. `how` says how it ended, and `verdict` who won.
pub fn page<G: Game>(
    record: &JudgedGame<G>,
    title: &str,
    labels: [&str; 2],
    (how, verdict): (&str, &str),
) -> String {
    let view = G::VIEW;
    let start = &record.game.start;
    let is_text = view.picture() == "text";

    let mut leads = vec![view.lead(start, record.game.first_mover)];
    let mut positions = vec![start.to_string()];
    let mut blunders = Vec::new();
    let mut printed = serde_json::Map::new();
    for Step { number, ply, position } in record.steps() {
        leads.push(view.lead(&position, !ply.side));
        // For a pile or a row, the script computes each position from the start and the moves.
        if is_text {
            positions.push(position.to_string());
        }
        if !ply.printed.is_empty() {
            printed.insert(number.to_string(), ply.printed.clone().into());
        }
        if let Some(Blunder { better, advice, reason }) = &ply.blunder {
            let better = better.to_string();
            blunders.push(
                json!({ "ply": number, "better": better, "advice": advice, "reason": reason }),
            );
        }
    }

    let game = json!({
        "picture": view.picture(),
        "labels": labels,
        "firstMover": usize::from(record.game.first_mover == Side::Right),
        "positions": positions,
        "moves": Vec::from_iter(record.plies.iter().map(|ply| ply.chosen.to_string())),
        "leads": leads.into_iter().collect::<Option<Vec<f64>>>(),
        "blunders": blunders,
        "settled": record.settled.map(|settled| settled.ply),
        "printed": printed,
        "result": format!("{how}{verdict}"),
    });
    // The JSON goes inside a `<script>` element, so `<` is escaped to keep a label from closing it.
    let game = game.to_string().replace('<', "\\u003c");
    let (loser, forfeit) = match &record.game.outcome {
        Some(GameOutcome::Forfeited { loser, fault }) => {
            (Some(*loser), Some((*loser, fault.cause.name())))
        }
        Some(GameOutcome::Finished { loser }) => (Some(*loser), None),
        _ => (None, None),
    };
    let deciding_blunder = loser.and_then(|loser| record.deciding_blunder(loser));
    let (rules, picture) = (view.rules(), view.picture());
    format!(
        "{}\n",
        Page { title, labels, verdict, forfeit, deciding_blunder, rules, picture, game }
    )
}
