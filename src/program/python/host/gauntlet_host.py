"""Runs a Python player for the referee: gauntlet_host.py ACTION file|module SCRIPT [ARGUMENT]...

The action `serve` speaks the protocol for a player that is a function, `choose(turn)`. Its
requests have a fifth field, with the legal moves, whose first letter says how they are written.
The line `restart` asks for a fresh start, and is answered with `ready`.
"""

import os
import sys
from collections.abc import Callable
from operator import index
from typing import NoReturn

import gauntlet_seeding
from gauntlet_loading import HOST_FOLDER, Loader, is_library
from gauntlet_turns import TURN_CLASSES, Turn

MAX_FRAMES = 5
HOW_TO_DEBUG = (
    "it stopped for the debugger, which has no terminal here"
    "\tadd --debug to the game's `gauntlet replay` command, and it stops there for you"
)


class BdbQuit(BaseException):
    """Raised by `breakpoint()`. It is named after what `pdb.set_trace()` raises without input."""


def refuse_breakpoint(*_arguments: object, **_options: object) -> NoReturn:
    raise BdbQuit


def describe(error: BaseException) -> str:
    """An exception and the player's own frames. A reply is one line, so tabs part the lines."""
    places = []
    trace = error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        place = f"{code.co_name} ({os.path.basename(code.co_filename)}:{trace.tb_lineno})"
        if not is_library(code.co_filename) and place not in places:
            places.append(place)
        trace = trace.tb_next
    if type(error).__name__ == "BdbQuit":
        text = HOW_TO_DEBUG
    else:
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


def answer(choose: Callable[[Turn], object], requests: str) -> str:
    """The replies to some whole lines."""
    fields = iter(requests.replace("\n", " ").split(" "))
    replies = []
    seeding, seeders = gauntlet_seeding, gauntlet_seeding.seeders
    for game, side, position, seed, moves in zip(fields, fields, fields, fields, fields):
        turn = TURN_CLASSES[moves[0]](game, side, position, seed, moves[1:])
        try:
            seeding.current_seed = seed
            for seeder in seeders:
                seeder(int(seed))
            move = choose(turn)
            replies.append(f"{move if type(move) is int else as_text(move, turn)} {seed}\n")
        except (Exception, SystemExit, BdbQuit) as error:  # noqa: BLE001
            replies.append(f"error {describe(error)}\n")
    return "".join(replies)


def serve(loader: Loader) -> None:
    """Answers requests until the input ends."""
    # The protocol moves to files of its own, so that the player can print, and has no input.
    requests, replies = os.dup(0), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = refuse_breakpoint
    try:
        choose = loader.load().choose
    except (Exception, BdbQuit) as error:  # noqa: BLE001
        sys.exit(describe(error).replace("\t", "\n  "))

    unfinished = b""
    while received := os.read(requests, 1 << 16):
        lines, _, unfinished = (unfinished + received).rpartition(b"\n")
        if lines == b"restart":
            # If this fails the process ends, and the referee starts a new one.
            choose = loader.reload().choose
            text = "ready\n"
        else:
            text = answer(choose, lines.decode())
        for stream in sys.stdout, sys.stderr:
            if getattr(stream, "closed", True) is False:
                stream.flush()
        replies.write(text.encode(errors="replace"))
        replies.flush()


def debug(loader: Loader) -> None:
    """Gives the player one game's requests again, on the terminal and with no time limit."""
    choose = loader.load().choose
    with open(os.path.join(HOST_FOLDER, "requests.txt"), encoding="utf-8") as requests:
        for game, side, position, seed, moves in map(str.split, requests):
            gauntlet_seeding.seed_all(seed)
            choose(TURN_CLASSES[moves[0]](game, side, position, seed, moves[1:]))


def main() -> None:
    _, action, layout, *sys.argv = sys.argv
    loader = Loader(sys.argv[0], is_module=layout == "module")
    if action == "serve":
        serve(loader)
    elif action == "debug":
        debug(loader)
    elif action == "run":
        loader.run_as_main()
    else:
        from gauntlet_trial import try_player

        try_player(loader, may_read_input=action == "try-reader")


if __name__ == "__main__":
    main()
