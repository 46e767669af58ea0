//===- Parser.h - Reading MLIR text -----------------------------*- C++ -*-===//
//
// Operations are read in generic form, or through a parser from the options'
// registry. Parsing stops at the first error, which has the line and column
// that mlir-opt gives it.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_PARSER_H
#define QUOIN_IR_PARSER_H

#include "quoin/IR/OpAsmParser.h"
#include "quoin/Support/InputError.h"

namespace quoin::ir {

/// A fault in MLIR text, with notes that point at related places.
class ParseError : public llvm::ErrorInfo<ParseError, InputError> {
public:
  /// Identifies this class to `llvm::handleErrors`.
  static char ID;

  std::vector<InputError> Notes;

  /// Writes the error, and each note on a line of its own.
  void log(llvm::raw_ostream &OS) const override;
};

struct ParseOptions {
  /// The operations whose custom syntax is understood.
  OpRegistry Ops = OpRegistry::getStandard();
  /// Whether what has no `loc(...)` is given its place in the text. Otherwise
  /// it is given `unknown`, which is quicker. Errors have their place either
  /// way.
  bool SourceLocations = true;
  /// The threads that may read one large constant; 0 means all cores.
  unsigned Threads = 1;
  /// If not null, the result of readInput() that holds the text. The memory
  /// behind hex is then given back as it is decoded.
  const llvm::MemoryBuffer *Input = nullptr;
};

/// Parses all of \p Text as one type.
llvm::Expected<Type> parseType(Context &Ctx, llvm::StringRef Text);

/// Parses all of \p Text as one attribute. If \p Ty is not null it is the type
/// of a number, string or elements attribute, and none is read.
llvm::Expected<Attribute> parseAttribute(Context &Ctx, llvm::StringRef Text,
                                         Type Ty = {});

/// Parses and checks the file at \p Path, where "-" is standard input.
llvm::Expected<Module> parseSourceFile(Context &Ctx, llvm::StringRef Path,
                                       const ParseOptions &Options = {});

/// Parses and checks \p Text, which errors and locations call \p Name.
llvm::Expected<Module> parseSourceString(Context &Ctx, llvm::StringRef Text,
                                         const ParseOptions &Options = {},
                                         llvm::StringRef Name = "<string>");

/// Returns the text of \p File without any byte-order mark. Fails, saying what
/// to do, if it is bytecode, UTF-16 or another binary file.
llvm::Expected<llvm::StringRef> getSourceText(llvm::MemoryBufferRef File);

/// A slice of a file's text, which it borrows.
struct SourcePart {
  llvm::StringRef Text;
  /// The file from the start of the line on which the slice begins, and the
  /// number of that line.
  llvm::MemoryBufferRef Lines;
  uint64_t FirstLine = 1;

  /// Returns an error at \p Where, with its place in the whole file.
  InputError makeError(const char *Where, const llvm::Twine &Message) const;
};

/// Returns the parts of getSourceText() that \p Marker separates, or all of it
/// if the marker is empty.
llvm::Expected<std::vector<SourcePart>> splitSource(llvm::MemoryBufferRef File,
                                                    llvm::StringRef Marker);

/// Parses and checks \p Part as if it were a file.
llvm::Expected<Module> parseSourcePart(Context &Ctx, const SourcePart &Part,
                                       const ParseOptions &Options = {});

} // namespace quoin::ir

#endif // QUOIN_IR_PARSER_H
