//===- ScaleWeights.cpp - Change a model's first constant -----------------===//
//
// Halves the f32 weights of constant 0 in any MLIR file, and prints the file.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/ConstantTable.h"
#include "quoin/IR/Context.h"
#include "quoin/Support/InputFile.h"

using namespace llvm;
using namespace quoin::ir;

int main(int Argc, char **Argv) {
  ExitOnError Check;
  auto File = Check(quoin::readInput(Argc > 1 ? Argv[1] : "-"));
  Context Ctx;
  ConstantTable Table = Check(ConstantTable::scan(Ctx, *File));
  ElementsAttr Old = Check(Table.load(0));
  if (auto Resource = dyn_cast<DenseResourceElementsAttr>(Old))
    Old = Check(Resource.toDense());

  std::vector<float> Weights;
  for (float Weight : Check(cast<DenseElementsAttr>(Old).getValues<float>()))
    Weights.push_back(Weight / 2);
  auto New = Check(DenseElementsAttr::get(Old.getType(), Weights));
  Check(Table.replace(0, New, outs()));
}
