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
export XDG_CACHE_HOME="$scratch"
failures=0
for module in $("$METOL_BIN/metol-cli" --list-modules | cut -d ' ' -f 1); do
    : >"$scratch/log"
    status=0
    # The slowest module takes under half a minute on an idle core, so the limit only ends a hang.
    timeout 300 oclgrind --build-options -fno-inline --data-races --uniform-writes --check-api \
        --max-errors 10 --log "$scratch/log" "$METOL_BIN/test-modules" -p "/kernels/$module" \
        >"$scratch/output" 2>&1 || status=$?
    if [ -s "$scratch/log" ] || [ $status != 0 ]; then
        cat "$scratch/output" "$scratch/log"
        if [ $status = 124 ]; then echo "$module: timed out"; else echo "$module: failed"; fi
        failures=$((failures + 1))
    else
        echo "$module: clean"
    fi
done
[ $failures = 0 ]
