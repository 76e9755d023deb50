rtdevs_library(rt)
target_link_libraries(rtdevs_rt PUBLIC rtdevs::devs rtdevs::asio Threads::Threads PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

rtdevs_program(rtdevs rtdevs::rt)
