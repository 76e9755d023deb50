cmake_minimum_required(VERSION 3.22)
project(blinker CXX)

add_subdirectory(rtdevs)

add_executable(blinker blinker.cpp)
target_link_libraries(blinker PRIVATE rtdevs::rt)
