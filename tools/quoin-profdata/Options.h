//===- Options.h - What the commands' options share -------------*- C++ -*-===//
//
// llvm-profdata serves several kinds of profile, so its command lines say which
// one they mean. Each command here accepts the one kind, and names the tool for
// the others.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_QUOIN_PROFDATA_OPTIONS_H
#define QUOIN_TOOLS_QUOIN_PROFDATA_OPTIONS_H

#include "Common/Tool.h"

namespace quoin::tool {

/// An option of the command \p Owner.
template <Command &Owner, typename T> struct OptionOf : llvm::cl::opt<T> {
  template <typename... Modifiers>
  OptionOf(llvm::StringRef Name, llvm::StringRef Help, const Modifiers &...More)
      : llvm::cl::opt<T>(Name, llvm::cl::sub(Owner), llvm::cl::desc(Help),
                         More...) {}
};

/// `--sample`, and the options of \p Owner that ask for another kind.
template <Command &Owner> class KindOptions {
public:
  /// Fails if the command line has one of the latter, or one of \p More.
  llvm::Error
  check(std::initializer_list<const llvm::cl::Option *> More = {}) const {
    llvm::SmallVector<const llvm::cl::Option *> Others(More);
    Others.append({&Instr, &Memory, &ProfiledBinary});
    for (const llvm::cl::Option *Other : Others)
      if (Other->getNumOccurrences())
        return makeError(
            "only sample profiles are supported; use llvm-profdata for --" +
            Other->ArgStr);
    return llvm::Error::success();
  }

private:
  OptionOf<Owner, bool> Sample{"sample",
                               "Inputs are sample profiles (implied)"};
  OptionOf<Owner, bool> Instr{"instr", "Not supported", llvm::cl::Hidden};
  OptionOf<Owner, bool> Memory{"memory", "Not supported", llvm::cl::Hidden};
  OptionOf<Owner, std::string> ProfiledBinary{
      "profiled-binary", "Not supported", llvm::cl::Hidden};
};

} // namespace quoin::tool

#endif // QUOIN_TOOLS_QUOIN_PROFDATA_OPTIONS_H
