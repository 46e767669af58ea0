//===- SparseTensorFile.h - Tensor files, read ------------------*- C++ -*-===//
//
// A file is Matrix Market or FROSTT, possibly gzipped, and its contents say
// which. Opening it reads the header. The entries are then read in blocks,
// whole, in batches or in part, so memory does not depend on the size of the
// text.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_SPARSETENSORFILE_H
#define QUOIN_EXECUTIONENGINE_SPARSETENSORFILE_H

#include "quoin/ExecutionEngine/COO.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace quoin::sparse {

struct Encoding;
class SparseTensorStorage;

/// The most bytes in one line of a file.
constexpr size_t MaxLineSize = size_t(128) << 20;

/// How a file lists its entries.
enum class FileKind : uint8_t {
  /// Matrix Market, each entry with its row and column.
  Coordinate,
  /// Matrix Market, every value, column by column.
  Array,
  /// FROSTT, after a line of rank and count and a line of sizes.
  ExtendedFROSTT,
  /// FROSTT with no header. Its sizes are its largest coordinates.
  PlainFROSTT,
};

/// What a file's values are. A FROSTT file is Real, or Complex if it is
/// extended and its first entry has two values.
enum class Field : uint8_t { Real, Integer, Complex, Pattern };

/// What each entry off the diagonal implies about its mirror image.
enum class Symmetry : uint8_t { General, Symmetric, SkewSymmetric, Hermitian };

/// \name The words for these, as Matrix Market spells them where it has them
/// @{
llvm::StringRef getName(FileKind Kind);
llvm::StringRef getName(Field Values);
llvm::StringRef getName(Symmetry Mirror);
/// @}

/// How to read entries. Symmetry is always expanded, each mirror image coming
/// right after its entry, and a pattern's values are 1.
struct ReadOptions {
  /// A value that does not fit is an error. Unset, the type is I64, C64 or F64
  /// according to the field; but readCOO gives I64 for a FROSTT file of
  /// integers that reach 2^53, which F64 could round.
  std::optional<ValueType> Type = std::nullopt;
  /// Dimension `I` of the result is dimension `Order[I]` of the file. Empty
  /// keeps the file's order.
  std::vector<unsigned> Order = {};
  /// The result and the first error are the same for any count.
  unsigned Threads = 1;
};

/// One of the parts into which readPart divides a file.
struct FilePart {
  /// The part's entries. Of a plain FROSTT file not yet scanned, the sizes are
  /// the part's own largest coordinates.
  COO Entries;
  /// How many entries the part lists, before symmetry is expanded.
  uint64_t NumListed;
};

/// Owns one open file. A regular file can be read any number of times, and a
/// pipe once. Not thread-safe.
class SparseTensorFile {
public:
  /// Opens \p Path, or standard input for "-", and reads its header. Plain
  /// FROSTT has none, so it is scanned on \p Threads, and from a pipe kept in
  /// memory.
  static llvm::Expected<SparseTensorFile> open(llvm::StringRef Path,
                                               unsigned Threads = 1);

  /// As `open`, but never scans. The sizes and count of a plain FROSTT file are
  /// zero until all of it has been read, which then takes one pass, not two.
  static llvm::Expected<SparseTensorFile> openWithoutScan(llvm::StringRef Path);

  SparseTensorFile(SparseTensorFile &&) noexcept;
  SparseTensorFile &operator=(SparseTensorFile &&) noexcept;
  ~SparseTensorFile();

  /// Returns the name that errors use.
  llvm::StringRef getFilename() const;
  /// Returns how the entries are listed.
  FileKind getKind() const;
  /// Returns what the values are.
  Field getField() const;
  /// Returns the symmetry that the header declares.
  Symmetry getSymmetry() const;
  /// Returns whether the file is gzipped.
  bool isCompressed() const;
  /// Returns whether entries have no values.
  bool isPattern() const { return getField() == Field::Pattern; }
  /// Returns whether the file lists only one of each mirrored pair of entries.
  bool isSymmetric() const { return getSymmetry() != Symmetry::General; }

  /// Returns the number of dimensions.
  unsigned getRank() const { return getDimSizes().size(); }
  /// Returns how many entries the file says it lists, before symmetry is
  /// expanded. Only reading them shows whether that is true.
  uint64_t getNNZ() const;
  /// Returns the size of each dimension.
  llvm::ArrayRef<uint64_t> getDimSizes() const;
  /// Returns the size of dimension \p Dim.
  uint64_t getDimSize(unsigned Dim) const { return getDimSizes()[Dim]; }

  /// Fails unless the tensor has \p Shape, in which 0 matches any size.
  llvm::Error checkShape(llvm::ArrayRef<uint64_t> Shape) const;
  /// Fails if the values are complex and \p Type is not.
  llvm::Error checkType(ValueType Type) const;

  /// Reads every entry, in the file's order.
  llvm::Expected<COO> readCOO(const ReadOptions &Options = {});

  /// Reads every entry into levels. \p Format maps the dimensions as
  /// `Options.Order` leaves them.
  llvm::Expected<SparseTensorStorage>
  readStorage(const Encoding &Format, const ReadOptions &Options = {});

  /// Passes the entries to \p Consume some thousands at a time, in order,
  /// holding one batch for each thread. Calls never overlap, but come from any
  /// of the threads. An error from \p Consume ends the read and is returned.
  llvm::Error readBatches(llvm::function_ref<llvm::Error(const COO &)> Consume,
                          const ReadOptions &Options = {});

  /// Reads part \p Index of \p Count. Together the parts hold each entry once.
  /// Only the part's own bytes are read, unless the file is gzipped, a pipe or
  /// an array. No part can tell that the file is cut short, so give the sum of
  /// their `NumListed` to checkNumListed.
  llvm::Expected<FilePart> readPart(uint64_t Index, uint64_t Count,
                                    const ReadOptions &Options = {});

  /// Fails if the header declares other than \p Total entries.
  llvm::Error checkNumListed(uint64_t Total) const;

  /// Returns \p E, which came from storing or summing this file's entries in
  /// \p Format after a read with \p Order, placed at the line that is to blame.
  /// That may take another read, so for a pipe it may only name the file.
  llvm::Error locateError(llvm::Error E, const Encoding &Format,
                          llvm::ArrayRef<unsigned> Order = {});

private:
  struct State;
  explicit SparseTensorFile(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

/// Returns the sizes in the header of \p Path, whatever follows it. Only plain
/// FROSTT, which has no header, is scanned.
llvm::Expected<std::vector<uint64_t>>
readSparseTensorShape(llvm::StringRef Path, unsigned Threads = 1);

/// Returns the environment variable `TENSOR<Id>`, which ends in a NUL. Fails if
/// it is not set.
llvm::Expected<llvm::StringRef> getTensorFilename(uint64_t Id);

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_SPARSETENSORFILE_H
