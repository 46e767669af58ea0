//===- BlockParser.h - A block of lines, as entries -------------*- C++ -*-===//
//
// Values are parsed as the widest type of their kind (I64, F64 or C64), so the
// parsers know nothing of the other seven. A block also knows nothing of its
// place in the file: a fault is a pointer into it, and gets its line when the
// block's turn comes.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_BLOCKPARSER_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_BLOCKPARSER_H

#include "ExecutionEngine/Reader/Header.h"
#include "ExecutionEngine/Reader/TileScanner.h"

namespace quoin::sparse {

struct Culprit;

/// Returns the scanners that this processor can run, the fastest first.
llvm::SmallVector<TileScanner *, 2> getTileScanners();

/// The first fault in a block.
struct Fault {
  const char *Where = nullptr;
  std::string Message;
  explicit operator bool() const { return Where != nullptr; }
};

/// Parses one block after another, reusing its memory.
class BlockParser {
public:
  /// Checks values against \p Wanted. Without a \p Scanner, it takes every line
  /// the plain way.
  BlockParser(const Header &Head, ValueType Wanted, TileScanner *Scanner);

  /// Parses the lines of a TextBlock up to the first fault. The only errors
  /// returned are failures to allocate.
  llvm::Error parse(llvm::StringRef Lines);

  /// Returns the entries before any fault, as the file lists them. An array's
  /// have no coordinates yet, and a plain FROSTT block has sizes of its own.
  COO &getEntries() { return Entries; }
  const Fault &getFault() const { return First; }
  uint64_t getNumLines() const { return NumLines; }

  /// Notes that entry \p Index is one too many, unless a fault precedes it.
  void blameSurplus(uint64_t Index);

  /// Notes a fault in an entry that was counted with symmetry expanded.
  void blame(const Culprit &Found);

private:
  llvm::Error scanTile(llvm::StringRef Tile, bool &Scanned);
  llvm::Error parsePlainly(llvm::StringRef Tile);
  bool parseCoordinate(llvm::StringRef Token, unsigned Dim);
  bool parseValue(llvm::StringRef Token, unsigned Part, int64_t &Integer,
                  double &Real);
  llvm::Error parseLine(llvm::StringRef Line);
  bool fail(llvm::StringRef Token, const llvm::Twine &Message);
  llvm::StringRef findToken(uint64_t Index, unsigned Column) const;
  void checkValues();
  llvm::Error fitSizes();

  const Header &Head;
  ValueType Wanted;
  TileScanner *Scanner;
  std::unique_ptr<TileScratch> Scratch;

  llvm::StringRef Text;
  COO Entries;
  Fault First;
  uint64_t NumLines = 0;
  /// The coordinates on the line being parsed.
  llvm::SmallVector<uint64_t, 4> Where;
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_BLOCKPARSER_H
