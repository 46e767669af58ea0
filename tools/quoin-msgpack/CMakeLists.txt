quoin_add_tool(quoin-msgpack
  CodeObject.cpp
  Convert.cpp
  Files.cpp
  Get.cpp
  Main.cpp
  Merge.cpp
  LINK Quoin::BinaryFormat LLVMObject)
