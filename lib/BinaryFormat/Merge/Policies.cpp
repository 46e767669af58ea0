//===- Policies.cpp - The ready merge policies ----------------------------===//
//
// Each policy is an ordinary callback that uses only what any callback can. It
// handles the cases that are its own, and leaves the rest to a simpler one.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/NodeAccess.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/ADT/STLExtras.h"
#include <climits>

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

static Conflict &getConflict(DocNode Src) {
  return Src.getDocument()->getConflict();
}

static bool areBoth(Type Kind, DocNode A, DocNode B) {
  return A.getKind() == Kind && B.getKind() == Kind;
}

static int mergeStrict(DocNode *Dest, DocNode Src, DocNode) {
  if (areBoth(Type::Map, *Dest, Src) || NodeAccess::areIdentical(*Dest, Src))
    return 0;
  if (!areBoth(Type::Array, *Dest, Src))
    return Src.isScalar() && haveSameValue(*Dest, Src) ? 0 : -1;
  Conflict &Here = getConflict(Src);
  if (haveSameValue(*Dest, Here.readSource()))
    return 0;
  return Here.refuse("found an array that differs from the one already there");
}

static int mergeAppend(DocNode *Dest, DocNode Src, DocNode Key) {
  if (!areBoth(Type::Array, *Dest, Src))
    return mergeStrict(Dest, Src, Key);
  size_t Size = Dest->getArray().size();
  if (Size > INT_MAX)
    return getConflict(Src).refuse("the array is too long to append to");
  return int(Size);
}

static int mergeOverwrite(DocNode *Dest, DocNode Src, DocNode) {
  if (!areBoth(Type::Map, *Dest, Src))
    *Dest = Src;
  return 0;
}

static bool isString(DocNode Node, StringRef Text) {
  return Node.isString() && Node.getString() == Text;
}

static int mergeHSA(DocNode *Dest, DocNode Src, DocNode Key) {
  if (isString(Key, "amdhsa.kernels") && getConflict(Src).getPath().size() == 1)
    return mergeAppend(Dest, Src, Key);
  return mergeStrict(Dest, Src, Key);
}

/// Returns whether \p Key names SPI_SHADER_PGM_RSRC1 of some shader stage.
static bool isResourceRegister(DocNode Key) {
  return any_of(
      ArrayRef<uint64_t>{0x2c0a, 0x2c4a, 0x2c8a, 0x2cca, 0x2d0a, 0x2d4a},
      [&](uint64_t Register) {
        return haveSameValue(Key, Key.getDocument()->getNode(Register));
      });
}

static int mergePALNumbers(uint64_t &Dest, uint64_t Src, DocNode Key) {
  static constexpr StringLiteral Demands[] = {
      ".user_data_limit", ".sgpr_count",          ".sgpr_limit", ".vgpr_count",
      ".vgpr_limit",      ".scratch_memory_size", ".lds_size"};
  StringRef Name = Key.isString() ? Key.getString() : "";
  if (Name == ".wavefront_size")
    return -1;
  if (is_contained(Demands, Name)) {
    Dest = std::max(Dest, Src);
  } else if (Name == ".spill_threshold") {
    Dest = std::min(Dest, Src);
  } else if (isResourceRegister(Key)) {
    constexpr uint64_t VGPRs = 0x3f, SGPRs = 0x3c0;
    Dest = ((Dest | Src) & ~(VGPRs | SGPRs)) |
           std::max(Dest & VGPRs, Src & VGPRs) |
           std::max(Dest & SGPRs, Src & SGPRs);
  } else {
    Dest |= Src;
  }
  return 0;
}

/// The name of a shader part gives way to the name of the whole shader.
static int mergePALNames(DocNode &Dest, DocNode Src) {
  auto IsFetchless = [](StringRef S) { return S.ends_with("_fetchless"); };
  auto IsExport = [](StringRef S) { return S == "color_export_shader"; };
  for (bool (*GivesWay)(StringRef) : {+IsFetchless, +IsExport}) {
    if (GivesWay(Src.getString()))
      return 0;
    if (GivesWay(Dest.getString())) {
      Dest = Src;
      return 0;
    }
  }
  return -1;
}

static int mergePAL(DocNode *Dest, DocNode Src, DocNode Key) {
  if (!Src.isScalar())
    return Dest->getKind() == Src.getKind() ? 0 : -1;
  if (haveSameValue(*Dest, Src))
    return 0;
  if (areBoth(Type::Boolean, *Dest, Src)) {
    Dest->getBool() |= Src.getBool();
    return 0;
  }
  if (areBoth(Type::UInt, *Dest, Src))
    return mergePALNumbers(Dest->getUInt(), Src.getUInt(), Key);
  return areBoth(Type::String, *Dest, Src) ? mergePALNames(*Dest, Src) : -1;
}

static MergePolicy makePolicy(int (&Callback)(DocNode *, DocNode, DocNode)) {
  MergePolicy Policy(Callback);
  Policy.RefusesRepeatedKeys = true;
  return Policy;
}

MergePolicy MergePolicy::strict() { return makePolicy(mergeStrict); }
MergePolicy MergePolicy::append() { return makePolicy(mergeAppend); }
MergePolicy MergePolicy::overwrite() { return makePolicy(mergeOverwrite); }
MergePolicy MergePolicy::amdpal() { return makePolicy(mergePAL); }

MergePolicy MergePolicy::amdhsa() {
  static constexpr StringRef Required[] = {StringLiteral("amdhsa.version"),
                                           StringLiteral("amdhsa.kernels")};
  MergePolicy Policy = makePolicy(mergeHSA);
  Policy.RequiredArrays = Required;
  return Policy;
}
