//===- CustomOpTest.cpp - The hook for custom syntax ----------------------===//
//
// Small parsers, written as a user would write them.
//
//===----------------------------------------------------------------------===//

#include "IR/TextFixture.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

/// Parses `@name {...}?`, and stores the name as `attr`.
ParseResult parseNamed(OpAsmParser &Parser, OperationState &State) {
  StringAttr Name;
  if (Parser.parseSymbolName(Name))
    return failure();
  State.Attributes.append("attr", Name);
  return Parser.parseOptionalAttrDict(State.Attributes);
}

/// Parses `kind count (%arg: type, ...) {...} over %a, %b : types -> type`.
ParseResult parseLoop(OpAsmParser &Parser, OperationState &State) {
  StringRef Kind;
  int64_t Count = 0;
  SmallVector<OpAsmParser::Argument> Arguments;
  SmallVector<OpAsmParser::UnresolvedOperand> Operands;
  SmallVector<Type> Types;
  if (Parser.parseKeyword(Kind) || Parser.parseInteger(Count) ||
      Parser.parseToken("(") || Parser.parseCommaSeparatedList([&] {
        return Parser.parseArgument(Arguments.emplace_back());
      }) ||
      Parser.parseToken(")") || Parser.parseRegion(State, Arguments) ||
      Parser.parseToken("over") || Parser.parseOperandList(Operands) ||
      Parser.parseToken(":") || Parser.parseTypeList(Types) ||
      Parser.resolveOperands(Operands, Types, State.Operands))
    return failure();
  State.Attributes.append(
      Kind,
      valueOf(IntegerAttr::get(IndexType::get(Parser.getContext()), Count)));
  return failure(Parser.consumeToken("->") &&
                 Parser.parseType(State.Types.emplace_back()));
}

/// Parses `^block %value : type`.
ParseResult parseBranch(OpAsmParser &Parser, OperationState &State) {
  OpAsmParser::UnresolvedOperand Operand;
  Type Ty;
  return failure(Parser.parseSuccessor(State) || Parser.parseOperand(Operand) ||
                 Parser.parseColonType(Ty) ||
                 Parser.resolveOperands(Operand, Ty, State.Operands));
}

class CustomOps : public TextFixture {
protected:
  CustomOps() {
    define("test.op", parseNamed);
    define("test.loop", parseLoop);
    define("test.br", parseBranch);
  }
  void define(StringRef Name, decltype(OpDefinition::Parse) Parse) {
    OpDefinition Definition;
    Definition.Parse = std::move(Parse);
    Options.Ops.add(Name, Definition);
  }
  static std::string twice(StringRef Place, StringRef Op, StringRef Name) {
    return ("f:" + Place + ": error: custom op '" + Op + "' attribute '" +
            Name + "' occurs more than once in the attribute list")
        .str();
  }
};

TEST_F(CustomOps, ARepeatedAttributeIsReportedAtTheName) {
  EXPECT_EQ(reprint("test.op @name {other}"),
            inModule(R"("test.op"() {attr = "name", other} : () -> ())"));
  EXPECT_EQ(reprint(R"(  test.op @name {attr = "xx"})"),
            twice("1:3", "test.op", "attr"));
  EXPECT_EQ(reprint("%0 = arith.constant {value = 2 : i32} 1 : i32"),
            twice("1:6", "arith.constant", "value"));
  EXPECT_EQ(reprint(R"(module @a attributes {sym_name = "b"} {})"),
            twice("1:1", "builtin.module", "sym_name"));
}

TEST_F(CustomOps, TheCheckCoversEachPairOfLists) {
  auto Attributes = &OperationState::Attributes,
       Properties = &OperationState::Properties;
  for (auto Lists :
       {std::pair(Attributes, Attributes), std::pair(Attributes, Properties),
        std::pair(Properties, Properties)}) {
    define("test.twice", [=](OpAsmParser &Parser, OperationState &State) {
      Attribute Unit = UnitAttr::get(Parser.getContext());
      (State.*Lists.first).append("z", Unit);
      (State.*Lists.first).append("a", Unit);
      (State.*Lists.second).append("z", Unit);
      return success();
    });
    EXPECT_EQ(reprint("test.twice"), twice("1:1", "test.twice", "z"));
  }
}

TEST_F(CustomOps, ParsersReadEveryPartOfAnOperation) {
  EXPECT_EQ(reprint(R"(
    %r = test.loop step -2 (%i: index, %j: i1) {
      test.br ^exit %i : index
    ^exit:
      "t.end"(%j) : (i1) -> ()
    } over %later, %r : i8, f32 -> f32
    %later = arith.constant 1 : i8)"),
            inModule(R"(%0 = "test.loop"(%1, %0) ({
^bb0(%arg0: index, %arg1: i1):
  "test.br"(%arg0)[^bb1] : (index) -> ()
^bb1:  // pred: ^bb0
  "t.end"(%arg1) : (i1) -> ()
}) {step = -2 : index} : (i8, f32) -> f32
%1 = "arith.constant"() <{value = 1 : i8}> : () -> i8)"));
}

TEST_F(CustomOps, AnArgumentKeepsItsPlaceWhenAnotherRegionComesFirst) {
  define("test.two", [](OpAsmParser &Parser, OperationState &State) {
    OpAsmParser::Argument Argument;
    return failure(Parser.parseArgument(Argument) ||
                   Parser.parseRegion(State) ||
                   Parser.parseRegion(State, Argument));
  });
  Module M = parse("\ntest.two %a: i1 {\n\n test.op @a\n} {\n test.op @b }");
  Operation *Op =
      M.getOperation().getRegions()[0]->getBlocks()[0]->getOperations()[0];
  Block *Second = Op->getRegions()[1]->getBlocks()[0];
  EXPECT_EQ(Second->getArgumentLoc(0).str(), R"(loc("f":2:10))");
  EXPECT_EQ(Second->getOperations()[0]->getLoc().str(), R"(loc("f":6:2))");
}

TEST_F(CustomOps, FaultsHaveAPlaceAndAMessage) {
  define("test.silent",
         [](OpAsmParser &, OperationState &) { return failure(); });
  define("test.careless", [](OpAsmParser &Parser, OperationState &) {
    (void)Parser.emitError(Parser.getNameLoc(), "went wrong");
    return success();
  });
  define("test.untyped", [](OpAsmParser &, OperationState &State) {
    State.Types.emplace_back();
    return success();
  });
  std::pair<const char *, const char *> Cases[] = {
      {"test.op name", "1:9: error: custom op 'test.op' expected valid "
                       "'@'-identifier for symbol name"},
      {"test.loop 1",
       "1:11: error: custom op 'test.loop' expected valid keyword"},
      {"test.loop a b",
       "1:13: error: custom op 'test.loop' expected integer value"},
      {"test.loop a 9223372036854775808",
       "1:13: error: custom op 'test.loop' integer value too large"},
      {"test.loop a 1 [", "1:14: error: expected '('"},
      {"test.loop a 1 (%a#1: i1) {}",
       "1:16: error: result number not allowed in argument list"},
      {"test.loop a 1 (%a: i1) {^b:}",
       "1:25: error: invalid block name in region with named arguments"},
      {"test.loop a 1 (%a: i1) {} over : i1",
       "1:1: error: custom op 'test.loop' number of operands and types do not "
       "match: got 0 operands and 1 types"},
      {"test.silent",
       "1:1: error: custom op 'test.silent' could not be parsed"},
      {"test.careless", "1:1: error: custom op 'test.careless' went wrong"},
      {"test.untyped",
       "1:1: error: custom op 'test.untyped' has a result without a type"},
      {"module { func.func }",
       "1:10: error: custom op 'func.func' is unknown; convert the file to "
       "generic form with: "
       "mlir-opt --allow-unregistered-dialect --mlir-print-op-generic f"},
  };
  for (auto [Text, Message] : Cases)
    EXPECT_EQ(reprint(Text), "f:" + std::string(Message));
}

TEST_F(CustomOps, ADefinitionAlsoGovernsTheGenericForm) {
  OpDefinition Definition;
  Definition.PropertyNames = {"p"};
  Definition.MayBeTerminator = false;
  Definition.Verify = [](const Operation &Op) {
    return Op.getAttr("p")
               ? Error::success()
               : createStringError(inconvertibleErrorCode(), "needs p");
  };
  Options.Ops.add("test.p", Definition);
  EXPECT_EQ(reprint(R"("test.p"() {p, q} : () -> ())"),
            inModule(R"("test.p"() <{p}> {q} : () -> ())"));
  EXPECT_EQ(reprint(R"("test.p"() : () -> ())"),
            "f:1:1: error: 'test.p' op needs p");
  EXPECT_EQ(
      reprint(
          R"("t.r"() ({"test.p"() {p} : () -> () ^b: test.op @a}) : () -> ())"),
      "f:1:11: error: block with no terminator, has 'test.p'");

  Options.Ops = {};
  EXPECT_EQ(reprint(R"(%0 = "builtin.module"() : () -> i1)"),
            "f:1:6: error: the top operation may have no operands or results");
}

} // namespace
