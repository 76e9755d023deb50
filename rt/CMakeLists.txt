rtdevs_library(rt)
target_include_directories(rtdevs_rt SYSTEM PUBLIC $<BUILD_INTERFACE:${ASIO_INCLUDE_DIR}>)
target_link_libraries(rtdevs_rt PUBLIC rtdevs::devs Threads::Threads PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
