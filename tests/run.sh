#!/usr/bin/env bash
# Builds everything into build/ and runs the tests. Further arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/packages.sh

install_missing "${build_packages[@]}" doctest-dev libopenmpi-dev openmpi-bin libmosquitto-dev mosquitto openssl \
    nodejs chromium
cmake --preset release -DRTDEVS_TESTS=ON "$@"
cmake --build build -j "$(nproc)"
ctest --test-dir build -j "$(nproc)" --output-on-failure
