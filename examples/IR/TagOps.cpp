//===- TagOps.cpp - Reading, changing and printing IR ---------------------===//
//
// Reads two operations, one of them in a syntax of its own, and marks those
// that have a name.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Context.h"
#include "quoin/IR/Parser.h"

using namespace quoin::ir;

/// Parses `test.op @name {...}`.
static llvm::ParseResult parseNamed(OpAsmParser &Parser,
                                    OperationState &State) {
  StringAttr Name;
  if (Parser.parseSymbolName(Name))
    return llvm::failure();
  State.Attributes.append("attr", Name);
  return Parser.parseOptionalAttrDict(State.Attributes);
}

int main() {
  llvm::ExitOnError Check;
  llvm::StringRef Text = "test.op @first {size = 2} %0 = arith.constant 1.5";

  ParseOptions Options;
  OpDefinition Named;
  Named.Parse = parseNamed;
  Options.Ops.add("test.op", Named);

  Context Ctx;
  Module M = Check(parseSourceString(Ctx, Text, Options));
  Attribute Tag = Check(parseAttribute(Ctx, "array<i32: 1, 2>"));
  M.walk([&](Operation &Op) {
    if (Op.getAttrOfType<StringAttr>("attr"))
      Check(Op.setAttr("tag", Tag));
  });
  Check(M.print(llvm::outs()));
}
