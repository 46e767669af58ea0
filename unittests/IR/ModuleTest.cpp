//===- ModuleTest.cpp - Whole files ---------------------------------------===//
//
// The sample files are run here as well as through the tool, so that they are
// checked on every host that the library is built for.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/Dominance.h"
#include "IR/TextFixture.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <random>
#include <thread>

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

class Modules : public TextFixture {
protected:
  /// Returns the paths of the MLIR files in a folder of inputs.
  static std::vector<std::string> list(StringRef Folder) {
    std::vector<std::string> Paths;
    std::error_code EC;
    for (sys::fs::directory_iterator I(QUOIN_TEST_DIR "/Inputs/" + Folder, EC),
         End;
         I != End && !EC; I.increment(EC))
      if (sys::path::extension(I->path()) == ".mlir")
        Paths.push_back(I->path());
    EXPECT_GE(Paths.size(), 10U);
    return Paths;
  }
  static std::string read(StringRef Path) {
    return valueOf(readInput(Path))->getBuffer().str();
  }
  static PrintOptions with(bool PrintOptions::*Flag) {
    PrintOptions How;
    How.*Flag = true;
    return How;
  }
  static std::string op(const Twine &Value) {
    return ("\"t.op\"() {a = " + Value + "} : () -> ()").str();
  }
  static std::string repeat(StringRef Text, unsigned Count) {
    return join(std::vector<StringRef>(Count, Text), "");
  }
  /// Returns \p Count aliases after `#a0`, each with \p Body around the last.
  static std::string chain(StringRef First, StringRef Body, unsigned Count) {
    std::string Text = "#a0 = " + First.str() + "\n";
    for (unsigned I = 1; I <= Count; ++I)
      Text += "#a" + utostr(I) + " = " +
              join(split(Body, '$'), "#a" + utostr(I - 1)) + "\n";
    return Text;
  }
};

TEST_F(Modules, SamplesPrintAsExpected) {
  for (const std::string &Path : list("good")) {
    std::string Text = read(Path);
    StringRef Flags = StringRef(Text).split('\n').first;
    PrintOptions How;
    How.DebugInfo = Flags.contains("debuginfo");
    How.LocalScope = Flags.contains("local-scope");
    if (StringRef N = Flags.split("hex-if-larger=").second; !N.empty())
      How.HexIfLarger = std::stoi(N.str());
    if (StringRef N = Flags.split("elementsattrs-if-larger=").second;
        !N.empty())
      How.ElideElementsIfLarger = std::stoi(N.str());
    EXPECT_EQ(print(valueOf(parseSourceString(Ctx, Text, {},
                                              sys::path::filename(Path))),
                    How),
              read(StringRef(Path).drop_back(4).str() + "out"));
  }
}

TEST_F(Modules, GenericModulesComeBackUnchanged) {
  for (const std::string &Path : list("roundtrip")) {
    PrintOptions How;
    How.DebugInfo = StringRef(Path).ends_with(".loc.mlir");
    EXPECT_EQ(print(valueOf(parseSourceFile(Ctx, Path)), How), read(Path));
  }
}

TEST_F(Modules, BadSamplesGetALocatedError) {
  for (const std::string &Path : list("bad")) {
    uint64_t Line = 0;
    handleAllErrors(parseSourceFile(Ctx, Path).takeError(),
                    [&](const InputError &E) { Line = E.Position.Line; });
    EXPECT_NE(Line, 0U) << Path;
  }
}

TEST_F(Modules, AttributesAndPropertiesCanBeChanged) {
  Module M = parse(
      R"(%0 = "t.a"() <{p = 1}> ({ "t.b"(%0) {x, y} : (i1) -> () }) : () -> i1)");
  std::vector<Operation *> Ops;
  M.walk([&](Operation &Op) { Ops.push_back(&Op); });
  ASSERT_EQ(Ops.size(), 3U);
  EXPECT_EQ(Ops[2]->getParentOp(), Ops[1]);
  EXPECT_EQ(Ops[2]->getOperands()[0]->getDefiningOp(), Ops[1]);
  EXPECT_EQ(Ops[2]->getLoc().str(), R"(loc("f":1:27))");
  EXPECT_EQ(Ops[1]->getAttrOfType<IntegerAttr>("p").getInt(), 1);

  EXPECT_EQ(messageOf(Ops[1]->setAttr("p", attr("@new"))), "");
  EXPECT_EQ(messageOf(Ops[1]->setAttr("q", attr("unit"))), "");
  EXPECT_EQ(messageOf(Ops[1]->setAttr("", attr("unit"))),
            "expected valid attribute name");
  EXPECT_TRUE(Ops[2]->removeAttr("x"));
  EXPECT_EQ(print(M), inModule(R"(%0 = "t.a"() <{p = @new}> ({
  "t.b"(%0) {y} : (i1) -> ()
}) {q} : () -> i1)"));

  Ops[2]->setAttrDictionary(cast<DictionaryAttr>(attr("{z}")));
  Ops[2]->setProperties(attr("{r}"));
  Ops[2]->setLoc(UnknownLoc::get(Ctx));
  EXPECT_EQ(Ops[2]->getLoc().str(), "loc(unknown)");
  EXPECT_TRUE(StringRef(print(M)).contains(R"("t.b"(%0) <{r}> {z} :)"));
}

TEST_F(Modules, ADistinctNumberMayBeAnyWord) {
  EXPECT_EQ(reprint(op("[distinct[18446744073709551615]<>, "
                       "distinct[18446744073709551614]<>, "
                       "distinct[18446744073709551615]<>]")),
            inModule(op("[distinct[0]<>, distinct[1]<>, distinct[0]<>]")));
}

TEST_F(Modules, WhatIsAddedAvoidsTheNamesThatAFileKeeps) {
  std::string Blob = "dense_resource<w> : tensor<1xi8>";
  auto Section = [](StringRef Entries) {
    return "{-#\n  dialect_resources: {\n    builtin: {\n" + Entries.str() +
           "\n    }\n  }\n#-}\n\n";
  };
  std::string Alias = "#map = #q.x<distinct[4]<>>\n";
  Module M =
      parse(Alias + inModule(op("#map")) + Section("w: \"0x0100000001\""));
  Module Other =
      parse(op("[affine_map<() -> (1)>, distinct[0]<>, " + Blob + "]") +
            Section("w: \"0x0100000002\""));
  Attribute Added;
  Other.walk([&](Operation &Op) { Added = Op.getAttr("a"); });
  M.walk([&](Operation &Op) {
    if (Op.getParentOp())
      cantFail(Op.setAttr("b", Added));
  });
  EXPECT_EQ(
      print(M),
      Alias + "#map1 = affine_map<() -> (1)>\n" +
          inModule(op("#map, b = [#map1, distinct[5]<>, dense_resource<w_1> : "
                      "tensor<1xi8>]")) +
          Section("      w: \"0x0100000001\",\n      w_1: \"0x0100000002\""));
}

TEST_F(Modules, KeptAliasesFollowThePrintingOptions) {
  std::string Map = "#m = affine_map<(d0) -> (d0 * 2)>\n#l = loc(\"kept\")\n";
  std::string Text = Map + "#unused = loc(\"x\")\n" +
                     inModule(op("#q.w<#m, \"#m\", #l>") + " loc(#late)") +
                     "#scope = #q.scope\n#late = loc(fused<#scope>[#unused])\n";
  EXPECT_EQ(reprint(Text), Map + inModule(op("#q.w<#m, \"#m\", #l>")));
  EXPECT_EQ(reprint(Text, with(&PrintOptions::LocalScope)) + "\n",
            inModule(op(
                "#q.w<affine_map<(d0) -> (d0 * 2)>, \"#m\", loc(\"kept\")>")));
}

TEST_F(Modules, ASumThatMlirOptPrintedIsNotSimplifiedAgain) {
  std::string Own = "affine_map<()[s0] -> ((s0 + s0 + 10 + 4) mod 8)>";
  std::string Simpler = "affine_map<()[s0] -> ((s0 * 2 + 14) mod 8)>";
  std::string Generic = "#map = " + Own + "\n#map1 = " + Simpler + "\n" +
                        inModule(op("[#map, #map1]"));
  EXPECT_EQ(reprint(Generic), Generic);
  EXPECT_EQ(reprint(op("[" + Own + ", " + Simpler + "]")),
            "#map = " + Simpler + "\n" + inModule(op("[#map, #map]")));
}

TEST_F(Modules, OddTextIsPrintedSoThatItReadsBackTheSame) {
  for (const std::string &Text :
       {op("#q<a\r\r\nb>"), op("#q<a<b>c<d>>"),
        inModule(op("loc(\"a\")")) + "#z = 1",
        std::string(R"({-# external_resources: {a: {b: "\30x1"}} #-})")}) {
    std::string Printed = print(parse(Text));
    EXPECT_EQ(reprint(Printed), Printed);
  }
  EXPECT_TRUE(type("memref<1xi1, #q.a, 0>") == type("memref<1xi1, #q.a>"));
  EXPECT_EQ(reprint(std::string(64, ' ') + '"' + '\0' + "\"() : () -> ()"),
            "f:1:65: error: null character not allowed in operation name");
}

TEST_F(Modules, ADialectMayHaveItsOwnLocationsAndHoldASet) {
  std::string Text = R"(#loc1 = #q.place<1>
"builtin.module"() ({
^bb0(%arg0: i1 loc(#loc1)):
  "t.op"() {a = #q.s<affine_set<(d0) : (d0 >= 0)>>} : () -> () loc(#loc3)
  "t.op"() : () -> () loc(#q<"inline">)
}) : () -> () loc(#loc2)
#loc2 = #q.place<2>
#loc3 = loc(fused[#loc1, #loc2])

)";
  Options.Ops = {};
  EXPECT_EQ(reprint(Text, with(&PrintOptions::DebugInfo)), Text);
  EXPECT_EQ(reprint(R"("t.op"() : () -> () loc(#q.place))"),
            "f:1:33: error: expected location attribute, but got#q.place");
}

TEST_F(Modules, AThousandLevelsWorkAndMoreAreRefused) {
  struct Nest {
    const char *Before, *Open, *Middle, *Close, *After;
  };
  constexpr Nest Nests[] = {
      {"", "[", "", "]", ""},
      {"", "{a = ", "true", "}", ""},
      {"", "tuple<", "", ">", ""},
      {"", "(", "i1", ") -> i1", ""},
      {"", "tensor<f32, ", "unit", ">", ""},
      {"loc(", "\"a\"(", "\"b\"", ")", ")"},
      {"affine_map<(d0) -> (", "(", "d0 ceildiv 3", ") ceildiv 3", ")>"},
      {"affine_map<(d0, d1) -> (d0", "", "", " + d1 + d0", ")>"},
  };
  StringRef Refusal = "nesting is limited to 4096 levels";
  for (const Nest &N : Nests) {
    auto Nested = [&](unsigned Depth) {
      return N.Before + repeat(N.Open, Depth) + N.Middle +
             repeat(N.Close, Depth) + N.After;
    };
    EXPECT_TRUE(attr(Nested(1000)).str() == Nested(1000)) << N.Open;
    EXPECT_TRUE(StringRef(reprint(op(Nested(20000)))).ends_with(Refusal))
        << N.Open;
  }
  auto Regions = [](unsigned Depth) {
    return repeat("\"t.r\"() ({", Depth) + repeat("}) : () -> ()", Depth);
  };
  EXPECT_EQ(StringRef(reprint(Regions(1000))).count("t.r"), 1000U);
  EXPECT_TRUE(StringRef(reprint(Regions(20000))).ends_with(Refusal));
  EXPECT_TRUE(StringRef(reprint(chain("1", "[$]", 5000))).ends_with(Refusal));

  Attribute Deep = attr("1");
  for (int I = 0; I < 100000; ++I)
    Deep = ArrayAttr::get(Ctx, Deep);
  EXPECT_EQ(Deep.str(), "<<cannot print: " + Refusal.str() + ">>");
  Module M = parse("");
  cantFail(M.getOperation().setAttr("a.b", Deep));
  EXPECT_EQ(print(M), "f: error: cannot print: " + Refusal.str());
}

TEST_F(Modules, AliasesThatDoubleArePrintedOnlyAsAliases) {
  std::string Aliases = chain("true", "[$, $]", 80);
  std::string Generic = Aliases + inModule(op("#a80"));
  EXPECT_EQ(reprint(Generic), Generic);
  StringRef Refusal = "f: error: cannot print: with its aliases expanded";
  PrintOptions Local = with(&PrintOptions::LocalScope);
  for (const std::string &Result :
       {reprint(Aliases + op("#a80")), reprint(Generic, Local),
        reprint(chain("1", "#q.x<$, $>", 80) + inModule(op("#a80")), Local)})
    EXPECT_EQ(StringRef(Result).take_front(Refusal.size()), Refusal);
  EXPECT_EQ(reprint("#a = #q.x<#a>\n" + inModule(op("#a")), Local),
            "f: error: cannot print: nesting is limited to 4096 levels");
}

TEST_F(Modules, DominanceAgreesWithItsDefinition) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 200; ++Round) {
    unsigned Count = 2 + Random() % 12;
    std::string Text = "\"t.f\"() ({";
    for (unsigned I = 0; I < Count; ++I)
      Text += "^" + utostr(I) + ": \"t.br\"()[^" +
              utostr(1 + Random() % (Count - 1)) + ", ^" +
              utostr(1 + Random() % (Count - 1)) + "] : () -> ()";
    Module M = parse(Text + "}) : () -> ()");
    const Region &R = *M.getOperation()
                           .getRegions()[0]
                           ->getBlocks()[0]
                           ->getOperations()[0]
                           ->getRegions()[0];
    ir::detail::Dominance Tree(R);
    for (const Block *Avoided : R.getBlocks()) {
      std::vector<bool> Reached(Count);
      for (std::vector<Block *> Work{R.getBlocks()[0]}; !Work.empty();) {
        const Block *B = Work.back();
        Work.pop_back();
        if (B == Avoided || Reached[B->getIndex()])
          continue;
        Reached[B->getIndex()] = true;
        append_range(Work, B->getOperations()[0]->getSuccessors());
      }
      for (const Block *B : R.getBlocks())
        ASSERT_EQ(Tree.dominates(*Avoided, *B), !Reached[B->getIndex()])
            << Text;
    }
  }
}

TEST_F(Modules, ThreadsMayPrintOneModuleAndParseInTheirOwnContexts) {
  std::string Text = read(QUOIN_TEST_DIR "/Inputs/good/alias-order.mlir");
  Module Shared = parse(Text);
  PrintOptions How = with(&PrintOptions::DebugInfo);
  std::string Results[4];
  std::vector<std::thread> Threads;
  for (std::string &Result : Results)
    Threads.emplace_back([&] {
      Context Own;
      Result = print(Shared, How) +
               print(valueOf(parseSourceString(Own, Text, Options, "f")), How);
    });
  for (std::thread &T : Threads)
    T.join();
  for (const std::string &Result : Results)
    EXPECT_EQ(Result, repeat(print(Shared, How), 2));
}

TEST_F(Modules, NoPrefixOfAFileIsReadPastItsEnd) {
  // Each copy has a block of its own, which AddressSanitizer watches.
  std::string Text = read(QUOIN_TEST_DIR "/Inputs/good/alias-order.mlir");
  for (size_t Size = 1; Size <= Text.size(); ++Size) {
    std::vector<char> Copy(Text.data(), Text.data() + Size);
    std::string Result = reprint({Copy.data(), Size});
    EXPECT_TRUE(StringRef(Result).contains(": error: ") ||
                StringRef(Result).ends_with("()\n\n"))
        << Result;
  }
}

} // namespace
