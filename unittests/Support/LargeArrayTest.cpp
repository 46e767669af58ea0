//===- LargeArrayTest.cpp - Growth, and failure to grow -------------------===//
//
// The sizes cross the point where the array moves to huge pages.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/LargeArray.h"
#include "Support/ErrorChecks.h"
#include "quoin/Support/Arena.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quoin;

TEST(LargeArray, KeepsItsElementsAsItGrows) {
  LargeArray<uint64_t> Array;
  ASSERT_EQ(messageOf(Array.append({1, 2})), "");
  ASSERT_EQ(messageOf(Array.resize(1 << 20, 7)), "");
  ASSERT_EQ(messageOf(Array.append({9})), "");
  LargeArray<uint64_t> Moved = std::move(Array);
  EXPECT_EQ(Moved.view().take_front(3).vec(), (std::vector<uint64_t>{1, 2, 7}));
  EXPECT_EQ(Moved.view().take_back(2).vec(), (std::vector<uint64_t>{7, 9}));
}

TEST(LargeArray, AnImpossibleSizeIsAnError) {
  LargeArray<uint64_t> Array;
  ASSERT_EQ(messageOf(Array.append({5})), "");
  EXPECT_EQ(messageOf(Array.resize(uint64_t(1) << 61)),
            "out of memory: cannot allocate 18446744073709551615 bytes");
  EXPECT_EQ(Array.view().vec(), std::vector<uint64_t>{5});
}

TEST(Arena, PiecesAreAlignedAndApart) {
  Arena Memory;
  std::vector<MutableArrayRef<char>> Pieces;
  for (size_t Size = 1; Size < 40'000'000; Size = 3 * Size + 1) {
    Pieces.emplace_back(Memory.Allocate<char>(Size), Size);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(Pieces.back().data()) % 8, 0u);
    Pieces.back().front() = Pieces.back().back() = char(Pieces.size());
  }
  for (size_t I = 0; I < Pieces.size(); ++I) {
    EXPECT_EQ(Pieces[I].front(), char(I + 1));
    EXPECT_EQ(Pieces[I].back(), char(I + 1));
  }
}
