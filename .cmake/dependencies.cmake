find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)

# Standalone Asio ships no CMake package.
find_path(ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)
