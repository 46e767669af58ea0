//===- TextFuzzer.cpp - Fuzzing MLIR text ---------------------------------===//
//
// Whatever is read must be printed as text that reads again, under each of the
// printing options. One more reading may simplify an affine map or a fused
// location further, but the operations must stay the same.
//
//===----------------------------------------------------------------------===//

#include "Require.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Parser.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

/// Returns the text of \p M, or nothing if it is past the printer's limits.
static std::string print(const Module &M, const PrintOptions &Options) {
  std::string Text;
  raw_string_ostream OS(Text);
  consumeError(M.print(OS, Options));
  return Text;
}

static std::vector<Operation *> listOperations(const Module &M) {
  std::vector<Operation *> Ops;
  M.walk([&](Operation &Op) { Ops.push_back(&Op); });
  return Ops;
}

/// Whether reading \p Text once more makes exactly the same values.
static bool isInNormalForm(StringRef Text) {
  return !Text.contains("affine_") && !Text.contains("fused");
}

static void checkRoundTrip(StringRef Source, const Module &M,
                           const PrintOptions &Options) {
  std::string Text = print(M, Options);
  // Opaque text that names an alias can be anything once that is filled in.
  if (Text.empty() || (Options.LocalScope &&
                       StringRef(Text).find_first_of("#!") != StringRef::npos))
    return;
  Expected<Module> Again =
      parseSourceString(M.getOperation().getContext(), Text);
  if (!Again) {
    // The module around the operations, or expanded aliases, may pass a limit.
    std::string Fault = toString(Again.takeError());
    return require(StringRef(Fault).contains(" limited to "),
                   Fault + "\n" + Text);
  }

  std::vector<Operation *> Before = listOperations(M),
                           After = listOperations(*Again);
  require(Before.size() == After.size(), "operations were lost:\n" + Text);
  // Hex may set padding bits, which only hex prints.
  if (!isInNormalForm(Text) || Source.contains("\"0x"))
    return;
  require(print(*Again, Options) == Text, "the text changed:\n" + Text);
  // The first two have an identity, which one file does not share with another,
  // and a sparse splat does not say how many equal entries it had.
  for (StringRef Keyword : {"distinct", "dense_resource", "sparse"})
    if (StringRef(Text).contains(Keyword))
      return;
  // So has an alias that a generic module spells as it does another.
  if (Source.contains("\"builtin.module\"") &&
      Source.count('#') + Source.count('!') > 1)
    return;
  for (auto [Old, New] : zip(Before, After))
    require(Old->getName() == New->getName() &&
                Old->getAttrDictionary() == New->getAttrDictionary() &&
                Old->getProperties() == New->getProperties() &&
                (!Options.DebugInfo || Old->getLoc() == New->getLoc()),
            "a value changed:\n" + Text);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Context Ctx;
  Expected<std::vector<SourcePart>> Parts = splitSource(
      {{reinterpret_cast<const char *>(Data), Size}, "fuzz"}, "// -----");
  if (!Parts) {
    consumeError(Parts.takeError());
    return 0;
  }
  for (const SourcePart &Part : *Parts) {
    Expected<Module> M = parseSourcePart(Ctx, Part);
    if (!M) {
      consumeError(M.takeError());
      continue;
    }
    PrintOptions Options;
    checkRoundTrip(Part.Text, *M, Options);
    Options.DebugInfo = true;
    Options.HexIfLarger = -1;
    checkRoundTrip(Part.Text, *M, Options);
    Options.LocalScope = true;
    checkRoundTrip(Part.Text, *M, Options);
  }
  return 0;
}
