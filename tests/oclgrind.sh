#!/bin/sh
# Runs every module's kernels on tiny pictures in Oclgrind, which reports races and stray accesses.
set -eu
if ! command -v oclgrind >/dev/null; then
    echo "Oclgrind is not installed."
    exit 77
fi
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# Oclgrind cannot run all that its optimiser emits.
oclgrind --build-options -cl-opt-disable --data-races --uniform-writes --check-api --max-errors 10 --log "$log" \
    "$METOL_BIN/test-modules" -p /kernels
cat "$log"
[ ! -s "$log" ]
