//===- TreeBuilder.cpp - The fast path of a read --------------------------===//
//
// Recursion keeps each container's state in registers, and lets the processor
// predict where it resumes. A container's header and children are neighbours.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/TreeBuilder.h"
#include "BinaryFormat/Wire/Encoding.h"
#include <array>

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr unsigned MaxDepth = 128;
constexpr size_t MinLongArray = 16;

/// For each length of a short key, the bytes of its leading word that it fills.
constexpr auto LeadingBytes = [] {
  std::array<uint64_t, FixMax::String + 1> Masks = {};
  for (size_t Size = 0; Size != Masks.size(); ++Size)
    Masks[Size] = Size < 8 ? ~(UINT64_MAX >> 8 * Size) : UINT64_MAX;
  return Masks;
}();

LLVM_ATTRIBUTE_NOINLINE const char *TreeBuilder::giveUp(const char *Where) {
  GaveUpAt = Where == End ? End : Where + 1;
  return nullptr;
}

LLVM_ATTRIBUTE_NOINLINE bool TreeBuilder::growArena(const char *Next,
                                                    size_t Needed) {
  // One slab for all that is left costs far fewer page faults than a series.
  // Its size is guessed from how much input filled the last one, and is held
  // back while that is too small a sample.
  size_t Left = End - Next;
  size_t Expected = Needed + 3 * std::min<size_t>(Left, 16384);
  if (LastSlabSize != 0) {
    double Slabs = 1.1 * double(Left) / double(Next - LastSlabStart + 1);
    Expected = std::max(Expected,
                        size_t(std::min(Slabs, 16.0) * double(LastSlabSize)));
  }
  if (!Arena.grow(Needed, Expected))
    return false;
  LastSlabStart = Next;
  LastSlabSize = Expected - Needed;
  return true;
}

/// Returns room for a header and \p Children nodes after it, or null.
LLVM_ATTRIBUTE_ALWAYS_INLINE DocNode *
TreeBuilder::allocate(const char *Next, size_t Children, unsigned Depth) {
  static_assert(sizeof(ArrayData) <= sizeof(DocNode) &&
                sizeof(MapData) <= sizeof(DocNode));
  size_t Size = (Children + 1) * sizeof(DocNode);
  NodesDeclared += Children;
  if (LLVM_UNLIKELY(NodesDeclared > NodesAllowed || Depth == MaxDepth))
    return nullptr;
  if (LLVM_UNLIKELY(!Arena.hasRoom(Size)) && !growArena(Next, Size))
    return nullptr;
  return static_cast<DocNode *>(Arena.take(Size));
}

LLVM_ATTRIBUTE_ALWAYS_INLINE const char *
TreeBuilder::buildValue(const char *Next, DocNode *Out, unsigned Depth) {
  Object Obj;
  const char *After = decodeObject(Next, End, Obj);
  if (LLVM_UNLIKELY(!After))
    return giveUp(Next);
  if (Obj.Kind == Type::Map)
    return buildMap(After, Out, Obj.Length, Depth);
  if (Obj.Kind == Type::Array)
    return buildArray(After, Out, Obj.Length, Depth);
  new (Out) DocNode(NodeAccess::make(Arena, Obj));
  return After;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE const char *
TreeBuilder::buildValues(const char *Next, DocNode *Out, size_t Count,
                         unsigned Depth) {
  for (DocNode *Last = Out + Count; Out != Last; ++Out) {
    Next = buildValue(Next, Out, Depth);
    if (LLVM_UNLIKELY(!Next))
      return nullptr;
  }
  return Next;
}

/// In a row of integers whose widths vary, the decoder's branch on the first
/// byte is a coin toss. A table avoids it, but makes each step wait for the one
/// before, so it is used only where the first few elements do vary.
LLVM_ATTRIBUTE_NOINLINE const char *
TreeBuilder::buildLongArray(const char *Next, DocNode *Out, size_t Count,
                            unsigned Depth) {
  constexpr size_t SampleSize = 8;
  static_assert(SampleSize <= MinLongArray);
  DocNode *Last = Out + Count;
  auto BuildInteger = [&] {
    size_t Size = measureInteger(Next, End);
    if (Size != 0) {
      new (Out++) DocNode(NodeAccess::makeInteger(Arena, decodeInteger(Next)));
      Next += Size;
    }
    return Size;
  };
  unsigned SizesMet = 0;
  for (size_t I = 0; I != SampleSize; ++I)
    SizesMet |= 1U << BuildInteger();
  if (SizesMet % 2 == 0 && !has_single_bit(SizesMet))
    while (Out != Last && BuildInteger() != 0)
      ;
  return buildValues(Next, Out, Last - Out, Depth);
}

const char *TreeBuilder::buildArray(const char *Next, DocNode *Out,
                                    size_t Count, unsigned Depth) {
  DocNode *Header = allocate(Next, Count, Depth);
  if (LLVM_UNLIKELY(!Header))
    return giveUp(Next);
  new (Out) DocNode(NodeAccess::make(
      Arena,
      new (Header) ArrayData{Header + 1, uint32_t(Count), uint32_t(Count)}));
  if (Count >= MinLongArray)
    return buildLongArray(Next, Header + 1, Count, Depth + 1);
  return buildValues(Next, Header + 1, Count, Depth + 1);
}

const char *TreeBuilder::buildMap(const char *Next, DocNode *Out, size_t Count,
                                  unsigned Depth) {
  DocNode *Header = allocate(Next, 2 * Count, Depth);
  if (LLVM_UNLIKELY(!Header))
    return giveUp(Next);
  DocNode *Nodes = Header + 1;
  new (Out) DocNode(NodeAccess::make(
      Arena, new (Header) MapData{{reinterpret_cast<MapEntry *>(Nodes)},
                                  uint32_t(Count),
                                  /*Indexed=*/false}));

  uint64_t Words[KeySorter::MaxSmallMap];
  uint64_t PreviousWord = 0;
  bool IsSorted = true;
  for (size_t I = 0; I != Count; ++I) {
    DocNode *Key = Nodes + 2 * I;
    uint64_t Word;
    size_t Size;
    // Away from the end, a short key needs no bounds check, and one load and a
    // mask give its leading word whatever its length.
    if (LLVM_LIKELY(End - Next > FixMax::String) &&
        LLVM_LIKELY((Size = uint8_t(*Next) - size_t(FixBits::String)) <=
                    FixMax::String)) {
      new (Key) DocNode(NodeAccess::makeShortString(Arena, {Next + 1, Size}));
      Word = support::endian::read64be(Next + 1) & LeadingBytes[Size];
      Next += 1 + Size;
    } else {
      if (!(Next = buildValue(Next, Key, Depth + 1)))
        return nullptr;
      if (!Key->isScalar())
        return giveUp(Next);
      Word = abbreviateKey(*Key);
    }
    if (Word <= PreviousWord && IsSorted && I != 0)
      IsSorted = Word == PreviousWord && compareKeys(Key[-2], *Key) < 0;
    Words[I % KeySorter::MaxSmallMap] = PreviousWord = Word;

    Next = buildValue(Next, Key + 1, Depth + 1);
    if (LLVM_UNLIKELY(!Next))
      return nullptr;
  }
  if (!IsSorted && !Sorter.sort(Nodes, Count, Words))
    return giveUp(Next);
  return Next;
}

const char *TreeBuilder::build(const char *Next, DocNode *Out, size_t Count,
                               size_t Promised) {
  size_t Left = End - Next;
  NodesAllowed = NodesDeclared + Left - std::min(Left, Promised + Count);
  Next = Count >= MinLongArray ? buildLongArray(Next, Out, Count, 0)
                               : buildValues(Next, Out, Count, 0);
  // The input is bound to end too soon, and the plain path may see that sooner.
  return Next && size_t(End - Next) < Promised ? giveUp(Next) : Next;
}
