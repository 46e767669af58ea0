quoin_add_test_program(msgpack-with-quoin Compatible.cpp LINK Quoin::BinaryFormat)
if(LLVM_VERSION_MAJOR EQUAL 22)
  quoin_add_test_program(msgpack-with-llvm Compatible.cpp
    LINK Quoin::LLVMSupport LLVMBinaryFormat)
  target_compile_definitions(msgpack-with-llvm PRIVATE USE_LLVM)
endif()
