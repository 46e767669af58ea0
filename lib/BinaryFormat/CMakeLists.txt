quoin_add_library(BinaryFormat
  Merge/Faults.cpp
  Merge/KeySorter.cpp
  Merge/Merger.cpp
  Merge/Policies.cpp
  Merge/Sources.cpp
  Merge/TreeBuilder.cpp
  Model/Compare.cpp
  Model/Containers.cpp
  Model/Document.cpp
  Model/Journal.cpp
  Model/MapIndex.cpp
  Model/MapPlan.cpp
  Model/Storage.cpp
  Model/Walk.cpp
  Text/BlockScalars.cpp
  Text/Describe.cpp
  Text/JSONReader.cpp
  Text/JSONWriter.cpp
  Text/Pointer.cpp
  Text/Scalars.cpp
  Text/Transcript.cpp
  Text/YAMLReader.cpp
  Text/YAMLWriter.cpp
  Wire/BlobWriter.cpp
  Wire/Reader.cpp
  Wire/Timestamp.cpp
  Wire/Writer.cpp)

find_path(QUOIN_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
target_include_directories(QuoinBinaryFormat SYSTEM PRIVATE
  ${QUOIN_RAPIDJSON_INCLUDE_DIR})
