//===- WeightsTest.cpp - NumPy files, and constants in any text -----------===//
//
// The files in test/IR/Inputs/npy were written by NumPy.
//
//===----------------------------------------------------------------------===//

#include "TextFixture.h"
#include "quoin/IR/ConstantTable.h"
#include "quoin/IR/Npy.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

class Weights : public TextFixture {
protected:
  DenseElementsAttr dense(StringRef Text) {
    return cast<DenseElementsAttr>(attr(Text));
  }
  static std::string sample(const std::string &Name) {
    return valueOf(readInput(QUOIN_TEST_DIR "/Inputs/npy/" + Name))
        ->getBuffer()
        .str();
  }
  /// Returns what \p Write writes, and then its error.
  static std::string written(function_ref<Error(raw_ostream &)> Write) {
    std::string Text;
    raw_string_ostream OS(Text);
    std::string Fault = messageOf(Write(OS));
    return Text + Fault;
  }
  static std::string save(Attribute Attr) {
    return written([&](raw_ostream &OS) {
      return writeNpy(cast<ElementsAttr>(Attr), OS);
    });
  }
  Expected<DenseElementsAttr> load(StringRef Bytes, StringRef Ty = "") {
    return Ty.empty() ? readNpy({Bytes, "f"}, Ctx)
                      : readNpy({Bytes, "f"}, cast<ShapedType>(type(Ty)));
  }
  static std::string withHeader(StringRef Dictionary, StringRef Data = "") {
    return std::string("\x93NUMPY\1\0", 8) + char(Dictionary.size()) + '\0' +
           Dictionary.str() + Data.str();
  }

  std::string
  withTable(StringRef Text,
            function_ref<Error(ConstantTable &, raw_ostream &)> Use) {
    return written([&](raw_ostream &OS) {
      Expected<ConstantTable> Table = ConstantTable::scan(Ctx, {Text, "f"});
      return Table ? Use(*Table, OS) : Table.takeError();
    });
  }
  std::string list(StringRef Text) {
    return withTable(Text, [](ConstantTable &Table, raw_ostream &OS) {
      Table.print(OS);
      return Error::success();
    });
  }
  std::string extract(StringRef Text, size_t Index = 0) {
    return withTable(Text, [&](ConstantTable &Table, raw_ostream &OS) {
      return Table.extract(Index, OS);
    });
  }
  std::string replace(StringRef Text, StringRef Value) {
    return withTable(Text, [&](ConstantTable &Table, raw_ostream &OS) {
      return Table.replace(0, dense(Value), OS);
    });
  }
  static std::string blobs(const std::string &Entries) {
    return "\n{-# dialect_resources: {builtin: {" + Entries + "}} #-}";
  }
};

TEST_F(Weights, FilesAreNumPysOwn) {
  std::vector<std::pair<std::string, std::string>> Cases = {
      {"bool", "[[true, false, true], [true, true, true]]> : tensor<2x3xi1>"},
      {"complex64", "[(1.0, 2.0), (-0.0, -3.5)]> : tensor<2xcomplex<f32>>"},
      {"complex128", "[(1.0, 2.0), (-0.0, -3.5)]> : tensor<2xcomplex<f64>>"},
      {"scalar", "1.1> : tensor<f32>"},
      {"empty", "> : tensor<2x0xi32>"},
  };
  auto Add = [&](StringRef DType, StringRef Element, unsigned Width,
                 const Twine &Rows) {
    Cases.emplace_back(
        (DType + Twine(Width)).str(),
        (Rows + "> : tensor<2x3x" + Element + Twine(Width) + ">").str());
  };
  for (unsigned Width : {8, 16, 32, 64}) {
    Add("int", "i", Width, "[[1, 0, 3], [-4, 5, 100]]");
    Add("uint", "ui", Width,
        "[[1, 0, 3], [" + Twine(maxUIntN(Width) - 3) + ", 5, 100]]");
    if (Width != 8)
      Add("float", "f", Width, "[[1., 0., 3.], [-4., 5., 100.]]");
  }
  for (const auto &[Name, Text] : Cases) {
    EXPECT_EQ(save(attr("dense<" + Text)), sample(Name + ".npy"));
    EXPECT_EQ(valueOf(load(sample(Name + ".npy"))), attr("dense<" + Text))
        << Name;
  }
}

TEST_F(Weights, OtherTypesAreRawBits) {
  for (auto [Name, Text] :
       {std::pair{"bf16.npy", "dense<[1.0, -2.0]> : tensor<2xbf16>"},
        {"i24.npy", "dense<[1, -2]> : tensor<2xi24>"},
        {"bytes.npy", R"(dense<["a", "", "x\00z"]> : tensor<3x!t.s>)"}})
    EXPECT_EQ(save(attr(Text)), sample(Name));
  EXPECT_EQ(valueOf(load(sample("bf16-void.npy"), "tensor<2xbf16>")),
            attr("dense<[1.0, -2.0]> : tensor<2xbf16>"));

  for (const char *Text :
       {"dense<[1, -2]> : tensor<2xi4>", "dense<[1, -2]> : vector<2xi65>",
        "dense<[0x7D, 0xFF]> : tensor<2xf8E5M2>", "dense<0.1> : tensor<3xf80>",
        "dense<(true, false)> : tensor<2xcomplex<i1>>",
        "dense<0> : tensor<2xi0>", "dense<true> : tensor<300000xi1>",
        "dense<1> : tensor<0xi8>", "dense<-1> : tensor<100000xi20>",
        R"(dense<["", "ab"]> : tensor<2x!t.s>)"}) {
    DenseElementsAttr Attr = dense(Text);
    EXPECT_EQ(valueOf(load(save(Attr), Attr.getType().str())),
              Attr.empty() ? attr("dense<> : tensor<0xi8>") : Attr)
        << Text;
  }
  EXPECT_EQ(save(attr(R"(dense<"long"> : tensor<0x!t.s>)")),
            save(attr("dense<> : tensor<0x!t.s>")));
  EXPECT_EQ(save(attr(R"(dense<"0xFE81"> : tensor<2xi4>)")),
            save(attr("dense<[-2, 1]> : tensor<2xi4>")));
}

TEST_F(Weights, EveryOrderAndVersionIsRead) {
  EXPECT_EQ(valueOf(load(sample("big-endian.npy"))),
            valueOf(load(sample("complex64.npy"))));
  for (const char *Name : {"version2.npy", "version3.npy"})
    EXPECT_EQ(valueOf(load(sample(Name))), valueOf(load(sample("int32.npy"))));
  auto Counting =
      valueOf(load(sample("fortran.npy"), "tensor<18x3x1x2x2xi16>"));
  int16_t Next = 0;
  for (int16_t Value : valueOf(Counting.getValues<int16_t>()))
    ASSERT_EQ(Value, Next++);
  EXPECT_EQ(Next, 216);
  EXPECT_EQ(
      valueOf(load(
          withHeader(R"({"shape":(2L, ),"fortran_order":True,"descr":"<f1"})",
                     "<@"),
          "tensor<2xf8E5M2>")),
      attr("dense<[1.0, 2.0]> : tensor<2xf8E5M2>"));
}

TEST_F(Weights, WrongFiles) {
  std::string Ints = sample("int32.npy");
  auto Header = [&](const char *Text) {
    return messageOf(load(withHeader(Text)));
  };
  const std::pair<std::string, const char *> Cases[] = {
      {messageOf(load("1, 2, 3")), "expected a .npy file, which starts with "
                                   "'\\93NUMPY', found '1, 2, ' at byte 0"},
      {messageOf(load(sample("archive.npz"))),
       "expected a .npy file, found a zip archive such as .npz at byte 0"},
      {messageOf(load(Ints.substr(0, 60))),
       "the file ends inside the .npy header at byte 60"},
      {messageOf(load(std::string(Ints).replace(6, 1, "\4"))),
       "expected .npy version 1.0, 2.0 or 3.0, found 4.0 at byte 6"},
      {messageOf(load(Ints.substr(0, 150))),
       "int32 of shape (2, 3) needs 24 bytes of data, found 22 at byte 128"},
      {messageOf(load(sample("unicode.npy"))),
       "expected strings as bytes, which numpy.char.encode makes, found '<U1' "
       "at byte 21"},
      {Header("{'descr': '|O'}"),
       "expected a dtype of numbers or bytes, found '|O' at byte 21"},
      {Header("{'descr': [('a', '<i4')]"),
       "expected a dtype without fields, such as '<f4', in the .npy header, "
       "found '[('a', '<i4')]' at byte 20"},
      {Header("{'descr': '=f4'}"),
       "dtype '=f4' does not give its byte order, '<' or '>' at byte 21"},
      {Header("{'descr': '<f4'}"), "expected the key 'fortran_order' in the "
                                   ".npy header, found '}' at byte 25"},
      {Header("{'shape': (-1,)"),
       "expected a size in the .npy header, found '-1,)' at byte 21"},
      {Header("{'fortran_order': 0"),
       "expected True or False in the .npy header, found '0' at byte 28"},
      {Header("{'descr':'<f4','fortran_order':False,'shape':(4294967296,"
              "4294967296)}"),
       "float32 of shape (4294967296, 4294967296) needs over 2^64 bytes of "
       "data, found 0 at byte 79"},
      {messageOf(load(sample("i24.npy"))),
       "dtype V3 stands for no one element type"},
      {messageOf(load(Ints, "tensor<6xi32>")),
       "the array has shape (2, 3), but 'tensor<6xi32>' needs (6,)"},
      {messageOf(load(Ints, "tensor<2x3xui32>")),
       "the array has dtype int32, but 'tensor<2x3xui32>' needs uint32"},
      {messageOf(load(sample("float16.npy"), "tensor<2x3xbf16>")),
       "the array has dtype float16, but 'tensor<2x3xbf16>' needs its raw bits "
       "as uint16"},
      {messageOf(load(sample("uint8.npy"), "tensor<2x3xi7>")),
       "element 3 has bits set beyond the 7 of 'i7'"},
  };
  for (const auto &[Found, Wanted] : Cases)
    EXPECT_EQ(Found, std::string("f: error: ") + Wanted);

  EXPECT_EQ(save(attr("sparse<> : tensor<2xi8>")),
            "a sparse constant cannot be written as .npy; write its indices "
            "and its values");
  EXPECT_EQ(save(attr(R"(dense<"a\00"> : tensor<!t.s>)")),
            "NumPy cannot hold the string 'a\\00', which ends in a NUL or has "
            "over 2 GiB");
}

TEST_F(Weights, FindsConstantsInUnknownSyntax) {
  std::string Text =
      R"mlir(#enc = #t.enc<{map = dense<rows<2>>, odd = 'a' & ~b}>
#later = loc(#undefined)
!t = tensor<2xf32, #enc>
// dense<1> : tensor<i8>
t.a "dense<1> : tensor<i8>" t.dense<1> : tensor<i8>
t.b dense<[1.0, // >
  2.0]> : !t, dense <"0x01">:vector<1xi8>
memref.global @g : memref<2xi8> = dense<[1, 2]>
t.c(#t.box<dense_resource<"a b"> : tensor<9xi1>>, dense_resource<gone> : tensor<?xi8>)
t.d dense<">"> : tensor<2x!t<a,
b>> dense<> : tensor<0xi8>
{-# external_resources: {builtin: {gone: "0x01000000"}},
    dialect_resources: {builtin: {"a b": "0x01000000"}} #-})mlir";
  EXPECT_EQ(list(Text),
            "0\t6:5\ttensor<2xf32, #t.enc<{map = dense<rows<2>>, odd = 'a' & "
            "~b}>>\t8 bytes\tlist\n"
            "1\t7:15\tvector<1xi8>\t1 bytes\thex\n"
            "2\t9:12\ttensor<9xi1>\t9 bytes\tresource \"a b\"\n"
            "3\t9:51\ttensor<?xi8>\t? bytes\telided\n"
            "4\t10:5\ttensor<2x!t<a, b>>\t? bytes\tsplat\n"
            "5\t11:5\ttensor<0xi8>\t0 bytes\tlist\n");
  EXPECT_EQ(extract(Text), save(attr("dense<[1.0, 2.0]> : tensor<2xf32>")));
  EXPECT_EQ(list(""), "");
}

TEST_F(Weights, ReplaceKeepsTheFormAndTheRest) {
  auto Check = [&](const char *Old, const char *New, const char *Written,
                   const std::string &Ty) {
    auto File = [&](const std::string &Literal) {
      return "\xEF\xBB\xBFt.a  dense<" + Literal + ">  :" + Ty + " // c\r\n";
    };
    EXPECT_EQ(replace(File(Old), "dense<" + (New + ("> : " + Ty))),
              File(Written));
  };
  Check("[1,2]", "[3, 4]", "[3, 4]", "tensor<2xi8>");
  Check("\"0x0102\"", "[3, 4]", "\"0x0304\"", "tensor<2xi8>");
  Check("0", "[3, 4]", "[3, 4]", "tensor<2xi8>");
  Check("[1, 2]", "[3, 3]", "3", "tensor<2xi8>");
  Check("0.0", "0.1", "\"0xCDCCCCCCCCCCCCCCFB3F\"", "tensor<2xf80>");

  std::string Use = "t.a dense_resource<w> : tensor<2xi1> ";
  std::string Old = blobs(R"(v: "0x01000000", w: "0x400000000001")");
  EXPECT_EQ(extract(Use + Old), save(attr("dense<[0, 1]> : tensor<2xi1>")));
  EXPECT_EQ(replace(Use + Old, "dense<true> : tensor<2xi1>"),
            Use + blobs(R"(v: "0x01000000", w: "0x400000000101")"));
  EXPECT_EQ(replace(Use + Use + Old, "dense<true> : tensor<2xi1>"),
            "t.a dense<true> : tensor<2xi1> " + Use + Old);
}

TEST_F(Weights, WrongConstants) {
  std::string Use = "dense_resource<w> : tensor<2xi8>",
              New = "dense<1> : tensor<2xi8>";
  std::string Short = Use + blobs(R"(w: "0x0100000007")");
  const char *IsShort =
      "f:1:1: error: resource 'w' has 1 bytes, but 'tensor<2xi8>' needs 2";
  const char *IsElided =
      "f:1:1: error: resource 'w' has no data: the constant was elided";
  const std::pair<std::string, const char *> Cases[] = {
      {list("a dense<[1, 2"),
       "f:1:3: error: expected '>' to close this constant"},
      {list("dense<1> : i8"),
       "f:1:1: error: elements literal must be a shaped type"},
      {list("!u = i8 dense<1> : !t"),
       "f:1:22: error: undefined symbol alias id 't'"},
      {list("dense_resource<1>"),
       "f:1:16: error: expected identifier key for 'resource' entry"},
      {list("{-# a: {b: \"0x"),
       "f:1:1: error: expected '#-}' to close this resource section"},
      {list(blobs("w: \"\", w: \"\"")),
       "f:2:42: error: redefinition of resource 'w'"},
      {extract(New, 1),
       "f: error: there is no constant 1; the file has 1, numbered from 0"},
      {extract("dense<[1, 300]> : tensor<2xi8>"),
       "f:1:11: error: integer constant out of range for type"},
      {extract("dense<1.0> : tensor<1000000x1000000xf32>"),
       "f:1:1: error: the elements of 'tensor<1000000x1000000xf32>' would "
       "expand to over 16 GiB, which is the limit"},
      {extract(Use + blobs("w: true")),
       "f:2:38: error: expected hex string blob for key 'w'"},
      {extract(Short), IsShort},
      {replace(Short, New), IsShort},
      {extract(Use), IsElided},
      {replace(Use, New), IsElided},
      {replace("dense<1> : vector<2xi8>", New),
       "f:1:1: error: the constant has type 'vector<2xi8>', but the new value "
       "has 'tensor<2xi8>'"},
  };
  for (const auto &[Found, Wanted] : Cases)
    EXPECT_EQ(Found, Wanted);
}

} // namespace
