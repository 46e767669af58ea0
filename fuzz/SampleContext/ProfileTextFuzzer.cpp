//===- ProfileTextFuzzer.cpp - Fuzzes the text reader ---------------------===//
//
// Any bytes are either refused with an error, or a profile with all properties.
//
//===----------------------------------------------------------------------===//

#include "Properties.h"

using namespace llvm;
using namespace quoin::sampleprof;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Input(reinterpret_cast<const char *>(Data), Size);
  if (hasBinaryMagic(Input))
    return -1;
  if (auto Profile =
          expectedToOptional(readProfile(MemoryBufferRef(Input, ""))))
    checkProperties(Input, *Profile);
  return 0;
}
