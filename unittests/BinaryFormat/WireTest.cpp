//===- WireTest.cpp - Tests of Reader and Writer --------------------------===//
//
// The bytes here are worked out from the MessagePack specification.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Helpers.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
#include <cfloat>
#include <cmath>

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;

static std::string written(function_ref<void(Writer &)> Write,
                           bool Compatible = false) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  Writer Out(OS, Compatible);
  Write(Out);
  return toHex(Bytes, /*LowerCase=*/true);
}

/// Checks that a Writer and a Document give \p Hex, and that it reads back.
template <typename T> static void checkScalar(T Value, StringRef Hex) {
  EXPECT_EQ(written([&](Writer &Out) { Out.write(Value); }), Hex);
  Document Doc;
  Doc.getRoot() = Value;
  EXPECT_EQ(hexOf(Doc), Hex);
  EXPECT_EQ(show(load(fromHex(Hex))), show(Doc));
}

TEST(Wire, IntegersTakeTheShortestForm) {
  const std::pair<uint64_t, const char *> Unsigned[] = {
      {0, "00"},
      {127, "7f"},
      {128, "cc80"},
      {255, "ccff"},
      {256, "cd0100"},
      {65535, "cdffff"},
      {65536, "ce00010000"},
      {UINT32_MAX, "ceffffffff"},
      {0x100000000, "cf0000000100000000"},
      {UINT64_MAX, "cfffffffffffffffff"}};
  for (auto [Value, Hex] : Unsigned)
    checkScalar(Value, Hex);
  const std::pair<int64_t, const char *> Signed[] = {
      {200, "ccc8"},
      {-1, "ff"},
      {-32, "e0"},
      {-33, "d0df"},
      {-128, "d080"},
      {-129, "d1ff7f"},
      {-32768, "d18000"},
      {-32769, "d2ffff7fff"},
      {INT32_MIN, "d280000000"},
      {INT32_MIN - int64_t(1), "d3ffffffff7fffffff"},
      {INT64_MIN, "d38000000000000000"}};
  for (auto [Value, Hex] : Signed)
    checkScalar(Value, Hex);
}

TEST(Wire, ADoubleNarrowsOnlyToTheSameNormalFloat) {
  const std::pair<double, const char *> Cases[] = {
      {1.5, "ca3fc00000"},
      {FLT_MAX, "ca7f7fffff"},
      {-FLT_MIN, "ca80800000"},
      {0.1, "cb3fb999999999999a"},
      {16777217, "cb4170000010000000"},
      {FLT_MIN / 2.0, "cb3800000000000000"},
      {0x1p128, "cb47f0000000000000"},
      {0.0, "cb0000000000000000"},
      {-0.0, "cb8000000000000000"},
      {INFINITY, "cb7ff0000000000000"},
      {NAN, "cb7ff8000000000000"}};
  for (auto [Value, Hex] : Cases)
    checkScalar(Value, Hex);
}

TEST(Wire, LengthsTakeTheShortestForm) {
  struct {
    uint32_t Size;
    std::string String, OldString, Binary, Extension, Array, Map;
  } Cases[] = {
      {0, "a0", "a0", "c400", "c70005", "90", "80"},
      {1, "a1", "a1", "c401", "d405", "91", "81"},
      {15, "af", "af", "c40f", "c70f05", "9f", "8f"},
      {16, "b0", "b0", "c410", "d805", "dc0010", "de0010"},
      {32, "d920", "da0020", "c420", "c72005", "dc0020", "de0020"},
      {240, "d9f0", "da00f0", "c4f0", "c7f005", "dc00f0", "de00f0"},
      {256, "da0100", "da0100", "c50100", "c8010005", "dc0100", "de0100"},
      {65536, "db00010000", "db00010000", "c600010000", "c90001000005",
       "dd00010000", "df00010000"}};
  for (const auto &C : Cases) {
    std::string Bytes(C.Size, '3'), Hex(2 * C.Size, '3');
    MemoryBufferRef Buffer(Bytes, "");
    checkScalar(StringRef(Bytes), C.String + Hex);
    checkScalar(Buffer, C.Binary + Hex);
    EXPECT_EQ(written([&](Writer &W) { W.write(Bytes); }, /*Compatible=*/true),
              C.OldString + Hex);
    EXPECT_EQ(written([&](Writer &W) { W.writeExt(5, Buffer); }),
              C.Extension + Hex);
    EXPECT_EQ(hexOf(load(fromHex(C.Extension + Hex))), C.Extension + Hex);
    EXPECT_EQ(written([&](Writer &W) { W.writeArraySize(C.Size); }), C.Array);
    EXPECT_EQ(written([&](Writer &W) { W.writeMapSize(C.Size); }), C.Map);
  }
}

TEST(Wire, Timestamps) {
  const std::pair<Timestamp, const char *> Cases[] = {
      {{1, 0}, "d6ff00000001"},
      {{1, 1}, "d7ff0000000400000001"},
      {{0x3ffffffff, 999999999}, "d7ffee6b27ffffffffff"},
      {{0x400000000, 0}, "c70cff000000000000000400000000"},
      {{-1, 5}, "c70cff00000005ffffffffffffffff"}};
  for (const auto &C : Cases) {
    EXPECT_EQ(written([&](Writer &W) { W.writeTimestamp(C.first); }), C.second);
    Document Doc = load(fromHex(C.second));
    EXPECT_EQ(Doc.getRoot(), Doc.getNode(C.first));
    std::optional<Timestamp> Read = Doc.getRoot().getTimestamp();
    ASSERT_TRUE(Read);
    EXPECT_EQ(Read->Seconds, C.first.Seconds);
    EXPECT_EQ(Read->Nanoseconds, C.first.Nanoseconds);
  }
  for (StringRef Hex :
       {"01", "d60100000001", "d5ff0001", "d7ffee6b280000000000"})
    EXPECT_FALSE(load(fromHex(Hex)).getRoot().getTimestamp()) << Hex.str();
}

TEST(Wire, ReaderGivesContainersAsLengths) {
  std::string Bytes = fromHex("81d005dd0000ffffc3");
  Reader In(Bytes);
  Object Obj;
  auto Next = [&] { return valueOf(In.read(Obj)) ? Obj.Kind : Type::Empty; };
  EXPECT_TRUE(Next() == Type::Map && Obj.Length == 1);
  EXPECT_TRUE(Next() == Type::Int && Obj.Int == 5);
  EXPECT_TRUE(Next() == Type::Array && Obj.Length == 65535);
  EXPECT_EQ(In.getOffset(), 8U);
  EXPECT_TRUE(Next() == Type::Boolean && Obj.Bool);
  EXPECT_EQ(Next(), Type::Empty);
}

TEST(Wire, EveryCutIsAnErrorAtTheObject) {
  const std::pair<const char *, const char *> Cases[] = {
      {"a26162", "string"},
      {"db0000000161", "string"},
      {"c5000100", "binary"},
      {"cb0000000000000000", "number"},
      {"d3ffffffffffffffff", "number"},
      {"d50100ff", "extension"},
      {"c7010100", "extension"},
      {"dd00000000", "size of the container"}};
  for (auto [Hex, What] : Cases) {
    for (std::string Bytes = fromHex(Hex); Bytes.size() > 1;) {
      Bytes.pop_back();
      std::string Input = "\x01" + Bytes;
      Reader In(MemoryBufferRef(Input, "f"));
      Object Obj;
      EXPECT_TRUE(valueOf(In.read(Obj)));
      std::string Message = "f: error: the input ends inside the " +
                            std::string(What) + " at byte 1";
      EXPECT_EQ(messageOf(In.read(Obj)), Message);
      EXPECT_EQ(
          messageOf(Document().mergeBlob(Input, {}, {/*Multi=*/true, "f"})),
          Message);
    }
  }
}
