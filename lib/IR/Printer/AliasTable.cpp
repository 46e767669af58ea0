//===- AliasTable.cpp - Choosing aliases as mlir-opt does -----------------===//
//
// Maps, sets, locations, distinct attributes and long tuples get an alias. They
// are sorted by how deeply other aliases nest in them, then types first, then
// by name, and numbered in the order of first visit. An alias that only the
// locations of operations need is defined after the module.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/AliasTable.h"
#include "IR/Core/Spelling.h"
#include "Support/RadixSort.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace quoin::ir::detail {
namespace {

/// The names of aliases, in the order in which they are sorted.
enum Family : uint8_t { Tuple, Distinct, Loc, Map, Set, NoFamily };
constexpr StringLiteral FamilyNames[] = {"!tuple", "#distinct", "#loc", "#map",
                                         "#set"};

/// Finds what needs an alias.
class Collector {
public:
  struct Entry {
    Handle Value;
    Family Name;
    bool IsTrailing;
    unsigned Order;
    unsigned Depth = 0;
  };

  /// Does not look inside the values that are \p Written, and lists those
  /// themselves only if \p ListsWritten.
  Collector(const NodeMap<bool> &Written, bool DebugInfo, bool ListsWritten)
      : Written(Written), DebugInfo(DebugInfo), ListsWritten(ListsWritten) {}
  /// Returns the entries that have a name, sorted.
  std::vector<Entry> run(const Operation &Top);

private:
  void visitOperation(const Operation &Op);
  unsigned visit(Handle Value, bool MayTrail = false);

  const NodeMap<bool> &Written;
  bool DebugInfo, ListsWritten;
  std::vector<Entry> Entries;
  /// One more than the index of the entry, if there is one.
  NodeMap<unsigned> Places;
};

} // namespace

static bool isLocation(Handle Value) {
  return isa<LocationAttr>(Attribute(Value.getImpl()));
}

static Family getFamily(Handle Value) {
  switch (Value.getNodeKind()) {
  case Kind::TupleType:
    return Value.getImpl()->NumChildren > 16 ? Tuple : NoFamily;
  case Kind::DistinctAttr:
    return isa<UnitAttr>(DistinctAttr(Value.getImpl()).getReferencedAttr())
               ? NoFamily
               : Distinct;
  case Kind::DialectLoc:
    return NoFamily;
  case Kind::AffineMapAttr:
    return Map;
  case Kind::IntegerSetAttr:
    return Set;
  default:
    return isLocation(Value) ? Loc : NoFamily;
  }
}

/// Returns how many levels reach from \p Value down to the lowest alias.
unsigned Collector::visit(Handle Value, bool MayTrail) {
  if (!Value || !Value.getImpl()->MayNeedAlias ||
      (!ListsWritten && Written.lookup(Value)))
    return 0;
  unsigned &Place = Places[Value];
  bool IsNew = Place == 0;
  if (IsNew)
    Place = Entries.size() + 1;
  unsigned Index = Place - 1;
  if (IsNew)
    Entries.push_back({Value, getFamily(Value), MayTrail, Index});
  else if (MayTrail || !std::exchange(Entries[Index].IsTrailing, false))
    return Entries[Index].Depth;

  unsigned Below = 0;
  if (!Written.lookup(Value))
    for (const Storage *Child : Value.getImpl()->getChildren())
      Below = std::max(Below, visit(Handle(Child), MayTrail));
  Entry &Self = Entries[Index];
  Self.Depth = Below || Self.Name != NoFamily ? Below + 1 : 0;
  return Self.Depth;
}

void Collector::visitOperation(const Operation &Op) {
  if (DebugInfo)
    visit(Op.getLoc(), /*MayTrail=*/true);
  for (const Region *R : Op.getRegions()) {
    for (const Block *B : R->getBlocks()) {
      for (const Value &Argument : B->getArguments()) {
        visit(Argument.getType());
        if (DebugInfo)
          visit(B->getArgumentLoc(Argument.getIndex()));
      }
      for (const Operation *Inner : B->getOperations())
        visitOperation(*Inner);
    }
  }
  for (const Value *Operand : Op.getOperands())
    visit(Operand->getType());
  for (const Value &Result : Op.getResults())
    visit(Result.getType());
  // mlir-opt does not look at the properties of an op that it does not know.
  if (Op.getAttrDictionary().getImpl()->MayNeedAlias)
    for (NamedAttribute Attr : Op.getAttrDictionary())
      visit(Attr.getValue());
}

std::vector<Collector::Entry> Collector::run(const Operation &Top) {
  visitOperation(Top);
  erase_if(Entries, [](const Entry &E) { return E.Name == NoFamily; });
  radixSortByPair<Entry>(Entries, [](const Entry &E) {
    return std::pair(uint64_t(E.Depth) << 8 | E.Name, uint64_t(E.Order));
  });
  return std::move(Entries);
}

/// Returns the aliases of \p Module that are still needed when locations are
/// not printed.
static std::vector<Alias> dropDebugAliases(const ModuleImpl &Module) {
  DenseMap<StringRef, Handle> ByName;
  NodeMap<bool> Needed;
  std::vector<Handle> Worklist;
  auto Need = [&](Handle Value) {
    if (Value && !std::exchange(Needed[Value], true))
      Worklist.push_back(Value);
  };
  // What comes after the module is there for its locations, if it has any.
  bool DropsTrailing = any_of(Module.Aliases, [](const Alias &A) {
    return A.IsTrailing && isLocation(A.Value);
  });
  for (const Alias &A : Module.Aliases) {
    ByName[A.Name] = A.Value;
    if (!(A.IsTrailing && DropsTrailing) && !isLocation(A.Value))
      Need(A.Value);
  }
  Module.Top->walk([&](Operation &Op) { forEachPart(Op, Need); });
  while (!Worklist.empty()) {
    const Storage &Node = *Worklist.back().getImpl();
    Worklist.pop_back();
    for (const Storage *Child : Node.getChildren())
      Need(Handle(Child));
    if (Node.NodeKind == Kind::OpaqueAttr || Node.NodeKind == Kind::OpaqueType)
      forEachAliasName(Node.getBytes(),
                       [&](StringRef Name) { Need(ByName.lookup(Name)); });
  }

  std::vector<Alias> Kept;
  for (const Alias &A : Module.Aliases)
    if (Needed.lookup(A.Value))
      Kept.push_back({A.Name, A.Value, A.IsTrailing && !DropsTrailing});
  return Kept;
}

/// Numbers \p Entries within each family, passing over the names in \p Taken.
static std::vector<Alias> nameEntries(ArrayRef<Collector::Entry> Entries,
                                      const DenseSet<StringRef> &Taken,
                                      StringSaver Names) {
  std::vector<Alias> Named;
  Named.reserve(Entries.size());
  unsigned Counts[NoFamily] = {};
  for (const Collector::Entry &E : Entries) {
    StringRef Name;
    do {
      unsigned Number = Counts[E.Name]++;
      Name = FamilyNames[E.Name];
      if (Number)
        Name = Names.save(Name + Twine(Number));
    } while (Taken.contains(Name));
    Named.push_back({Name, E.Value, E.IsTrailing});
  }
  return Named;
}

static std::vector<Alias> chooseAliases(const ModuleImpl &Module,
                                        bool DebugInfo, StringSaver Names) {
  bool HasLocations = any_of(
      Module.Aliases, [](const Alias &A) { return isLocation(A.Value); });
  std::vector<Alias> Kept =
      HasLocations && !DebugInfo ? dropDebugAliases(Module) : Module.Aliases;
  NodeMap<bool> Covered;
  for (const Alias &A : Kept)
    Covered[A.Value] = true;
  std::vector<Collector::Entry> Missing =
      Collector(Covered, DebugInfo, /*ListsWritten=*/false).run(*Module.Top);
  if (Missing.empty())
    return Kept;
  if (Kept.empty())
    return nameEntries(Missing, {}, Names);

  // If the file's aliases are the ones that we would choose, as when locations
  // are added to mlir-opt's output, the new ones go in their proper places.
  std::vector<Alias> Fresh = nameEntries(
      Collector(Covered, DebugInfo, /*ListsWritten=*/true).run(*Module.Top), {},
      Names);
  DenseSet<std::pair<StringRef, Handle>> Chosen;
  for (const Alias &A : Fresh)
    Chosen.insert({A.Name, A.Value});
  if (all_of(Kept, [&](const Alias &A) {
        return Chosen.contains({A.Name, A.Value});
      }))
    return Fresh;

  DenseSet<StringRef> Taken;
  for (const Alias &A : Kept)
    Taken.insert(A.Name);
  append_range(Kept, nameEntries(Missing, Taken, Names));
  return Kept;
}

AliasTable::AliasTable(const ModuleImpl &Module, const PrintOptions &Options) {
  if (Options.LocalScope) {
    for (const Alias &A : Module.Aliases)
      Expansions[A.Name] = A.Value;
    return;
  }
  std::vector<Alias> Chosen = chooseAliases(Module, Options.DebugInfo, Names);
  Definitions.reserve(Chosen.size());
  for (bool IsTrailing : {false, true})
    copy_if(Chosen, std::back_inserter(Definitions),
            [&](const Alias &A) { return A.IsTrailing == IsTrailing; });
  for (const Alias &A : Definitions) {
    if (const Alias *&First = ByValue[A.Value]; !First)
      First = &A;
    HasOtherKinds |= !A.Value.getImpl()->MayNeedAlias;
  }
}

} // namespace quoin::ir::detail
