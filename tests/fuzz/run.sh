#!/bin/sh
# Fuzzes the readers of sidecars, JSON edits, styles and masks: tests/fuzz/run.sh [libFuzzer options]
# Without options it makes a short, seeded run. What it finds is saved beside the programs.
set -eu
cd "$(dirname "$0")/../.."
bin=$(realpath "${METOL_BIN:-build/bin}")
if ! command -v clang >/dev/null; then
    echo "Clang is not installed."
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The instrumented copy of src/edit takes the place of the library's.
# shellcheck disable=SC2046 # a list of options
clang -O1 -g1 -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -Iinclude -Idata -Isrc \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all tests/fuzz/edits.c src/edit/*.c \
    $(pkg-config --cflags --libs glib-2.0 gmodule-2.0 libxml-2.0 jansson sqlite3 zlib) \
    -L"$bin/../lib" -Wl,-rpath,"$bin/../lib" -lmetol-testing -lm -o "$scratch/fuzz"

"$bin/metol-sample" --width 48 "$scratch/photo.dng"
mkdir "$scratch/seeds"
cp tests/fuzz/seeds/* "$scratch/seeds"
"$bin/metol-cli" "$scratch/photo.dng" tests/fuzz/seeds/masks.json \
    --write-sidecar "$scratch/seeds/masks.xmp"
[ $# -gt 0 ] || set -- -seed=1 -runs=4000
# libFuzzer's own status for a find is 77, which CTest takes for a skip.
G_SLICE=always-malloc METOL_FUZZ_PHOTO=$scratch/photo.dng \
    "$scratch/fuzz" -verbosity=0 -timeout=20 -error_exitcode=1 -artifact_prefix="$bin/" \
    "$@" "$scratch/seeds"
