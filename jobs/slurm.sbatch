#!/bin/bash
# A sweep on a Ray cluster that lasts as long as the allocation. `oial`, `ray` and `python3` must be on the PATH.
#
#   sbatch jobs/slurm.sbatch                             a billion games of each of five variants
#   sbatch --nodes=16 jobs/slurm.sbatch games=1e13       any other arguments of `oial run`
#
# The store is ./oial-results, in the folder that the job was sent from. A job that is requeued or sent again goes on
# from there. The log is slurm-JOB.out in the same folder.
#
#SBATCH --job-name=oial
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --signal=B:TERM@60
set -euo pipefail

if (($# == 0)); then
    set -- sweep=habits games=1e9
fi

for program in oial ray python3; do
    command -v "$program" >/dev/null || { echo "error: $program is not on the job's PATH." >&2; exit 2; }
done
echo "Job $SLURM_JOB_ID, attempt $((${SLURM_RESTART_COUNT:-0} + 1)), on $SLURM_JOB_NODELIST." >&2

# Ray runs any code that it is sent, so only this job may know the token.
RAY_AUTH_TOKEN=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')
export RAY_AUTH_TOKEN RAY_AUTH_MODE=token RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=nowhere
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-~/.cache} PYTHONUSERBASE=${PYTHONUSERBASE:-~/.local}

# Only this user may enter it. It is not in TMPDIR, whose path may be too long for Ray's sockets.
private_folder() { mktemp -d /tmp/oial-XXXXXXXX; }

# Ray holds nothing worth saving. Its whole session must go first, or a process that is just starting remakes the folder.
tidy() {
    trap '' TERM
    for _ in 1 2 3; do
        ps -o pid= -s "$ray" | xargs kill -KILL "$ray" || true
        sleep 0.1
    done 2>/dev/null
    rm -rf "$folder"
}

# node FOLDER OPTION...: runs Ray on this node until the input ends. Ray's words are shown only if it fails.
node() {
    folder=${1:?} ray=''
    trap tidy EXIT
    trap 'exit 0' TERM
    # Unless it finds this file in its home, a Ray head asks three clouds' metadata services where it is.
    echo '{}' >"$folder/ray_bootstrap_config.yaml"
    # A node's name need not be a host's. Its NodeAddr is how Slurm itself reaches it.
    host=$(scontrol show node "$SLURMD_NODENAME" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
    # Other jobs may share the node, so every port is 0, which means any that is free.
    HOME=$folder DASHBOARD_METRIC_PORT=0 setsid ray start --block --node-ip-address="$host" \
        --temp-dir="$folder/ray" --num-cpus="$SLURM_CPUS_PER_TASK" --object-store-memory=100000000 \
        --min-worker-port=0 --max-worker-port=0 --dashboard-agent-listen-port=0 \
        --include-log-monitor=false --log-color=false "${@:2}" &>"$folder/log" &
    ray=$!
    disown
    # A read that times out has a status above 128.
    while read -r -t 1 || (($? > 128)); do
        if ! kill -0 "$ray" 2>/dev/null; then
            echo "Ray has stopped on $SLURMD_NODENAME. Its last words:" >&2
            tail -n 20 "$folder/log" >&2
            exit 3
        fi
    done
}

# A signal would make srun kill the workers before they have tidied up, so Ray is stopped by closing its input.
servers=()
stop_ray() {
    trap '' TERM
    exec 3>&- 4>&-
    for server in "${servers[@]}"; do
        # A node that has just been lost never answers.
        timeout --signal=KILL 20 tail --pid="$server" --sleep-interval=0.1 -f /dev/null || kill "$server" || true
    done
}
trap stop_ray EXIT

# Ray's server for ray:// clients can neither be left out nor pick its own port. This one is below those that the
# system hands out, or Ray's other servers might be given it first.
for spare in $(shuf -i 20000-32767 -n 20); do
    python3 -I -c "import socket; socket.create_server(('', $spare))" 2>/dev/null && break
done
scratch=$(private_folder)
exec 3> >(node "$scratch" --head --port=0 --ray-client-server-port="$spare" --include-dashboard=false --no-monitor)
servers+=($!)
until [[ -s $scratch/ray/ray_current_cluster ]]; do
    kill -0 "${servers[0]}" 2>/dev/null || { echo "error: Ray's head did not start." >&2; exit 3; }
    sleep 0.2
done
address=$(<"$scratch/ray/ray_current_cluster")

others=$((SLURM_JOB_NUM_NODES - 1))
if ((others > 0)); then
    # Without --export=ALL, an --export given to sbatch would keep the token from the workers.
    exec 4> >(exec srun --nodes="$others" --ntasks="$others" --cpus-per-task="$SLURM_CPUS_PER_TASK" \
        --exclude="$SLURMD_NODENAME" --export=ALL --input=all --no-kill --kill-on-bad-exit=0 --wait=0 \
        bash -ec "$(declare -f private_folder tidy node); node \"\$(private_folder)\" --address='$address'" 3>&-)
    servers+=($!)
fi

# Slurm warns only this script before the time is up. The run must hear of it, to save its last shards.
oial run "$@" cluster.address="$address" 3>&- 4>&- &
run=$!
interrupt() {
    trap '' TERM
    kill "$run" 2>/dev/null || true
    wait "$run" && exit 0 || status=$?
    echo "This job's Ray ends with it. Unless Slurm requeues the job, send it again to go on." >&2
    exit "$status"
}
trap interrupt TERM
wait "$run"
