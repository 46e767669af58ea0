//===- Resource.h - Named blobs kept outside attributes ---------*- C++ -*-===//
//
// A `dense_resource` attribute only names its data, which comes at the end of
// the file or not at all. So a blob is made empty when it is first named, and
// is the one thing in a context that can change.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_RESOURCE_H
#define QUOIN_IR_RESOURCE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace quoin::ir {

class Context;

/// A name and, once set, bytes. Owned by its context. Blobs are told apart by
/// address: if two in one module have the same name, the printer adds a suffix.
class ResourceBlob {
public:
  /// Makes a blob without data.
  static ResourceBlob &create(Context &Ctx, llvm::StringRef Name);

  llvm::StringRef getName() const { return Name; }
  bool hasData() const { return Data != nullptr; }
  /// Returns the bytes, or none if they were never set.
  llvm::StringRef getData() const { return Data ? Data->getBuffer() : ""; }
  /// Returns the alignment that the file asks its readers for. It says nothing
  /// about the address of getData().
  uint32_t getAlignment() const { return Alignment; }

  /// Replaces the bytes, while no other thread reads them. Fails unless
  /// \p NewAlignment is a power of two.
  llvm::Error setData(std::unique_ptr<llvm::MemoryBuffer> NewData,
                      uint32_t NewAlignment);

private:
  explicit ResourceBlob(llvm::StringRef Name) : Name(Name) {}

  std::string Name;
  std::unique_ptr<llvm::MemoryBuffer> Data;
  uint32_t Alignment = 1;
};

} // namespace quoin::ir

#endif // QUOIN_IR_RESOURCE_H
