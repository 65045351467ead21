"""A player for both games. Improve choose(), and see how it does:

gauntlet run elephants bot.py
gauntlet check elephants bot.py
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol


def choose(turn: Turn) -> int:
    """Picks a legal move at random. There is always one. Print whatever helps you."""
    return turn.moves[turn.seed % len(turn.moves)]


class Turn(Protocol):
    """What choose() gets. This is only here for you and your editor."""

    game: str  # "nim" or "elephants"
    side: str  # "L" moves the elephants to the right, and "R" the rhinos to the left
    position: str  # such as "37" or "E.R..E."
    moves: Sequence[int]  # marbles to take, or cells of the animals that can move; lowest first
    seed: int  # for randomness; the `random` module is seeded with it
    seconds: float  # the time for this move

    def after(self, move: int) -> Turn:
        """The other side's turn, once this move is made. A side without moves has lost."""
