quoin_add_unittest(Support
  FileTest.cpp
  LargeArrayTest.cpp
  ParallelTest.cpp
  TextTest.cpp)
