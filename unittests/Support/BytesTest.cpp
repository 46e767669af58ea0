//===- BytesTest.cpp - Short strings, their output and their order --------===//
//
// Each fast path is compared with the plain way to do the same.
//
//===----------------------------------------------------------------------===//

#include "Support/OutputBuffer.h"
#include "Support/RadixSort.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace quoin;

/// Returns strings that repeat, share long prefixes and end in zeros.
static std::vector<std::string> makeStrings(size_t Count, size_t Prefix) {
  std::mt19937 Random(Count);
  std::vector<std::string> Strings(Count);
  for (std::string &Text : Strings) {
    Text.assign(Random() % 4 == 0 ? Random() % (Prefix + 1) : Prefix, 'p');
    for (size_t Left = Random() % 12; Left != 0; --Left)
      Text += "\0ab\xFF"[Random() % 4];
  }
  return Strings;
}

TEST(Bytes, CompareAndCopyAsTheCLibraryDoes) {
  std::vector<std::string> Strings = makeStrings(300, 30);
  for (StringRef A : Strings) {
    std::string Copy(A.size(), '?');
    EXPECT_EQ(copyBytes(Copy.data(), A), Copy.data() + A.size());
    EXPECT_EQ(Copy, A);
    for (StringRef B : Strings)
      ASSERT_EQ(compareBytes(A, B), A.compare(B));
  }
}

TEST(OutputBuffer, KeepsTheOrderOfPiecesOfAnySize) {
  std::string Got, Wanted;
  raw_string_ostream OS(Got);
  OutputBuffer Buffer(OS);
  char *Out = Buffer.begin();
  for (size_t Size = 0; Size <= OutputBuffer::Capacity; Size += 1 + Size / 16) {
    std::string Text(Size, char('a' + Size % 26));
    Out = std::fill_n(Buffer.append(Out, Text), OutputBuffer::Room, '1');
    Out = std::fill_n(Buffer.indent(Out, Size), OutputBuffer::Room, '2');
    Out = std::fill_n(Buffer.reserve(Out, Size), Size, '3');
    Wanted.append(Text).append(OutputBuffer::Room, '1').append(Size, ' ');
    Wanted.append(OutputBuffer::Room, '2').append(Size, '3');
  }
  Buffer.flush(Out);
  EXPECT_TRUE(Got == Wanted);
}

namespace {
struct TextOrder {
  bool operator()(StringRef A, StringRef B) const { return A < B; }
  static uint64_t getWord(StringRef Text, size_t Level) {
    return getLeadingWord(Text.substr(8 * Level));
  }
  static const void *getHolder(StringRef) { return nullptr; }
  static const void *getText(StringRef Text) { return Text.data(); }
};
} // namespace

TEST(RadixSort, AgreesWithAComparisonSort) {
  for (size_t Count : {0, 1, 16, 17, 3000}) {
    for (size_t Prefix : {0, 5, 20, 200}) {
      std::vector<std::string> Strings = makeStrings(Count, Prefix);
      std::vector<StringRef> Got(Strings.begin(), Strings.end()), Wanted = Got;
      radixSort<StringRef>(Got, TextOrder());
      std::sort(Wanted.begin(), Wanted.end());
      EXPECT_TRUE(Got == Wanted) << Count << " strings after " << Prefix;
    }
  }
}
