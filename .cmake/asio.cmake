# Standalone Asio ships no CMake package.
if(NOT TARGET rtdevs::asio)
    find_path(ASIO_INCLUDE_DIR asio/io_context.hpp)
    if(NOT ASIO_INCLUDE_DIR)
        message(FATAL_ERROR "rtdevs needs standalone Asio: install libasio-dev, or set ASIO_INCLUDE_DIR")
    endif()
    add_library(rtdevs::asio INTERFACE IMPORTED GLOBAL)
    target_include_directories(rtdevs::asio INTERFACE ${ASIO_INCLUDE_DIR})
endif()
