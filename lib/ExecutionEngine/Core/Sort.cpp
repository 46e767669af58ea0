//===- Sort.cpp - A stable radix sort of a COO ----------------------------===//
//
// An entry's key is its coordinates laid end to end, each in as many bits as
// its dimension needs. The key is never stored: a step cuts the window of bits
// that it wants out of the columns, so any rank and any sizes take the same
// path.
//
// A range too large for the cache is partitioned by its next few bits, one
// array at a time, which needs scratch space for just one array. A range that
// fits is sorted as words that hold a window and an index, and then each array
// is put in that order. Entries that tie on a window form a range for the next
// one.
//
// The time is linear in the bytes of the coordinates, and the extra memory is
// two bytes an entry plus the widest array.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "quoin/Support/Parallel.h"
#include <numeric>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

/// The low bits of a word hold an entry's index in its range.
constexpr unsigned IndexBits = 16;
constexpr size_t MaxSmallRange = size_t(1) << IndexBits;
/// A partition aims at ranges of this size, whose words fit the second cache.
constexpr size_t IdealRange = 8192;
constexpr unsigned MaxDigitBits = 11;

namespace {
/// Entries that agree in the first `Done` bits of the key.
struct Range {
  size_t Begin, Size;
  uint64_t Done;
};

/// Sorts ranges of one COO on one thread.
class RangeSorter {
public:
  RangeSorter(COO &Entries, ArrayRef<uint64_t> KeyOffsets)
      : Entries(Entries), KeyOffsets(KeyOffsets) {}

  /// Takes one step on \p R, and adds what remains to be done to \p Work.
  Error step(Range R, std::vector<Range> &Work);

private:
  void cutWindow(size_t Begin, size_t Count, uint64_t From, unsigned Bits,
                 unsigned Shift, uint64_t *Out) const;
  Error partition(Range R, unsigned Bits, std::vector<Range> &Work);
  Error sortSmall(Range R, unsigned Bits, std::vector<Range> &Work);
  template <typename Function> Error rearrange(Range R, Function Move);

  void addWork(Range R, std::vector<Range> &Work) const {
    if (R.Size > 1 && R.Done < KeyOffsets.back())
      Work.push_back(R);
  }

  COO &Entries;
  /// Where each dimension's bits start in the key, and then where the key ends.
  ArrayRef<uint64_t> KeyOffsets;
  LargeArray<uint64_t> Words;
  LargeArray<char> Scratch;
};
} // namespace

/// Ors bits \p From to \p From + \p Bits of each key, moved up by \p Shift,
/// into \p Out.
void RangeSorter::cutWindow(size_t Begin, size_t Count, uint64_t From,
                            unsigned Bits, unsigned Shift,
                            uint64_t *Out) const {
  uint64_t To = From + Bits;
  for (unsigned Dim = upper_bound(KeyOffsets, From) - KeyOffsets.begin() - 1;
       KeyOffsets[Dim] < To; ++Dim) {
    uint64_t First = std::max(From, KeyOffsets[Dim]);
    uint64_t Last = std::min(To, KeyOffsets[Dim + 1]);
    unsigned Down = KeyOffsets[Dim + 1] - Last, Up = To - Last + Shift;
    auto Mask = maskTrailingOnes<uint64_t>(Last - First);
    if (!Mask)
      continue;
    withCoordinateType(Entries, [&](auto Zero) {
      const auto *Column = &Entries.getCoordinates<decltype(Zero)>(Dim)[Begin];
      for (size_t I = 0, End = Count; I < End; ++I)
        Out[I] |= (Column[I] >> Down & Mask) << Up;
    });
  }
}

/// Rewrites range \p R of each array with `Move(From, To)`.
template <typename Function>
Error RangeSorter::rearrange(Range R, Function Move) {
  unsigned Widest =
      std::max(Entries.getCoordinateSize(), getValueSize(Entries.getType()));
  if (Error E = Scratch.reserve(R.Size * Widest))
    return E;
  forEachArray(Entries, [&](char *Array, unsigned Size) {
    char *From = Array + R.Begin * Size;
    withElementSize(Size, [&](auto Element) {
      using T = decltype(Element);
      Move(reinterpret_cast<const T *>(From),
           reinterpret_cast<T *>(Scratch.data()));
    });
    std::memcpy(From, Scratch.data(), R.Size * Size);
  });
  return Error::success();
}

Error RangeSorter::partition(Range R, unsigned Bits, std::vector<Range> &Work) {
  LargeArray<uint16_t> Digits;
  if (Error E = Digits.resizeForOverwrite(R.Size))
    return E;
  std::vector<size_t> Starts(size_t(1) << Bits);
  for (size_t Start = 0; Start < R.Size; Start += TileSize) {
    size_t Count = std::min(TileSize, R.Size - Start);
    uint64_t Window[TileSize] = {};
    cutWindow(R.Begin + Start, Count, R.Done, Bits, 0, Window);
    for (size_t I = 0; I < Count; ++I)
      ++Starts[Digits[Start + I] = Window[I]];
  }
  bool AllAlike = Starts[Digits[0]] == R.Size;
  size_t Total = 0;
  for (size_t &Start : Starts) {
    addWork({R.Begin + Total, Start, R.Done + Bits}, Work);
    Total += std::exchange(Start, Total);
  }
  if (AllAlike)
    return Error::success();
  return rearrange(R, [&](const auto *From, auto *To) {
    decltype(To) Next[1 << MaxDigitBits];
    for (auto [Digit, Start] : enumerate(Starts))
      Next[Digit] = To + Start;
    for (uint16_t Digit : Digits)
      *Next[Digit]++ = *From++;
  });
}

static void insertionSort(uint64_t *Words, size_t Count) {
  for (size_t I = 1; I < Count; ++I) {
    uint64_t Word = Words[I];
    size_t Place = I;
    for (; Place > 0 && Words[Place - 1] > Word; --Place)
      Words[Place] = Words[Place - 1];
    Words[Place] = Word;
  }
}

/// Calls \p Body with the start and length of each run of two or more words
/// that are equal from bit \p Low up.
template <typename Function>
static void forEachTie(const uint64_t *Words, size_t Count, unsigned Low,
                       Function Body) {
  for (size_t End = 1; End < Count; ++End) {
    if (LLVM_LIKELY((Words[End - 1] ^ Words[End]) >> Low))
      continue;
    size_t Start = End - 1;
    while (End < Count && !((Words[Start] ^ Words[End]) >> Low))
      ++End;
    Body(Start, End - Start);
  }
}

/// Sorts words that are equal from bit \p High up and whose indices ascend.
static void sortWords(uint64_t *Words, uint64_t *Spare, size_t Count,
                      unsigned High) {
  if (Count <= 24)
    return insertionSort(Words, Count);
  // Two digits tell apart about Count^2 values, so ties are rare unless the
  // keys cluster, and no pass is spent on bits that would decide nothing.
  unsigned Bits =
      std::min({Log2_64(Count), MaxDigitBits, (High - IndexBits + 1) / 2});
  unsigned Low = High - 2 * Bits, Mask = (1U << Bits) - 1;
  uint32_t Lower[1 << MaxDigitBits], Upper[1 << MaxDigitBits];
  std::fill_n(Lower, Mask + 1, 0);
  std::fill_n(Upper, Mask + 1, 0);
  for (size_t I = 0; I < Count; ++I) {
    ++Lower[Words[I] >> Low & Mask];
    ++Upper[Words[I] >> (Low + Bits) & Mask];
  }
  std::exclusive_scan(Lower, Lower + Mask + 1, Lower, 0U);
  std::exclusive_scan(Upper, Upper + Mask + 1, Upper, 0U);
  for (size_t I = 0; I < Count; ++I)
    Spare[Lower[Words[I] >> Low & Mask]++] = Words[I];
  for (size_t I = 0; I < Count; ++I)
    Words[Upper[Spare[I] >> (Low + Bits) & Mask]++] = Spare[I];
  if (Low > IndexBits)
    forEachTie(Words, Count, Low, [&](size_t Start, size_t Length) {
      sortWords(Words + Start, Spare, Length, Low);
    });
}

Error RangeSorter::sortSmall(Range R, unsigned Bits, std::vector<Range> &Work) {
  if (Error E = Words.resizeForOverwrite(2 * R.Size))
    return E;
  MutableArrayRef<uint64_t> Order(Words.data(), R.Size);
  std::iota(Order.begin(), Order.end(), 0);
  cutWindow(R.Begin, R.Size, R.Done, Bits, IndexBits, Order.data());
  sortWords(Order.data(), Order.end(), R.Size, IndexBits + Bits);
  if (R.Done + Bits < KeyOffsets.back())
    forEachTie(Order.data(), R.Size, IndexBits,
               [&](size_t Start, size_t Length) {
                 addWork({R.Begin + Start, Length, R.Done + Bits}, Work);
               });
  return rearrange(R, [Order](const auto *From, auto *To) {
    for (uint64_t Word : Order)
      *To++ = From[Word % MaxSmallRange];
  });
}

Error RangeSorter::step(Range R, std::vector<Range> &Work) {
  uint64_t Left = KeyOffsets.back() - R.Done;
  if (R.Size <= MaxSmallRange)
    return sortSmall(R, std::min<uint64_t>(Left, 64 - IndexBits), Work);
  unsigned Bits = std::clamp(Log2_64(R.Size / IdealRange), 6U, MaxDigitBits);
  return partition(R, std::min<uint64_t>(Left, Bits), Work);
}

Error COO::sort(unsigned Threads) {
  if (isSorted())
    return Error::success();
  std::vector<uint64_t> KeyOffsets = {0};
  for (uint64_t DimSize : DimSizes)
    KeyOffsets.push_back(KeyOffsets.back() + bit_width(DimSize - 1));

  // The first step may leave everything in one range, which threads cannot
  // share.
  std::vector<Range> Ranges = {{0, Size, 0}};
  while (Ranges.size() == 1) {
    Range Only = Ranges.back();
    Ranges.clear();
    if (Error E = RangeSorter(*this, KeyOffsets).step(Only, Ranges))
      return E;
  }

  std::vector<RangeSorter> Sorters;
  for (unsigned Left = Size > MaxSmallRange ? countWorkers(Threads) : 1; Left;
       --Left)
    Sorters.emplace_back(*this, KeyOffsets);
  return forEachChunk(Sorters.size(), Ranges.size(),
                      [&](size_t Index, unsigned Worker) -> Error {
                        for (std::vector<Range> Work = {Ranges[Index]};
                             !Work.empty();) {
                          Range Next = Work.back();
                          Work.pop_back();
                          if (Error E = Sorters[Worker].step(Next, Work))
                            return E;
                        }
                        return Error::success();
                      });
}
