//===- TextFixture.h - A context, and values from text ----------*- C++ -*-===//
//
// Most values are quicker to write, and easier to read, as MLIR text.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_IR_TEXTFIXTURE_H
#define QUOIN_UNITTESTS_IR_TEXTFIXTURE_H

#include "Support/ErrorChecks.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Parser.h"
#include "gtest/gtest.h"

namespace quoin::ir {

class TextFixture : public testing::Test {
protected:
  Type type(llvm::StringRef Text) { return valueOf(parseType(Ctx, Text)); }
  Attribute attr(llvm::StringRef Text) {
    return valueOf(parseAttribute(Ctx, Text));
  }
  Module parse(llvm::StringRef Text) {
    return valueOf(parseSourceString(Ctx, Text, Options, "f"));
  }

  /// Returns the text of \p M, or the error.
  static std::string print(const Module &M, const PrintOptions &How = {}) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    std::string Fault = messageOf(M.print(OS, How));
    return Text + Fault;
  }
  /// Returns \p Text as it is printed, or the error.
  std::string reprint(llvm::StringRef Text, const PrintOptions &How = {}) {
    llvm::Expected<Module> M = parseSourceString(Ctx, Text, Options, "f");
    return M ? print(*M, How) : messageOf(M.takeError());
  }
  /// Returns the lines \p Body in a generic module, as they are printed.
  static std::string inModule(llvm::StringRef Body) {
    std::string Text = "\"builtin.module\"() ({\n";
    for (; !Body.empty(); Body = Body.split('\n').second)
      Text += "  " + Body.split('\n').first.str() + "\n";
    return Text + "}) : () -> ()\n\n";
  }

  Context Ctx;
  ParseOptions Options;
};

} // namespace quoin::ir

#endif // QUOIN_UNITTESTS_IR_TEXTFIXTURE_H
