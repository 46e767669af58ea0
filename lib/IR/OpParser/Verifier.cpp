//===- Verifier.cpp - The rules that all operations keep ------------------===//
//
// One walk keeps a stack of the regions that it is in. A region of one block
// may be a graph, as a module is, so order matters only where there are
// several. mlir-opt checks dominance last, so such a fault waits for the walk
// to end.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/Verifier.h"
#include "IR/Core/ModuleImpl.h"
#include "IR/OpParser/Dominance.h"

using namespace llvm;

namespace quoin::ir::detail {
namespace {

class Verifier {
public:
  Verifier(Parser &P, ArrayRef<OperationSource> Sources)
      : P(P), Sources(Sources) {}
  ParseResult run(const Operation &Top) {
    return failure(verifyOperation(Top) || reportDominanceFault());
  }

private:
  /// A region that the walk is in.
  struct Level {
    const Region *R;
    /// The operation of the region that is or holds the current one.
    const Operation *Current;
    /// Null if the region has one block.
    const Dominance *Dominators;
    /// How many levels lie outside the nearest isolated operation.
    size_t NumHidden;
  };

  const OperationSource &findSource(const Operation &Op) const;
  const char *getLoc(const Operation &Op) const {
    return findSource(Op).NameLoc;
  }
  ParseResult verifyOperation(const Operation &Op);
  ParseResult verifyOperands(const Operation &Op);
  ParseResult verifyRegion(const Region &R, bool IsIsolated);
  ParseResult verifyBlock(const Block &B);
  ParseResult verifySymbols(const Block &B);
  ParseResult reportDominanceFault();

  Parser &P;
  ArrayRef<OperationSource> Sources;
  size_t NumVisited = 0;
  std::vector<Level> Levels;
  DenseMap<const Region *, size_t> LevelOf;
  /// The first operand that is not dominated.
  const Operation *BadUser = nullptr;
  size_t BadOperand = 0;
};

} // namespace

static const Block &getDefiningBlock(const Value &V) {
  return V.getDefiningOp() ? *V.getDefiningOp()->getBlock()
                           : *V.getOwnerBlock();
}

const OperationSource &Verifier::findSource(const Operation &Op) const {
  // The walk is in the order of the text, unless a custom parser has reordered
  // its regions. Otherwise only an error needs the search.
  if (NumVisited < Sources.size() && Sources[NumVisited].Op == &Op)
    return Sources[NumVisited];
  return *find_if(Sources,
                  [&](const OperationSource &S) { return S.Op == &Op; });
}

ParseResult Verifier::verifyOperands(const Operation &Op) {
  for (auto [Index, Operand] : enumerate(Op.getOperands())) {
    const Block &Home = getDefiningBlock(*Operand);
    size_t Depth = Home.getParent() == Levels.back().R
                       ? Levels.size()
                       : LevelOf.lookup(Home.getParent());
    if (size_t NumHidden = Levels.back().NumHidden;
        Depth != 0 && Depth <= NumHidden) {
      P.error(getLoc(Op), "'" + Op.getName() +
                              "' op using value defined outside the region");
      return P.note(getLoc(*Levels[NumHidden].R->getParentOp()),
                    "required by region isolation constraints");
    }

    bool Dominates = Depth != 0;
    if (Dominates && Levels[Depth - 1].Dominators) {
      const Level &L = Levels[Depth - 1];
      const Operation *Definer = Operand->getDefiningOp();
      Dominates = &Home != L.Current->getBlock()
                      ? L.Dominators->dominates(Home, *L.Current->getBlock())
                      : !Definer || Definer->getIndex() < L.Current->getIndex();
    }
    const Dominance *Here = Levels.back().Dominators;
    if (!Dominates && !BadUser &&
        (!Here || Here->isReachable(*Op.getBlock()))) {
      BadUser = &Op;
      BadOperand = Index;
    }
  }
  return success();
}

/// Whether \p Inner is \p Outer or lies inside it.
static bool isWithin(const Region *Inner, const Region *Outer) {
  while (Inner != Outer && Inner->getParentOp()->getBlock())
    Inner = Inner->getParentOp()->getBlock()->getParent();
  return Inner == Outer;
}

ParseResult Verifier::reportDominanceFault() {
  if (!BadUser)
    return success();
  P.error(getLoc(*BadUser),
          "operand #" + Twine(BadOperand) + " does not dominate this use");
  const Value &Operand = *BadUser->getOperands()[BadOperand];
  const Block &Home = getDefiningBlock(Operand);
  const Region *Defining = Home.getParent();
  const Region *Using = BadUser->getBlock()->getParent();
  StringRef Where = "neither in a parent nor in a child region";
  if (&Home == BadUser->getBlock())
    Where = "in the same block";
  else if (Defining == Using)
    Where = "in the same region";
  else if (isWithin(Using, Defining))
    Where = "in a parent region";
  else if (isWithin(Defining, Using))
    Where = "in a child region";
  if (const Operation *Definer = Operand.getDefiningOp())
    return P.note(getLoc(*Definer),
                  "operand defined here (op " +
                      Twine(Where.starts_with("neither") ? "is " : "") + Where +
                      ")");
  return P.note(getLoc(*Defining->getParentOp()),
                "operand defined as a block argument (block #" +
                    Twine(Home.getIndex()) + " " + Where + ")");
}

ParseResult Verifier::verifySymbols(const Block &B) {
  DenseMap<StringAttr, const Operation *> Symbols;
  for (const Operation *Op : B.getOperations()) {
    auto Name = Op->getAttrOfType<StringAttr>("sym_name");
    if (!Name)
      continue;
    auto [Known, IsNew] = Symbols.try_emplace(Name, Op);
    if (IsNew)
      continue;
    P.error(getLoc(*Op),
            "redefinition of symbol named " + quote(Name.getValue()));
    return P.note(getLoc(*Known->second),
                  "see existing symbol definition here");
  }
  return success();
}

ParseResult Verifier::verifyBlock(const Block &B) {
  ArrayRef<Operation *> Ops = B.getOperations();
  bool NeedsTerminator = B.getParent()->getBlocks().size() > 1;
  if (Ops.empty() && NeedsTerminator)
    return P.error(getLoc(*B.getParent()->getParentOp()),
                   "empty block: expect at least a terminator");
  for (const Operation *Op : Ops)
    if (Op != Ops.back() && !Op->getSuccessors().empty())
      return P.error(getLoc(*Op), "operation with block successors must "
                                  "terminate its parent block");
  const OpDefinition *Last = nullptr;
  for (const Operation *Op : Ops) {
    Levels.back().Current = Op;
    Last = findSource(*Op).Definition;
    if (verifyOperation(*Op))
      return failure();
  }
  if (NeedsTerminator && Last && !Last->MayBeTerminator)
    return P.error(getLoc(*Ops.back()), "block with no terminator, has '" +
                                            Ops.back()->getName() + "'");
  return success();
}

ParseResult Verifier::verifyRegion(const Region &R, bool IsIsolated) {
  for (const Block *B : R.getBlocks())
    for (const Operation *Op : B->getOperations())
      if (is_contained(Op->getSuccessors(), R.getBlocks().front()))
        return P.error(getLoc(*R.getParentOp()),
                       "entry block of region may not have predecessors");

  std::optional<Dominance> Dominators;
  if (R.getBlocks().size() > 1)
    Dominators.emplace(R);
  size_t NumHidden =
      IsIsolated || Levels.empty() ? Levels.size() : Levels.back().NumHidden;
  Levels.push_back(
      {&R, nullptr, Dominators ? &*Dominators : nullptr, NumHidden});
  LevelOf[&R] = Levels.size();
  for (const Block *B : R.getBlocks())
    if (verifyBlock(*B))
      return failure();
  LevelOf.erase(&R);
  Levels.pop_back();
  return success();
}

ParseResult Verifier::verifyOperation(const Operation &Op) {
  const OperationSource &Source = findSource(Op);
  const OpDefinition *Definition = Source.Definition;
  ++NumVisited;
  StringRef Name = Op.getName();
  if (Definition && Definition->Verify)
    if (Error E = Definition->Verify(Op))
      return P.error(Source.NameLoc,
                     "'" + Name + "' op " + toString(std::move(E)));
  if (!Definition && Name.starts_with("builtin.") && Name != ModuleOpName &&
      Name != "builtin.unrealized_conversion_cast")
    return P.error(Source.NameLoc,
                   "unregistered operation " + quote(Name) +
                       " found in dialect ('builtin') that does not allow "
                       "unknown operations");
  if (!Op.getBlock() && !(Op.getOperands().empty() && Op.getResults().empty()))
    return P.error(Source.NameLoc,
                   "the top operation may have no operands or results");

  if (verifyOperands(Op))
    return failure();
  for (const Region *R : Op.getRegions()) {
    if (verifyRegion(*R, Definition && Definition->IsIsolatedFromAbove))
      return failure();
    if (Name == ModuleOpName && !R->getBlocks().empty() &&
        verifySymbols(*R->getBlocks().front()))
      return failure();
  }
  return success();
}

ParseResult verify(Parser &P, const Operation &Top,
                   ArrayRef<OperationSource> Sources) {
  return Verifier(P, Sources).run(Top);
}

} // namespace quoin::ir::detail
