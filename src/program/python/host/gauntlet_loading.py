"""Loads a player as `python bot.py` would, or as `python -m` would a module of its folder."""

import atexit
import functools
import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import ModuleType

import gauntlet_seeding

HOST_FOLDER = os.path.dirname(__file__)
# The name under which `multiprocessing` loads a script without running its `__main__` block.
SCRIPT_NAME = "__mp_main__"


def is_library(file: str) -> bool:
    """Whether a file belongs to Python, to an installed package or to this host."""
    return file.startswith(("<", os.path.dirname(os.__file__), HOST_FOLDER)) or "-packages" in file


def is_own(module: object) -> bool:
    """Whether a module is the player's own, and can be loaded again."""
    names = getattr(module, "__dict__", {})
    file = names.get("__file__")
    return isinstance(file, str) and file.endswith(".py") and not is_library(file)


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
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [folder]
        sys.path[:0] = [folder]
    else:
        sys.path[:0] = [folder, above]
    return f"{package}.{file[:-3]}"


class Loader:
    """Loads one player, any number of times."""

    def __init__(self, script: str, is_module: bool) -> None:
        self.script = script
        # The host's folder stays on the path, so that a pool's processes can be sent turns.
        sys.path[:] = [folder for folder in sys.path if folder != HOST_FOLDER] + [HOST_FOLDER]
        self.module_name = enter_package(script) if is_module else None
        if not is_module:
            sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
        self.surroundings = list(sys.path), list(sys.argv), os.getcwd()
        self.modules_before = set(sys.modules)
        self.exit_handlers: list[Callable[..., object]] = []
        self.loads = 0

    def run_as_main(self) -> None:
        """Runs the player as a script."""
        import runpy

        if self.module_name:
            runpy.run_module(self.module_name, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(self.script, run_name="__main__")

    def load(self) -> ModuleType:
        """Imports the player, without running its `__main__` block."""
        if self.loads == 0:
            gauntlet_seeding.watch_imports()
            self.watch_exit_handlers()
        self.loads += 1
        # Each load gets streams of its own, which it may wrap or close.
        options = {"buffering": 1, "encoding": "utf-8", "errors": "backslashreplace"}
        sys.stdout, sys.stderr = (open(fd, "w", closefd=False, **options) for fd in (1, 2))  # type: ignore[call-overload]  # noqa: SIM115
        gauntlet_seeding.begin_load()

        if self.module_name:
            module = sys.modules["__main__"] = importlib.import_module(self.module_name)
        else:
            module = sys.modules["__main__"] = sys.modules[SCRIPT_NAME] = ModuleType(SCRIPT_NAME)
            module.__file__ = self.script
            SourceFileLoader(SCRIPT_NAME, self.script).exec_module(module)
            # Pickles of its classes must also load under `python bot.py`.
            for value in list(vars(module).values()):
                if isinstance(value, type) and value.__module__ == SCRIPT_NAME:
                    value.__module__ = "__main__"

        if gauntlet_seeding.seeders:
            gauntlet_seeding.adopt_generators(self.own_modules())
        return module

    def reload(self) -> ModuleType:
        """Forgets the player's own modules, and loads them anew. Installed packages stay loaded."""
        if self.loads == 1:
            # Compiling a module takes far longer than running it.
            SourceFileLoader.get_code = functools.cache(SourceFileLoader.get_code)  # type: ignore[method-assign]
        own = self.own_modules()
        while self.exit_handlers:
            handler = self.exit_handlers.pop()
            if getattr(handler, "__module__", None) in own:
                atexit.unregister(handler)
        for name in own:
            del sys.modules[name]
            # `from package import module` would find the old module in a package that stays.
            package, _, attribute = name.rpartition(".")
            if package in sys.modules:
                vars(sys.modules[package]).pop(attribute, None)
        sys.modules["__main__"] = ModuleType("__main__")

        sys.path[:], sys.argv[:], folder = self.surroundings
        os.chdir(folder)
        return self.load()

    def own_modules(self) -> dict[str, ModuleType]:
        """The player's modules that are loaded, by name."""
        names = sorted(sys.modules.keys() - self.modules_before | {"__main__"})
        own = {name: sys.modules[name] for name in names if is_own(sys.modules[name])}
        # What is not the player's own need not be looked at again.
        self.modules_before.update(name for name in names if name not in own)
        return own

    def watch_exit_handlers(self) -> None:
        """Notes what is registered with `atexit`, so that a forgotten module saves nothing."""
        register = atexit.register

        def note(handler: Callable[..., object], /, *values: object, **options: object) -> object:
            self.exit_handlers.append(handler)
            return register(handler, *values, **options)

        atexit.register = note  # type: ignore[assignment]
