quoin_add_unittest(SampleContext
  BinaryFormatTest.cpp
  IRContextTrackerTest.cpp
  ModelTest.cpp
  ReportsTest.cpp
  TextFormatTest.cpp
  TrackerModelTest.cpp
  TrackerTest.cpp
  TransformsTest.cpp
  LINK Quoin::SampleContextIR LLVMAsmParser)
