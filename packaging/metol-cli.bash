# shellcheck shell=bash
# Completion for metol-cli. Options, modules and fields come from the program itself.

_metol_cli_modules() {
    "$1" --list-modules | cut -d ' ' -f 1
}

_metol_cli() {
    local word=$2 before=$3 words
    case $before in
    --auto | --enable | --disable | --describe) words=$(_metol_cli_modules "$1") ;;
    --set)
        compopt -o nospace 2>/dev/null
        if [[ $word == *.* ]]; then
            words=$("$1" --describe "${word%%.*}" 2>/dev/null |
                sed -n "s/^  \([[:alnum:]_]\{1,\}\).*/${word%%[^[:alnum:]_]*}.\1=/p")
        else
            words=$(_metol_cli_modules "$1" | sed 's/$/./')
        fi
        ;;
    --hq | --upscale | --apply-custom-presets | --export_masks) words='true false' ;;
    --out-ext) words=$("$1" --list-formats | cut -d ' ' -f 1) ;;
    --icc-type) words='srgb adobergb display_p3 prophoto_rgb lin_rec709 lin_rec2020' ;;
    --icc-intent) words='perceptual relative_colorimetric saturation absolute_colorimetric' ;;
    --omit) words='location edit exif descriptions all' ;;
    --sharpen) words='none low standard high' ;;
    --chroma) words='444 422 420 440' ;;
    --label) words='red yellow green blue purple none' ;;
    --versions) words='all first' ;;
    --device) words='auto cpu opencl' ;;
    --vectors) words='generic avx2 avx512' ;;
    -d | --debug) words='perf pipe opencl all' ;;
    *)
        [[ $word == -* ]] || return 0
        words=$("$1" --help-all | grep -oE -- '--[a-z_-]+')
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _metol_cli metol-cli
