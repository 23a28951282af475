#!/bin/sh
# Runs the conformance corpus, or reports a skip if it is absent.
set -eu
corpus=${METOL_CORPUS:-../shared}/conformance
if [ ! -f "$corpus/cases.tsv" ]; then
    echo "There is no corpus at $corpus; set METOL_CORPUS."
    exit 77
fi
exec "$METOL_BIN/metol-suite" "$@" --brief --corpus "$corpus" --reports "$METOL_BIN/../reports/conformance"
