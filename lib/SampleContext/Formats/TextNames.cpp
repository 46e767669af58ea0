//===- TextNames.cpp - Names that text cannot hold ------------------------===//
//
// Text has no quoting, while a binary file may name a function anything. A name
// such as "f:1:1\ng" would be read back as something else, so it is refused.
// What is unsafe depends on where a name stands: `[unknown]` is a good call
// target, but as a function it would open a context.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Model/ContextSyntax.h"
#include "Support/ByteVector.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
enum Role : uint8_t {
  AsFunction = 1,
  AsCaller = 2,
  AsLeaf = 4,
  AsInlinee = 8,
  AsTarget = 16,
  AsAnything = 31
};
} // namespace

/// Whether \p Name is like a mangled name: no part of the syntax is in it.
static bool isPlain(StringRef Name) {
  if (Name.empty() || !(isAlpha(Name[0]) || Name[0] == '_'))
    return false;
  uint32_t Found = 0;
  for (; Name.size() >= 16; Name = Name.drop_front(16)) {
    ByteVector Bytes = loadBytes(Name.data());
    for (char C : {' ', '\t', '\r', '\n', ':', '\0'})
      Found |= maskEqual(Bytes, C);
  }
  return !Found &&
         all_of(Name, [](char C) { return uint8_t(C) > ' ' && C != ':'; });
}

/// Returns the roles in which \p Name would not be read back as itself.
static unsigned findUnsafeRoles(StringRef Name, bool InContext) {
  if (isPlain(Name))
    return 0;
  if (Name.empty() || Name.contains('\n') || Name.contains('\0'))
    return AsAnything;
  constexpr StringLiteral Blanks = " \t\r";
  unsigned Unsafe = 0;
  if (Name.contains('\r'))
    Unsafe |= AsFunction | AsCaller | AsLeaf;
  if (Blanks.contains(Name[0]))
    Unsafe |= AsFunction | AsInlinee | AsTarget;
  if (Name[0] == '#' || Name[0] == '[' || Name.starts_with("\xEF\xBB\xBF") ||
      Name.starts_with("\xFE\xFF") || Name.starts_with("\xFF\xFE") ||
      Name.starts_with(BinaryMagic) || Name.starts_with(ExtBinaryMagic))
    Unsafe |= AsFunction;
  if (Name.contains(" @ ") || Name.trim(' ') != Name)
    Unsafe |= AsCaller | AsLeaf;
  if (!isLeafFrameName(Name))
    Unsafe |= AsLeaf;

  StringRef AfterNumber = Name.ltrim("0123456789.,");
  if (Name.starts_with("vtables ") ||
      (isDigit(Name[0]) && !AfterNumber.empty() && isSpace(AfterNumber[0])) ||
      (InContext && Name.size() > 2 && Name[0] == '[' && Name.back() == ']'))
    Unsafe |= AsInlinee;
  for (StringRef Part : drop_begin(split(Name.drop_front(), ':'))) {
    StringRef After = Part.drop_while(isDigit);
    if (After.size() != Part.size() && !After.empty() &&
        Blanks.contains(After[0]))
      Unsafe |= AsTarget;
  }
  return Unsafe;
}

Error sampleprof::checkNamesFitText(const ProfileOrder &Order) {
  const SampleProfile &Profile = Order.getProfile();
  const ContextTrie &Trie = Profile.Trie;
  bool InContext = Profile.Flags.ContextSensitive;
  std::vector<uint8_t> Unsafe(Profile.Names.size());
  for (NameId Name : Order.getNames())
    if (Profile.Names.isSpelled(Name))
      Unsafe[uint32_t(Name)] =
          findUnsafeRoles(Profile.Names.getText(Name), InContext);
  if (all_of(Unsafe, [](uint8_t Roles) { return Roles == 0; }))
    return Error::success();

  NameId Found = NameId::None;
  auto Check = [&](NameId Name, Role As) {
    if (Found == NameId::None && Unsafe[uint32_t(Name)] & As)
      Found = Name;
  };
  auto CheckNode = [&](NodeId Id, size_t Depth) {
    Check(Trie.getName(Id), Depth       ? AsInlinee
                            : InContext ? AsLeaf
                                        : AsFunction);
    SampleBody Body = Trie.getSamples(Id)->getBody();
    for (ArrayRef<TargetSample> Targets : {Body.CallTargets, Body.VTables})
      for (const TargetSample &Target : Targets)
        Check(Target.Name, AsTarget);
  };
  for (NodeId Record : Order.getRecordsByTotal()) {
    for (NodeId Id = Trie.getParent(Record); Id != NodeId::Root;
         Id = Trie.getParent(Id))
      Check(Trie.getName(Id), AsCaller);
    Order.walk(Record, CheckNode, [](NodeId, size_t) {});
  }
  if (Found == NameId::None)
    return Error::success();
  return makeError("the name " + quote(Profile.Names.getText(Found)) +
                   " would be misread in a text profile; write "
                   "extbinary instead");
}
