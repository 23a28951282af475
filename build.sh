#!/bin/sh
# Builds Metol into build/, after installing what is missing on Debian or Ubuntu.
#   ./build.sh         build
#   ./build.sh demo    build, then develop a generated raw into build/demo/sample.jpg
#   ./build.sh test    build, then run the tests
#   ./build.sh test all    also with every vector width, the sanitizers, the fuzzer and Oclgrind
#   ./build.sh deb     build for any processor, and pack build/package/metol_VERSION_ARCH.deb
#   ./build.sh wheel   build for any processor, and pack a wheel for Python into build/package/wheel
#   ./build.sh lint    check formatting and style
set -eu
cd "$(dirname "$0")"

TO_BUILD="build-essential cmake ninja-build pkg-config libglib2.0-dev liblcms2-dev libexiv2-dev
    libpugixml-dev python3 xz-utils ca-certificates libjpeg-dev libpng-dev libtiff-dev libxml2-dev zlib1g-dev ocl-icd-opencl-dev
    libjansson-dev liblensfun-dev liblensfun-data-v1 libwebp-dev libavif-dev libjxl-dev
    libheif-dev libopenexr-dev libsqlite3-dev libgtk-3-dev librsvg2-common librsvg2-dev
    libpango1.0-dev libcairo2-dev"
TO_TEST="pocl-opencl-icd libimage-exiftool-perl python3-opencv python3-pil libavif-bin
    libheif-examples libjxl-tools xvfb python3-xlib fonts-dejavu-core"
TO_TEST_ALL="python3-venv clang libclang-rt-dev"
TO_LINT="git clang-tidy libomp-dev shellcheck python3-venv"

# Elsewhere, CMake names what is missing.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    missing=
    for package in $1; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing$missing"
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of names
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
}

# The raw decoders come from darktable's source release, and are built once for all build folders.
# Without the release, CMake takes the system's LibRaw and says what that costs.
prepare() {
    install_packages "$TO_BUILD $*"
    release=$(tools/get-darktable-source) || install_packages libraw-dev
}

# configure FOLDER [OPTION...]
configure() {
    folder=$1
    shift
    [ -f "$folder/CMakeCache.txt" ] || set -- -G Ninja -DMETOL_NATIVE=ON "$@"
    cmake -S . -B "$folder" --log-level=WARNING -DMETOL_DARKTABLE_SOURCE="$release" \
        -DMETOL_TEST_CACHE="$PWD/build/cache" \
        -DMETOL_DECODER_CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/metol-build" "$@"
}

build() {
    configure "$@"
    cmake --build "$1" --parallel "$(nproc)"
}

# run_tests FOLDER [OPTION...]
run_tests() {
    ctest --parallel "$(nproc)" --output-on-failure --test-dir "$@"
}

case ${1:-build} in
build)
    prepare
    build build
    ;;
demo)
    prepare
    build build
    mkdir -p build/demo
    build/bin/metol-sample build/demo/sample.dng
    build/bin/metol-cli build/demo/sample.dng build/demo/sample.jpg --overwrite -d perf
    echo "Developed build/demo/sample.dng into build/demo/sample.jpg"
    ;;
test)
    prepare "$TO_TEST"
    build build -DMETOL_WERROR=ON
    run_tests build --label-exclude slow
    [ "${2:-}" = all ] || exit 0
    install_packages "$TO_TEST_ALL"
    install_packages "libclc-$(clang -dumpversion | cut -d . -f 1)"
    # Debian 13 has no Oclgrind. Its test then reports a skip.
    (install_packages oclgrind) || echo "Going on without Oclgrind"
    build build/widths -DMETOL_WERROR=ON -DMETOL_NATIVE=OFF
    run_tests build/widths --label-regex 'slow|pixels'
    build build/sanitized -DMETOL_WERROR=ON -DMETOL_SANITIZE=ON
    run_tests build/sanitized
    ;;
deb)
    prepare dpkg-dev file
    build build/package -DMETOL_NATIVE=OFF -DMETOL_TESTS=OFF
    cmake --build build/package --target package
    ;;
wheel)
    prepare python3-venv
    build build/package -DMETOL_NATIVE=OFF -DMETOL_TESTS=OFF
    tools/make-wheel build/package
    ;;
lint)
    prepare "$TO_LINT"
    configure build
    [ -z "$release" ] || cmake --build build --target build-RawSpeed # it writes a header
    shift
    tools/lint "$@"
    ;;
*)
    echo "Usage: ./build.sh [demo | test [all] | deb | wheel | lint]" >&2
    exit 2
    ;;
esac
