//===- IRContextTracker.cpp - Context queries on LLVM IR ------------------===//
//
// Each query turns IR into names and frames, and leaves the rest to
// SampleContextTracker. This is the only file of Quoin that needs LLVM Core.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/IRContextTracker.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PseudoProbe.h"

using namespace llvm;

namespace quoin::sampleprof {

constexpr StringLiteral UniqSuffix = ".__uniq.";

static LineLocation getLineLocation(const DILocation &Location,
                                    const ProfileFlags &Flags) {
  unsigned Encoded = Location.getDiscriminator();
  if (Flags.ProbeBased)
    return {PseudoProbeDwarfDiscriminator::extractProbeIndex(Encoded), 0};
  unsigned Header = Location.getScope()->getSubprogram()->getLine();
  // A line above the header, as in a macro or an included file, wraps around.
  return {(Location.getLine() - Header) & MaxLineOffset,
          Flags.FSDiscriminator
              ? Encoded
              : DILocation::getBaseDiscriminatorFromDiscriminator(Encoded)};
}

/// Drops the last dotted part of \p Name if \p Suffix introduces it.
static StringRef dropSuffix(StringRef Name, StringRef Suffix) {
  StringRef ToLastDot = Name.take_front(Name.rfind('.') + 1);
  return ToLastDot.consume_back(Suffix) ? ToLastDot : Name;
}

IRContextTracker::IRContextTracker(SampleProfile &Profile)
    : SampleContextTracker(Profile),
      HasUniqSuffix(Profile.Flags.HiddenUniqSuffix) {
  for (size_t Id = 0; Id < Profile.Names.size() && !HasUniqSuffix; ++Id)
    HasUniqSuffix = Profile.Names.getText(NameId(Id)).contains(UniqSuffix);
}

StringRef IRContextTracker::getCanonicalFnName(StringRef Name) const {
  if (!Name.contains('.') || getProfile().Names.find(Name) != NameId::None)
    return Name;
  Name = dropSuffix(dropSuffix(Name, ".llvm."), ".part.");
  return HasUniqSuffix ? Name : dropSuffix(Name, UniqSuffix);
}

StringRef IRContextTracker::getCanonicalFnName(const Function &F) const {
  StringRef Name = F.getName();
  StringRef Policy = F.getFnAttribute("sample-profile-suffix-elision-policy")
                         .getValueAsString();
  if (Policy == "selected")
    return getCanonicalFnName(Name);
  if (Policy == "none" || getProfile().Names.find(Name) != NameId::None)
    return Name;
  return Name.split('.').first;
}

SmallVector<NamedFrame, 8>
IRContextTracker::getCallStack(const DILocation *Location) const {
  SmallVector<NamedFrame, 8> Frames;
  for (; Location; Location = Location->getInlinedAt())
    Frames.push_back({getCanonicalFnName(Location->getSubprogramLinkageName()),
                      getLineLocation(*Location, getProfile().Flags)});
  std::reverse(Frames.begin(), Frames.end());
  return Frames;
}

FunctionSamples *
IRContextTracker::getContextSamplesFor(const DILocation *Location) {
  FunctionSamples *Samples = getContextSamplesFor(getCallStack(Location));
  // An earlier compilation, such as the one before LTO, may have inlined it.
  if (Samples && Location->getInlinedAt())
    markContextSamplesInlined(Samples);
  return Samples;
}

FunctionSamples *
IRContextTracker::getCalleeContextSamplesFor(const CallBase &Call,
                                             StringRef CalleeName) const {
  return getCalleeContextSamplesFor(getCallStack(Call.getDebugLoc()),
                                    getCanonicalFnName(CalleeName));
}

std::vector<FunctionSamples *>
IRContextTracker::getIndirectCalleeContextSamplesFor(
    const DILocation *Location) const {
  return getIndirectCalleeContextSamplesFor(getCallStack(Location));
}

FunctionSamples *
IRContextTracker::getHottestCalleeContextSamplesFor(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return getHottestCalleeContextSamplesFor(
      getCallStack(Call.getDebugLoc()),
      Callee ? getCanonicalFnName(Callee->getName()) : "");
}

std::vector<FunctionSamples *>
IRContextTracker::getAllContextSamplesFor(const Function &F) {
  return getAllContextSamplesFor(getCanonicalFnName(F));
}

FunctionSamples *IRContextTracker::getBaseSamplesFor(const Function &F,
                                                     bool MergeContext) {
  return getBaseSamplesFor(getCanonicalFnName(F), MergeContext);
}

void IRContextTracker::promoteMergeContextSamplesTree(const Instruction &Call,
                                                      StringRef CalleeName) {
  promoteMergeContextSamplesTree(getCallStack(Call.getDebugLoc()),
                                 getCanonicalFnName(CalleeName));
}

} // namespace quoin::sampleprof
