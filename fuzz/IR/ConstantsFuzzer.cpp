//===- ConstantsFuzzer.cpp - Fuzzes constants in any text -----------------===//
//
// Each constant must mean the same by the fast and the plain way through its
// literal, and must survive being extracted and put back.
//
//===----------------------------------------------------------------------===//

#include "Require.h"
#include "quoin/IR/ConstantTable.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Npy.h"
#include "quoin/IR/Parser.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

static void compareWays(const Constant &Entry) {
  auto Parse = [&](const Twine &Text) {
    return expectedToOptional(
        parseAttribute(Entry.Ty.getContext(), Text.str(), Entry.Ty));
  };
  // A comment sends a literal the plain way.
  require(Parse(Entry.Text) == Parse(Entry.Text.drop_back() + " //\n>"),
          "the fast way equals the plain one");
}

static void putBack(ConstantTable &Table, size_t Index) {
  ShapedType Ty = Table.getConstants()[Index].Ty;
  std::string Saved, Text, Again;
  raw_string_ostream SavedOS(Saved), TextOS(Text), AgainOS(Again);
  if (Ty.getNumElements().value_or(0) > 1000 ||
      Table.getConstants()[Index].getNumBytes().value_or(0) > 10000 ||
      errorToBool(Table.extract(Index, SavedOS)))
    return;
  auto Value = expectedToOptional(readNpy({Saved, ""}, Ty));
  require(Value && !errorToBool(Table.replace(Index, *Value, TextOS)),
          "an extracted constant can be put back");
  auto New =
      expectedToOptional(ConstantTable::scan(Ty.getContext(), {Text, ""}));
  require(New && !errorToBool(New->extract(Index, AgainOS)) && Again == Saved,
          "it is then the same");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Context Ctx;
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  auto Table = expectedToOptional(ConstantTable::scan(Ctx, {Text, ""}));
  if (!Table)
    return 0;
  Table->print(nulls());
  for (auto [Index, Entry] : enumerate(Table->getConstants())) {
    if (!Entry.Ty) {
      require(errorToBool(Table->extract(Index, nulls())),
              "a constant of a dialect's type is refused");
      continue;
    }
    if (!Entry.Text.starts_with("dense_resource"))
      compareWays(Entry);
    // A NUL that moves near the start would make the text a binary file.
    if (!Text.contains('\0'))
      putBack(*Table, Index);
  }
  return 0;
}
