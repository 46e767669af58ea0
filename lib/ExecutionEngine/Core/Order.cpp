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

/// Calls \p Body with the index of each tile's first entry and the tile's
/// hashes.
static Error
forEachHashedTile(const COO &Entries,
                  function_ref<Error(size_t, ArrayRef<uint64_t>)> Body) {
  uint64_t Hashes[TileSize];
  for (size_t Start = 0; Start < Entries.size(); Start += TileSize) {
    size_t Count = std::min<size_t>(TileSize, Entries.size() - Start);
    withCoordinateType(Entries, [&](auto Zero) {
      auto GetColumn = [&](unsigned Dim) {
        return &Entries.getCoordinates<decltype(Zero)>(Dim)[Start];
      };
      // The filter mixes once more, so a matrix needs no multiplication here.
      const auto *First = GetColumn(0),
                 *Second = GetColumn(Entries.getRank() > 1);
      for (size_t I = 0; I < Count; ++I)
        Hashes[I] =
            (uint64_t(First[I]) << 32) + (uint64_t(First[I]) >> 32) + Second[I];
      for (unsigned Dim = 2; Dim < Entries.getRank(); ++Dim) {
        const auto *Column = GetColumn(Dim);
        for (size_t I = 0; I < Count; ++I)
          Hashes[I] = rotl(Hashes[I] * Mixer, 32) ^ Column[I];
      }
    });
    if (Error E = Body(Start, {Hashes, Count}))
      return E;
  }
  return Error::success();
}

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
  uint64_t &getWord(uint64_t Hash) { return Words[Hash * Mixer >> Shift]; }
  static uint64_t getBits(uint64_t Hash) {
    auto Bit = [&](unsigned From) {
      return uint64_t(1) << (Hash * Mixer >> From & 63);
    };
    return Bit(26) | Bit(32) | Bit(38);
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
  return forEachHashedTile(
      Entries, [&](size_t, ArrayRef<uint64_t> Hashes) -> Error {
        if (areMany(Suspects, Entries))
          return Error::success();
        uint64_t Found[TileSize];
        size_t Count = 0;
        // The filter is larger than the near caches.
        constexpr size_t Ahead = 32;
        for (auto [I, Hash] : enumerate(Hashes)) {
          if (I + Ahead < Hashes.size())
            __builtin_prefetch(&Seen.getWord(Hashes[I + Ahead]));
          uint64_t &Word = Seen.getWord(Hash),
                   Bits = BloomFilter::getBits(Hash);
          if (LLVM_UNLIKELY(!(Bits & ~Word)))
            Found[Count++] = Hash;
          Word |= Bits;
        }
        return Suspects.append({Found, Count});
      });
}

/// Returns the coordinates of every entry whose hash is in \p Hashes, among
/// others.
static Expected<COO> selectByHash(const COO &Entries,
                                  ArrayRef<uint64_t> Hashes) {
  BloomFilter Wanted;
  if (Error E =
          Wanted.allocate(std::min(128 * Hashes.size(), 12 * Entries.size())))
    return E;
  for (uint64_t Hash : Hashes)
    Wanted.getWord(Hash) |= BloomFilter::getBits(Hash);

  COO Selected(Entries.getDimSizes(), ValueType::I8);
  std::vector<uint64_t> Where(Entries.getRank());
  if (Error E = forEachHashedTile(
          Entries, [&](size_t Start, ArrayRef<uint64_t> Tile) -> Error {
            for (auto [I, Hash] : enumerate(Tile)) {
              if (LLVM_LIKELY(BloomFilter::getBits(Hash) &
                              ~Wanted.getWord(Hash)))
                continue;
              for (unsigned Dim = 0; Dim < Where.size(); ++Dim)
                Where[Dim] = Entries.getCoordinate(Dim, Start + I);
              if (Error E = Selected.add(Where, int8_t(0)))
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
