//===- Inflater.h - Gzip members, decoded as a stream -----------*- C++ -*-===//
//
// ISA-L inflates more than twice as fast as zlib, and inflating is most of the
// time that a gzipped file takes. It does not run on every processor, so the
// build picks one of two implementations of this interface.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_GZIP_INFLATER_H
#define QUOIN_LIB_EXECUTIONENGINE_GZIP_INFLATER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace quoin::sparse {

/// Decodes one member after another.
class Inflater {
public:
  enum class Status : uint8_t { Unfinished, MemberEnded, Damaged };

  static llvm::Expected<std::unique_ptr<Inflater>> create();
  virtual ~Inflater() = default;

  /// Decodes until either range runs out or the member ends, and drops what it
  /// used from both. Each holds less than 4 GB.
  virtual Status inflate(llvm::ArrayRef<char> &In,
                         llvm::MutableArrayRef<char> &Out) = 0;
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_GZIP_INFLATER_H
