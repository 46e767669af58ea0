//===- FlameGraph.h - A profile as a picture --------------------*- C++ -*-===//
//
// Contexts and inlinees are both stacks of calls, so either kind of profile can
// be drawn as a flame graph: a box for each frame, above its caller, as wide as
// its share of the samples. Calls from one function to another are joined,
// whatever their call sites, and C++ and Rust names are demangled.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_FLAMEGRAPH_H
#define QUOIN_SAMPLECONTEXT_FLAMEGRAPH_H

#include "quoin/SampleContext/SampleProfile.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

/// Draws \p Profile as an SVG image without scripts. Each box has its full name
/// and its samples as a tooltip, and those too narrow to see are left out.
void writeFlameGraph(const SampleProfile &Profile, llvm::raw_ostream &OS,
                     llvm::StringRef Title = "Flame graph");

/// The most frames that folded stacks may have in all. Each line repeats its
/// callers, so the text of a deep profile grows with the square of its size.
constexpr uint64_t MaxFoldedFrames = 1000000000;

/// Writes a line `main;f;g 12` for each stack that has samples of its own, as
/// speedscope and flamegraph.pl read them. A semicolon in a name becomes a
/// comma. Past MaxFoldedFrames, fails before writing anything.
llvm::Error writeFoldedStacks(const SampleProfile &Profile,
                              llvm::raw_ostream &OS);

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_FLAMEGRAPH_H
