"""Speaks the protocol for a player that is a function, `choose(turn)`.

A request has a fifth field, with the legal moves. Its first letter says how they are written.
"""

import os
import sys
import types
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from operator import index

from turns import ElephantsTurn, NimTurn, Turn

MAX_FRAMES = 5


def load_alone(script: str) -> types.ModuleType:
    """Imports a file under another name than `__main__`, so that its own test code does not run."""
    sys.path.insert(0, os.path.dirname(script))
    module = sys.modules["__player__"] = types.ModuleType("__player__")
    module.__file__ = script
    SourceFileLoader("__player__", script).exec_module(module)
    return module


def describe(error: BaseException) -> str:
    """An exception and the player's own frames. A reply is one line, so tabs part the lines."""
    places = []
    trace = error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        place = f"{code.co_name} ({os.path.basename(code.co_filename)}:{trace.tb_lineno})"
        is_library = code.co_filename.startswith(("<", os.path.dirname(os.__file__)))
        if not is_library and "-packages" not in code.co_filename and place not in places:
            places.append(place)
        trace = trace.tb_next
    text = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    frames = "\tcalled by ".join(places[::-1][:MAX_FRAMES])
    return f"{text}\tin {frames}" if frames else text


def as_text(move: object, turn: Turn) -> str:
    """A move that is not a plain `int`, such as one of numpy's, as the protocol writes it."""
    if hasattr(move, "__index__"):
        return str(index(move))
    if isinstance(move, str) and move in map(str, turn.moves):
        return move
    example = f"one of turn.moves, such as {turn.moves[0]!r}"
    raise TypeError(f"choose returned {move!r}, and it must return {example}")


def seeders() -> list[Callable[[int], object]]:
    """The functions that seed the generators in use. Seeding takes longer than a quick move."""
    return [sys.modules[name].seed for name in ("random", "numpy.random") if name in sys.modules]


def answer(choose: Callable[[Turn], object], requests: str) -> str:
    """The replies to some whole lines."""
    fields = iter(requests.replace("\n", " ").split(" "))
    replies = []
    modules = sys.modules
    seeds, module_count = seeders(), len(modules)
    for game, side, position, seed, moves in zip(fields, fields, fields, fields, fields):
        kind = moves[0]
        make = ElephantsTurn if kind == "e" else NimTurn if kind == "n" else Turn
        turn = make(game, side, position, seed, moves[1:])
        try:
            while True:
                for seeder in seeds:
                    seeder(int(seed))
                move = choose(turn)
                if len(modules) == module_count:
                    break
                # If `choose` has only now imported a generator, it drew from it unseeded.
                seeded = len(seeds)
                seeds = seeders()
                module_count = len(modules)
                if len(seeds) == seeded:
                    break
            replies.append(f"{move if type(move) is int else as_text(move, turn)} {seed}\n")
        except (Exception, SystemExit) as error:  # noqa: BLE001
            replies.append(f"error {describe(error)}\n")
            seeds, module_count = seeders(), len(modules)
    return "".join(replies)


def serve(script: str, load: Callable[[str], types.ModuleType]) -> None:
    """Answers requests until the input ends."""
    # The protocol moves to files of its own, so that the player can print, and has no input.
    requests, replies = os.dup(0), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        choose = load(script).choose
    except Exception as error:  # noqa: BLE001
        sys.exit(describe(error).replace("\t", "\n  "))

    unfinished = b""
    while received := os.read(requests, 1 << 16):
        lines, _, unfinished = (unfinished + received).rpartition(b"\n")
        text = answer(choose, lines.decode())
        sys.stderr.flush()
        replies.write(text.encode(errors="replace"))
        replies.flush()
