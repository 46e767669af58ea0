//===- Runtime.cpp - MLIR's C interface, decoded --------------------------===//
//
// The bit layouts are those of `mlir/Dialect/SparseTensor/IR/Enums.h`, which
// are the same in LLVM 19 to 22.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Runtime/Runtime.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include <cstdio>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

void runtime::fail(Error E) {
  // What the program has printed comes before the reason that it stopped.
  std::fflush(stdout);
  handleAllErrors(std::move(E), [](const InputError &Info) {
    Info.printLocation(errs());
    Info.printMessage(errs() << "error: ");
    errs() << '\n' << Info.Excerpt;
  });
  std::exit(1);
}

void runtime::fail(const Twine &Message) { fail(makeError(Message)); }

unsigned runtime::getThreads() {
  StringRef Text = std::getenv("QUOIN_THREADS");
  unsigned Threads = 1;
  if (!Text.empty() && Text.getAsInteger(10, Threads))
    fail("expected a number of threads in QUOIN_THREADS, found " + quote(Text));
  return Threads;
}

ValueType runtime::decodeValueType(uint32_t Code) {
  if (Code < uint32_t(ValueType::F64) || Code > uint32_t(ValueType::C32))
    fail("unknown value type " + Twine(Code));
  return ValueType(Code);
}

unsigned runtime::decodeWidth(uint32_t Code) {
  static constexpr unsigned Widths[] = {64, 64, 32, 16, 8};
  if (Code >= std::size(Widths))
    fail("unknown position or coordinate type " + Twine(Code));
  return Widths[Code];
}

std::vector<Level> runtime::decodeMap(ArrayRef<uint64_t> DimToLvl) {
  constexpr uint64_t FieldMask = 0xFFFFF;
  std::vector<Level> Levels;
  Levels.reserve(DimToLvl.size());
  for (uint64_t Code : DimToLvl) {
    if (Code >> 60 > uint64_t(BlockPart::Mod))
      fail("unknown level expression " + Twine(Code));
    Level &L = Levels.emplace_back();
    L.Dim = Code & FieldMask;
    L.Part = BlockPart(Code >> 60);
    if (L.Part != BlockPart::Whole)
      L.Block = Code >> 20 & FieldMask;
  }
  return Levels;
}

void runtime::decodeLevelType(uint64_t Code, Level &L) {
  static constexpr LevelFormat FormatOfBit[] = {
      LevelFormat::Dense,           LevelFormat::Batch,
      LevelFormat::Compressed,      LevelFormat::Singleton,
      LevelFormat::LooseCompressed, LevelFormat::NOutOfM};
  uint16_t Bit = Code >> 16;
  if (!has_single_bit(Bit) || Log2_32(Bit) >= std::size(FormatOfBit))
    fail("unknown level type " + Twine(Code));
  L.Format = FormatOfBit[Log2_32(Bit)];
  L.Unique = !(Code & 1);
  L.Ordered = !(Code & 2);
  L.IsSoA = Code & 4;
  L.N = Code >> 32 & 0xFF;
}
