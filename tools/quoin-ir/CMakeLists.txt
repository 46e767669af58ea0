quoin_add_tool(quoin-ir
  Constants.cpp
  ExpectedDiagnostics.cpp
  Main.cpp
  Print.cpp
  LINK Quoin::IR
)
