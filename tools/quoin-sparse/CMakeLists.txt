quoin_add_tool(quoin-sparse
  Convert.cpp
  Info.cpp
  Main.cpp
  Shape.cpp
  Spy.cpp
  Verify.cpp
  LINK Quoin::ExecutionEngine)
