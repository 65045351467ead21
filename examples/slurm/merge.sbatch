#!/usr/bin/env bash
#SBATCH --job-name=gauntlet-merge
set -euo pipefail

gauntlet merge "$1"/shard-*.csv --out "$1/results.csv"
