//===- ProfileBinaryFuzzer.cpp - Fuzzes the binary readers ----------------===//
//
// Most mutations of an extbinary file upset its table of sections, and so never
// reach a record. A text seed is therefore converted first, and its last bytes
// say which format to use and which bytes of it to damage.
//
//===----------------------------------------------------------------------===//

#include "Properties.h"
#include "quoin/SampleContext/ProfileWriter.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace quoin::sampleprof;

static void fuzz(StringRef Input) {
  // Reading by name skips records, so it gets past faults that stop a full
  // read.
  ReadOptions ByName;
  ByName.Functions = {"f", "g"};
  consumeError(readProfile(MemoryBufferRef(Input, ""), ByName).takeError());
  if (auto Profile =
          expectedToOptional(readProfile(MemoryBufferRef(Input, ""))))
    checkProperties(Input, *Profile);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Input(reinterpret_cast<const char *>(Data), Size);
  if (hasBinaryMagic(Input)) {
    fuzz(Input);
    return 0;
  }
  auto [Text, Damage] = Input.rsplit('\n');
  auto Profile = expectedToOptional(readProfile(MemoryBufferRef(Text, "")));
  if (!Profile)
    return -1;
  unsigned Choice = Damage.empty() ? 0 : uint8_t(Damage.back());
  WriteOptions Options;
  Options.Format =
      Choice & 1 ? ProfileFormat::Binary : ProfileFormat::ExtBinary;
  Options.UseMD5 = Choice & 2;
  Options.SplitLayout = Choice & 4;
  Options.CompressAllSections = Choice & 8;
  SmallVector<char, 0> Bytes;
  raw_svector_ostream OS(Bytes);
  if (errorToBool(writeProfile(*Profile, OS, Options)))
    return -1;
  for (; Damage.size() >= 3; Damage = Damage.drop_front(3))
    Bytes[support::endian::read16le(Damage.data()) % Bytes.size()] = Damage[2];
  // An exact copy lets ASan see a read past the end.
  std::vector<char> Exact(Bytes.begin(), Bytes.end());
  fuzz({Exact.data(), Exact.size()});
  return 0;
}
