//===- Workloads.h - What the MessagePack benchmarks run --------*- C++ -*-===//
//
// Each library does the same jobs on the same seeded documents. A job includes
// destroying what it made, and returns a digest by which the sides are
// compared.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BENCHMARKS_BINARYFORMAT_WORKLOADS_H
#define QUOIN_BENCHMARKS_BINARYFORMAT_WORKLOADS_H

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

struct Sample {
  std::string Name;
  std::string Blob;
  /// A document of the same shape with other values, to merge into the first.
  std::string Other;
};

std::vector<Sample> makeSamples();

/// What a visit has seen. It does not depend on the order of a map's keys.
struct Digest {
  uint64_t Exact = 0;
  /// Kept apart, because LLVM rounds floats when it writes.
  double Floats = 0;
};

/// Keys that a visit looks up in every map; most maps have only some.
inline constexpr std::string_view SoughtKeys[] = {".name", ".size", "type",
                                                  "value"};

/// Does the work once. Given a digest, it also checks on what it has made.
using Job = std::function<void(Digest *)>;

/// Returns msgpack-cxx's job for \p Work, or null if it has none.
Job makeMsgPackCxxJob(const std::string &Work, const Sample &Input);

} // namespace bench

#endif // QUOIN_BENCHMARKS_BINARYFORMAT_WORKLOADS_H
