quoin_add_tool(quoin-profdata
  FlameGraph.cpp
  Main.cpp
  Merge.cpp
  MergeInputs.cpp
  Overlap.cpp
  Show.cpp
  LINK Quoin::SampleContext)
