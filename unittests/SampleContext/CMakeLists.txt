quoin_add_unittest(SampleContext
  IRContextTrackerTest.cpp
  ReportsTest.cpp
  TrackerModelTest.cpp
  TrackerTest.cpp
  LINK Quoin::SampleContextIR LLVMAsmParser)
