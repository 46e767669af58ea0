//===- Main.cpp - The quoin-ir tool ---------------------------------------===//
//
// Each command registers itself, in a file of its own.
//
//===----------------------------------------------------------------------===//

#include "Common/Tool.h"

int main(int Argc, char **Argv) {
  return quoin::tool::run(Argc, Argv, "quoin-ir",
                          "Read and write MLIR text, and the constants in it");
}
