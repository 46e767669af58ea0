//===- NpyHeader.h - The header of a NumPy file -----------------*- C++ -*-===//
//
// A magic string, a version, a length, and a Python dictionary with three keys:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_WEIGHTS_NPYHEADER_H
#define QUOIN_LIB_IR_WEIGHTS_NPYHEADER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace quoin::ir::detail {

/// NumPy's type of an element, less its byte order.
struct DType {
  enum Letter : char {
    Bool = 'b',
    Signed = 'i',
    Unsigned = 'u',
    Float = 'f',
    Complex = 'c',
    Bytes = 'S',
    Void = 'V',
  };
  Letter Kind = Void;
  uint32_t Size = 0;

  bool operator==(DType Other) const {
    return Kind == Other.Kind && Size == Other.Size;
  }
  /// Returns how many bytes a change of byte order reverses at a time.
  uint32_t getWordSize() const;
  /// Returns what NumPy calls it, such as "float32".
  std::string getName() const;
};

struct NpyHeader {
  DType Element;
  llvm::SmallVector<int64_t> Shape;
  bool IsBigEndian = false;
  bool IsFortranOrder = false;
  /// The rest of the file, which is known to have the size that is declared.
  llvm::StringRef Data;

  static llvm::Expected<NpyHeader> read(llvm::MemoryBufferRef File);
};

/// Writes the header of little-endian data in C order, padded as NumPy does.
void writeNpyHeader(DType Element, llvm::ArrayRef<int64_t> Shape,
                    llvm::raw_ostream &OS);

/// Returns \p Shape as a Python tuple.
std::string spellTuple(llvm::ArrayRef<int64_t> Shape);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_WEIGHTS_NPYHEADER_H
