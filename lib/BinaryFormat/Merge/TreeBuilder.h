//===- TreeBuilder.h - The fast path of a read ------------------*- C++ -*-===//
//
// Most of a read goes where the document has nothing yet, and so cannot
// conflict. The builder turns such stretches into nodes with one allocation per
// container, no journal and no search. It gives up on anything unusual: a
// fault, a repeated key, deep nesting. The Merger then redoes that stretch one
// object at a time, calling back in order and wording any error.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MERGE_TREEBUILDER_H
#define QUOIN_LIB_BINARYFORMAT_MERGE_TREEBUILDER_H

#include "BinaryFormat/Merge/KeySorter.h"

namespace quoin::msgpack::detail {

class TreeBuilder {
public:
  TreeBuilder(Storage &Arena, llvm::StringRef Blob)
      : Arena(Arena), End(Blob.end()), GaveUpAt(Blob.begin()) {}

  /// Builds \p Count values from \p Next into \p Out, and returns the place
  /// after them, or null. \p Promised more values must follow in the input.
  const char *build(const char *Next, DocNode *Out, size_t Count,
                    size_t Promised);

  /// Returns whether a build from \p Next could get further than the last that
  /// failed. Trying only then keeps the total work linear.
  bool isWorthTrying(const char *Next) const { return Next >= GaveUpAt; }

private:
  const char *buildValue(const char *Next, DocNode *Out, unsigned Depth);
  const char *buildValues(const char *Next, DocNode *Out, size_t Count,
                          unsigned Depth);
  const char *buildArray(const char *Next, DocNode *Out, size_t Count,
                         unsigned Depth);
  const char *buildMap(const char *Next, DocNode *Out, size_t Count,
                       unsigned Depth);

  const char *buildLongArray(const char *Next, DocNode *Out, size_t Count,
                             unsigned Depth);
  DocNode *allocate(const char *Next, size_t Children, unsigned Depth);
  bool growArena(const char *Next, size_t Needed);
  const char *giveUp(const char *Where);

  Storage &Arena;

  const char *const End;
  const char *GaveUpAt;
  /// Every value takes a byte, so the input bounds the sum of all counts.
  size_t NodesDeclared = 0;
  size_t NodesAllowed = 0;
  const char *LastSlabStart = nullptr;
  size_t LastSlabSize = 0;
  KeySorter Sorter;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MERGE_TREEBUILDER_H
