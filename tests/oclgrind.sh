#!/bin/sh
# Runs every module's kernels on tiny pictures in Oclgrind, which reports races and stray accesses.
set -eu
if ! command -v oclgrind >/dev/null; then
    echo "Oclgrind is not installed."
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Oclgrind cannot run all that inlining leaves behind. Metol does not see the option, so binaries
# built with it get a cache of their own.
XDG_CACHE_HOME=$scratch oclgrind --build-options -fno-inline --data-races --uniform-writes \
    --check-api --max-errors 10 --log "$scratch/log" "$METOL_BIN/test-modules" -p /kernels
cat "$scratch/log"
[ ! -s "$scratch/log" ]
