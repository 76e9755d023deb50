#!/usr/bin/env bash
# Uses the build in build/ as a stranger would: installed and moved, as a Debian package, and from three projects.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/packages.sh
install_missing git dpkg-dev file

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "package check: $1" >&2; exit 1; }

# build_project NAME CMAKE_ARGUMENTS...
build_project() {
    local project=$work/$1
    mkdir -p "$project"
    cp "docs/examples/projects/$1/CMakeLists.txt" docs/examples/blinker.cpp "$project"
    cmake -S "$project" -B "$project/build" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >"$project/log" 2>&1 || { cat "$project/log"; fail "$1 does not configure"; }
    cmake --build "$project/build" -j "$(nproc)" >"$project/log" || { cat "$project/log"; fail "$1 does not build"; }
    "$project/build/blinker" | diff docs/examples/blinker.out -
    if grep '"command".*blinker' "$project/build/compile_commands.json" | grep -- ' -W'; then
        fail "$1 inherits our warnings"
    fi
    local targets
    targets=$(ninja -C "$project/build" -t targets all)
    if grep -E '^(test-|example-|rtdevs.bench)' <<<"$targets"; then fail "$1 inherits our tests or benchmarks"; fi
    echo "$1: built and ran"
}

cmake --install build --prefix "$work/installed" >/dev/null
mv "$work/installed" "$work/moved"
if grep -rlF "$checkout" "$work/moved" --include='*.cmake'; then fail "the installed files name the checkout"; fi
build_project find_package -DCMAKE_PREFIX_PATH="$work/moved"
build_project fetch_content -DRTDEVS_URL="file://$checkout" -DRTDEVS_TAG="$(git rev-parse HEAD)"
mkdir "$work/subdirectory"
ln -s "$checkout" "$work/subdirectory/rtdevs"
build_project subdirectory

cpack --config build/CPackConfig.cmake -B "$work/deb" >/dev/null
dpkg-deb --extract "$work"/deb/*.deb "$work/unpacked"
for prefix in "$work/moved" "$work/unpacked/usr"; do
    (
        cd "$prefix/share/rtdevs"
        test -s model.schema.json
        "$prefix/bin/rtdevs-soccer" check soccer/agent.json
        cd "$work"
        "$prefix/bin/rtdevs" types >/dev/null
        "$prefix/bin/rtdevs-bench" LI 3 3 --json >/dev/null
        "$prefix/bin/rtdevs-soccer" match --cycles 20 --json --out match
    )
done
