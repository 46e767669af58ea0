//===- TextFuzzer.cpp - Fuzzes reading YAML and JSON ----------------------===//
//
// The parsers are libraries; what is tested is our use of them, and that
// whatever they yield survives being written.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Properties.h"

using namespace quoin::msgpack;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  for (auto Merge : {&Document::mergeYAML, &Document::mergeJSON}) {
    Document Doc;
    if (llvm::errorToBool((Doc.*Merge)({Data, Size}, {}, {/*Multi=*/true, ""})))
      continue;
    if (std::string Broken = checkRoundTrips(Doc); !Broken.empty())
      llvm::report_fatal_error(llvm::StringRef(Broken));
  }
  return 0;
}
