//===- FunctionSamples.cpp - One function's counts ------------------------===//
//
// A body is sorted by location, so every query is a binary search.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/FunctionSamples.h"
#include "SampleContext/Model/SampleKeys.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

raw_ostream &sampleprof::operator<<(raw_ostream &OS, LineLocation Location) {
  OS << Location.LineOffset;
  if (Location.Discriminator)
    OS << '.' << Location.Discriminator;
  return OS;
}

bool sampleprof::sortTargets(MutableArrayRef<TargetSample> Targets) {
  if (isStrictlySorted<TargetSample>(Targets))
    return true;
  std::sort(Targets.begin(), Targets.end(), ByKey());
  return isStrictlySorted<TargetSample>(Targets);
}

template <typename Sample>
static ArrayRef<Sample> findAt(ArrayRef<Sample> Samples,
                               LineLocation Location) {
  const Sample *First = partition_point(
      Samples, [&](const Sample &S) { return S.Location < Location; });
  Samples = Samples.drop_front(First - Samples.begin());
  return takeAt(Samples, Location);
}

std::optional<uint64_t>
FunctionSamples::findSamplesAt(LineLocation Location) const {
  ArrayRef<LineSample> Found = findAt(getLines(), Location);
  return Found.empty() ? std::nullopt : std::optional(Found[0].Count);
}

ArrayRef<TargetSample>
FunctionSamples::findCallTargetsAt(LineLocation Location) const {
  return findAt(getCallTargets(), Location);
}

ArrayRef<TargetSample>
FunctionSamples::findVTablesAt(LineLocation Location) const {
  return findAt(getVTables(), Location);
}
