#!/usr/bin/env bash
# Writes the tournament, the sweep, their report and the README's chart into the current folder's
# results/. GAUNTLET names the binary; by default cargo builds it.
set -euo pipefail

gauntlet() {
    if [ -n "${GAUNTLET:-}" ]; then "$GAUNTLET" "$@"; else cargo run --quiet --release -- "$@"; fi
}

charts=$(mktemp -d)
trap 'rm -r "$charts"' EXIT

gauntlet tournament --out results/tournament.csv
gauntlet tournament elephants perfect first random \
    --size 0..10,0..100,0..500 --density 0.1,0.3,0.5 --out results/sweep.csv
gauntlet report results/tournament.csv results/sweep.csv --out results/report.html --charts "$charts"
cp "$charts"/*-perfect-against-random-*.svg results/sweep.svg
