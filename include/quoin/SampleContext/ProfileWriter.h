//===- ProfileWriter.h - Writes any sample profile --------------*- C++ -*-===//
//
// The bytes are LLVM's, except that what LLVM leaves in the order of a hash
// table is sorted. They depend on what a profile holds, and never on how it was
// built or on the number of threads. Nothing seeks, so a pipe will do.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEWRITER_H
#define QUOIN_SAMPLECONTEXT_PROFILEWRITER_H

#include "quoin/SampleContext/SampleProfile.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

/// The file formats.
enum class ProfileFormat : uint8_t {
  /// Holds no symbol list, and of the flags only what the records imply.
  Text,
  /// Holds everything.
  ExtBinary,
  /// The older format: plain functions with spelled names, and no flags.
  Binary
};

/// The deepest nesting of inlinees that is written as text, whose size grows
/// with the square of the depth.
constexpr size_t MaxTextInlineDepth = 50000;

/// How to write a profile.
struct WriteOptions {
  ProfileFormat Format = ProfileFormat::ExtBinary;
  /// Extbinary only: store each name as its MD5. Implied if the profile has
  /// MD5 names.
  bool UseMD5 = false;
  /// Extbinary only: compress every section with zlib.
  bool CompressAllSections = false;
  /// Set apart the functions without inlinees: in extbinary they get a section
  /// of their own, which cannot hold contexts, and in text a `!Flat` line.
  bool SplitLayout = false;
  /// Whether the binary formats are to hold vtable counts. Unset, they are if
  /// there are any.
  std::optional<bool> WriteVTables;
  /// If not 0, the records with the fewest samples are left out until the file
  /// has at most this many bytes.
  uint64_t SizeLimit = 0;
  /// How many threads may work; 0 means one for each core.
  unsigned Threads = 1;
};

/// Writes \p Profile to \p OS. Fails, before writing anything, if the format
/// cannot hold the profile's contexts, names, checksums or vtables, or no
/// record fits the size limit.
llvm::Error writeProfile(const SampleProfile &Profile, llvm::raw_ostream &OS,
                         const WriteOptions &Options = {});
/// Writes \p Profile to \p Path, whole or not at all; "-" is standard output.
llvm::Error writeProfile(const SampleProfile &Profile, llvm::StringRef Path,
                         const WriteOptions &Options = {});

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEWRITER_H
