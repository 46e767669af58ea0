//===- SparseTensorWriter.cpp - Tensor files, written ---------------------===//
//
// Threads format and compress chunks at the same time and write them in order.
// A gzipped file is a single member, since some readers stop after the first.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Gzip/Deflate.h"
#include "ExecutionEngine/Writer/EntryText.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/Support/OutputFile.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

std::optional<FileFormat> sparse::getFormatOfPath(StringRef Path) {
  Path.consume_back_insensitive(".gz");
  if (Path.ends_with_insensitive(".mtx"))
    return FileFormat::MatrixMarket;
  if (Path.ends_with_insensitive(".tns"))
    return FileFormat::FROSTT;
  return std::nullopt;
}

struct SparseTensorWriter::State {
  State(OutputFile File, StringRef Path) : File(std::move(File)), Path(Path) {}

  struct Chunk {
    LargeArray<char> Text;
    GzipPiece Compressed;
  };
  Error encode(Chunk &Part) const {
    return Gzip ? Part.Compressed.compress(Part.Text.view()) : Error::success();
  }
  void write(const Chunk &Part) {
    if (Gzip)
      Gzip->append(Part.Compressed);
    else
      File.os().write(Part.Text.data(), Part.Text.size());
  }

  OutputFile File;
  std::string Path;
  std::optional<GzipJoiner> Gzip;
  std::vector<uint64_t> DimSizes;
  ValueType Type = ValueType::F64;
  bool WithValues = true;
  uint64_t Promised = 0, Written = 0;
  /// One for each thread.
  std::vector<Chunk> Chunks;
};

SparseTensorWriter::SparseTensorWriter(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
SparseTensorWriter::SparseTensorWriter(SparseTensorWriter &&) noexcept =
    default;
SparseTensorWriter &
SparseTensorWriter::operator=(SparseTensorWriter &&) noexcept = default;
SparseTensorWriter::~SparseTensorWriter() = default;

static std::string formatHeader(FileFormat Format, Field Values,
                                ArrayRef<uint64_t> DimSizes, uint64_t Count) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (Format == FileFormat::MatrixMarket) {
    OS << "%%MatrixMarket matrix coordinate " << getName(Values) << " general\n"
       << DimSizes[0] << ' ' << DimSizes[1] << ' ' << Count;
  } else {
    OS << "# extended FROSTT format\n"
       << DimSizes.size() << ' ' << Count << '\n';
    interleave(DimSizes, OS, " ");
  }
  return Text + '\n';
}

Expected<SparseTensorWriter>
SparseTensorWriter::create(StringRef Path, ArrayRef<uint64_t> DimSizes,
                           uint64_t Count, ValueType Type,
                           const WriteOptions &Options) {
  FileFormat Format = Options.Format.value_or(
      getFormatOfPath(Path).value_or(FileFormat::FROSTT));
  if (Format == FileFormat::MatrixMarket && DimSizes.size() != 2)
    return makeFileError(
        Path, "Matrix Market holds only matrices, but this tensor has rank " +
                  Twine(DimSizes.size()) + "; write a .tns file");
  Expected<OutputFile> File = OutputFile::create(Path);
  if (!File)
    return File.takeError();
  auto Self = std::make_unique<State>(std::move(*File), Path);
  if (Path.ends_with_insensitive(".gz"))
    Self->Gzip.emplace(Self->File.os());
  Self->DimSizes = DimSizes;
  Self->Type = Type;
  Self->WithValues = !Options.Pattern || Format == FileFormat::FROSTT;
  Self->Promised = Count;
  Self->Chunks.resize(countWorkers(Options.Threads));

  Field Values = isComplex(Type) ? Field::Complex : Field::Real;
  if (isInteger(Type))
    Values = Field::Integer;
  std::string Header = formatHeader(
      Format, Self->WithValues ? Values : Field::Pattern, DimSizes, Count);
  State::Chunk &First = Self->Chunks.front();
  if (Error E = First.Text.append({Header.data(), Header.size()}))
    return E;
  if (Error E = Self->encode(First))
    return E;
  Self->write(First);
  return SparseTensorWriter(std::move(Self));
}

Error SparseTensorWriter::append(const COO &Batch) {
  if (Batch.getDimSizes() != ArrayRef(Self->DimSizes) ||
      Batch.getType() != Self->Type)
    return makeFileError(
        Self->Path, "expected entries of a " + formatShape(Self->DimSizes) +
                        " tensor of " + getValueTypeName(Self->Type) +
                        ", found " + formatShape(Batch.getDimSizes()) + " of " +
                        getValueTypeName(Batch.getType()));
  Self->Written += Batch.size();
  // A chunk of about this many numbers is a few hundred kilobytes of text.
  size_t ChunkSize = 32768 / (Batch.getRank() + 2) + 1;
  return forEachChunk(
      Self->Chunks.size(), divideCeil(Batch.size(), ChunkSize),
      [&](size_t Chunk, unsigned Worker) {
        size_t Begin = Chunk * ChunkSize;
        State::Chunk &Part = Self->Chunks[Worker];
        if (Error E = formatEntries(
                Batch, Begin, std::min<size_t>(ChunkSize, Batch.size() - Begin),
                Self->WithValues, Part.Text))
          return E;
        return Self->encode(Part);
      },
      [&](size_t, unsigned Worker) {
        Self->write(Self->Chunks[Worker]);
        return Error::success();
      });
}

Error SparseTensorWriter::commit() {
  if (Self->Written != Self->Promised)
    return makeFileError(Self->Path,
                         "the header declares " + Twine(Self->Promised) +
                             " entries, but " + Twine(Self->Written) +
                             " were written");
  if (Self->Gzip)
    Self->Gzip->finish();
  return Self->File.commit();
}

Error sparse::writeCOO(const COO &Entries, StringRef Path,
                       const WriteOptions &Options) {
  auto Writer = SparseTensorWriter::create(
      Path, Entries.getDimSizes(), Entries.size(), Entries.getType(), Options);
  if (!Writer)
    return Writer.takeError();
  if (Error E = Writer->append(Entries))
    return E;
  return Writer->commit();
}

Error sparse::writeExtFROSTT(COO &Entries, StringRef Path, bool Sort) {
  if (Sort)
    if (Error E = Entries.sort())
      return E;
  return writeCOO(Entries, Path, {FileFormat::FROSTT});
}
