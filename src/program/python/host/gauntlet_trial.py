"""Tells a function from a script that speaks the protocol, by trying it. A script reads its input.

The verdict is the exit status. Nothing that the player does here is meant to last, so it may not
change any file.
"""

import builtins
import io
import os
import sys
import threading
import time
from typing import Any, NoReturn

from gauntlet_loading import Loader

# The referee has these numbers too.
FUNCTION, SCRIPT = 71, 72
TURN_FIELDS = ("game", "side", "position", "moves", "after", "seed", "seconds")
CHANGES_TO_FILES = ("os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree")


class UsedAsTurn(BaseException):
    """`choose` has asked its argument for something that a turn has."""


class AskedPerson(BaseException):
    """The player has shown a prompt, which is no way to read a request."""


class StandInTurn:
    def __getattr__(self, name: str) -> NoReturn:
        raise UsedAsTurn if name in TURN_FIELDS else AttributeError(name)


def end_if_input_was_read() -> None:
    if os.lseek(0, 0, os.SEEK_CUR) > 0:
        os._exit(SCRIPT)


def watch_input() -> None:
    """Ends the trial as soon as anything reads standard input, by whatever means."""
    # The input is a file, since the place in a file shows whether it was read. Any file will do.
    os.dup2(os.open(__file__, os.O_RDONLY), 0)

    def poll() -> None:
        while True:
            end_if_input_was_read()
            time.sleep(0.002)

    threading.Thread(target=poll, daemon=True).start()


def audit(event: str, values: tuple[Any, ...]) -> None:
    if event == "open" and values[0] in (0, "/dev/stdin"):
        os._exit(SCRIPT)
    if event == "builtins.input" and values[0]:
        raise AskedPerson
    is_writing = event == "open" and values[2] & (os.O_WRONLY | os.O_RDWR)
    if event in CHANGES_TO_FILES or is_writing and values[0] not in (os.devnull, 1, 2):
        raise PermissionError("a player that is being tried changes no file")


def protect_files() -> None:
    """Discards what is written to files, so that a script can still open its log."""
    real_open = io.open

    def harmless_open(file: Any, mode: str = "r", *values: Any, **options: Any) -> Any:
        if not isinstance(file, int) and set(mode) & set("wax"):
            file, mode = os.devnull, mode.replace("x", "w")
        return real_open(file, mode, *values, **options)

    builtins.open = io.open = harmless_open
    sys.addaudithook(audit)


def is_function(loader: Loader, may_read_input: bool) -> bool:
    try:
        module = loader.load()
    except BaseException:  # noqa: BLE001
        # It will fail again in play, where the error is shown.
        return not may_read_input
    if not callable(getattr(module, "choose", None)):
        return False

    try:
        module.choose(StandInTurn())
        takes_turn = True
    except UsedAsTurn:
        takes_turn = True
        if not may_read_input:
            # Its `__main__` block may well train it, so that is not run without need.
            return True
    except BaseException:  # noqa: BLE001
        takes_turn = False

    try:
        loader.run_as_main()
    except BaseException:  # noqa: BLE001, S110
        pass
    return takes_turn or not may_read_input


def try_player(loader: Loader, may_read_input: bool) -> NoReturn:
    """Ends the process with the verdict. `may_read_input` is whether its code mentions the input."""
    watch_input()
    protect_files()
    verdict = FUNCTION if is_function(loader, may_read_input) else SCRIPT
    end_if_input_was_read()
    os._exit(verdict)
