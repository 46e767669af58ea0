//===- EntryCount.h - Where a function is entered ---------------*- C++ -*-===//
//
// Line counts do not say how often a function was called, so LLVM takes the
// count at its first location, which may be a line or an inlined call.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_MODEL_ENTRYCOUNT_H
#define QUOIN_LIB_SAMPLECONTEXT_MODEL_ENTRYCOUNT_H

#include "quoin/SampleContext/ContextTrie.h"

namespace quoin::sampleprof {

/// Returns the first call site of the inlinees of \p Id, unless a line comes
/// before it or there is none.
inline std::optional<LineLocation> findEntryCallSite(const ContextTrie &Trie,
                                                     NodeId Id) {
  std::optional<LineLocation> First;
  for (NodeId Child : Trie.children(Id))
    if (Trie.isInlinee(Child) && (!First || Trie.getCallSite(Child) < *First))
      First = Trie.getCallSite(Child);
  llvm::ArrayRef<LineSample> Lines = Trie.getSamples(Id)->getLines();
  if (First && !Lines.empty() && Lines[0].Location < *First)
    return std::nullopt;
  return First;
}

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_MODEL_ENTRYCOUNT_H
