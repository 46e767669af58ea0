# Compiles each installed header alone, in C++17 and in C++20. Any header of
# LLVM or MLIR with the same file name follows it.
cmake_minimum_required(VERSION 3.25)
project(Headers LANGUAGES CXX)
find_package(Quoin REQUIRED)

get_target_property(root Quoin::Support INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${root} ${root}/quoin/*.h)
list(GET LLVM_INCLUDE_DIRS 0 upstream_root)

foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  set(text "#include \"${header}\"\n")
  foreach(folder llvm/BinaryFormat llvm/ProfileData llvm/Support llvm/Transforms/IPO
      mlir/IR mlir/Parser mlir/ExecutionEngine/SparseTensor)
    if(EXISTS ${upstream_root}/${folder}/${name})
      string(APPEND text "#include \"${folder}/${name}\"\n")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/${header}.cpp "${text}")
  list(APPEND sources ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()

foreach(standard 17 20)
  add_library(headers${standard} OBJECT ${sources})
  set_target_properties(headers${standard} PROPERTIES CXX_STANDARD ${standard})
  # An imported target's folder would be a system one, whose warnings are hidden.
  target_include_directories(headers${standard} PRIVATE ${root})
  target_link_libraries(headers${standard} PRIVATE Quoin::LLVMSupport)
endforeach()
