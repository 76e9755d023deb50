#!/usr/bin/env bash
# Builds everything into build/ and runs the tests. Further arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/packages.sh

test_packages=(doctest-dev libopenmpi-dev openmpi-bin libmosquitto-dev mosquitto openssl)
command -v node >/dev/null || test_packages+=(nodejs)
command -v chromium >/dev/null || test_packages+=(chromium)
install_missing "${build_packages[@]}" "${test_packages[@]}"
cmake --preset release -DRTDEVS_TESTS=ON "$@"
cmake --build build -j "$(nproc)"
ctest --test-dir build -j "$(nproc)" --output-on-failure
