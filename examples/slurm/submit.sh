#!/usr/bin/env bash
# Runs a gauntlet as a Slurm job array, and merges the shards into FOLDER/results.csv.
#
#     submit.sh FOLDER SHARDS run elephants perfect --games 1e10
#
# Run it again with the same arguments to go on after a time limit or a failure. sbatch reads
# SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT; CPUS is the number of cores for a shard.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: $0 FOLDER SHARDS run|tournament ARGUMENT..." >&2
    exit 2
fi
folder=$1 shards=$2
shift 2
mkdir -p "$folder"

array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" \
    --output="$folder/shard-%a.out" "$(dirname "$0")/shard.sbatch" "$folder" "$shards" "$@")

# After any ending, since merge itself refuses an unfinished shard, and says which.
sbatch --parsable --dependency="afterany:${array%%;*}" \
    --output="$folder/merge.out" "$(dirname "$0")/merge.sbatch" "$folder"
