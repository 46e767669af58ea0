//===- InputFile.h - Files and standard input, read -------------*- C++ -*-===//
//
// A reader that borrows from its input takes the whole file with readInput. One
// that keeps nothing reads blocks from an InputFile, so that its memory does
// not grow with the file. The path "-" is standard input to both.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_INPUTFILE_H
#define QUOIN_SUPPORT_INPUTFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace quoin {

/// Returns all of the file at \p Path, mapped if it is large. A NUL byte
/// follows the contents, and the buffer is named as errors should name it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readInput(llvm::StringRef Path);

/// Gives back the memory behind \p Part of \p Buffer, if the buffer is mapped.
/// The bytes stay readable: touching them again fetches them from the file.
void releaseInput(const llvm::MemoryBuffer &Buffer, llvm::StringRef Part);

/// Returns the text in \p Buffer without its UTF-8 byte-order mark. Fails if it
/// is UTF-16 or UTF-32. The buffer may hold just the start of a file.
llvm::Expected<llvm::StringRef> getText(llvm::MemoryBufferRef Buffer);

/// Returns what a file that begins with \p Start is, and what to do about it,
/// if it is of a kind that users give by mistake; or else an empty string.
llvm::StringRef describeForeignFile(llvm::StringRef Start);

/// Owns one file that is open for reading.
class InputFile {
public:
  /// Opens \p Path and reads nothing yet.
  static llvm::Expected<InputFile> open(llvm::StringRef Path);

  InputFile(InputFile &&Other) noexcept;
  InputFile &operator=(InputFile &&Other) noexcept;
  ~InputFile();

  /// Returns the name that errors should use.
  llvm::StringRef getName() const { return Name; }

  /// Returns the size in bytes; nothing for standard input, a pipe or a device.
  std::optional<uint64_t> getSize() const { return Size; }

  /// Reads the next bytes and returns how many. It fills \p Block unless the
  /// file ends first.
  llvm::Expected<size_t> read(llvm::MutableArrayRef<char> Block);

  /// As `read`, but from \p Offset of a file that has a size. It does not move
  /// the file's position, and several threads may call it at once.
  llvm::Expected<size_t> readAt(llvm::MutableArrayRef<char> Block,
                                uint64_t Offset) const;

private:
  InputFile() = default;

  std::string Name;
  std::optional<uint64_t> Size;
  int Descriptor = -1;
  bool OwnsDescriptor = false;
};

} // namespace quoin

#endif // QUOIN_SUPPORT_INPUTFILE_H
