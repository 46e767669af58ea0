quoin_add_unittest(Support
  BytesTest.cpp
  FileTest.cpp
  LargeArrayTest.cpp
  ParallelTest.cpp
  TextTest.cpp)
