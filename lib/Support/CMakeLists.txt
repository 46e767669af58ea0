quoin_add_library(Support
  Arena.cpp
  Digits.cpp
  ForeignFiles.cpp
  InputError.cpp
  InputFile.cpp
  LargeArray.cpp
  OutputFile.cpp
  Parallel.cpp
  Printable.cpp)
target_link_libraries(QuoinSupport PUBLIC Quoin::LLVMSupport Threads::Threads)
