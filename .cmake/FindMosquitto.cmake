# libmosquitto ships no CMake package.
find_path(Mosquitto_INCLUDE_DIR mqtt_protocol.h)
find_library(Mosquitto_LIBRARY mosquitto)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Mosquitto REQUIRED_VARS Mosquitto_LIBRARY Mosquitto_INCLUDE_DIR
                                  REASON_FAILURE_MESSAGE "install libmosquitto-dev, version 2")

if(Mosquitto_FOUND AND NOT TARGET rtdevs::mosquitto)
    add_library(rtdevs::mosquitto INTERFACE IMPORTED GLOBAL)
    target_include_directories(rtdevs::mosquitto INTERFACE ${Mosquitto_INCLUDE_DIR})
    target_link_libraries(rtdevs::mosquitto INTERFACE ${Mosquitto_LIBRARY})
endif()
