# Each source here is a program of its own, built into build/examples/. Those named soccer_*.cpp link the agent.
# One with a .out file beside it must print just that; the others are run by the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example-${name} ${source})
    if(name MATCHES "^soccer_")
        target_link_libraries(example-${name} PRIVATE rtdevs::soccer)
    else()
        target_link_libraries(example-${name} PRIVATE rtdevs::rt)
    endif()
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    target_compile_options(example-${name} PRIVATE -O1)
    rtdevs_own_code(example-${name})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.out)
        add_test(NAME example-${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                 COMMAND bash -o pipefail -c "\"$0\" | diff ${name}.out -" $<TARGET_FILE:example-${name}>)
    endif()
endforeach()
