quoin_add_unittest(BinaryFormat
  DocumentTest.cpp
  MergeTest.cpp
  TextTest.cpp
  WireTest.cpp)
