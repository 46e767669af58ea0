//===- Uniquer.cpp - The table that stores each node once -----------------===//
//
// Most nodes are a few words long, so the hash is a multiplication for each
// word; only long byte strings go to xxh3. What is reached at random is kept
// small enough to stay in the cache: a probe reads a row of one-byte tags, and
// a new node takes a four-byte slot. The rest is appended to a list, from which
// the table grows without touching any node.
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

ResourceBlob &ResourceBlob::create(Context &Ctx, StringRef Name) {
  return *Ctx.getImpl().Blobs.emplace_back(new ResourceBlob(Name));
}

Error ResourceBlob::setData(std::unique_ptr<MemoryBuffer> NewData,
                            uint32_t NewAlignment) {
  if (!isPowerOf2_32(NewAlignment))
    return makeError("the alignment of a blob must be a power of two, but is " +
                     Twine(NewAlignment));
  Data = std::move(NewData);
  Alignment = NewAlignment;
  return Error::success();
}

constexpr uint32_t MaxNodes = uint32_t(1) << 31;
constexpr uint64_t Multiplier = 0x9E3779B97F4A7C15;

static uint64_t mix(uint64_t Hash, uint64_t Word) {
  // Folding the whole product lets every bit of the word reach the low bits.
  __uint128_t Product = __uint128_t(Hash ^ Word) * Multiplier;
  return uint64_t(Product) ^ uint64_t(Product >> 64);
}

/// Returns two words that hold all of \p Bytes, of which there are at most 16.
/// The reads overlap instead of running past the end.
static std::pair<uint64_t, uint64_t> loadShort(StringRef Bytes) {
  using namespace support::endian;
  if (Bytes.size() >= 8)
    return {read64le(Bytes.begin()), read64le(Bytes.end() - 8)};
  if (Bytes.size() >= 4)
    return {read32le(Bytes.begin()), read32le(Bytes.end() - 4)};
  if (Bytes.empty())
    return {};
  return {uint8_t(Bytes.front()) << 8 | uint8_t(Bytes.back()),
          uint8_t(Bytes[Bytes.size() / 2])};
}

static inline uint64_t hashContents(Kind K, ArrayRef<Handle> Children,
                                    StringRef Bytes) {
  uint64_t Hash = uint64_t(K) << 56 | Bytes.size();
  for (Handle Child : Children)
    Hash = mix(Hash, reinterpret_cast<uintptr_t>(Child.getImpl()));
  if (Bytes.size() > 16)
    return mix(Hash, xxh3_64bits(Bytes));
  auto [First, Last] = loadShort(Bytes);
  return mix(mix(Hash * Multiplier, First), Last);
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

ContextImpl::ContextImpl(Context &Owner) : Owner(Owner) { resize(256); }

static uint8_t getTag(uint64_t Hash) { return Hash >> 56 | 1; }

static inline bool hasContents(const Storage &Node, Kind K,
                               ArrayRef<Handle> Children, StringRef Bytes) {
  if (Node.NodeKind != K || asChildren(Node.getChildren()) != Children ||
      Node.NumBytes != Bytes.size())
    return false;
  const char *Own = Node.getBytes().data();
  if (Bytes.size() > 16)
    return std::memcmp(Own, Bytes.data(), Bytes.size()) == 0;
  return loadShort({Own, Bytes.size()}) == loadShort(Bytes);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
ContextImpl::prefetchSlot(uint64_t Hash) const {
  __builtin_prefetch(&Tags[Hash & (Slots.size() - 1)]);
  __builtin_prefetch(&Slots[Hash & (Slots.size() - 1)]);
}

void ContextImpl::placeEntries() {
  constexpr size_t Ahead = 16;
  size_t Mask = Slots.size() - 1, End = Entries.size();
  for (size_t Index = std::exchange(NumPlaced, End); Index != End; ++Index) {
    if (Index + Ahead < End)
      prefetchSlot(Entries[Index + Ahead].Hash);
    uint64_t Hash = Entries[Index].Hash;
    size_t I = Hash & Mask;
    while (Tags[I] != 0)
      I = (I + 1) & Mask;
    Tags[I] = getTag(Hash);
    Slots[I] = Index;
  }
}

template <typename Fn>
const Storage *ContextImpl::findOrCreate(Kind K, ArrayRef<Handle> Children,
                                         StringRef Bytes, Fn Create) {
  uint64_t Hash = hashContents(K, Children, Bytes);
  // Nothing holds the newest node yet. So a value that is built up in steps
  // needs one probe, and the waits for its other slots overlap.
  if (!Entries.empty() &&
      !is_contained(Children, Handle(Entries.end()[-1].Node))) {
    if (NumPlaced != Entries.size())
      placeEntries();
    size_t Mask = Slots.size() - 1;
    for (size_t I = Hash & Mask; Tags[I] != 0; I = (I + 1) & Mask)
      if (Tags[I] == getTag(Hash))
        if (const Entry &Old = Entries[Slots[I]];
            Old.Hash == Hash && hasContents(*Old.Node, K, Children, Bytes))
          return Old.Node;
  }

  if (LLVM_UNLIKELY(Entries.size() == Entries.capacity()))
    resize(Slots.size() * 2);
  prefetchSlot(Hash);
  Entry New = {Hash, Create()};
  cantFail(Entries.append(New));
  return New.Node;
}

void ContextImpl::resize(size_t NumSlots) {
  Tags = {};
  Slots = {};
  NumPlaced = 0;
  if (errorToBool(Tags.resize(NumSlots)) ||
      errorToBool(Slots.resizeForOverwrite(NumSlots)) ||
      errorToBool(Entries.reserve(NumSlots / 2)))
    report_bad_alloc_error("no room for more types and attributes");
}

Storage *ContextImpl::allocate(Kind K, ArrayRef<Handle> Children,
                               StringRef Bytes, bool IsExternal) {
  if (LLVM_UNLIKELY(NumNodes == MaxNodes))
    report_bad_alloc_error("a context has more than 2^31 values");
  const char *Address = Bytes.data();
  StringRef Stored = IsExternal ? asBytes(ArrayRef(Address)) : Bytes;
  size_t ChildrenSize = Children.size() * sizeof(Handle);
  size_t Padded = alignTo<8>(Stored.size());
  size_t Size = sizeof(Storage) + ChildrenSize + Padded;
  auto *Node = new (Arena.Allocate(Size, alignof(Storage)))
      Storage{&Owner, Bytes.size(), NumNodes++, uint32_t(Children.size()), 0, 0,
              K,      IsExternal,   false};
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
  return findOrCreate(K, Children, Bytes, [&] {
    return allocate(K, Children, Bytes, /*IsExternal=*/false);
  });
}

const Storage *ContextImpl::adopt(Kind K, ArrayRef<Handle> Children,
                                  std::unique_ptr<MemoryBuffer> Buffer) {
  StringRef Bytes = Buffer->getBuffer();
  return findOrCreate(K, Children, Bytes, [&] {
    Buffers.push_back(std::move(Buffer));
    return allocate(K, Children, Bytes, /*IsExternal=*/true);
  });
}

const Storage *ContextImpl::createDistinct(Kind K, ArrayRef<Handle> Children,
                                           StringRef Bytes) {
  return allocate(K, Children, Bytes, /*IsExternal=*/false);
}
