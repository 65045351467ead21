"""A player whose time is known: it takes as many steps as its argument says."""

import sys
from typing import Any

STEPS = int(sys.argv[1])


def choose(turn: Any) -> Any:
    state = turn.seed
    for _ in range(STEPS):
        state = (state * 75 + 74) % 65_537
    return turn.moves[0]
