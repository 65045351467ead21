"""Runs or loads a player that is a module of its folder, as `python -m` would."""

import importlib.util
import os
import sys
import types


def is_taken(name: str, folder: str) -> bool:
    """Whether `import name` means another module than the folder, as in a folder called random."""
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None or os.path.dirname(spec.origin) == folder:
        return False
    # A folder that declares itself a package goes before an installed one, but not before Python's.
    is_declared = os.path.exists(os.path.join(folder, "__init__.py"))
    return not (is_declared and "-packages" in spec.origin)


def enter_package(script: str) -> str:
    """Makes the script's folder importable, and returns the script's name as a module of it."""
    folder, file = os.path.split(script)
    above, package = os.path.split(folder)
    if is_taken(package, folder):
        package = "player_package"
        sys.modules[package] = types.ModuleType(package)
        sys.modules[package].__path__ = [folder]
        sys.path[:0] = [folder]
    else:
        sys.path[:0] = [folder, above]
    return f"{package}.{file[:-3]}"


def run_in_package(script: str) -> None:
    """Runs a script that speaks the protocol."""
    import runpy

    runpy.run_module(enter_package(script), run_name="__main__", alter_sys=True)


def load_in_package(script: str) -> types.ModuleType:
    """Imports a player that is a function."""
    return importlib.import_module(enter_package(script))
