//===- WithMlir.cpp - Pass a constant to MLIR and back --------------------===//
//
// Quoin and MLIR can share a program. A type crosses as text, and the elements
// as bytes: on a little-endian host both lay them out alike.
//
//===----------------------------------------------------------------------===//

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/ElementsAttributes.h"
#include "quoin/IR/Parser.h"

using namespace llvm;
namespace ir = quoin::ir;

static_assert(endianness::native == endianness::little,
              "MLIR keeps elements in the host's byte order");

static const ExitOnError Check;

static mlir::DenseElementsAttr toMlir(ir::DenseElementsAttr Attr,
                                      mlir::MLIRContext &Ctx) {
  mlir::Type Ty = mlir::parseType(Attr.getType().str(), &Ctx);
  return mlir::DenseElementsAttr::getFromRawBuffer(cast<mlir::ShapedType>(Ty),
                                                   Attr.getRawData());
}

static ir::DenseElementsAttr fromMlir(mlir::DenseElementsAttr Attr,
                                      ir::Context &Ctx) {
  std::string Text;
  raw_string_ostream(Text) << Attr.getType();
  auto Ty = cast<ir::ShapedType>(Check(ir::parseType(Ctx, Text)));
  return Check(ir::DenseElementsAttr::getFromRawBuffer(Ty, Attr.getRawData()));
}

int main() {
  ir::Context Ours;
  mlir::MLIRContext Theirs;
  for (StringRef Text :
       {"dense<[[1.1, -2.0], [0.3, 4.0]]> : tensor<2x2xf32>",
        "dense<[true, false, true]> : vector<3xi1>",
        "dense<true> : tensor<20xi1>", "dense<[1, -2]> : tensor<2xi65>",
        "dense<(1.0, 2.0)> : tensor<8xcomplex<bf16>>"}) {
    auto Attr =
        cast<ir::DenseElementsAttr>(Check(ir::parseAttribute(Ours, Text)));
    mlir::DenseElementsAttr Passed = toMlir(Attr, Theirs);
    outs() << Passed << "\n";
    if (Passed != mlir::parseAttribute(Text, &Theirs) ||
        fromMlir(Passed, Ours) != Attr)
      return 1;
  }
}
