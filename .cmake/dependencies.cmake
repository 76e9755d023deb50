find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/asio.cmake)

# What a project needs in order to build against the Debian package.
set(rtdevs_debian_depends libasio-dev libfmt-dev nlohmann-json3-dev)
