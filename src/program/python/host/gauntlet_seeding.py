"""Seeds the generators of `random` and numpy from each request, so that a player's games repeat.

Seeding takes longer than a quick move, so a module's generators are seeded only once the player has
imported that module.
"""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# The seed of the request that is being answered, as text. It is 0 while the player loads.
current_seed = "0"
# The functions that take each request's seed.
seeders: list[Callable[[int], object]] = []
# Those among them that seed a module's global generator.
global_seeders: list[Callable[[int], object]] = []

PLAIN_VALUES = {int, float, str, bytes, bool, type(None)}


def seed_all(seed: str) -> None:
    global current_seed
    current_seed = seed
    for seeder in seeders:
        seeder(int(seed))


class SeedOnImport:
    """An import hook that seeds a global generator before anything can draw from it."""

    @staticmethod
    def find_spec(name: str, path: "Sequence[str] | None", _: object = None) -> "ModuleSpec | None":
        spec = PathFinder.find_spec(name, path) if name in ("random", "numpy.random") else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            # A player may have a `random.py` of its own.
            if hasattr(module, "seed"):
                module.seed(int(current_seed))
                seeders.append(module.seed)
                global_seeders.append(module.seed)

        spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


def watch_imports() -> None:
    # Python's own start-up may have imported it, for a player that never does.
    sys.modules.pop("random", None)
    sys.meta_path.insert(0, SeedOnImport)


def begin_load() -> None:
    """Forgets the generators of the previous load, and makes what the next one draws repeat."""
    seeders[:] = global_seeders
    seed_all("0")


def adopt_generators(own_modules: dict[str, ModuleType]) -> None:
    """Seeds the generators that these modules hold too. Each gets a stream of its own."""
    for value in objects_in(own_modules):
        seeder = seeder_of(value, stream=len(seeders) - len(global_seeders) + 1)
        if seeder:
            seeders.append(seeder)


def seeder_of(value: Any, stream: int) -> "Callable[[int], object] | None":
    """The function that seeds `value`, if that is a generator."""
    random: Any = sys.modules.get("random")
    numpy: Any = sys.modules.get("numpy.random")
    if issubclass(type(value), getattr(random, "Random", ())):
        return lambda seed: random.Random.seed(value, stream << 32 | seed)
    if numpy and issubclass(type(value), numpy.BitGenerator):
        return lambda seed: setattr(value, "state", type(value)([stream, seed]).state)
    if numpy and issubclass(type(value), numpy.RandomState):
        # Its bit generator is seeded by itself, but this also keeps a spare normal deviate.
        return lambda _: value.set_state({**value.get_state(legacy=False), "has_gauss": 0})
    return None


def objects_in(own_modules: dict[str, ModuleType]) -> Iterator[object]:
    """The objects that can be reached from these modules without passing through another module, in
    an order that repeats."""
    level: list[object] = list({id(own): vars(own) for own in own_modules.values()}.values())
    seen = {id(sys.modules)}
    for module in sys.modules.values():
        seen.update((id(module), id(getattr(module, "__dict__", None))))
    seen.update(id(getattr(seeder, "__self__", None)) for seeder in global_seeders)
    if "numpy.random.mtrand" in sys.modules:
        seen.add(id(sys.modules["numpy.random.mtrand"]._rand))

    while level:
        referents = [one for one in gc.get_referents(*level) if type(one) not in PLAIN_VALUES]
        level = []
        for value in referents:
            if id(value) not in seen:
                seen.add(id(value))
                level.append(value)
        yield from level
