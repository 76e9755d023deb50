find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/asio.cmake)

# What a project needs in order to build against the Debian package.
set(rtdevs_debian_depends libasio-dev libfmt-dev nlohmann-json3-dev)

# An optional component: RTDEVS_<name> is ON, OFF, or AUTO to build it where its library is found.
# The remaining arguments go to find_package. Sets rtdevs_has_<name>.
macro(rtdevs_optional name package debian_package)
    set(RTDEVS_${name} AUTO CACHE STRING "Build with ${name} (${debian_package}): ON, OFF or AUTO")
    set(rtdevs_has_${name} FALSE)
    if(RTDEVS_${name})
        find_package(${package} QUIET ${ARGN})
        if(${package}_FOUND)
            set(rtdevs_has_${name} TRUE)
            list(APPEND rtdevs_debian_depends ${debian_package})
        elseif(NOT RTDEVS_${name} STREQUAL AUTO)
            message(FATAL_ERROR "RTDEVS_${name} is ON, but its library is missing: install ${debian_package}")
        endif()
    endif()
endmacro()

set(MPI_CXX_SKIP_MPICXX ON)
rtdevs_optional(MPI MPI libopenmpi-dev COMPONENTS CXX)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
rtdevs_optional(MQTT Mosquitto libmosquitto-dev)
