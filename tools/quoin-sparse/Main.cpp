//===- Main.cpp - Inspect and convert sparse tensors ----------------------===//
//
// Each command registers itself from a file of its own.
//
//===----------------------------------------------------------------------===//

#include "Common/Tool.h"

int main(int Argc, char **Argv) {
  return quoin::tool::run(Argc, Argv, "quoin-sparse",
                          "Inspect and convert Matrix Market and FROSTT files");
}
