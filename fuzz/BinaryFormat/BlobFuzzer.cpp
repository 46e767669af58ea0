//===- BlobFuzzer.cpp - Fuzzes reading and merging MessagePack ------------===//
//
// The input's first value is read, and the rest is merged into it.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Properties.h"

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::string Broken = quoin::msgpack::checkMerging({Data, Size});
  if (!Broken.empty())
    llvm::report_fatal_error(llvm::StringRef(Broken));
  return 0;
}
