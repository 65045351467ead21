#!/usr/bin/env bash
#SBATCH --job-name=gauntlet-shard
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=$1 shards=$2
shift 2
# With exec, Slurm's SIGTERM reaches gauntlet, which saves. A requeued job resumes from there.
exec gauntlet "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder/shard-$SLURM_ARRAY_TASK_ID.csv" --resume
