//===- Main.cpp - The quoin-profdata tool ---------------------------------===//
//
// Takes the place of llvm-profdata for sample profiles. Each command registers
// itself from a file of its own.
//
//===----------------------------------------------------------------------===//

#include "Common/Tool.h"

int main(int Argc, char **Argv) {
  return quoin::tool::run(Argc, Argv, "quoin-profdata",
                          "Merge, convert, show and compare sample profiles");
}
