//===- SparseTensorWriter.cpp - Tensor files, written ---------------------===//
//
// Threads format chunks at the same time and write them in order. A gzipped
// file is a single member, since some readers stop after the first.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Gzip/Gzip.h"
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

  void write(StringRef Text, bool IsLast = false) {
    if (Gzip)
      Gzip->deflate(Text, IsLast, File.os());
    else
      File.os() << Text;
  }

  OutputFile File;
  std::string Path;
  std::unique_ptr<Deflater> Gzip;
  std::vector<uint64_t> DimSizes;
  ValueType Type = ValueType::F64;
  bool WithValues = true;
  uint64_t Promised = 0, Written = 0;
  /// One for each thread.
  std::vector<LargeArray<char>> Texts;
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
    if (Error E = Deflater::create().moveInto(Self->Gzip))
      return E;
  Self->DimSizes = DimSizes;
  Self->Type = Type;
  Self->WithValues = !Options.Pattern || Format == FileFormat::FROSTT;
  Self->Promised = Count;
  Self->Texts.resize(countWorkers(Options.Threads));

  Field Values = isComplex(Type) ? Field::Complex : Field::Real;
  if (isInteger(Type))
    Values = Field::Integer;
  Self->write(formatHeader(Format, Self->WithValues ? Values : Field::Pattern,
                           DimSizes, Count));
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
      Self->Texts.size(), divideCeil(Batch.size(), ChunkSize),
      [&](size_t Chunk, unsigned Worker) {
        size_t Begin = Chunk * ChunkSize;
        return formatEntries(Batch, Begin,
                             std::min<size_t>(ChunkSize, Batch.size() - Begin),
                             Self->WithValues, Self->Texts[Worker]);
      },
      [&](size_t, unsigned Worker) {
        Self->write({Self->Texts[Worker].data(), Self->Texts[Worker].size()});
        return Error::success();
      });
}

Error SparseTensorWriter::commit() {
  if (Self->Written != Self->Promised)
    return makeFileError(Self->Path,
                         "the header declares " + Twine(Self->Promised) +
                             " entries, but " + Twine(Self->Written) +
                             " were written");
  Self->write("", /*IsLast=*/true);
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
