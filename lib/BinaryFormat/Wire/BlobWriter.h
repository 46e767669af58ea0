//===- BlobWriter.h - A tree as MessagePack ---------------------*- C++ -*-===//
//
// Files get LLVM's bytes, in which a positive Int reads back as a UInt. A merge
// from another document must keep the two apart, so it asks for signed forms.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_WIRE_BLOBWRITER_H
#define QUOIN_LIB_BINARYFORMAT_WIRE_BLOBWRITER_H

#include "quoin/BinaryFormat/MsgPackNode.h"

namespace quoin::msgpack::detail {

/// How to write an Int that is not negative.
enum class IntForm : uint8_t { Shortest, Signed };

void writeTree(const DocNode &Root, llvm::raw_ostream &OS, IntForm Form);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_WIRE_BLOBWRITER_H
