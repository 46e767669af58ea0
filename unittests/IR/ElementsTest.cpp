//===- ElementsTest.cpp - Dense, array, resource and sparse elements ------===//
//
// Layouts are checked against literal bytes, so that a big-endian host cannot
// pass by making the same mistake in both directions.
//
//===----------------------------------------------------------------------===//

#include "TextFixture.h"
#include "quoin/IR/ElementsAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

class Elements : public TextFixture {
protected:
  ShapedType tensor(const std::string &Text) {
    return cast<ShapedType>(type("tensor<" + Text + ">"));
  }
  DenseElementsAttr dense(StringRef Text) {
    return cast<DenseElementsAttr>(attr(Text));
  }
  template <typename A> static std::string hex(A Attr) {
    return toHex(StringRef(Attr.getRawData().data(), Attr.getRawData().size()));
  }
  template <typename T, typename A> static std::vector<T> read(A Attr) {
    auto Range = valueOf(Attr.template getValues<T>());
    return {Range.begin(), Range.end()};
  }
  /// Checks that \p Values are stored as \p Bytes, and come back.
  template <typename T>
  void checkLayout(const std::string &Element, std::vector<T> Values,
                   StringRef Bytes) {
    SCOPED_TRACE(Element);
    ShapedType Ty = tensor(utostr(Values.size()) + "x" + Element);
    DenseElementsAttr Attr = valueOf(DenseElementsAttr::get(
        Ty, SmallVector<T>(Values.begin(), Values.end())));
    EXPECT_EQ(hex(Attr), Bytes);
    EXPECT_TRUE(read<T>(Attr) == Values);
    EXPECT_EQ(attr(Attr.str()), Attr);
    EXPECT_EQ(
        valueOf(DenseElementsAttr::getFromRawBuffer(Ty, Attr.getRawData())),
        Attr);
  }
};

TEST_F(Elements, IntegersAreLittleEndian) {
  static constexpr std::pair<unsigned, const char *> Cases[] = {
      {7, "017E"},
      {24, "010000FEFFFF"},
      {64, "0100000000000000FEFFFFFFFFFFFFFF"},
      {65, "010000000000000000FEFFFFFFFFFFFFFF01"},
      {96, "010000000000000000000000FEFFFFFFFFFFFFFFFFFFFFFF"},
      {128, "01000000000000000000000000000000FEFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"},
  };
  for (auto [Width, Bytes] : Cases)
    checkLayout<APInt>("i" + utostr(Width), {APInt(Width, 1), -APInt(Width, 2)},
                       Bytes);
  checkLayout<APInt>("i96", {APInt(96, "0C0B0A090807060504030201", 16)},
                     "0102030405060708090A0B0C");
  checkLayout<int8_t>("si8", {1, -2}, "01FE");
  checkLayout<uint16_t>("ui16", {0x0102, 3}, "02010300");
  checkLayout<int32_t>("i32", {0x01020304, -2}, "04030201FEFFFFFF");
  checkLayout<int64_t>("index", {0x0102}, "0201000000000000");
}

TEST_F(Elements, BitsArePacked) {
  checkLayout<bool>(
      "i1", {true, false, true, true, false, false, false, false, true, true},
      "0D03");
  checkLayout<APInt>("ui1", {APInt(1, 0), APInt(1, 1)}, "02");
  for (size_t Count : {1, 7, 8, 9, 5000}) {
    checkLayout("i1", std::vector<bool>(Count, true), "FF");
    checkLayout("i1", std::vector<bool>(Count, false), "00");
  }
}

TEST_F(Elements, FloatsAreLittleEndian) {
  checkLayout<float>("f32", {1.1F}, "CDCC8C3F");
  checkLayout<APFloat>("f32", {APFloat(1.1F)}, "CDCC8C3F");
  checkLayout<double>("f64", {1, -2}, "000000000000F03F00000000000000C0");
  auto Pair = [](FloatKind Kind) {
    return std::vector{APFloat(getFloatSemantics(Kind), "1"),
                       APFloat(getFloatSemantics(Kind), "-2")};
  };
  checkLayout("f4E2M1FN", Pair(FloatKind::F4E2M1FN), "020C");
  checkLayout("f8E3M4", Pair(FloatKind::F8E3M4), "30C0");
  checkLayout("bf16", Pair(FloatKind::BF16), "803F00C0");
  checkLayout("tf32", Pair(FloatKind::TF32), "00FC01000006");
  checkLayout("f80", Pair(FloatKind::F80),
              "0000000000000080FF3F000000000000008000C0");
  checkLayout(
      "f128", Pair(FloatKind::F128),
      "0000000000000000000000000000FF3F000000000000000000000000000000C0");
}

TEST_F(Elements, ComplexPartsArePadded) {
  checkLayout<std::complex<float>>("complex<f32>", {{1.1F, -2}},
                                   "CDCC8C3F000000C0");
  checkLayout<std::complex<APInt>>(
      "complex<i7>", {{APInt(7, 1), APInt(7, 2)}, {APInt(7, 3), -APInt(7, 4)}},
      "0102037C");
  checkLayout<std::complex<APInt>>("complex<i1>", {{APInt(1, 1), APInt(1, 0)}},
                                   "0100");
  checkLayout<std::complex<APFloat>>(
      "complex<f16>",
      {{APFloat(APFloat::IEEEhalf(), "1"), APFloat(APFloat::IEEEhalf(), "2")}},
      "003C0040");
}

TEST_F(Elements, Strings) {
  auto Attr = valueOf(
      DenseElementsAttr::get<StringRef>(tensor("2x!t.s"), {"a", "b\n"}));
  EXPECT_EQ(Attr.str(), R"(dense<["a", "b\0A"]> : tensor<2x!t.s>)");
  EXPECT_EQ(read<StringRef>(Attr), (std::vector<StringRef>{"a", "b\n"}));
  EXPECT_EQ(valueOf(Attr.reshape(tensor("2x1x!t.s"))),
            attr(R"(dense<[["a"], ["b\n"]]> : tensor<2x1x!t.s>)"));
  auto Splat = dense(R"(dense<["x", "x"]> : tensor<2x!t.s>)");
  EXPECT_EQ(valueOf(Splat.getSplatValue<StringRef>()), "x");
  EXPECT_EQ(read<StringRef>(Splat), (std::vector<StringRef>{"x", "x"}));
}

TEST_F(Elements, ASplatIsAllOfItsElements) {
  auto Attr = valueOf(DenseElementsAttr::get(tensor("2x2xi32"), {7}));
  EXPECT_EQ(Attr,
            valueOf(DenseElementsAttr::get(tensor("2x2xi32"), {7, 7, 7, 7})));
  EXPECT_EQ(read<int32_t>(Attr), std::vector<int32_t>(4, 7));

  auto Huge = valueOf(Attr.resizeSplat(tensor("1000000x1000000xi32")));
  EXPECT_EQ(hex(Huge), "07000000");
  auto Range = valueOf(Huge.getValues<APInt>());
  EXPECT_EQ(Range.end() - Range.begin(), 1000000000000);
  EXPECT_EQ(*(Range.end() - 1), 7);
  EXPECT_FALSE(dense("dense<[0.0, -0.0]> : tensor<2xf32>").isSplat());
  EXPECT_TRUE(read<int32_t>(dense("dense<1> : tensor<0xi32>")).empty());

  PrintOptions Decimal;
  Decimal.HexIfLarger = -1;
  std::string NoBits =
      R"("t.a"() {a = dense<0> : tensor<1000000000000xi0>} : () -> ())";
  EXPECT_EQ(reprint(NoBits, Decimal), inModule(NoBits));
}

TEST_F(Elements, ReshapeBitcastAndMap) {
  auto Attr = dense("dense<[1.0, -2.5]> : vector<2xf32>");
  EXPECT_EQ(valueOf(Attr.reshape(tensor("1x2xf32"))),
            attr("dense<[[1.0, -2.5]]> : tensor<1x2xf32>"));
  auto Bits = valueOf(Attr.bitcast(type("ui32")));
  EXPECT_EQ(Bits, attr("dense<[0x3F800000, 0xC0200000]> : vector<2xui32>"));
  EXPECT_EQ(valueOf(Attr.mapValues(type("bf16"),
                                   [](const APFloat &Value) {
                                     return encodeFloat(FloatKind::BF16, Value);
                                   })),
            attr("dense<[1.0, -2.5]> : vector<2xbf16>"));

  int Calls = 0;
  auto TopBit = [&](const APInt &Value) {
    ++Calls;
    return APInt(1, Value.isNegative());
  };
  EXPECT_EQ(valueOf(Bits.mapValues(type("i1"), TopBit)),
            attr("dense<[false, true]> : vector<2xi1>"));
  EXPECT_EQ(
      valueOf(dense("dense<-1> : tensor<99xi8>").mapValues(type("i1"), TopBit)),
      attr("dense<true> : tensor<99xi1>"));
  EXPECT_EQ(Calls, 3);
  EXPECT_EQ(valueOf(dense("dense<(1, -1)> : tensor<complex<i8>>")
                        .mapValues(type("complex<i1>"), TopBit)),
            attr("dense<(false, true)> : tensor<complex<i1>>"));
}

TEST_F(Elements, ArraysResourcesAndSparse) {
  auto Array = valueOf(DenseArrayAttr::get<int16_t>(type("i16"), {258, 258}));
  EXPECT_EQ(Array, attr("array<i16: 258, 258>"));
  EXPECT_EQ(hex(Array), "02010201");
  EXPECT_EQ(read<int16_t>(Array), (std::vector<int16_t>{258, 258}));
  auto Flags =
      valueOf(DenseArrayAttr::getFromRawBuffer(type("i1"), {'\1', '\0'}));
  EXPECT_EQ(Flags.str(), "array<i1: true, false>");
  EXPECT_EQ(attr("array<i0: 0, 0>").str(), "array<i0: 0, 0>");

  ResourceBlob &Blob = ResourceBlob::create(Ctx, "w");
  auto Resource = DenseResourceElementsAttr::get(tensor("2xi16"), Blob);
  EXPECT_EQ(messageOf(Resource.toDense()),
            "resource 'w' has no data: the constant was elided");
  EXPECT_EQ(messageOf(Blob.setData(MemoryBuffer::getMemBuffer("\1\2\3\4"), 2)),
            "");
  EXPECT_EQ(read<uint16_t>(Resource), (std::vector<uint16_t>{0x201, 0x403}));
  auto As = [&](const char *Ty) {
    return DenseResourceElementsAttr::get(tensor(Ty), Blob).toDense();
  };
  EXPECT_EQ(hex(valueOf(As("4xi1"))), "05");
  EXPECT_EQ(messageOf(As("2xf32")),
            "resource 'w' has 4 bytes, but 'tensor<2xf32>' needs 8");
  EXPECT_EQ(messageOf(As("2x!t.s")),
            "elements of type '!t.s' have no known layout in a resource");

  auto Indices = dense("dense<[[0, 1]]> : tensor<1x2xi64>");
  auto Values = dense("dense<5> : tensor<1xi8>");
  auto Sparse =
      valueOf(SparseElementsAttr::get(tensor("2x2xi8"), Indices, Values));
  EXPECT_EQ(Sparse, attr("sparse<[[0, 1]], [5]> : tensor<2x2xi8>"));
  EXPECT_EQ(Sparse.getIndices(), Indices);
  EXPECT_EQ(Sparse.getValues(), Values);
  EXPECT_EQ(
      messageOf(SparseElementsAttr::get(tensor("2x2xi16"), Indices, Values)),
      "expected indices of type 'i64' and values of type 'i16'");
  EXPECT_EQ(attr(R"(sparse<0, "0x01000200"> : tensor<4xi16>)").str(),
            "sparse<0, [1, 2]> : tensor<4xi16>");
}

TEST_F(Elements, BuildersCheckTheirArguments) {
  using Dense = DenseElementsAttr;
  auto Attr = dense("dense<[1, 2]> : tensor<2xui8>");
  auto Same = [](const APInt &Value) { return Value; };
  const std::pair<std::string, const char *> Cases[] = {
      {messageOf(Dense::get(tensor("3xi32"), {1, 2})),
       "'tensor<3xi32>' needs 3 values or one, not 2"},
      {messageOf(Dense::get(tensor("?xi32"), {1})),
       "elements literal type must have static shape"},
      {messageOf(Dense::get(tensor("2xf32"), {1.0})),
       "double cannot stand for elements of type 'f32'"},
      {messageOf(Dense::get(tensor("2xi8"), {APInt(8, 1), APInt(9, 1)})),
       "value 1 is not of type 'i8'"},
      {messageOf(Dense::get(tensor("f16"), {APFloat(APFloat::BFloat())})),
       "value 0 is not of type 'f16'"},
      {messageOf(Dense::getFromRawBuffer(tensor("3xi8"), {'a', 'b'})),
       "2 bytes are neither one element nor all of 'tensor<3xi8>'"},
      {messageOf(Attr.getValues<int8_t>()),
       "int8_t cannot stand for elements of type 'ui8'"},
      {messageOf(Attr.getValues<std::complex<APInt>>()),
       "std::complex<APInt> cannot stand for elements of type 'ui8'"},
      {messageOf(Attr.getValues<StringRef>()),
       "StringRef cannot stand for elements of type 'ui8'"},
      {messageOf(Attr.getSplatValue<uint8_t>()),
       "the elements are not a splat"},
      {messageOf(Attr.resizeSplat(tensor("2xui8"))),
       "the elements are not a splat"},
      {messageOf(Attr.reshape(tensor("3xui8"))),
       "cannot reshape 'tensor<2xui8>' to 'tensor<3xui8>', which has another "
       "size"},
      {messageOf(Attr.reshape(tensor("2xi8"))),
       "cannot give elements of 'tensor<2xui8>' the type 'tensor<2xi8>'"},
      {messageOf(Attr.bitcast(type("i7"))),
       "cannot bitcast 'ui8' to 'i7': both must be numbers of the same width"},
      {messageOf(Attr.mapValues(type("i16"), Same)),
       "value 0 is not of type 'i16'"},
      {messageOf(Attr.mapValues(type("complex<i8>"), Same)),
       "cannot map 'ui8' to 'complex<i8>'"},
      {messageOf(DenseArrayAttr::getFromRawBuffer(type("i1"), {'\2'})),
       "the bytes are not elements of type 'i1'"},
  };
  for (const auto &[Found, Wanted] : Cases)
    EXPECT_EQ(Found, Wanted);
}

TEST_F(Elements, WrongLiterals) {
  // Each column is mlir-opt's, where it gives an error at all.
  static constexpr std::pair<const char *, const char *> Cases[] = {
      {"- x", "2: error: expected constant integer or floating point value"},
      {"[1.0 : i8]",
       "10: error: floating point value not valid for specified type"},
      {"1 : none", "1: error: integer literal not valid for specified type"},
      {"-0x1 : f32",
       "2: error: hexadecimal float literal should not have a leading minus"},
      {"-1.0 : f8E8M0FNU",
       "2: error: negative value for f8E8M0FNU, which has no sign"},
      {"dense[", "6: error: expected '<' after 'dense'"},
      {"dense<[true, 1]> : tensor<2xi8>",
       "8: error: expected i1 type for 'true' or 'false' values"},
      {"dense<[1, 1.0]> : tensor<2xi8>",
       "11: error: expected integer elements, but parsed floating-point"},
      {"dense<[1.0, true]> : tensor<2xf32>",
       "13: error: expected floating point literal"},
      {"dense<[1, -1]> : tensor<2xui32>",
       "12: error: expected unsigned integer elements, but parsed negative "
       "value"},
      {"dense<[1, -0]> : tensor<2xi32>",
       "12: error: integer constant out of range for type"},
      {"dense<[1, - x]> : tensor<2xi32>",
       "13: error: expected integer or floating point literal"},
      {"dense<[1, ]> : tensor<2xi32>",
       "11: error: expected element literal of primitive type"},
      {"dense<[1  2]> : nonsense", "9: error: expected ']'"},
      {"dense<[1, 2] 3> : tensor<2xi32>", "13: error: expected '>'"},
      {"dense<[1, 2]>  tensor<2xi32>", "14: error: expected ':'"},
      {"dense<[1, 2]> : i32",
       "1: error: elements literal must be a shaped type"},
      {"dense<> : tensor<3xi32>", "1: error: parsed zero elements, but type "
                                  "('tensor<3xi32>') expected at least 1"},
      {"dense<[(1, 2), 3]> : tensor<2xcomplex<i8>>",
       "1: error: parsed 3 elements, but type ('tensor<2xcomplex<i8>>') "
       "expected 4 elements"},
      {"dense<(1 2)> : tensor<complex<i8>>",
       "9: error: expected ',' between complex elements"},
      {"dense<(1, 2> : tensor<complex<i8>>",
       "12: error: expected ')' after complex elements"},
      {"dense<(1, 2)> : tensor<2xi8>",
       "7: error: expected an element of type 'i8', found a complex pair"},
      {"dense<1> : tensor<4294967296x4294967296xi8>",
       "1: error: 'tensor<4294967296x4294967296xi8>' has more than 2^63 - 1 "
       "elements"},
      {"dense<[0,1,2,3,4,5,6,7,8]> : tensor<9xi16777215>",
       "1: error: literal of 19 bytes would take 18874368 in memory; the limit "
       "is 16 MiB or 1024 times its text"},
      {"dense_resource<1> : tensor<i8>",
       "16: error: expected identifier key for 'resource' entry"},
      {"dense_resource<a> : i32",
       "19: error: `dense_resource` expected a shaped type"},
      {"sparse<[[1]], [[1]]> : tensor<4xi8>",
       "1: error: expected 1-d tensor for sparse element values"},
      {"sparse<[[1]], [1, 2]> : tensor<4xi8>",
       "1: error: expected shape ([4]); inferred shape of indices literal ([1, "
       "1]); inferred shape of values literal ([2])"},
      {"array<i1: 1, 0>",
       "12: error: expected 'true' or 'false' values for i1 type"},
      {"array<i8: 256>", "14: error: integer constant out of range"},
      {"array<i8: 1.0>", "11: error: expected integer literal"},
      {"array<f32 1.0>", "10: error: expected ':' after dense array type"},
      {"array<f32: 1.0 2.0>",
       "15: error: expected '>' to close an array attribute"},
      {"array<none: 1.0>",
       "7: error: expected integer or float type, got: 'none'"},
  };
  for (auto [Text, Message] : Cases)
    EXPECT_EQ(messageOf(parseAttribute(Ctx, Text)),
              std::string("<string>:1:") + Message);
}

TEST_F(Elements, EveryPathAndThreadCountAgree) {
  std::mt19937 Random(1);
  PrintOptions Decimal;
  Decimal.HexIfLarger = -1;
  // Each is long enough for several chunks, which end inside rows and pairs.
  for (auto [Element, Bits] : {std::pair{"i1", 1},
                               {"i8", 8},
                               {"ui24", 24},
                               {"f32", 32},
                               {"complex<f16>", 32}}) {
    SCOPED_TRACE(Element);
    std::vector<char> Bytes(8 * 7 * 750 * Bits / 8);
    std::generate(Bytes.begin(), Bytes.end(), std::ref(Random));
    auto Attr = valueOf(DenseElementsAttr::getFromRawBuffer(
        tensor(std::string("8x750x1x7x") + Element), Bytes));
    std::string Hex = inModule("\"t.a\"() {a = " + Attr.str() + "} : () -> ()");

    Decimal.Threads = 1;
    std::string Text = reprint(Hex, Decimal);
    Decimal.Threads = Options.Threads = 3;
    EXPECT_TRUE(reprint(Hex, Decimal) == Text);
    EXPECT_TRUE(reprint(Text) == Hex);
    // A comment sends the literal the plain way.
    EXPECT_TRUE(reprint(std::string(Text).insert(Text.find("]>"), "//\n")) ==
                Hex);

    size_t Comma = Text.rfind("], [");
    Text.replace(Comma, 4, ",   ");
    EXPECT_NE(reprint(Text).find("ranks are not consistent"),
              std::string::npos);
  }
}

} // namespace
