//===- Order.cpp - Sortedness and duplicates ------------------------------===//
//
// Neighbouring entries are compared one dimension at a time, a tile at a time,
// which the compiler turns into vector code whatever the rank.
//
// In a sorted list, duplicates are neighbours. In any other, a Bloom filter
// picks out the few entries that may repeat an earlier one, and only those and
// their likely partners are sorted. The hash decides the cost, never the
// result.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

template <typename C>
static std::optional<uint64_t> countTypedTies(const COO &Entries,
                                              bool LastDimFirst) {
  unsigned Rank = Entries.getRank();
  uint64_t Ties = 0;
  C Tied[TileSize];
  for (size_t Start = 1; Start < Entries.size(); Start += TileSize) {
    size_t Count = std::min<size_t>(TileSize, Entries.size() - Start);
    std::fill_n(Tied, Count, 1);
    C Descends = 0, StillTied = 1;
    for (unsigned Step = 0; Step < Rank && StillTied; ++Step) {
      unsigned Dim = LastDimFirst ? Rank - 1 - Step : Step;
      const C *Before = &Entries.getCoordinates<C>(Dim)[Start - 1];
      StillTied = 0;
      for (size_t I = 0; I < Count; ++I) {
        Descends |= Tied[I] & C(Before[I + 1] < Before[I]);
        Tied[I] &= C(Before[I + 1] == Before[I]);
        StillTied += Tied[I];
      }
    }
    if (Descends)
      return std::nullopt;
    Ties += StillTied;
  }
  return Ties;
}

std::optional<uint64_t> sparse::countTies(const COO &Entries,
                                          bool LastDimFirst) {
  return withCoordinateType(Entries, [&](auto Zero) {
    return countTypedTies<decltype(Zero)>(Entries, LastDimFirst);
  });
}

bool COO::isSorted() const { return countTies(*this).has_value(); }

bool COO::isSortedByLastDim() const {
  return countTies(*this, true).has_value();
}

constexpr uint64_t Mixer = 0x9E3779B97F4A7C15;

/// Calls \p Body with a function from the index of an entry to its hash, of
/// which only the upper bits are well mixed. Hashing inside the caller's loop
/// lets the wait for the coordinates overlap its other work.
template <typename Function>
static Error withHasher(const COO &Entries, Function Body) {
  return withCoordinateType(Entries, [&](auto Zero) {
    std::vector<const decltype(Zero) *> Columns(Entries.getRank());
    for (auto [Dim, Column] : enumerate(Columns))
      Column = Entries.getCoordinates<decltype(Zero)>(Dim).data();
    auto HashEnds = [First = Columns.front(), Last = Columns.back()](size_t I) {
      return (rotl<uint64_t>(First[I], 32) + Last[I]) * Mixer;
    };
    if (Columns.size() <= 2)
      return Body(HashEnds);
    return Body([HashEnds,
                 Inner = ArrayRef(Columns).drop_front().drop_back()](size_t I) {
      uint64_t Hash = HashEnds(I);
      for (const auto *Column : Inner)
        Hash = (rotl(Hash, 32) ^ Column[I]) * Mixer;
      return Hash;
    });
  });
}

/// Words with about five bits set. Looking one up and rotating it costs less
/// than setting two bits.
constexpr auto BitPatterns = [] {
  std::array<uint64_t, 256> Patterns{};
  uint64_t Random = 0;
  for (uint64_t &Pattern : Patterns)
    for (unsigned Bit = 0; Bit < 5; ++Bit) {
      Random = Random * Mixer + 1;
      Pattern |= uint64_t(1) << (Random >> 58);
    }
  return Patterns;
}();

namespace {
/// A set of hashes that may claim one it was never given. All the bits of a
/// hash share a word, so each costs one cache miss.
class BloomFilter {
public:
  Error allocate(uint64_t NumBits) {
    unsigned IndexBits = Log2_64_Ceil(NumBits / 64 + 2);
    Shift = 64 - IndexBits;
    return Words.resize(uint64_t(1) << IndexBits);
  }
  uint64_t &getWord(uint64_t Hash) { return Words[Hash >> Shift]; }
  static uint64_t getBits(uint64_t Hash) {
    uint64_t Pattern = BitPatterns[Hash >> 32 & 255], Turn = Hash >> 26;
    return Pattern << (Turn & 63) | Pattern >> (-Turn & 63);
  }

private:
  LargeArray<uint64_t> Words;
  unsigned Shift = 0;
};
} // namespace

/// Returns whether there are too many suspects for filtering to pay.
static bool areMany(const LargeArray<uint64_t> &Suspects, const COO &Entries) {
  return Suspects.size() > Entries.size() / 8;
}

/// Lists the hash of every entry that repeats an earlier one, among others. It
/// stops adding to the list once they are many.
static Error findSuspectHashes(const COO &Entries,
                               LargeArray<uint64_t> &Suspects) {
  BloomFilter Seen;
  if (Error E = Seen.allocate(12 * Entries.size()))
    return E;
  return withHasher(Entries, [&](auto GetHash) -> Error {
    // The filter is larger than the near caches, so each hash waits in a queue
    // while its word is fetched.
    constexpr size_t Ahead = 64;
    uint64_t Queue[Ahead];
    size_t Size = Entries.size();
    for (size_t I = 0; I < std::min(Ahead, Size); ++I)
      Queue[I] = GetHash(I);
    for (size_t I = 0; I < Size; ++I) {
      uint64_t Hash = Queue[I % Ahead];
      if (LLVM_LIKELY(I + Ahead < Size))
        __builtin_prefetch(
            &Seen.getWord(Queue[I % Ahead] = GetHash(I + Ahead)));
      uint64_t &Word = Seen.getWord(Hash), Bits = BloomFilter::getBits(Hash);
      if (LLVM_LIKELY(Bits & ~Word))
        Word |= Bits;
      else if (areMany(Suspects, Entries))
        break;
      else if (Error E = Suspects.append(uint64_t(Hash)))
        return E;
    }
    return Error::success();
  });
}

/// Adds an entry with the coordinates of entry \p Index of \p From.
static Error copyPlace(const COO &From, size_t Index, COO &To) {
  SmallVector<uint64_t> Where;
  for (unsigned Dim = 0; Dim < From.getRank(); ++Dim)
    Where.push_back(From.getCoordinate(Dim, Index));
  return To.add(Where, int8_t(0));
}

/// Returns the coordinates of every entry whose hash is in \p Hashes, among
/// others.
static Expected<COO> selectByHash(const COO &Entries,
                                  ArrayRef<uint64_t> Hashes) {
  BloomFilter Wanted;
  if (Error E =
          Wanted.allocate(std::min(64 * Hashes.size(), 12 * Entries.size())))
    return E;
  for (uint64_t Hash : Hashes)
    Wanted.getWord(Hash) |= BloomFilter::getBits(Hash);

  COO Selected(Entries.getDimSizes(), ValueType::I8);
  if (Error E = withHasher(Entries, [&](auto GetHash) -> Error {
        for (size_t I = 0, Size = Entries.size(); I < Size; ++I) {
          uint64_t Hash = GetHash(I);
          if (LLVM_LIKELY(BloomFilter::getBits(Hash) & ~Wanted.getWord(Hash)))
            continue;
          if (Error E = copyPlace(Entries, I, Selected))
            return E;
        }
        return Error::success();
      }))
    return E;
  return Selected;
}

/// Returns the coordinates of all the entries.
static Expected<COO> copyPlaces(const COO &Entries) {
  COO Places(Entries.getDimSizes(), ValueType::I8);
  if (Error E = Places.resizeForOverwrite(Entries.size()))
    return E;
  copyCoordinates(Entries, Places);
  std::fill_n(Places.getValueData(), Places.size(), 0);
  return Places;
}

Expected<uint64_t> COO::countDuplicates() const {
  for (bool LastDimFirst : {false, true})
    if (std::optional<uint64_t> Ties = countTies(*this, LastDimFirst))
      return *Ties;
  LargeArray<uint64_t> Suspects;
  if (Error E = findSuspectHashes(*this, Suspects))
    return E;
  if (Suspects.empty())
    return 0;
  Expected<COO> Selected = areMany(Suspects, *this)
                               ? copyPlaces(*this)
                               : selectByHash(*this, Suspects.view());
  if (!Selected)
    return Selected.takeError();
  if (Error E = Selected->sort())
    return E;
  return countTies(*Selected).value_or(0);
}

/// Merges each entry that has the coordinates of the one before it into that.
template <typename C> static Error mergeTies(COO &Entries) {
  unsigned Rank = Entries.getRank(),
           ValueSize = getValueSize(Entries.getType());
  auto *Add = withValueType(Entries.getType(), [](auto Zero) {
    using V = decltype(Zero);
    return +[](char *Sum, const char *Term) {
      return addValue(*reinterpret_cast<V *>(Sum),
                      *reinterpret_cast<const V *>(Term));
    };
  });
  char *Values = Entries.getValueData();
  size_t Last = 0;
  for (size_t I = 1; I < Entries.size(); ++I) {
    bool Tied = true;
    for (unsigned Dim = 0; Dim < Rank; ++Dim) {
      C *Column = Entries.getCoordinates<C>(Dim).data();
      Tied &= Column[I] == Column[Last];
      Column[Last + 1] = Column[I];
    }
    if (!Tied)
      std::memmove(Values + ++Last * ValueSize, Values + I * ValueSize,
                   ValueSize);
    else if (!Add(Values + Last * ValueSize, Values + I * ValueSize))
      return makeSumError(Entries, Last);
  }
  Entries.truncate(Last + 1);
  return Error::success();
}

Error COO::sumDuplicates(unsigned Threads) {
  if (Error E = sort(Threads))
    return E;
  return withCoordinateType(
      *this, [&](auto Zero) { return mergeTies<decltype(Zero)>(*this); });
}
