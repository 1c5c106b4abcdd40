# shellcheck shell=bash
# What the parts of CI share. Each part installs and builds what it needs, so it can run alone.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
cd "$root"

export OMP_WAIT_POLICY=passive # there may be more threads than cores
# shellcheck disable=SC2034 # for the scripts that source this one
readonly LAVAPIPE=/usr/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json \
    SWIFTSHADER=/usr/lib/chromium/vk_swiftshader_icd.json

# Runs a command, and says what it was and how long it took.
step() {
    local start=$SECONDS status=0
    echo "--- $*"
    "$@" || status=$?
    ((status == 0)) || echo "--- FAILED with status $status: $*"
    echo "--- $((SECONDS - start)) s"
    return "$status"
}

# strict_build NAME TARGET [CMAKE OPTION]... builds in build-ci/NAME, with warnings as errors.
strict_build() {
    step build "build-ci/$1" "$2" -DBRISANCE_WERROR=ON "${@:3}"
}

# The level that `--simd auto` takes here. A build that runs no other need compile no other.
widest_simd() {
    if grep -qw avx512dq /proc/cpuinfo; then echo avx512; else echo avx2; fi
}

# The build that users get. Parts that run side by side must not both configure it.
main_build() {
    [[ -z ${MAIN_IS_BUILT:-} ]] || return 0
    install_packages "${BUILD_PACKAGES[@]}"
    step build build brisance -DBRISANCE_WERROR=ON
}

# The project's files that match the patterns, committed or not.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# The names of the stock scenes of the default suite.
short_scenes() {
    build/brisance scenes --json | python3 -c '
import json, sys
print(*(row["name"] for row in json.load(sys.stdin)["scenes"] if row["suite"] == "default"))'
}
