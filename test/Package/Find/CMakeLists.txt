cmake_minimum_required(VERSION 3.25)
project(App LANGUAGES CXX)

find_package(Quoin REQUIRED COMPONENTS BinaryFormat)
add_executable(app App.cpp)
target_link_libraries(app PRIVATE Quoin::BinaryFormat)
