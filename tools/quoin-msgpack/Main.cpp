//===- Main.cpp - quoin-msgpack -------------------------------------------===//
//
// Each command registers itself from its own file.
//
//===----------------------------------------------------------------------===//

#include "Common/Tool.h"

int main(int Argc, char **Argv) {
  return quoin::tool::run(
      Argc, Argv, "quoin-msgpack",
      "Convert, merge and query MessagePack, YAML, JSON and AMDGPU metadata");
}
