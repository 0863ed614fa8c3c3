#!/usr/bin/env bash
#SBATCH --job-name=launchmap
#SBATCH --array=1-4
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --requeue
#SBATCH --output=launchmap-%A-%a.log
#SBATCH --open-mode=append
#
# Usage: sbatch [--array=1-N] shards.sbatch PATH/TO/launchmap run SWEEP... [FLAG...]
# Runs the command once for each task of the array, with --shard I/N added. A task that is
# requeued resumes its shard. To finish an interrupted run, submit the whole array again.
set -euo pipefail

refuse() {
    echo "shards.sbatch: $1" >&2
    exit 2
}

(($# >= 2)) || refuse "give the command to run, such as: build/launchmap run spills --out big"
[[ -v SLURM_ARRAY_TASK_ID ]] || refuse "this is an array job; submit it with sbatch"
[[ ${SLURM_ARRAY_TASK_MIN-} == 1 && ${SLURM_ARRAY_TASK_MAX-} == "$SLURM_ARRAY_TASK_COUNT" ]] ||
    refuse "the array must be 1-N, with no gaps; shards that are finished cost no time"

exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
