//===- Uniquer.cpp - The table that stores each node once -----------------===//
//
// Most nodes are a few words long, so the hash is a multiplication for each
// word; only long byte strings go to xxh3. A slot keeps the whole hash, so that
// a probe rarely touches a node that does not match, and growing touches none.
//
//===----------------------------------------------------------------------===//

#include "IR/Core/Uniquer.h"
#include "quoin/IR/Attributes.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace quoin::ir;
using namespace quoin::ir::detail;

Context::Context() : Impl(std::make_unique<ContextImpl>(*this)) {}
Context::~Context() = default;

Error quoin::ir::detail::invalid(const Twine &Message) {
  return createStringError(std::make_error_code(std::errc::invalid_argument),
                           Message);
}

ResourceBlob &ResourceBlob::create(Context &Ctx, StringRef Name) {
  return *Ctx.getImpl().Blobs.emplace_back(new ResourceBlob(Name));
}

Error ResourceBlob::setData(std::unique_ptr<MemoryBuffer> NewData,
                            uint32_t NewAlignment) {
  if (!isPowerOf2_32(NewAlignment))
    return invalid("the alignment of a blob must be a power of two, but is " +
                   Twine(NewAlignment));
  Data = std::move(NewData);
  Alignment = NewAlignment;
  return Error::success();
}

static uint64_t mix(uint64_t Hash, uint64_t Word) {
  Hash = (Hash ^ Word) * 0x9E3779B97F4A7C15;
  return Hash ^ (Hash >> 29);
}

static uint64_t hashBytes(uint64_t Hash, StringRef Bytes) {
  using namespace support::endian;
  const char *Data = Bytes.data();
  size_t Size = Bytes.size();
  if (Size > 64)
    return mix(Hash, xxh3_64bits(Bytes));
  // The last read overlaps the others instead of running past the end.
  if (Size >= 8) {
    for (size_t I = 0; I + 8 < Size; I += 8)
      Hash = mix(Hash, read64le(Data + I));
    return mix(Hash, read64le(Data + Size - 8));
  }
  if (Size >= 4)
    return mix(Hash,
               uint64_t(read32le(Data)) << 32 | read32le(Data + Size - 4));
  if (Size == 0)
    return Hash;
  return mix(Hash, uint8_t(Data[0]) << 16 | uint8_t(Data[Size / 2]) << 8 |
                       uint8_t(Data[Size - 1]));
}

/// Whether the printer has to look at the node itself to choose aliases.
static bool isAliasOrOpaque(const Storage &Node) {
  switch (Node.NodeKind) {
  case Kind::OpaqueType:
  case Kind::OpaqueAttr:
  case Kind::DistinctAttr:
  case Kind::AffineMapAttr:
  case Kind::IntegerSetAttr:
  case Kind::TupleType:
  case Kind::UnknownLoc:
  case Kind::FileLineColRange:
  case Kind::NameLoc:
  case Kind::CallSiteLoc:
  case Kind::FusedLoc:
    return true;
  default:
    return false;
  }
}

ContextImpl::ContextImpl(Context &Owner) : Owner(Owner), Slots(256) {}

/// Returns the slot that holds the node, or else an empty one that the caller
/// must fill.
inline ContextImpl::Slot &
ContextImpl::findSlot(Kind K, ArrayRef<Handle> Children, StringRef Bytes) {
  if (LLVM_UNLIKELY(NumNodes * 8 > Slots.size() * 5))
    grow();
  uint64_t Hash = mix(0, uint64_t(K) | Bytes.size() << 8);
  for (Handle Child : Children)
    Hash = mix(Hash, reinterpret_cast<uintptr_t>(Child.getImpl()));
  Hash = mix(hashBytes(Hash, Bytes), 0);

  size_t Mask = Slots.size() - 1;
  for (size_t I = Hash & Mask;; I = (I + 1) & Mask) {
    Slot &S = Slots[I];
    if (!S.Node) {
      S.Hash = Hash;
      ++NumNodes;
      return S;
    }
    if (S.Hash == Hash && S.Node->NodeKind == K &&
        asChildren(S.Node->getChildren()) == Children &&
        S.Node->getBytes() == Bytes)
      return S;
  }
}

void ContextImpl::grow() {
  std::vector<Slot> Old(Slots.size() * 2);
  Old.swap(Slots);
  size_t Mask = Slots.size() - 1;
  for (const Slot &S : Old) {
    if (!S.Node)
      continue;
    size_t I = S.Hash & Mask;
    while (Slots[I].Node)
      I = (I + 1) & Mask;
    Slots[I] = S;
  }
}

Storage *ContextImpl::allocate(Kind K, ArrayRef<Handle> Children,
                               StringRef Bytes, bool IsExternal) {
  const char *Address = Bytes.data();
  StringRef Stored = IsExternal ? asBytes(ArrayRef(Address)) : Bytes;
  size_t ChildrenSize = Children.size() * sizeof(Handle);
  size_t Padded = alignTo<8>(Stored.size());
  size_t Size = sizeof(Storage) + ChildrenSize + Padded;
  auto *Node = new (Arena.Allocate(Size, alignof(Storage)))
      Storage{&Owner,     Bytes.size(), uint32_t(Children.size()), 0, 0, K,
              IsExternal, false};
  NumBytes += sizeof(Storage) + ChildrenSize + Bytes.size();

  uint64_t Weight = 1 + Bytes.size() / BytesPerWeight;
  unsigned Depth = 0;
  bool MayNeedAlias = isAliasOrOpaque(*Node);
  auto *Child = reinterpret_cast<const Storage **>(Node + 1);
  for (Handle H : Children) {
    *Child++ = H.getImpl();
    if (!H)
      continue;
    assert(&H.getContext() == &Owner && "a value of another context");
    Weight += H.getImpl()->Weight;
    Depth = std::max<unsigned>(Depth, H.getImpl()->Depth);
    MayNeedAlias |= H.getImpl()->MayNeedAlias;
  }
  Node->Weight = std::min<uint64_t>(Weight, UINT32_MAX);
  Node->Depth = std::min<unsigned>(Depth + 1, UINT16_MAX);
  Node->MayNeedAlias = MayNeedAlias;

  if (Padded) {
    char *Data = reinterpret_cast<char *>(Child);
    std::memset(Data + Padded - 8, 0, 8);
    std::memcpy(Data, Stored.data(), Stored.size());
  }
  return Node;
}

const Storage *ContextImpl::unique(Kind K, ArrayRef<Handle> Children,
                                   StringRef Bytes) {
  Slot &S = findSlot(K, Children, Bytes);
  if (!S.Node)
    S.Node = allocate(K, Children, Bytes, /*IsExternal=*/false);
  return S.Node;
}

const Storage *ContextImpl::adopt(Kind K, ArrayRef<Handle> Children,
                                  std::unique_ptr<MemoryBuffer> Bytes) {
  Slot &S = findSlot(K, Children, Bytes->getBuffer());
  if (!S.Node) {
    S.Node = allocate(K, Children, Bytes->getBuffer(), /*IsExternal=*/true);
    Buffers.push_back(std::move(Bytes));
  }
  return S.Node;
}

const Storage *ContextImpl::createDistinct(Kind K, ArrayRef<Handle> Children) {
  return allocate(K, Children, {}, /*IsExternal=*/false);
}
