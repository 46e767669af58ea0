quoin_add_unittest(IR
  BuilderTest.cpp
  CustomOpTest.cpp
  DictionaryTest.cpp
  ModuleTest.cpp
)
