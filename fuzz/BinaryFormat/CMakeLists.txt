foreach(kind Blob Text)
  string(TOLOWER msgpack-${kind} target)
  quoin_add_fuzzer(${target} ${kind}Fuzzer.cpp
    LINK Quoin::BinaryFormat SEEDS test/BinaryFormat/Inputs)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
endforeach()
