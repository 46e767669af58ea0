find_path(QUOIN_MSGPACK_CXX_INCLUDE_DIR msgpack.hpp)
if(NOT QUOIN_MSGPACK_CXX_INCLUDE_DIR)
  return()
endif()

quoin_add_benchmark(msgpack-bench Bench.cpp MsgPackCxx.cpp Samples.cpp
  LINK Quoin::BinaryFormat LLVMBinaryFormat)
target_include_directories(msgpack-bench SYSTEM PRIVATE
  ${QUOIN_MSGPACK_CXX_INCLUDE_DIR})
set_source_files_properties(MsgPackCxx.cpp PROPERTIES
  COMPILE_OPTIONS -fexceptions COMPILE_DEFINITIONS MSGPACK_NO_BOOST)
