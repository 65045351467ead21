#!/usr/bin/env bash
# Plays and times the league behind the chart of strength against time. Its times are this machine's.
# Run it from the repository's root. GAUNTLET names the binary; by default cargo builds it.
set -euo pipefail

gauntlet() {
    if [ -n "${GAUNTLET:-}" ]; then "$GAUNTLET" "$@"; else cargo run --quiet --release -- "$@"; fi
}

charts=$(mktemp -d)
trap 'rm -r "$charts"' EXIT

gauntlet tournament elephants random greedy perfect mcts:10 mcts:100 mcts:1000 mcts:10000 \
    gaps.py=examples/players/gaps.py:1 --size 20..40 --deal contested --games 400 --adjudicate \
    --out results/strength.csv --timings results/timings.csv
gauntlet report results/strength.csv results/timings.csv --charts "$charts" >/dev/null
cp "$charts"/*-strength-against-time.svg results/strength.svg
