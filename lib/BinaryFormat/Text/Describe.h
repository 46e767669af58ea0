//===- Describe.h - Nodes and paths in messages -----------------*- C++ -*-===//
//
// What a message shows of a user's data is short, printable and on one line.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_DESCRIBE_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_DESCRIBE_H

#include "quoin/BinaryFormat/MsgPackNode.h"
#include "llvm/ADT/ArrayRef.h"

namespace quoin::msgpack::detail {

/// Returns the value of a number or a string, and the kind of anything else.
std::string describe(const DocNode &Node);

/// Returns a JSON Pointer in quotes, or the words `the root`.
std::string describePath(llvm::ArrayRef<DocNode> Path);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_TEXT_DESCRIBE_H
