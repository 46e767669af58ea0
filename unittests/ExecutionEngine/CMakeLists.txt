quoin_add_unittest(ExecutionEngine
  NumbersTest.cpp
  ReaderTest.cpp
  StorageTest.cpp
  WriterTest.cpp)
