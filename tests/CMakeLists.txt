find_package(doctest REQUIRED)

add_library(rtdevs_test_main OBJECT main.cpp)
target_link_libraries(rtdevs_test_main PUBLIC doctest::doctest)
target_compile_definitions(rtdevs_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
rtdevs_own_code(rtdevs_test_main)

# Each folder of *_test.cpp files is one program: tests/rt/io becomes test-rt-io and links rtdevs::rt.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
if(CMAKE_CXX_FLAGS MATCHES sanitize=thread)
    # It replaces operator new, which that sanitizer's runtime defines too.
    list(REMOVE_ITEM test_folders devs/allocation)
endif()
foreach(folder IN LISTS test_folders)
    string(REPLACE "/" "-" name test-${folder})
    string(REGEX MATCH "^[^/]+" library ${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE rtdevs_test_main rtdevs::${library})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # The tests check behaviour, and optimising them would double the build's time.
    target_compile_options(${name} PRIVATE -O0)
    rtdevs_own_code(${name})
    # Tests find their data, and the programs, relative to the top of the checkout and through RTDEVS_BIN.
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RTDEVS_BIN=${PROJECT_BINARY_DIR}/bin TIMEOUT 600)
endforeach()

# Each browser/*_test.mjs opens a page in headless Chromium, and is reported as skipped without that or Node.js.
file(GLOB browser_tests CONFIGURE_DEPENDS browser/*_test.mjs)
foreach(script IN LISTS browser_tests)
    get_filename_component(name ${script} NAME_WE)
    string(REGEX REPLACE "(.*)_test" "test-browser-\\1" name ${name})
    add_test(NAME ${name} COMMAND sh -c "command -v node >/dev/null || exit 77; exec node \"$0\"" ${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RTDEVS_BIN=${PROJECT_BINARY_DIR}/bin TIMEOUT 600
                         SKIP_RETURN_CODE 77)
endforeach()

add_test(NAME test-soccer-rcssserver COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/soccer/rcssserver_test.sh)
set_tests_properties(test-soccer-rcssserver PROPERTIES ENVIRONMENT RTDEVS_BIN=${PROJECT_BINARY_DIR}/bin TIMEOUT 600
                     SKIP_RETURN_CODE 77)

if(rtdevs_has_MQTT)
    add_test(NAME test-rt-nodes-broker COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/rt/nodes/broker_test.sh)
    set_tests_properties(test-rt-nodes-broker PROPERTIES ENVIRONMENT RTDEVS_BIN=${PROJECT_BINARY_DIR}/bin TIMEOUT 600
                         SKIP_RETURN_CODE 77)
endif()
