//===- ProfileReader.h - Reads any sample profile ---------------*- C++ -*-===//
//
// One call reads text, extbinary or the older binary format, telling them apart
// by their first bytes. A damaged file is an error that says where, and never a
// partial profile.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEREADER_H
#define QUOIN_SAMPLECONTEXT_PROFILEREADER_H

#include "quoin/SampleContext/SampleProfile.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace quoin::sampleprof {

/// The most that the compressed sections of a file of \p FileSize bytes may
/// unpack to in all. Real profiles shrink by a factor of 3 to 20.
constexpr uint64_t getMaxUnpackedSize(uint64_t FileSize) {
  return (uint64_t(16) << 20) + 200 * FileSize;
}

/// How to read a profile.
struct ReadOptions {
  /// If set, only these functions are read; in a context-sensitive profile,
  /// the contexts that end in one and the contexts below those. An extbinary
  /// file is read through its offset table, so the other records cost nothing.
  std::optional<std::vector<std::string>> Functions;
  /// Whether discriminators are flow-sensitive in a format that does not say.
  bool AssumeFSDiscriminator = false;
  /// How many threads may work; 0 means one for each core.
  unsigned Threads = 1;
  /// The hash of the profile's trie; null means the default.
  ContextTrie::HashFunction Hash = nullptr;
};

/// Reads the profile at \p Path, or standard input if that is "-".
llvm::Expected<SampleProfile> readProfile(llvm::StringRef Path,
                                          const ReadOptions &Options = {});
/// Reads the profile in \p Buffer, which is not needed afterwards.
llvm::Expected<SampleProfile> readProfile(llvm::MemoryBufferRef Buffer,
                                          const ReadOptions &Options = {});

/// One entry of an extbinary file's table of sections.
struct SectionInfo {
  uint64_t Type;
  uint64_t Flags;
  uint64_t Offset;
  uint64_t Size;

  /// Returns LLVM's name for the type, such as `NameTableSection`.
  llvm::StringRef getName() const;
  /// Returns the flags as LLVM prints them, such as `{compressed,md5}`.
  std::string getFlagsString() const;
};

/// Reads just the table of sections of the profile at \p Path. The result is
/// empty for a format that has none.
llvm::Expected<std::vector<SectionInfo>> readSectionTable(llvm::StringRef Path);

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEREADER_H
