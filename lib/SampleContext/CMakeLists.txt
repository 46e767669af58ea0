quoin_add_library(SampleContext
  Formats/ByteReader.cpp
  Formats/ExtBinaryReader.cpp
  Formats/ExtBinaryWriter.cpp
  Formats/ProfileReader.cpp
  Formats/ProfileWriter.cpp
  Formats/RecordDecoder.cpp
  Formats/RecordEncoder.cpp
  Formats/SectionTable.cpp
  Formats/TextNames.cpp
  Formats/TextParser.cpp
  Formats/TextPrinter.cpp
  Formats/TextReader.cpp
  Formats/TextWriter.cpp
  Model/ContextSyntax.cpp
  Model/ContextTrie.cpp
  Model/FunctionSamples.cpp
  Model/IndexTable.cpp
  Model/NameTable.cpp
  Model/ProfileOrder.cpp
  Model/ProfileSummary.cpp
  Model/SampleMerger.cpp
  Model/SampleProfile.cpp
  Reports/Demangle.cpp
  Reports/FlameGraph.cpp
  Reports/Listing.cpp
  Reports/ProfileOverlap.cpp
  Reports/Tables.cpp
  Tracker/ContextTrieNode.cpp
  Tracker/SampleContextTracker.cpp
  Tracker/Subtrees.cpp
  Transforms/Layout.cpp
  Transforms/ProfileMerge.cpp
  Transforms/Pruning.cpp
)

# Queries on LLVM IR are apart, so that nothing else needs LLVM Core.
quoin_add_library(SampleContextIR Tracker/IRContextTracker.cpp)
target_link_libraries(QuoinSampleContextIR PUBLIC Quoin::SampleContext Quoin::LLVMCore)
