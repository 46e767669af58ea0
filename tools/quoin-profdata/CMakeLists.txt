quoin_add_tool(quoin-profdata
  Main.cpp
  Merge.cpp
  MergeInputs.cpp
  LINK Quoin::SampleContext)
