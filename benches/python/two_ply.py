"""Elephants: a two-ply search for mobility, through `after`, or with the argument `strings` by hand."""

import re
import sys
from typing import Any

CAN_MOVE = {"L": re.compile(r"E(?=\.)"), "R": re.compile(r"(?<=\.)R")}


def through_after(turn: Any) -> int:
    def worst(move: int) -> int:
        other = turn.after(move)
        return min([len(other.after(reply).moves) for reply in other.moves], default=10_000)

    return int(max(turn.moves, key=worst))


def moves(row: str, side: str) -> list[int]:
    return [found.start() for found in CAN_MOVE[side].finditer(row)]


def after(row: str, side: str, move: int) -> str:
    if side == "L":
        return f"{row[:move]}.E{row[move + 2 :]}"
    return f"{row[: move - 1]}R.{row[move + 1 :]}"


def on_strings(turn: Any) -> int:
    side, other = turn.side, "R" if turn.side == "L" else "L"

    def worst(move: int) -> int:
        row = after(turn.position, side, move)
        counts = [len(moves(after(row, other, reply), side)) for reply in moves(row, other)]
        return min(counts, default=10_000)

    return max(moves(turn.position, side), key=worst)


choose = on_strings if sys.argv[1:] == ["strings"] else through_after
