# Settings for our own code only: nothing here reaches a project that links us.
function(rtdevs_own_code target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
    # g++ 12 reports these falsely from inside the standard library when it optimises.
    target_compile_options(${target} PRIVATE
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow>)
    # In a unity build it takes each source for a header.
    target_compile_options(${target} PRIVATE
        $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>>:-Wno-subobject-linkage>)
    if(RTDEVS_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Inside another project we build only what it links, quickly, and optimised unless it chose a build type.
function(rtdevs_product target)
    rtdevs_own_code(${target})
    if(PROJECT_IS_TOP_LEVEL)
        install(TARGETS ${target} EXPORT rtdevs-targets)
    else()
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON)
        target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
    endif()
endfunction()

# Installs the files that match a pattern at any depth, keeping their paths within the project.
function(rtdevs_install_files destination pattern)
    file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${pattern})
    foreach(file IN LISTS files)
        get_filename_component(folder ${file} DIRECTORY)
        install(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${destination}/${folder})
    endforeach()
endfunction()

# rtdevs::<name>, from every source below the current folder but main.cpp. In a unity build, the sources that the
# further patterns match form an object of their own, which a program that calls nothing in them does not link.
function(rtdevs_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
    add_library(rtdevs_${name} STATIC ${sources})
    add_library(rtdevs::${name} ALIAS rtdevs_${name})
    set_target_properties(rtdevs_${name} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP core)
    if(ARGN)
        file(GLOB_RECURSE apart ${ARGN})
        set_source_files_properties(${apart} PROPERTIES UNITY_GROUP apart)
    endif()
    target_include_directories(rtdevs_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/rtdevs>)
    rtdevs_product(rtdevs_${name})
    if(PROJECT_IS_TOP_LEVEL)
        rtdevs_install_files(${CMAKE_INSTALL_INCLUDEDIR}/rtdevs ${name}/*.hpp)
    endif()
endfunction()

# A program from the current folder's main.cpp.
function(rtdevs_program name library)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${library})
    rtdevs_product(${name})
endfunction()

# Defines `std::string_view <function>()`, which returns the text of a file, so that programs need no data folder.
function(rtdevs_embed target function file)
    get_filename_component(file ${file} ABSOLUTE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(REGEX MATCH "^(.*)::([^:]+)$" _ ${function})
    set(scope ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
