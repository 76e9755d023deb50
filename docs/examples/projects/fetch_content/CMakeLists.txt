cmake_minimum_required(VERSION 3.22)
project(blinker CXX)

include(FetchContent)
FetchContent_Declare(rtdevs GIT_REPOSITORY ${RTDEVS_URL} GIT_TAG ${RTDEVS_TAG})
FetchContent_MakeAvailable(rtdevs)

add_executable(blinker blinker.cpp)
target_link_libraries(blinker PRIVATE rtdevs::rt)
