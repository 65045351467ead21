//! The sources of small players, with places for a test's own lines.

/// A Nim player for `sh`, which always takes one marble.
pub const TAKES_ONE: &str = "while read request; do echo 1; done";

/// A Python player that runs `body` before each reply; that may change `move`, its first legal one.
pub fn python(prelude: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "import os, sys, time\n{prelude}\nfor line in sys.stdin:
    game, side, position, seed = line.split()
    move = 1 if game == 'nim' else position.find('E.') if side == 'L' else position.find('.R') + 1
{body}    print(move, flush=True)\n"
    )
}

/// The name that the course requires of a Java player's file.
pub const FILE: &str = "ElephantsAndRhinosPlayer.java";

/// Options for a Java player's test that is about neither threads nor long games. Each job would
/// start a JVM of its own.
pub const QUICKLY: &str = "--jobs 1 --size 5 --games 20";

/// A player that runs `body` on line 5, and then moves its first animal.
pub fn course_player(body: &str, members: &str) -> String {
    format!(
        "import java.util.*;
public class ElephantsAndRhinosPlayer extends Player<ElephantsAndRhinos> {{
    public ElephantsAndRhinos getMove(ElephantsAndRhinos position, int playerId) {{
        ArrayList<String> cells = position.getSpaces();
        {body}
        for (int i = 0; ; i++) {{
            boolean moves = playerId == CombinatorialGame.LEFT
                ? cells.get(i) == ElephantsAndRhinos.ELEPHANT && cells.get(i + 1) == ElephantsAndRhinos.EMPTY
                : cells.get(i).equals(\" \") && cells.get(i + 1).equals(\"R\");
            if (moves) {{
                Collections.swap(cells, i, i + 1);
                return new ElephantsAndRhinos(cells);
            }}
        }}
    }}
    {members}
}}
"
    )
}
