quoin_add_tool(quoin-ir
  ExpectedDiagnostics.cpp
  Main.cpp
  Print.cpp
  LINK Quoin::IR
)
