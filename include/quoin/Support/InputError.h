//===- InputError.h - An error and its place in a file ----------*- C++ -*-===//
//
// Every fault in what a user gives is reported through this one type, so that a
// caller can show it as text or take it apart. Readers carry only a pointer or
// an offset while they work; the line and column are found on failure.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_INPUTERROR_H
#define QUOIN_SUPPORT_INPUTERROR_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace quoin {

/// A place in a text file. Both parts count from 1, the column in bytes, and 0
/// means unknown.
struct TextPosition {
  uint64_t Line = 0;
  uint64_t Column = 0;
};

/// Returns the position of \p Where, which points into \p Text or at its end.
/// A leading byte-order mark takes no column.
TextPosition locate(llvm::StringRef Text, const char *Where);

/// A fault in a file or an argument, or in reading or writing. It owns all of
/// its text, and logs as `FILE:LINE:COL: error: MESSAGE` less the parts that
/// are unknown. With no place at all it is just the message, for others to
/// place.
class InputError : public llvm::ErrorInfo<InputError> {
public:
  /// Identifies this class to `llvm::handleErrors`.
  static char ID;

  /// The file's name as the user gave it; empty for unnamed data.
  std::string File;
  /// What was found, and what would be right.
  std::string Message;
  /// Where the fault is, in a text file.
  TextPosition Position;
  /// Where the fault is, in a binary file.
  std::optional<uint64_t> ByteOffset;
  /// The text around the fault and a caret under it, as two lines; or empty.
  std::string Excerpt;
  /// The system's reason, if the system refused.
  std::error_code Code = llvm::inconvertibleErrorCode();

  /// Writes `FILE:LINE:COL: `, or as much of it as is known.
  void printLocation(llvm::raw_ostream &OS) const;
  /// Writes the message, and `at byte N` if the offset is known.
  void printMessage(llvm::raw_ostream &OS) const;

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;
};

/// Returns an error at \p Where, which points into \p Buffer or at its end.
llvm::Error makeTextError(llvm::MemoryBufferRef Buffer, const char *Where,
                          const llvm::Twine &Message);

/// Returns an error at \p Position, for a reader that no longer has the text.
llvm::Error makeTextError(llvm::StringRef File, TextPosition Position,
                          const llvm::Twine &Message);

/// Returns an error at byte \p Offset of \p File.
llvm::Error makeBinaryError(llvm::StringRef File, uint64_t Offset,
                            const llvm::Twine &Message);

/// Returns an error about \p File as a whole.
llvm::Error makeFileError(llvm::StringRef File, const llvm::Twine &Message);

/// Returns an error that is in no file, such as a wrong argument.
llvm::Error makeError(const llvm::Twine &Message);

/// Returns \p E as an error in \p File, unless it has a file already.
llvm::Error placeInFile(llvm::StringRef File, llvm::Error E);

/// Returns an error that reads `cannot ACTION: REASON`.
llvm::Error makeSystemError(llvm::StringRef File, const llvm::Twine &Action,
                            std::error_code Reason);

/// Returns \p Text in single quotes, fit for a message: control characters and
/// invalid UTF-8 are escaped, and long text is cut short.
std::string quote(llvm::StringRef Text);

} // namespace quoin

#endif // QUOIN_SUPPORT_INPUTERROR_H
