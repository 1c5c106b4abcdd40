# shellcheck shell=bash
# What scripts/conform, scripts/test and .ci/ share: Debian's packages, and the build.
# All of it writes to standard error, so that standard output is the program's alone.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
readonly root
readonly NOTHING_CHECKED=3 # as brisance's own exit status

readonly BUILD_PACKAGES=(
    gcc libc6-dev cmake ninja-build pkgconf
    libyaml-dev libjansson-dev libpng-dev zlib1g-dev libxxhash-dev libwebp-dev
    libvulkan-dev libvulkan-volk-dev libvulkan1 glslang-tools spirv-tools spirv-headers
)
# chromium-common holds SwiftShader, the second software driver.
# shellcheck disable=SC2034 # for the scripts that source this one
readonly TEST_PACKAGES=(
    libcriterion-dev vulkan-validationlayers chromium-common gnuplot-nox python3 libxml2-utils locales
    libopenvdb-tools webp python3-numpy libsdl2-dev xvfb xdotool
)
# shellcheck disable=SC2034 # for scripts/fuzz
readonly FUZZ_PACKAGES=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034 # for scripts/cross
readonly WINDOWS_PACKAGES=(gcc-mingw-w64-x86-64-win32 dpkg-dev) \
    WEB_PACKAGES=(emscripten cmake ninja-build libxxhash-dev dpkg-dev)

say() {
    printf '%s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# Prints those of the given packages that are not installed: all, where there is no dpkg to ask.
missing_packages() {
    local package
    for package; do
        # shellcheck disable=SC2016 # dpkg-query expands it
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            echo "$package"
    done
}

as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    elif has sudo && [[ -t 0 ]]; then
        sudo "$@"
    else
        has sudo && sudo --non-interactive "$@"
    fi
}

# Installs those of the given packages that are missing. Where it cannot, it lists them and fails.
install_packages() {
    local missing in_turn=(flock "$root/scripts/setup.sh") # apt fails while another one runs
    read -ra missing <<<"$(missing_packages "$@" | tr '\n' ' ')"
    ((${#missing[@]})) || return 0
    if has apt-get && as_root true; then
        say "Installing ${missing[*]}"
        # One unreachable source fails the update, although the others may have all that is needed.
        as_root "${in_turn[@]}" apt-get update -qq >&2 || true
        as_root "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends --no-remove "${missing[@]}" >&2 && return 0
    fi
    if has apt-get; then
        say "Some packages are missing and could not be installed. As root, run:"
        say "  apt-get install --no-install-recommends ${missing[*]}"
    else
        say "There is no apt here. Brisance needs what these Debian packages hold:"
        say "  ${missing[*]}"
    fi
    return 1
}

# build FOLDER TARGET [CMAKE OPTION]...
# It shows the tools' output only if they fail.
build() {
    local folder=$1 target=$2 generator=() log
    shift 2
    [[ -e $folder/CMakeCache.txt ]] || ! has ninja || generator=(-G Ninja)
    say "Building $target in $folder"
    if ! log=$(cmake -S "$root" -B "$folder" "${generator[@]}" "$@" 2>&1 &&
        cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" 2>&1); then
        say "$log"
        say "The build failed; docs/building.md lists what it needs."
        return "$NOTHING_CHECKED"
    fi
}

# Installs lavapipe, unless a driver works already or the given arguments name one.
provide_driver() {
    local argument
    for argument; do
        [[ $argument != --icd && $argument != --icd=* ]] || return 0
    done
    "$root/build/brisance" devices >/dev/null 2>&1 || install_packages mesa-vulkan-drivers
}

# prepare TARGET [PACKAGE]...
# A package that cannot be installed is no reason to stop: the Vulkan SDK, or another system's
# packages, may hold the same files. CMAKE_OPTIONS holds further options for CMake.
prepare() {
    local target=$1 options
    shift
    read -ra options <<<"${CMAKE_OPTIONS:-}"
    install_packages "${BUILD_PACKAGES[@]}" "$@" || say "Trying with what is here."
    build "$root/build" "$target" "${options[@]}"
}
