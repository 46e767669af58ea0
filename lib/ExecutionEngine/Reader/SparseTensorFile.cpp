//===- SparseTensorFile.cpp - Tensor files, read --------------------------===//
//
// The public ways to read a file, each a consumer for readBody.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Reader/Batch.h"
#include "ExecutionEngine/Reader/BodyReader.h"
#include "ExecutionEngine/Reader/LineSource.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

struct SparseTensorFile::State {
  static Expected<SparseTensorFile> open(StringRef Path);
  Error checkType(ValueType Type) const;
  Expected<BodyPlan> makePlan(const ReadOptions &Options) const;
  Expected<uint64_t> read(const BodyPlan &Plan,
                          function_ref<Error(COO &)> Consume);
  Error scanShape(unsigned Threads);
  Error seekPart(uint64_t Index, uint64_t Count);
  Expected<FilePart> collect(const BodyPlan &Plan, ArrayRef<unsigned> Order,
                             uint64_t NumParts);
  void findCulprit(OverflowError &Found, Encoding Format);

  std::unique_ptr<LineSource> Source;
  Header Head;
};

SparseTensorFile::SparseTensorFile(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
SparseTensorFile::SparseTensorFile(SparseTensorFile &&) noexcept = default;
SparseTensorFile &
SparseTensorFile::operator=(SparseTensorFile &&) noexcept = default;
SparseTensorFile::~SparseTensorFile() = default;

Expected<SparseTensorFile> SparseTensorFile::State::open(StringRef Path) {
  auto Self = std::make_unique<State>();
  if (Error E = LineSource::open(Path).moveInto(Self->Source))
    return E;
  if (Error E = readHeader(*Self->Source).moveInto(Self->Head))
    return E;
  return SparseTensorFile(std::move(Self));
}

Expected<SparseTensorFile> SparseTensorFile::open(StringRef Path,
                                                  unsigned Threads) {
  Expected<SparseTensorFile> File = State::open(Path);
  if (!File)
    return File;
  if (File->Self->Head.HasShape)
    File->Self->Source->stopRecording();
  else if (Error E = File->Self->scanShape(Threads))
    return E;
  return File;
}

Expected<SparseTensorFile> SparseTensorFile::openWithoutScan(StringRef Path) {
  Expected<SparseTensorFile> File = State::open(Path);
  if (File)
    File->Self->Source->stopRecording();
  return File;
}

StringRef SparseTensorFile::getFilename() const {
  return Self->Source->getName();
}
FileKind SparseTensorFile::getKind() const { return Self->Head.Kind; }
Field SparseTensorFile::getField() const { return Self->Head.Values; }
Symmetry SparseTensorFile::getSymmetry() const { return Self->Head.Mirror; }
bool SparseTensorFile::isCompressed() const {
  return Self->Source->isCompressed();
}
uint64_t SparseTensorFile::getNNZ() const { return Self->Head.Count; }
ArrayRef<uint64_t> SparseTensorFile::getDimSizes() const {
  return Self->Head.DimSizes;
}

Error SparseTensorFile::checkShape(ArrayRef<uint64_t> Shape) const {
  auto Refuse = [&](const Twine &Message) {
    uint64_t Line = Self->Head.SizeLine;
    return makeTextError(getFilename(), {Line, Line != 0}, Message);
  };
  if (Shape.size() != getRank())
    return Refuse("expected a tensor of rank " + Twine(Shape.size()) +
                  ", found one of rank " + Twine(getRank()));
  for (auto [Dim, Size] : enumerate(Shape))
    if (Size != 0 && Size != getDimSize(Dim))
      return Refuse("expected size " + Twine(Size) + " in dimension " +
                    Twine(Dim) + ", found the shape " +
                    formatShape(getDimSizes()));
  return Error::success();
}

Error SparseTensorFile::State::checkType(ValueType Type) const {
  if (Head.Values != Field::Complex || isComplex(Type))
    return Error::success();
  return makeTextError(Source->getName(), {Head.FieldLine, 1},
                       "the values are complex, so they cannot be read as " +
                           getValueTypeName(Type));
}

Error SparseTensorFile::checkType(ValueType Type) const {
  return Self->checkType(Type);
}

Error SparseTensorFile::checkNumListed(uint64_t Total) const {
  return checkCount(getFilename(), Self->Head, Total);
}

Expected<BodyPlan>
SparseTensorFile::State::makePlan(const ReadOptions &Options) const {
  BodyPlan Plan;
  Plan.Threads = Options.Threads;
  if (Options.Type)
    Plan.Type = *Options.Type;
  else if (Head.Values == Field::Integer)
    Plan.Type = ValueType::I64;
  else if (Head.Values == Field::Complex)
    Plan.Type = ValueType::C64;
  if (Error E = checkType(Plan.Type))
    return E;
  if (!Options.Order.empty())
    if (Error E = COO(Head.DimSizes, Plan.Type).permute(Options.Order))
      return placeInFile(Source->getName(), std::move(E));
  return Plan;
}

/// Runs \p Plan, and learns from it the shape of a file that declares none.
Expected<uint64_t>
SparseTensorFile::State::read(const BodyPlan &Plan,
                              function_ref<Error(COO &)> Consume) {
  if (Plan.IsWhole)
    if (Error E = Source->seek(Head.BodyOffset))
      return E;
  auto Sizes = to_vector<4>(Head.DimSizes);
  Expected<uint64_t> Count = readBody(*Source, Head, Plan, [&](COO &Batch) {
    for (auto [Size, Seen] : zip_equal(Sizes, Batch.getDimSizes()))
      Size = std::max(Size, Seen);
    return Consume(Batch);
  });
  if (Count && !Head.HasShape && Plan.IsWhole && Plan.Step == 1) {
    llvm::copy(Sizes, Head.DimSizes.begin());
    Head.Count = *Count;
    Head.HasShape = true;
  }
  return Count;
}

Error SparseTensorFile::State::scanShape(unsigned Threads) {
  if (Head.HasShape)
    return Error::success();
  BodyPlan Plan;
  Plan.Threads = Threads;
  return read(Plan, [](COO &) { return Error::success(); }).takeError();
}

/// Changes the values of \p Entries from F64 to I64, if none is altered by it.
static bool makeIntegers(COO &Entries) {
  auto IsExact = [](double Value) {
    return std::fabs(Value) < 0x1p53 && Value == std::trunc(Value) &&
           !isNegativeZero(Value);
  };
  if (!all_of(Entries.getValues<double>(), IsExact))
    return false;
  Entries.castValues<double, int64_t>();
  return true;
}

/// Appends \p Batch, where either side may be I64 while the other is F64. The
/// result is I64 only if every value is an integer.
static Error appendMixed(COO &All, const COO &Batch, bool &HasFractions) {
  if (Batch.getType() == All.getType())
    return All.append(Batch);
  COO Copy(Batch.getDimSizes(), Batch.getType());
  if (Error E = Copy.append(Batch))
    return E;
  bool BatchIsReal = Batch.getType() == ValueType::F64;
  HasFractions = HasFractions || !makeIntegers(BatchIsReal ? Copy : All);
  if (HasFractions)
    (BatchIsReal ? All : Copy).castValues<int64_t, double>();
  return All.append(Copy);
}

Expected<FilePart> SparseTensorFile::State::collect(const BodyPlan &Plan,
                                                    ArrayRef<unsigned> Order,
                                                    uint64_t NumParts) {
  // The declared count is believed only as far as the file's size bears it out.
  // Room for the rest comes as entries arrive.
  uint64_t Bytes =
      Source->getFileSize().value_or(0) * (Source->isCompressed() ? 4 : 1);
  uint64_t Likely = Bytes / (2 * Head.getNumTokens());
  Likely = Head.HasShape ? std::min(Likely, Head.Count) : Likely / 2;
  FilePart Part{COO(Head.DimSizes, Plan.Type), 0};
  consumeError(Part.Entries.reserve(
      Likely / NumParts * (Head.Mirror == Symmetry::General ? 1 : 2)));

  bool HasFractions = false;
  if (Error E =
          read(Plan, [&](COO &Batch) {
            return placeInFile(Source->getName(),
                               appendMixed(Part.Entries, Batch, HasFractions));
          }).moveInto(Part.NumListed))
    return E;
  if (!Order.empty())
    cantFail(Part.Entries.permute(Order));
  return Part;
}

Expected<COO> SparseTensorFile::readCOO(const ReadOptions &Options) {
  Expected<BodyPlan> Plan = Self->makePlan(Options);
  if (!Plan)
    return Plan.takeError();
  Plan->KeepLargeIntegers = !Options.Type && getField() == Field::Real &&
                            getKind() >= FileKind::ExtendedFROSTT;
  Expected<FilePart> Whole = Self->collect(*Plan, Options.Order, 1);
  if (!Whole)
    return Whole.takeError();
  return std::move(Whole->Entries);
}

Expected<SparseTensorStorage>
SparseTensorFile::readStorage(const Encoding &Format,
                              const ReadOptions &Options) {
  Expected<COO> Entries = readCOO(Options);
  if (!Entries)
    return Entries.takeError();
  auto Storage = SparseTensorStorage::fromCOO(std::move(*Entries), Format,
                                              Options.Threads);
  if (!Storage)
    return locateError(Storage.takeError(), Format, Options.Order);
  return Storage;
}

/// Moves \p Found to the first entry that overflows \p Format, if the file can
/// be read again.
void SparseTensorFile::State::findCulprit(OverflowError &Found,
                                          Encoding Format) {
  BodyPlan Plan;
  if (Found.What == OverflowError::Sum)
    Plan.Type = Found.Type;
  else if (Head.Values == Field::Complex)
    Plan.Type = ValueType::C64;
  Plan.FindCulprit = makeCulpritFinder(Found, std::move(Format));
  consumeError(handleErrors(
      read(Plan, [](COO &) { return Error::success(); }).takeError(),
      [&](const InputError &Located) {
        if (Located.Position.Line != 0)
          static_cast<InputError &>(Found) = Located;
      }));
}

Error SparseTensorFile::locateError(Error E, const Encoding &Format,
                                    ArrayRef<unsigned> Order) {
  if (!E)
    return E;
  Encoding InFile = Format;
  for (Level &L : InFile.Levels)
    if (L.Dim < Order.size())
      L.Dim = Order[L.Dim];
  auto Locate = [&](std::unique_ptr<InputError> Info) {
    auto BlameLine = [&](uint64_t Line) { Info->Position = {Line, Line != 0}; };
    if (errorToBool(InFile.getLvlSizes(getDimSizes()).takeError())) {
      BlameLine(Self->Head.SizeLine);
    } else if (Info->isA(OverflowError::classID())) {
      auto &Found = static_cast<OverflowError &>(*Info);
      if (Found.What == OverflowError::Count)
        BlameLine(Self->Head.CountLine);
      else
        Self->findCulprit(Found, InFile);
    }
    return Error(std::move(Info));
  };
  return handleErrors(placeInFile(getFilename(), std::move(E)), Locate);
}

Error SparseTensorFile::readBatches(function_ref<Error(const COO &)> Consume,
                                    const ReadOptions &Options) {
  Expected<BodyPlan> Plan = Self->makePlan(Options);
  if (!Plan)
    return Plan.takeError();
  std::vector<unsigned> Inverse(Options.Order.size());
  for (auto [To, From] : enumerate(Options.Order))
    Inverse[From] = To;
  auto Present = [&](COO &Batch) {
    if (Inverse.empty())
      return Consume(Batch);
    cantFail(Batch.permute(Options.Order));
    Error E = Consume(Batch);
    cantFail(Batch.permute(Inverse));
    return E;
  };
  return Self->read(*Plan, Present).takeError();
}

/// Goes to the lines that start in share \p Index of the body's bytes.
Error SparseTensorFile::State::seekPart(uint64_t Index, uint64_t Count) {
  uint64_t Bytes =
      std::max(*Source->getTextSize(), Head.BodyOffset) - Head.BodyOffset;
  auto GetStart = [&](uint64_t Part) {
    return Head.BodyOffset + Bytes / Count * Part +
           std::min(Part, Bytes % Count);
  };
  uint64_t Begin = GetStart(Index);
  if (Begin != Head.BodyOffset) {
    // The line that holds the byte before this share belongs to an earlier one.
    TextBlock Earlier;
    if (Error E = Source->seek(Begin - 1, Begin))
      return E;
    if (Error E = Source->next(Earlier, 4096).takeError())
      return E;
    Begin = Source->tell();
  }
  return Source->seek(Begin, GetStart(Index + 1));
}

Expected<FilePart> SparseTensorFile::readPart(uint64_t Index, uint64_t Count,
                                              const ReadOptions &Options) {
  if (Index >= Count)
    return makeFileError(getFilename(), "there is no part " + Twine(Index) +
                                            " of " + Twine(Count) +
                                            "; parts count from 0");
  Expected<BodyPlan> Plan = Self->makePlan(Options);
  if (!Plan)
    return Plan.takeError();
  if (Self->Source->getTextSize() && getKind() != FileKind::Array) {
    Plan->IsWhole = false;
    if (Error E = Self->seekPart(Index, Count))
      return E;
  } else {
    Plan->First = Index;
    Plan->Step = Count;
  }
  return Self->collect(*Plan, Options.Order, Count);
}

Expected<std::vector<uint64_t>>
sparse::readSparseTensorShape(StringRef Path, unsigned Threads) {
  Expected<SparseTensorFile> File = SparseTensorFile::openWithoutScan(Path);
  if (!File)
    return File.takeError();
  if (File->getKind() == FileKind::PlainFROSTT)
    if (Error E =
            File->readBatches([](const COO &) { return Error::success(); },
                              {std::nullopt, {}, Threads}))
      return E;
  return File->getDimSizes().vec();
}

Expected<StringRef> sparse::getTensorFilename(uint64_t Id) {
  std::string Name = "TENSOR" + std::to_string(Id);
  if (const char *Path = std::getenv(Name.c_str()))
    return Path;
  return makeError("the environment variable " + Name +
                   " is not set; it should name a tensor file");
}
