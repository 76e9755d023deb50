rtdevs_library(bench)
target_link_libraries(rtdevs_bench PUBLIC rtdevs::rt PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
rtdevs_program(rtdevs-bench rtdevs::bench)
