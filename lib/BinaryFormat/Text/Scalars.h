//===- Scalars.h - Scalars as text ------------------------------*- C++ -*-===//
//
// The spelling of a scalar, and the reading of one, follow LLVM's wherever that
// loses nothing. Tags cover the rest:
//
// !!binary BASE64     a binary
//   !ext NUMBER:BASE64  an extension
//   !raw BASE64         a string that is not UTF-8
//   !nan 0xBITS         a NaN with a payload
//   !signed 1           an Int key whose map also has that number as a UInt
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_SCALARS_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_SCALARS_H

#include "quoin/BinaryFormat/MsgPackNode.h"
#include <vector>

namespace quoin::msgpack::detail {

/// The most characters that a number takes.
constexpr size_t MaxNumberSize = 32;

/// Writes a finite \p Value as `%e` does if that reads back exactly, and
/// otherwise with as many more digits as it takes.
char *formatFiniteFloat(char *Out, double Value);

/// Writes an Int, a UInt, a Boolean or a Float.
char *formatNumber(char *Out, const DocNode &Node, bool HexMode);

/// Returns whether \p Value is a NaN that `nan` and `-nan` do not spell.
bool needsNaNTag(double Value);

/// Returns the text of a binary or an extension, to follow its tag.
std::string formatPayload(const DocNode &Node);

bool isUTF8(llvm::StringRef Text);

/// Returns what \p Text is by its look: a number, a boolean, or a string that
/// borrows it. As in LLVM, the empty text is the float 0.
Object inferScalar(llvm::StringRef Text);

/// Sets \p Result to \p Text as a value of the type \p Tag, which may borrow
/// from either \p Text or \p Storage. Returns a message, or else null.
const char *parseTaggedScalar(llvm::StringRef Text, llvm::StringRef Tag,
                              Object &Result, std::vector<char> &Storage);

/// Returns why the float \p Value, which was inferred from \p Text, is not what
/// that says, or else null. The rounding of a fraction does not count.
const char *describeLoss(llvm::StringRef Text, double Value);

/// Returns whether \p Text is how LLVM spells a number, and one that it
/// puts in single quotes as a key: it is negative, or has a plus sign.
bool isQuotedNumberKey(llvm::StringRef Text);

/// Returns \p Node as YAML on one line.
std::string toFlowYAML(const DocNode &Node);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_TEXT_SCALARS_H
