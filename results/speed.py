#!/usr/bin/env python3
"""Runs `cargo bench --bench games`, and writes results/speed.csv and the manual's tables of it.

Run it from the repository's root, on an idle machine.
"""

import csv
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

PAGE = Path("docs/performance.md")
WORKLOADS = ["moves", "perft", "bulk perft", "playouts", "solver"]

# The nanoseconds of one item, by workload, game, size and version.
Times = dict[tuple[str, str, int, str], float]


def measure() -> Times:
    times = {}
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"CRITERION_HOME": home}
        subprocess.run(["cargo", "bench", "--bench", "games"], env=environment, check=True)
        for file in Path(home).glob("**/new/benchmark.json"):
            benchmark = json.loads(file.read_text())
            estimates = json.loads(file.with_name("estimates.json").read_text())
            workload, game, size, version = benchmark["full_id"].split("/")
            items = benchmark["throughput"]["Elements"]
            times[workload, game, int(size), version] = (
                estimates["median"]["point_estimate"] / items
            )
    return dict(sorted(times.items()))


def digits(number: float) -> str:
    """Two significant digits."""
    return f"{float(f'{number:.2g}'):,g}"


def in_words(nanoseconds: float) -> str:
    if nanoseconds < 995:
        return f"{digits(nanoseconds)} ns"
    return f"{digits(nanoseconds / 1000)} µs"


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    lines.insert(1, "|---|" + "---:|" * (len(header) - 1))
    return "\n".join(lines)


def table_of_workloads(times: Times) -> str:
    def cell(workload: str, game: str, size: int) -> str:
        fast, plain = (times.get((workload, game, size, it)) for it in ["fast", "plain"])
        if fast is None:
            return "·"
        return in_words(fast) + (f", {digits(plain / fast)}×" if plain else "")

    sizes = sorted({(game, size) for workload, game, size, _ in times if workload == "moves"})
    rows = [
        [f"{game}, {size:,}", *(cell(it, game, size) for it in WORKLOADS)] for game, size in sizes
    ]
    return table(["game and size", *WORKLOADS], rows)


def table_of_strategies(times: Times) -> str:
    choices = {key[1:]: time for key, time in times.items() if key[0] == "choose"}
    sizes = sorted({(game, size) for game, size, _ in choices})
    rows = []
    for name in sorted({name for _, _, name in choices}):
        row = [choices.get((game, size, name)) for game, size in sizes]
        rows.append([f"`{name}`", *(in_words(time) if time else "·" for time in row)])
    return table(["strategy", *(f"{game}, {size:,}" for game, size in sizes)], rows)


def main() -> None:
    times = measure()
    with open("results/speed.csv", "w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["workload", "game", "size", "version", "ns"])
        writer.writerows([*key, f"{time:.4f}"] for key, time in times.items())

    page = PAGE.read_text(encoding="utf-8")
    for new in [table_of_workloads(times), table_of_strategies(times)]:
        heading = new.split(" | ")[0]
        page, count = re.subn(rf"(?m)^{re.escape(heading)} \|.*(\n\|.*)*", new, page)
        if count != 1:
            raise SystemExit(f"{PAGE} must have one table that begins with `{heading}`")
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
