//===- LargeArrayTest.cpp - Growth, and failure to grow -------------------===//
//
// The sizes cross the point where the array moves to huge pages.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/LargeArray.h"
#include "Support/ErrorChecks.h"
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
