#!/bin/sh
# Makes the wheel from a build, and runs Python's tests with it in a new environment, outside the
# checkout: tests/wheel.sh BUILD
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
"$root/tools/make-wheel" "$build"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work/environment"
# imagecodecs has libultrahdr, which checks the gain map.
"$work/environment/bin/pip" install --quiet "$build"/wheel/*.whl imagecodecs
mkdir "$work/tests" "$work/docs"
cp -r "$root/tests/python" "$work/tests"
cp "$root/docs/python.md" "$work/docs"
cp "$root/README.md" "$work"
cd "$work"
METOL_BIN=$build/bin METOL_FROM_WHEEL=1 environment/bin/python -I -m unittest discover -s tests/python
