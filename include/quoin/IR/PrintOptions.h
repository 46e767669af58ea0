//===- PrintOptions.h - How IR is written -----------------------*- C++ -*-===//
//
// Each field is one of mlir-opt's printing flags, with the same default.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_PRINTOPTIONS_H
#define QUOIN_IR_PRINTOPTIONS_H

#include <cstdint>
#include <optional>

namespace quoin::ir {

struct PrintOptions {
  /// Prints the location of each operation and block argument.
  bool DebugInfo = false;
  /// Prints no aliases and no resources.
  bool LocalScope = false;
  /// Dense data of more elements than this is printed in hex; -1 is never.
  int64_t HexIfLarger = 100;
  /// Elements attributes of more elements than this are left out.
  std::optional<int64_t> ElideElementsIfLarger;
  /// Resources whose text is longer than this are left out.
  std::optional<uint64_t> ElideResourcesIfLarger;
  /// The threads that may print one large constant; 0 means all cores.
  unsigned Threads = 1;
};

} // namespace quoin::ir

#endif // QUOIN_IR_PRINTOPTIONS_H
