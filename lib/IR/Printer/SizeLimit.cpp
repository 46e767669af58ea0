//===- SizeLimit.cpp - Refusing to print without end ----------------------===//
//
// Each node knows its weight with nothing aliased, and that nearly always
// settles the matter. Only when it does not is the graph measured as it will be
// printed, visiting each node once.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/SizeLimit.h"
#include "IR/Core/Spelling.h"
#include "IR/Core/Uniquer.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace quoin::ir::detail {
namespace {

struct Extent {
  uint64_t Weight = 0;
  unsigned Depth = 0;

  void add(Extent Other) {
    Weight = SaturatingAdd(Weight, Other.Weight);
    Depth = std::max(Depth, Other.Depth);
  }
};

class Meter {
public:
  explicit Meter(const AliasTable &Aliases) : Aliases(Aliases) {}

  /// Measures \p Value where it may be printed as its alias.
  Extent measureUse(Handle Value, unsigned Level = 0) {
    if (!Value)
      return {};
    return Aliases.lookup(Value) ? Extent{1, 1} : measure(Value, Level);
  }
  /// Measures \p Value where it is spelled out.
  Extent measure(Handle Value, unsigned Level = 0);

private:
  const AliasTable &Aliases;
  DenseMap<Handle, Extent> Known;
};

} // namespace

/// An operation's dictionary, and the alias of a location, each add a level to
/// what the parser allows.
constexpr unsigned MaxDepth = MaxNestingDepth + 2;

Extent Meter::measure(Handle Value, unsigned Level) {
  // Opaque text may name its own alias, so a node counts as too deep until it
  // has been measured.
  constexpr Extent TooDeep = {0, MaxDepth + 1};
  if (Level > MaxDepth)
    return TooDeep;
  if (auto [Found, IsNew] = Known.try_emplace(Value, TooDeep); !IsNew)
    return Found->second;

  const Storage &Node = *Value.getImpl();
  Extent Result = {1 + Node.NumBytes / BytesPerWeight, 0};
  for (const Storage *Child : Node.getChildren())
    Result.add(measureUse(Handle(Child), Level + 1));
  if (Aliases.expandsOpaqueText() &&
      (Node.NodeKind == Kind::OpaqueAttr || Node.NodeKind == Kind::OpaqueType))
    forEachAliasName(Node.getBytes(), [&](StringRef Name) {
      Result.add(measureUse(Aliases.getExpansion(Name), Level + 1));
    });
  ++Result.Depth;
  return Known[Value] = Result;
}

/// Returns an extent that is no less than the true one.
static Extent estimate(Handle Value) {
  const Storage &Node = *Value.getImpl();
  return {Node.Weight == UINT32_MAX ? UINT64_MAX : Node.Weight, Node.Depth};
}

static uint64_t getWeightLimit(const Context &Ctx, uint64_t SourceSize) {
  return (uint64_t(1) << 24) + 16 * (SourceSize + Ctx.getImpl().getNumBytes());
}

static Error check(Extent Size, uint64_t WeightLimit, StringRef File) {
  if (Size.Depth > MaxDepth)
    return makeFileError(File, "cannot print: nesting is limited to " +
                                   Twine(MaxNestingDepth) + " levels");
  if (Size.Weight > WeightLimit)
    return makeFileError(File, "cannot print: with its aliases expanded, the "
                               "text would have more than " +
                                   Twine(WeightLimit) + " parts");
  return Error::success();
}

Error checkPrintable(Handle Value) {
  uint64_t Limit = getWeightLimit(Value.getContext(), 0);
  Extent Size = estimate(Value);
  if (Size.Weight > Limit)
    Size = Meter(AliasTable()).measure(Value);
  return check(Size, Limit, "");
}

/// Adds up \p OfUse for all that the operations print, and \p OfSpelling for
/// what they print without an alias.
template <typename UseFn, typename SpellingFn>
static Extent addUp(const ModuleImpl &Module, bool DebugInfo, UseFn OfUse,
                    SpellingFn OfSpelling) {
  Extent Total;
  Module.Top->walk([&](Operation &Op) {
    forEachPart(Op, [&](Handle Part) {
      Total.add(Part == Op.getAttrDictionary() ? OfSpelling(Part)
                                               : OfUse(Part));
    });
    if (!DebugInfo)
      return;
    Total.add(OfUse(Op.getLoc()));
    for (const Region *R : Op.getRegions())
      for (const Block *B : R->getBlocks())
        for (const Value &Argument : B->getArguments())
          Total.add(OfSpelling(B->getArgumentLoc(Argument.getIndex())));
  });
  return Total;
}

Expected<AliasTable> prepareToPrint(const ModuleImpl &Module,
                                    const PrintOptions &Options) {
  uint64_t Limit = getWeightLimit(Module.Top->getContext(), Module.SourceSize);
  Extent Size = addUp(Module, Options.DebugInfo, estimate, estimate);
  if (Error E = check({0, Size.Depth}, Limit, Module.SourceName))
    return E;

  AliasTable Aliases(Module, Options);
  for (const Alias &A : Aliases.getDefinitions())
    Size.add(estimate(A.Value));
  if (Size.Weight > Limit || Aliases.expandsOpaqueText()) {
    Meter M(Aliases);
    Size = addUp(
        Module, Options.DebugInfo, [&](Handle H) { return M.measureUse(H); },
        [&](Handle H) { return M.measure(H); });
    for (const Alias &A : Aliases.getDefinitions())
      Size.add(M.measure(A.Value));
  }
  if (Error E = check(Size, Limit, Module.SourceName))
    return E;
  return Aliases;
}

} // namespace quoin::ir::detail
