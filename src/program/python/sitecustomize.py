"""Lists what a Python player's moves may depend on, in `notes.txt` beside this file.

Python imports this as it starts, while the player is being examined. Each line of the list is
`clock` if the player has asked for its time, or the path of a file that it has read.
"""

import importlib.util
import os
import sys
from typing import Any

FOLDER = os.path.dirname(__file__)
# Python's own files, and those of the system, are not the player's data.
SYSTEM = (os.path.dirname(os.__file__), "/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/zoneinfo/")

notes = os.open(os.path.join(FOLDER, "notes.txt"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
noted: set[str] = set()


def note(line: str) -> None:
    if line not in noted:
        noted.add(line)
        os.write(notes, line.encode(errors="replace") + b"\n")


def audit(event: str, values: tuple[Any, ...]) -> None:
    if event == "gauntlet.seconds":
        note("clock")
    is_read = event == "open" and not values[2] & (
        os.O_WRONLY | os.O_TRUNC | os.O_APPEND | os.O_EXCL
    )
    if (is_read or event == "sqlite3.connect") and not isinstance(values[0], int):
        path = os.path.abspath(os.fsdecode(values[0]))
        if path.endswith(".pyc") and "__pycache__" in path:
            path = importlib.util.source_from_cache(path)
        is_installed = path.startswith(SYSTEM) or "-packages" in path
        if not is_installed and not os.path.basename(path).startswith("gauntlet_"):
            note(path)


# This file hides any that the installation has of the same name, which must still run.
sys.path.remove(FOLDER)
this = sys.modules.pop(__name__)
if importlib.util.find_spec(__name__):
    importlib.import_module(__name__)
sys.modules.setdefault(__name__, this)
sys.addaudithook(audit)
