//===- Formats.h - What each format provides --------------------*- C++ -*-===//
//
// readProfile and writeProfile choose a format and do what all have in common.
// These are the entry points that they choose between.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_FORMATS_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_FORMATS_H

#include "quoin/SampleContext/ProfileOrder.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/ProfileWriter.h"

namespace quoin::sampleprof {

/// Told of each part of the input that will not be needed again.
using ReleaseFn = llvm::function_ref<void(llvm::StringRef)>;

/// Each fills the empty \p Profile. Only extbinary looks at \p Functions, and
/// then reads just the records that ReadOptions::Functions describes.
llvm::Error readText(llvm::MemoryBufferRef Buffer, SampleProfile &Profile,
                     unsigned Threads, ReleaseFn Release);
llvm::Error readBinary(llvm::MemoryBufferRef Buffer, SampleProfile &Profile);
llvm::Error readExtBinary(llvm::MemoryBufferRef Buffer, SampleProfile &Profile,
                          const NameTable *Functions, ReleaseFn Release);
llvm::Expected<std::vector<SectionInfo>>
readExtBinarySections(llvm::MemoryBufferRef Buffer);

/// Text is read in pieces of about this many bytes.
constexpr size_t TextPieceSize = size_t(128) << 10;

/// Cuts \p Records into runs that are each a fair job for one thread.
std::vector<llvm::ArrayRef<NodeId>> makeBatches(const ProfileOrder &Order,
                                                llvm::ArrayRef<NodeId> Records);

/// Fails if some name of \p Order would be read back from text as another.
llvm::Error checkNamesFitText(const ProfileOrder &Order);

/// Each writes the records of \p Order, or fails before writing anything.
llvm::Error writeText(const ProfileOrder &Order, const WriteOptions &Options,
                      llvm::raw_ostream &OS);
llvm::Error writeBinary(const ProfileOrder &Order,
                        const ProfileSummary &Summary, llvm::raw_ostream &OS);
llvm::Error writeExtBinary(const ProfileOrder &Order,
                           const ProfileSummary &Summary,
                           const WriteOptions &Options, llvm::raw_ostream &OS);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_FORMATS_H
