# Programs of an outside user, built against an installed Quoin:
#
#   cmake -S examples -B build-examples -G Ninja -DCMAKE_PREFIX_PATH=PREFIX
#   ninja -C build-examples && ctest --test-dir build-examples
cmake_minimum_required(VERSION 3.25)
project(QuoinExamples LANGUAGES C CXX)

find_package(Quoin REQUIRED)
enable_testing()

# The examples' tests run on the project's sample files.
set(SAMPLES ${PROJECT_SOURCE_DIR}/../test)

foreach(folder BinaryFormat IR SampleContext ExecutionEngine LLVMTool)
  add_subdirectory(${folder})
endforeach()
