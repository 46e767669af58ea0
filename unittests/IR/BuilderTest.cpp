//===- BuilderTest.cpp - Types and attributes from the API ----------------===//
//
// What a builder makes is the very value that the parser makes of its text, and
// what it refuses it refuses with a message.
//
//===----------------------------------------------------------------------===//

#include "IR/TextFixture.h"
#include "quoin/IR/Affine.h"
#include "quoin/IR/Resource.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

class Builders : public TextFixture {
protected:
  Type I1 = type("i1"), I8 = type("i8"), F32 = type("f32");
  StringAttr File = StringAttr::get(Ctx, "f");
  AffineExpr D0 = AffineExpr::getDim(Ctx, 0), D1 = AffineExpr::getDim(Ctx, 1);
  AffineExpr S0 = AffineExpr::getSymbol(Ctx, 0);

  Attribute map(AffineExpr E) {
    return AffineMapAttr::get(valueOf(AffineMap::get(Ctx, 2, 1, E)));
  }
};

TEST_F(Builders, TypesEqualTheirText) {
  constexpr int64_t Any = ShapedType::Dynamic;
  std::pair<Type, const char *> Cases[] = {
      {valueOf(IntegerType::get(Ctx, 0)), "i0"},
      {valueOf(IntegerType::get(Ctx, 65, IntegerType::Signed)), "si65"},
      {valueOf(IntegerType::get(Ctx, 8, IntegerType::Unsigned)), "ui8"},
      {IndexType::get(Ctx), "index"},
      {NoneType::get(Ctx), "none"},
      {FloatType::get(Ctx, FloatKind::F8E8M0FNU), "f8E8M0FNU"},
      {valueOf(ComplexType::get(F32)), "complex<f32>"},
      {TupleType::get(Ctx, {I1, F32}), "tuple<i1, f32>"},
      {FunctionType::get(Ctx, {I1}, {I1, F32}), "(i1) -> (i1, f32)"},
      {FunctionType::get(Ctx, {I1, I1}, {F32}), "(i1, i1) -> f32"},
      {valueOf(OpaqueType::get(Ctx, "llvm", "ptr<1>")), "!llvm.ptr<1>"},
      {valueOf(OpaqueType::get(Ctx, "q", "a<b>c<d>")), "!q<a<b>c<d>>"},
      {valueOf(VectorType::get({2, 4}, I8, {false, true})), "vector<2x[4]xi8>"},
      {valueOf(VectorType::get({4}, type("!q.t"))), "vector<4x!q.t>"},
      {valueOf(RankedTensorType::get({0, Any}, F32)), "tensor<0x?xf32>"},
      {valueOf(RankedTensorType::get({}, F32, attr("1"))),
       "tensor<f32, 1 : i64>"},
      {valueOf(UnrankedTensorType::get(F32)), "tensor<*xf32>"},
      {valueOf(MemRefType::get({4}, F32, attr("affine_map<(i) -> (i)>"),
                               attr("0"))),
       "memref<4xf32>"},
      {valueOf(MemRefType::get({4}, type("!q.t"), attr("#q.l"), attr("#q.s"))),
       "memref<4x!q.t, #q.l, #q.s>"},
      {valueOf(UnrankedMemRefType::get(F32, attr("3"))), "memref<*xf32, 3>"},
      {valueOf(cast<ShapedType>(type("tensor<*xi1>")).clone(F32)),
       "tensor<*xf32>"},
      {valueOf(cast<ShapedType>(type("memref<*xi1, 2>")).clone({3}, I8)),
       "memref<3xi8, 2>"},
      {valueOf(cast<ShapedType>(type("vector<[2]xi1>")).clone(I8)),
       "vector<[2]xi8>"},
      {valueOf(cast<ShapedType>(type("tensor<6xi1, #q.e>")).clone({2, 3}, I1)),
       "tensor<2x3xi1, #q.e>"},
  };
  for (auto [Built, Text] : Cases) {
    EXPECT_EQ(Built.str(), Text);
    EXPECT_TRUE(Built == type(Text)) << Text;
  }
}

TEST_F(Builders, AttributesEqualTheirText) {
  LocationAttr A = NameLoc::get(File), B = FileLineColLoc::get(File, 1, 2);
  std::pair<Attribute, const char *> Cases[] = {
      {UnitAttr::get(Ctx), "unit"},
      {BoolAttr::get(Ctx, true), "true"},
      {valueOf(IntegerAttr::get(I1, -1)), "true"},
      {valueOf(IntegerAttr::get(I8, 255)), "-1 : i8"},
      {valueOf(IntegerAttr::get(type("i0"), 0)), "0 : i0"},
      {valueOf(IntegerAttr::get(type("si128"), -5)), "-5 : si128"},
      {valueOf(IntegerAttr::get(type("ui64"), APInt::getAllOnes(64))),
       "18446744073709551615 : ui64"},
      {valueOf(FloatAttr::get(F32, 1.5)), "1.500000e+00 : f32"},
      {StringAttr::get(Ctx, StringRef("a\0\"\\", 4)), R"("a\00\22\\")"},
      {StringAttr::get(Ctx, "", I8), R"("" : i8)"},
      {StringAttr::get(Ctx, "f", NoneType::get(Ctx)), R"("f")"},
      {TypeAttr::get(I8), "i8"},
      {ArrayAttr::get(Ctx, {attr("1"), attr("1 : i8")}), "[1, 1 : i8]"},
      {valueOf(SymbolRefAttr::get(Ctx, {"a", "b c"})), R"(@a::@"b c")"},
      {valueOf(FlatSymbolRefAttr::get(Ctx, "a")), "@a"},
      {valueOf(OpaqueAttr::get(Ctx, "q", "1 -> 2", I8)), "#q<1 -> 2> : i8"},
      {StridedLayoutAttr::get(Ctx, ShapedType::Dynamic, {-4, 1}),
       "strided<[-4, 1], offset: ?>"},
      {map(S0 + D1 * 2 - D0), "affine_map<(d0, d1)[s0] -> (d1 * 2 + s0 - d0)>"},
      {IntegerSetAttr::get(
           valueOf(IntegerSet::get(Ctx, 1, 0, {D0, D0 - 1}, {false, true}))),
       "affine_set<(d0) : (d0 >= 0, d0 - 1 == 0)>"},
      {UnknownLoc::get(Ctx), "loc(unknown)"},
      {FileLineColRange::get(File, 1, 2, 1, 5), R"(loc("f":1:2 to :5))"},
      {FileLineColRange::get(File, 1, 2, 3, 2), R"(loc("f":1:2 to 3:2))"},
      {NameLoc::get(File, B), R"(loc("f"("f":1:2)))"},
      {CallSiteLoc::get(A, B), R"(loc(callsite("f" at "f":1:2)))"},
      {FusedLoc::get(Ctx, {A, UnknownLoc::get(Ctx), A}), R"(loc("f"))"},
      {FusedLoc::get(Ctx, {FusedLoc::get(Ctx, {A, B}), A}),
       R"(loc(fused["f", "f":1:2]))"},
      {FusedLoc::get(Ctx, {}, File), R"(loc(fused<"f">[unknown]))"},
  };
  for (auto [Built, Text] : Cases) {
    EXPECT_EQ(Built.str(), Text);
    EXPECT_TRUE(Built == attr(Text)) << Text;
  }
}

TEST_F(Builders, WrongArgumentsAreErrors) {
  Type None = NoneType::get(Ctx);
  std::pair<std::string, const char *> Cases[] = {
      {messageOf(IntegerType::get(Ctx, 1 << 24)), "limited to 16777215 bits"},
      {messageOf(ComplexType::get(None)), "invalid element type for complex"},
      {messageOf(VectorType::get({0}, I8)), "positive constant sizes"},
      {messageOf(VectorType::get({1}, I8, {true, true})), "got 2 and 1"},
      {messageOf(RankedTensorType::get({-1}, I8)), "tensor dimension size"},
      {messageOf(UnrankedTensorType::get(None)), "invalid tensor element type"},
      {messageOf(MemRefType::get({-1}, I8)), "invalid memref size"},
      {messageOf(MemRefType::get({}, None)), "invalid memref element type"},
      {messageOf(MemRefType::get({}, I8, File, {})), "a memref layout must be"},
      {messageOf(OpaqueType::get(Ctx, "a.b", "")), "invalid dialect namespace"},
      {messageOf(OpaqueAttr::get(Ctx, "q", "a>b")), "not balanced"},
      {messageOf(OpaqueAttr::get(Ctx, "q", "a-")), "not balanced"},
      {messageOf(IntegerAttr::get(F32, 1)), "integer or index type, but got"},
      {messageOf(IntegerAttr::get(I8, APInt(9, 1))), "value bit width (9)"},
      {messageOf(IntegerAttr::get(I8, 256)), "256 is out of range for 'i8'"},
      {messageOf(IntegerAttr::get(I8, -129)), "out of range"},
      {messageOf(IntegerAttr::get(type("si8"), 128)), "out of range"},
      {messageOf(IntegerAttr::get(type("ui128"), -1)), "out of range"},
      {messageOf(FloatAttr::getFromBits(F32, APInt(8, 0))), "of 8 bits"},
      {messageOf(SymbolRefAttr::get(Ctx, {})), "not empty"},
      {messageOf(FlatSymbolRefAttr::get(Ctx, "")), "not empty"},
      {messageOf(AffineMap::get(Ctx, 1, 0, D1)), "more than the 1 dimensions"},
      {messageOf(AffineMap::get(Ctx, 2, 0, D0 * D1)), "non-affine"},
      {messageOf(AffineMap::get(Ctx, ~0U, 0, {})), "limited to 16777216"},
      {messageOf(IntegerSet::get(Ctx, 1, 0, D0, {})), "one flag for each"},
      {messageOf(ResourceBlob::create(Ctx, "b").setData(nullptr, 3)),
       "power of two"},
      {messageOf(parseType(Ctx, "i1 i2")), "1:4: error: found trailing"},
      {messageOf(parseAttribute(Ctx, "")), "expected attribute value"},
  };
  for (auto &[Message, Part] : Cases)
    EXPECT_NE(Message.find(Part), std::string::npos) << Message << "/" << Part;
}

TEST_F(Builders, HandlesWorkWithCastsAndMaps) {
  const Attribute True = attr("true");
  EXPECT_TRUE((isa<BoolAttr>(True) && isa<StringAttr, IntegerAttr>(True)));
  EXPECT_TRUE(cast<BoolAttr>(True).getValue());
  EXPECT_FALSE(dyn_cast<BoolAttr>(attr("1 : ui1")));
  EXPECT_FALSE(dyn_cast_if_present<ArrayAttr>(Attribute()));
  EXPECT_TRUE(isa<FlatSymbolRefAttr>(attr("@a")));
  EXPECT_FALSE(isa<FlatSymbolRefAttr>(attr("@a::@b")));
  EXPECT_EQ((TypeSwitch<Type, int>(F32)
                 .Case([](IntegerType) { return 0; })
                 .Case([](FloatType T) { return int(T.getWidth()); })
                 .Default([](Type) { return -1; })),
            32);

  // Enough values to make the table grow many times.
  DenseMap<Attribute, int> Seen;
  for (int I = 0; I < 20000; ++I)
    ++Seen[StringAttr::get(Ctx, std::string(I % 25, 'x') + utostr(I % 10000))];
  EXPECT_EQ(Seen.size(), 10000U);
  EXPECT_TRUE(DistinctAttr::create(True) != DistinctAttr::create(True));
  EXPECT_EQ(Type().str(), "<<null>>");
}

TEST_F(Builders, AccessorsGiveTheParts) {
  auto Size = [&](StringRef Text) {
    return cast<ShapedType>(type(Text)).getNumElements();
  };
  EXPECT_EQ(Size("vector<2x[3]xi1>"), 6);
  EXPECT_EQ(Size("tensor<4294967296x4294967296x0xi1>"), 0);
  EXPECT_EQ(Size("tensor<4294967296x4294967296xi1>"), std::nullopt);
  EXPECT_EQ(Size("memref<?xi1>"), std::nullopt);
  auto Int = [&](StringRef Text) {
    return cast<IntegerAttr>(attr(Text)).getInt();
  };
  EXPECT_EQ(Int("200 : i8"), -56);
  EXPECT_EQ(Int("200 : ui8"), 200);
  EXPECT_EQ(Int("true"), 1);
  EXPECT_EQ(Int("-7 : i96"), -7);
  EXPECT_EQ(Int("9223372036854775808 : ui64"), std::nullopt);
  EXPECT_TRUE(valueOf(parseAttribute(Ctx, "7", I8)) == attr("7 : i8"));
  EXPECT_EQ(cast<OpaqueAttr>(attr("#q<t<1>>")).getAttrData(), "t<1>");

  auto Path = cast<SymbolRefAttr>(attr("@a::@b::@c"));
  EXPECT_EQ(Path.getLeafReference().getValue(), "c");
  EXPECT_EQ(Path.getNestedReferences().size(), 2U);
  EXPECT_EQ(cast<FileLineColLoc>(attr(R"(loc("f":3:4))")).getColumn(), 4U);
  EXPECT_EQ(
      cast<MemRefType>(type("memref<2xi1, strided<[3]>>")).getLayout().str(),
      "strided<[3]>");
  auto Entries = cast<DictionaryAttr>(attr("{a = 1, b}"));
  EXPECT_TRUE(Entries.getAs<IntegerAttr>("a"));
  EXPECT_FALSE(Entries.getAs<IntegerAttr>("b"));
}

TEST_F(Builders, ValuesStayUniqueAsTheTableGrows) {
  // Each step holds the one before, which is how a node skips its probe.
  auto Build = [&](int64_t Number) {
    Attribute Leaf = valueOf(IntegerAttr::get(type("i32"), Number));
    return ArrayAttr::get(Ctx, {ArrayAttr::get(Ctx, {Leaf}), Leaf});
  };
  std::vector<Attribute> Made;
  for (int64_t Number = 0; Number < 3000; ++Number) {
    Made.push_back(Build(Number));
    ASSERT_TRUE(Build(Number) == Made[Number]);
    ASSERT_TRUE(Build(Number / 2) == Made[Number / 2]);
  }
  EXPECT_EQ(Made[2999].str(), "[[2999 : i32], 2999 : i32]");
}

TEST_F(Builders, EveryByteSurvivesInAString) {
  std::string Bytes;
  for (unsigned I = 0; I < 10000; ++I)
    Bytes += char(I * 37);
  for (size_t Size : {1, 7, 17, 256, 10000}) {
    StringAttr Value = StringAttr::get(Ctx, StringRef(Bytes).take_back(Size));
    EXPECT_TRUE(attr(Value.str()) == Value);
  }
  EXPECT_EQ(StringAttr::get(Ctx, "a\\\"\n\x7F~").str(), R"("a\\\22\0A\7F~")");
}

TEST_F(Builders, AffineConstantsNeverOverflow) {
  std::pair<const char *, const char *> Cases[] = {
      {"d0 * 9223372036854775807 * 2", "(d0 * 9223372036854775807) * 2"},
      {"d0 + 9223372036854775807 + 1", "d0 + 9223372036854775807 + 1"},
      {"d0 - 9223372036854775807 - 1", "d0 + -9223372036854775808"},
      {"(d0 * (-9223372036854775807 - 1)) floordiv -1",
       "(d0 * -9223372036854775808) floordiv -1"},
      {"-9223372036854775808 ceildiv -1", "-9223372036854775808 ceildiv -1"},
      {"d0 - -9223372036854775808", "d0 - -9223372036854775808"},
  };
  for (auto [Text, Result] : Cases)
    EXPECT_EQ(attr("affine_map<(d0) -> (" + std::string(Text) + ")>").str(),
              "affine_map<(d0) -> (" + std::string(Result) + ")>");
}

int64_t apply(AffineExprKind Kind, int64_t L, int64_t R) {
  switch (Kind) {
  case AffineExprKind::Add:
    return L + R;
  case AffineExprKind::Mul:
    return L * R;
  case AffineExprKind::Mod:
    return mod(L, R);
  case AffineExprKind::FloorDiv:
    return divideFloorSigned(L, R);
  default:
    return divideCeilSigned(L, R);
  }
}

int64_t evaluate(AffineExpr E, ArrayRef<int64_t> Inputs) {
  if (E.isBinary())
    return apply(E.getKind(), evaluate(E.getLHS(), Inputs),
                 evaluate(E.getRHS(), Inputs));
  if (E.getKind() == AffineExprKind::Constant)
    return E.getConstantValue().value_or(0);
  return Inputs[E.getKind() == AffineExprKind::DimId ? E.getPosition() : 2];
}

TEST_F(Builders, SimplifyingAndPrintingKeepAnAffineValue) {
  std::mt19937 Random(1);
  auto Pick = [&](int Low, int High) {
    return Low + int(Random() % unsigned(High - Low + 1));
  };
  for (int Round = 0; Round < 300; ++Round) {
    int64_t Inputs[] = {Pick(-50, 50), Pick(-50, 50), Pick(-50, 50)};
    std::vector<AffineExpr> Made = {D0, D1, S0};
    for (int Step = 0; Step < 10; ++Step) {
      AffineExpr L = Made[Random() % Made.size()], E;
      auto Kind = static_cast<AffineExprKind>(Pick(0, 4));
      bool IsSum = Kind == AffineExprKind::Add;
      AffineExpr R = AffineExpr::getConstant(
          Ctx, IsSum || Kind == AffineExprKind::Mul ? Pick(-4, 4) : Pick(1, 4));
      if (IsSum && Pick(0, 3))
        R = Made[Random() % Made.size()];
      E = std::array{L + R, L * R, L % R, L.floorDiv(R),
                     L.ceilDiv(R)}[int(Kind)];
      int64_t Value = apply(Kind, evaluate(L, Inputs), evaluate(R, Inputs));
      AffineMap Read = cast<AffineMapAttr>(attr(map(E).str())).getValue();
      ASSERT_EQ(evaluate(E, Inputs), Value) << map(E).str();
      ASSERT_EQ(evaluate(Read.getResults()[0], Inputs), Value) << map(E).str();
      Made.push_back(E);
    }
  }
}

} // namespace
