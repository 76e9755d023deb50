cmake_minimum_required(VERSION 3.22)
project(blinker CXX)

find_package(rtdevs REQUIRED)

add_executable(blinker blinker.cpp)
target_link_libraries(blinker PRIVATE rtdevs::rt)
