"""The turn that a player's `choose` gets, with the rules of the built-in games."""

import os
import sys
from binascii import a2b_hex
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter, index
from struct import Struct

TIME_LIMIT = float(os.environ.get("GAUNTLET_MOVE_SECONDS", "1"))
# A player may use all of `turn.seconds`, so that leaves a margin for its reply to reach the referee.
SECONDS = TIME_LIMIT - min(max(TIME_LIMIT / 10, 0.03), TIME_LIMIT / 2)
OTHER_SIDE = {"L": "R", "R": "L"}


class Turn:
    """A side to move in a position. Turns are immutable, and equal if those two and the game are."""

    __slots__ = ("_game", "_moves", "_position", "_seed", "_side")
    # Whether any turn has been asked for its time. The player's moves may then depend on the clock.
    has_told_time = False

    def __init__(self, game: str, side: str, position: str, seed: str, moves: str) -> None:
        """Takes a request's fields. They are decoded only if the player asks for them."""
        self._game = game
        self._side = side
        self._position = position
        self._seed = seed
        self._moves: object = moves

    game = property(attrgetter("_game"))
    side = property(attrgetter("_side"))
    position = property(attrgetter("_position"))

    @property
    def seed(self) -> int:
        return int(self._seed)

    @property
    def seconds(self) -> float:
        if not Turn.has_told_time:
            Turn.has_told_time = True
            sys.audit("gauntlet.seconds")
        return SECONDS

    @property
    def moves(self) -> Sequence[object]:
        """In a plugin's game, the moves come as text in hex, and stay text."""
        return tuple(a2b_hex(str(self._moves)).decode().split())

    def after(self, move: int) -> "Turn":
        raise NotImplementedError(f"after() knows only the built-in games, not {self._game}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Turn):
            return NotImplemented
        is_same_position = self._position == other._position and self._game == other._game
        return is_same_position and self._side == other._side

    def __hash__(self) -> int:
        return hash((self._side, self._position))

    def __repr__(self) -> str:
        return f"Turn({self._game} {self._side} {self._position})"


class NimTurn(Turn):
    __slots__ = ()

    @property
    def moves(self) -> Sequence[int]:
        return range(1, int(self._position) // 2 + 1)

    def after(self, move: int) -> Turn:
        marbles = int(self._position)
        if not 1 <= index(move) <= marbles // 2:
            raise ValueError(f"{move} is no legal move in {self!r}")
        left = str(marbles - index(move))
        return NimTurn(self._game, OTHER_SIDE[self._side], left, self._seed, "")


class ElephantsTurn(Turn):
    """Its `_moves` are a tuple, or until they are asked for, 16-bit cells in hex."""

    # The moves that the other side would have here. It is set by the first call of `after`.
    __slots__ = ("_replies",)
    _replies: tuple[int, ...]

    @property
    def moves(self) -> Sequence[int]:
        moves = self._moves
        if type(moves) is str:
            moves = self._moves = cell_decoder(len(moves))(a2b_hex(moves))
        return moves  # type: ignore[return-value]

    def after(self, move: int) -> Turn:
        row = self._position
        try:
            replies = self._replies
        except AttributeError:
            replies = self._replies = movable(row, OTHER_SIDE[self._side])

        # A step gives the other side no new move. It takes one away if it closes a gap.
        if self._side == "L":
            if move < 0 or row[move : move + 2] != "E.":
                raise ValueError(f"{move} is no legal move in {self!r}")
            side, blocked = "R", move + 2
            row = f"{row[:move]}.E{row[blocked:]}"
            is_closed = row[blocked : blocked + 1] == "R"
        else:
            if move < 1 or row[move - 1 : move + 1] != ".R":
                raise ValueError(f"{move} is no legal move in {self!r}")
            side, blocked = "L", move - 2
            row = f"{row[: move - 1]}R.{row[move + 1 :]}"
            is_closed = blocked >= 0 and row[blocked] == "E"
        if is_closed:
            place = replies.index(blocked)
            replies = replies[:place] + replies[place + 1 :]
        return ElephantsTurn(self._game, side, row, self._seed, replies)  # type: ignore[arg-type]


@cache
def cell_decoder(digits: int) -> Callable[[bytes], tuple[int, ...]]:
    """The function that decodes the cells which take this many hex digits."""
    return Struct(f"{digits // 4}H").unpack


def movable(row: str, side: str) -> tuple[int, ...]:
    """The cells of the side's animals that face an empty cell."""
    pair, offset = ("E.", 0) if side == "L" else (".R", 1)
    cells = []
    found = row.find(pair)
    while found >= 0:
        cells.append(found + offset)
        found = row.find(pair, found + 2)
    return tuple(cells)


# The class of a turn, by the letter that begins its request's field of moves.
TURN_CLASSES: dict[str, type[Turn]] = {"e": ElephantsTurn, "n": NimTurn, "t": Turn}
