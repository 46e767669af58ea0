//===- NameScopes.cpp - The names of values and blocks --------------------===//
//
// A value's name is visible in its region and those inside it, and may not be
// shadowed. A block's name is visible in its own region alone.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/NameScopes.h"
#include "Support/Numbers.h"

using namespace llvm;

namespace quoin::ir::detail {

NameScopes::Definition &NameScopes::getDefinition(StringRef Name) {
  // Printed IR numbers its values in order, so an array is read nearly in order
  // where a hash table would miss the cache. The bound keeps the array in
  // proportion to the text, and %01 is not %1.
  uint64_t Number = 0;
  if (!parseUnsigned(Name.begin() + 1, Name.end(), Number) ||
      Number > P.getBuffer().size() / 16 || (Name[1] == '0' && Name.size() > 2))
    return Named[Name];
  if (Number >= Numbered.size())
    Numbered.resize(Number + 1);
  return Numbered[Number];
}

void NameScopes::push() { Scopes.emplace_back().FirstName = Names.size(); }

ParseResult NameScopes::pop() {
  const char *Undefined = nullptr;
  for (const auto &Entry : Scopes.back().Blocks)
    if (const char *Use = Entry.second.FirstUse)
      Undefined = Undefined ? std::min(Undefined, Use) : Use;
  if (Undefined)
    return P.error(Undefined, "reference to an undefined block");

  for (; Names.size() > Scopes.back().FirstName; Names.pop_back())
    getDefinition(Names.back()) = {};
  Scopes.pop_back();
  return success();
}

ParseResult NameScopes::define(StringRef Name, ArrayRef<Value> Values) {
  Definition &Known = getDefinition(Name);
  if (Known.First) {
    P.error(Name.data(), "redefinition of SSA value " + quote(Name));
    return P.note(Known.Loc, "previously defined here");
  }
  Known = {Values.data(), Values.size(), Values.front().Ty, Name.data()};
  Names.push_back(Name);

  for (unsigned I = 0; I < Values.size() && !Pending.empty(); ++I) {
    auto Found = Pending.find({Name, I});
    if (Found == Pending.end())
      continue;
    Placeholder &Use = *Found->second;
    if (Use.Ty != Values[I].Ty) {
      P.error(Name.data(), "definition of SSA value '" + Name + "#" + Twine(I) +
                               "' has type '" + Values[I].Ty.str() + "'");
      return P.note(Use.Loc,
                    "previously used here with type '" + Use.Ty.str() + "'");
    }
    Use.Target = &Values[I];
    Pending.erase(Found);
  }
  return success();
}

const Value *NameScopes::resolve(const OpAsmParser::UnresolvedOperand &Use,
                                 Type Ty) {
  const char *Loc = Use.Location.getPointer();
  const Definition &Known = getDefinition(Use.Name);
  if (Use.Number == 0 && Known.FirstType == Ty)
    return Known.First;

  const Value *Found = nullptr;
  const char *FoundLoc = Known.Loc;
  if (Use.Number < Known.Count) {
    Found = Known.First + Use.Number;
  } else if (Known.First) {
    P.error(Loc, "reference to invalid result number");
    return nullptr;
  } else {
    Placeholder *&Forward = Pending[{Use.Name, Use.Number}];
    if (!Forward) {
      Forward = &Placeholders.emplace_back();
      Forward->Ty = Ty;
      Forward->Id = PlaceholderId;
      Forward->Loc = Loc;
    }
    Found = Forward;
    FoundLoc = Forward->Loc;
  }
  if (Found->Ty == Ty)
    return Found;
  P.error(Loc, "use of value " + quote(Use.Name) +
                   " expects different type than prior uses: '" + Ty.str() +
                   "' vs '" + Found->Ty.str() + "'");
  P.note(FoundLoc, "prior use here");
  return nullptr;
}

ParseResult NameScopes::finish() {
  const char *Undefined = nullptr;
  for (const auto &Entry : Pending)
    Undefined =
        std::min(Undefined ? Undefined : Entry.second->Loc, Entry.second->Loc);
  if (Undefined)
    return P.error(Undefined, "use of undeclared SSA value name");
  for (const Value **Operand : Patches)
    *Operand = static_cast<const Placeholder *>(*Operand)->Target;
  return success();
}

NameScopes::NamedBlock &NameScopes::getBlock(StringRef Name) {
  NamedBlock &Known = Scopes.back().Blocks[Name];
  if (!Known.B)
    Known = {Module.Arena.create<Block>(), Name.data()};
  return Known;
}

Block *NameScopes::useBlock(StringRef Name) { return getBlock(Name).B; }

Block *NameScopes::defineBlock(StringRef Name) {
  NamedBlock &Known = getBlock(Name);
  if (std::exchange(Known.FirstUse, nullptr))
    return Known.B;
  P.error(Name.data(), "redefinition of block " + quote(Name));
  return nullptr;
}

} // namespace quoin::ir::detail
