//===- NpyFuzzer.cpp - Fuzzes the .npy reader -----------------------------===//
//
// A file is read as its own type, and as each type of raw bits or strings. What
// was read must survive .npy and MLIR text, and sit where its order says.
//
//===----------------------------------------------------------------------===//

#include "IR/Weights/NpyHeader.h"
#include "Require.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Npy.h"
#include "quoin/IR/Parser.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;
using quoin::ir::detail::NpyHeader;

/// Returns the data in C order and little-endian, one element at a time.
static std::string normalize(const NpyHeader &Header) {
  std::string Bytes;
  size_t Size = Header.Element.Size, Word = Header.Element.getWordSize();
  for (size_t Index = 0; Index * Size < Header.Data.size(); ++Index) {
    size_t From = Header.IsFortranOrder ? 0 : Index, Rest = Index;
    if (Header.IsFortranOrder)
      for (size_t Extent : reverse(Header.Shape)) {
        From = From * Extent + Rest % Extent;
        Rest /= Extent;
      }
    for (size_t I = 0; I < Size; ++I)
      Bytes +=
          Header.Data[From * Size + (Header.IsBigEndian ? I ^ (Word - 1) : I)];
  }
  return Bytes;
}

static void check(const NpyHeader &Header, Expected<DenseElementsAttr> Read) {
  if (!Read)
    return consumeError(Read.takeError());
  std::string Saved;
  raw_string_ostream OS(Saved);
  require(!errorToBool(writeNpy(*Read, OS)), "what was read can be written");
  require(expectedToOptional(readNpy({Saved, ""}, Read->getType())) == *Read,
          "it survives .npy");
  require(expectedToOptional(parseAttribute(Read->getContext(), Read->str())) ==
              *Read,
          "it survives MLIR text");
  require(Read->hasStrings() || StringRef(Saved).ends_with(normalize(Header)),
          "its elements are in order");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  MemoryBufferRef File({reinterpret_cast<const char *>(Data), Size}, "");
  Context Ctx;
  std::optional<NpyHeader> Header = expectedToOptional(NpyHeader::read(File));
  if (!Header)
    return 0;
  check(*Header, readNpy(File, Ctx));
  for (StringRef Element : {"i0", "i4", "f8E5M2", "bf16", "i20", "complex<f16>",
                            "f80", "!t.string"}) {
    Type Ty = cantFail(parseType(Ctx, Element));
    check(*Header,
          readNpy(File, cantFail(RankedTensorType::get(Header->Shape, Ty))));
  }
  return 0;
}
