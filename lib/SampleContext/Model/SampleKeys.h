//===- SampleKeys.h - Stepping through sorted bodies ------------*- C++ -*-===//
//
// Lines and targets differ only in their keys, so the little that is done to
// both is written once here.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_MODEL_SAMPLEKEYS_H
#define QUOIN_LIB_SAMPLECONTEXT_MODEL_SAMPLEKEYS_H

#include "quoin/SampleContext/FunctionSamples.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace quoin::sampleprof {

/// The order of the arrays of a SampleBody.
struct ByKey {
  bool operator()(const LineSample &A, const LineSample &B) const {
    return A.Location < B.Location;
  }
  bool operator()(const TargetSample &A, const TargetSample &B) const {
    return A.Location != B.Location ? A.Location < B.Location : A.Name < B.Name;
  }
};

/// Whether \p Samples is in order and holds no key twice.
template <typename Sample>
bool isStrictlySorted(llvm::ArrayRef<Sample> Samples) {
  for (size_t I = 1; I < Samples.size(); ++I)
    if (!ByKey()(Samples[I - 1], Samples[I]))
      return false;
  return true;
}

/// Removes the leading \p Samples that are at \p Location, and returns them.
template <typename Sample>
llvm::ArrayRef<Sample> takeAt(llvm::ArrayRef<Sample> &Samples,
                              LineLocation Location) {
  size_t Count = 0;
  while (Count < Samples.size() && Samples[Count].Location == Location)
    ++Count;
  llvm::ArrayRef<Sample> Taken(Samples.data(), Count);
  Samples = Samples.drop_front(Count);
  return Taken;
}

/// Adds \p Count to \p Sum. Returns false if that stopped at 2^64-1.
inline bool addCount(uint64_t &Sum, uint64_t Count) {
  if (LLVM_LIKELY(!__builtin_add_overflow(Sum, Count, &Sum)))
    return true;
  Sum = UINT64_MAX;
  return false;
}

/// The same for \p Count times \p Weight.
inline bool addCount(uint64_t &Sum, uint64_t Count, uint64_t Weight) {
  if (LLVM_LIKELY(!__builtin_mul_overflow(Count, Weight, &Count)))
    return addCount(Sum, Count);
  Sum = UINT64_MAX;
  return false;
}

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_MODEL_SAMPLEKEYS_H
