#!/usr/bin/env bash
# Builds rtdevs-soccer, and plays half a minute in real time and then a whole match at top speed.
# Further arguments, such as --seed 7, go to both matches.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
source "$checkout/.ci/packages.sh"
trap 'exit 130' INT

if command -v dpkg-query >/dev/null; then
    install_missing "${build_packages[@]}"
else
    echo "This is not Debian or Ubuntu, so nothing is installed. The demo needs: ${build_packages[*]}" >&2
fi

# A build folder that is already there keeps its settings. A new one leaves out the tests, which need doctest.
build=$checkout/build
if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    echo "Building rtdevs-soccer. The first time, this takes a few minutes." >&2
    cmake -S "$checkout" --preset release -DRTDEVS_TESTS=OFF --log-level=WARNING >/dev/null
fi
cmake --build "$build" --target rtdevs-soccer -j "$(nproc)" >&2

printf '\nHalf a minute in real time: 22 agents and the pitch, all one DEVS model.\n\n' >&2
"$build/bin/rtdevs-soccer" match --realtime --cycles 300 --no-files "$@"

printf '\nThe same model in virtual time: a whole match, as fast as it will go.\n\n' >&2
"$build/bin/rtdevs-soccer" match --out "$build/demo" "$@"
