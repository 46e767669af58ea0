//===- LineSource.h - A file as blocks of whole lines -----------*- C++ -*-===//
//
// Plain files, gzip and pipes all end here, so the parsers see only text. A
// block is small enough to stay in the cache while it is parsed, which is why
// reading beats mapping the file, and it is padded so that vector loads need no
// test for its ends.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_LINESOURCE_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_LINESOURCE_H

#include "ExecutionEngine/Gzip/Inflater.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/LargeArray.h"

namespace quoin::sparse {

/// Whole lines, the last of which ends in a newline even if the file does not.
struct TextBlock {
  /// The bytes before and after the text that may be read.
  static constexpr size_t Padding = 128;

  llvm::StringRef Text;
  /// Whether the block is only the start of a line that is too long.
  bool IsOverlong = false;
  LargeArray<char> Buffer;
};

class LineSource {
public:
  static llvm::Expected<std::unique_ptr<LineSource>> open(llvm::StringRef Path);
  explicit LineSource(InputFile File) : File(std::move(File)) {}

  llvm::StringRef getName() const { return File.getName(); }
  bool isCompressed() const { return Gzip != nullptr; }

  std::optional<uint64_t> getFileSize() const { return File.getSize(); }

  /// Returns the size of the text, if the file can be read from any offset.
  std::optional<uint64_t> getTextSize() const {
    return Gzip ? std::nullopt : File.getSize();
  }

  /// Returns the offset in the text at which the next block starts.
  uint64_t tell() const { return Offset; }

  /// Fills \p Block with about \p Wanted bytes, or returns false at the end.
  /// Damaged gzip is reported only after the lines that precede the damage.
  llvm::Expected<bool> next(TextBlock &Block, size_t Wanted,
                            size_t Longest = MaxLineSize);

  /// Takes back \p Rest, the end of the last block.
  llvm::Error unread(llvm::StringRef Rest);

  /// Goes to offset \p Begin, and from there gives the lines that start before
  /// \p End. A pipe can go back only while it is recorded.
  llvm::Error seek(uint64_t Begin, uint64_t End = UINT64_MAX);

  /// A pipe's bytes are kept in memory from its start until this is called.
  void stopRecording() { IsRecording = false; }

private:
  llvm::Expected<size_t> readRaw(llvm::MutableArrayRef<char> Into);
  llvm::Error refillCompressed();
  llvm::Expected<size_t> readText(llvm::MutableArrayRef<char> Into);
  llvm::Error restart(uint64_t Begin);

  InputFile File;
  uint64_t RawOffset = 0;
  /// The first bytes of the file, which are not asked of the system again.
  LargeArray<char> Recording;
  bool IsRecording = true;

  std::unique_ptr<Inflater> Gzip;
  LargeArray<char> CompressedBuffer;
  llvm::ArrayRef<char> Compressed;
  bool InMember = false;
  /// What is wrong with the gzip data that comes next, or null.
  const char *Damage = nullptr;
  /// Where that error points. Decoders differ in where they notice damage, so
  /// it is the start of the member, or the end of a file that is cut short.
  uint64_t DamageOffset = 0;

  /// Text that has been read from the file and is in no block yet.
  LargeArray<char> Carried;
  uint64_t Offset = 0;
  uint64_t Limit = UINT64_MAX;
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_LINESOURCE_H
