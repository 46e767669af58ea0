//===- Npy.h - Constants as NumPy files -------------------------*- C++ -*-===//
//
// No value is ever converted: an element type has one dtype, and the bits go
// across as they are.
//
//   i1                         bool
//   i8 ... i64, siN, index     int8 ... int64
//   ui8 ... ui64               uint8 ... uint64
//   f16, f32, f64              float16, float32, float64
//   complex<f32>, <f64>        complex64, complex128
//   any other number           its bits: unsigned if it takes 1, 2, 4 or 8
//                              bytes and is not complex, and otherwise void
//   strings                    bytes, as long as the longest
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_NPY_H
#define QUOIN_IR_NPY_H

#include "quoin/IR/ElementsAttributes.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace quoin::ir {

/// The most bytes that a splat, or strings padded to one length, may grow to.
inline constexpr uint64_t MaxExpandedSize = uint64_t(16) << 30;

/// Writes a dense or resource constant as `numpy.save` would. Fails, having
/// written nothing, on a sparse constant, a resource whose blob is absent or of
/// the wrong size, a string that ends in a NUL, or past MaxExpandedSize.
llvm::Error writeNpy(ElementsAttr Elements, llvm::raw_ostream &OS);

/// Reads \p File as a constant of type \p Ty, whose shape and dtype it must
/// have. Raw bits may also be void, as ml_dtypes saves them. Either byte order
/// and Fortran order are read.
llvm::Expected<DenseElementsAttr> readNpy(llvm::MemoryBufferRef File,
                                          ShapedType Ty);

/// Reads \p File as a tensor of the element type that its dtype stands for,
/// signless for a signed one. Fails on void and bytes, which stand for many.
llvm::Expected<DenseElementsAttr> readNpy(llvm::MemoryBufferRef File,
                                          Context &Ctx);

} // namespace quoin::ir

#endif // QUOIN_IR_NPY_H
