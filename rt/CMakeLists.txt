rtdevs_library(rt cli/* mqtt/* nodes/* recording/* sweep/* io/io_section.cpp io/link_types.cpp)
target_link_libraries(rtdevs_rt PUBLIC rtdevs::devs rtdevs::asio Threads::Threads PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

rtdevs_program(rtdevs rtdevs::rt)

if(rtdevs_has_MPI)
    target_link_libraries(rtdevs_rt PRIVATE $<LINK_ONLY:MPI::MPI_CXX>)
    list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE mpi_headers)
    set_source_files_properties(platform/mpi.cpp PROPERTIES COMPILE_OPTIONS "${mpi_headers}"
                                COMPILE_DEFINITIONS "RTDEVS_MPI;${MPI_CXX_COMPILE_DEFINITIONS}")
endif()

if(rtdevs_has_MQTT)
    target_link_libraries(rtdevs_rt PRIVATE rtdevs::mosquitto)
    set(left_out mqtt/absent.cpp)
else()
    file(GLOB left_out mqtt/mosquitto/*.cpp)
endif()
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)
