rtdevs_library(bench)
target_link_libraries(rtdevs_bench PUBLIC rtdevs::soccer)
set_source_files_properties(report/machine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
    "RTDEVS_BUILD=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<IF:$<CONFIG:>,no build type,$<CONFIG>>\"")
if(rtdevs_has_MQTT)
    target_link_libraries(rtdevs_bench PRIVATE rtdevs::mosquitto)
    set_source_files_properties(realtime/nodes.cpp PROPERTIES COMPILE_DEFINITIONS RTDEVS_MQTT)
endif()
rtdevs_program(rtdevs-bench rtdevs::bench)
