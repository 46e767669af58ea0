//===- LineSource.cpp - A file as blocks of whole lines -------------------===//
//
// There are three layers: the file's raw bytes, the text that they decode to,
// and lines.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/LineSource.h"

#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

Expected<std::unique_ptr<LineSource>> LineSource::open(StringRef Path) {
  Expected<InputFile> File = InputFile::open(Path);
  if (!File)
    return File.takeError();
  auto Source = std::make_unique<LineSource>(std::move(*File));
  // This one call reads all of a small file. A pipe may have little to give.
  char Start[4096];
  Expected<size_t> Count =
      Source->readRaw({Start, Source->getFileSize() ? sizeof(Start) : 2});
  if (!Count)
    return Count.takeError();
  Source->RawOffset = 0;
  if (StringRef(Start, *Count).starts_with("\x1F\x8B"))
    if (Error E = Inflater::create().moveInto(Source->Gzip))
      return E;
  return Source;
}

Expected<size_t> LineSource::readRaw(MutableArrayRef<char> Into) {
  size_t Replayed = 0;
  if (RawOffset < Recording.size()) {
    Replayed = std::min<size_t>(Into.size(), Recording.size() - RawOffset);
    std::copy_n(&Recording[RawOffset], Replayed, Into.data());
    Into = Into.drop_front(Replayed);
  }
  // Knowing where a file ends saves asking, but those in /proc claim to be
  // empty.
  uint64_t From = RawOffset + Replayed;
  if (uint64_t End = File.getSize().value_or(0))
    Into = Into.take_front(End - std::min(From, End));
  Expected<size_t> Count =
      File.getSize() ? File.readAt(Into, From) : File.read(Into);
  if (!Count)
    return Count;
  if (File.getSize() ? From == 0 : IsRecording)
    if (Error E = Recording.append(Into.take_front(*Count)))
      return E;
  RawOffset += Replayed + *Count;
  return Replayed + *Count;
}

Error LineSource::refillCompressed() {
  if (Error E = CompressedBuffer.resizeForOverwrite(64 << 10))
    return E;
  Expected<size_t> Count = readRaw(CompressedBuffer.view());
  if (!Count)
    return Count.takeError();
  Compressed = CompressedBuffer.view().take_front(*Count);
  return Error::success();
}

/// Fills \p Into unless the text ends or its gzip is damaged first.
Expected<size_t> LineSource::readText(MutableArrayRef<char> Into) {
  if (!Gzip)
    return readRaw(Into);
  MutableArrayRef<char> Room = Into;
  while (!Room.empty() && !Damage) {
    if (Compressed.empty())
      if (Error E = refillCompressed())
        return E;
    bool FileEnded = Compressed.empty();
    if (!InMember) {
      if (FileEnded)
        break;
      // Tapes and some archivers pad a file with zeros, which gzip allows.
      Compressed = Compressed.drop_while([](char C) { return C == 0; });
      if (Compressed.empty())
        continue;
      DamageOffset = RawOffset - Compressed.size();
    }
    Inflater::Status Status = Gzip->inflate(Compressed, Room);
    InMember = Status != Inflater::Status::MemberEnded;
    if (Status == Inflater::Status::Damaged) {
      Damage = "the gzip data is damaged: it fails to decode, or fails its "
               "checksum, in the member that starts";
    } else if (InMember && FileEnded && !Room.empty()) {
      Damage = "the gzip data is cut short";
      DamageOffset = RawOffset;
    }
  }
  return Into.size() - Room.size();
}

Expected<bool> LineSource::next(TextBlock &Block, size_t Wanted,
                                size_t Longest) {
  if (Offset >= Limit)
    return false;
  constexpr size_t Padding = TextBlock::Padding;
  // Clearing and filling a full block would be most of the work on a tiny file.
  if (std::optional<uint64_t> Total = getTextSize();
      Total && *Total >= RawOffset)
    Wanted = std::min<uint64_t>(Wanted, *Total - RawOffset + 1);

  size_t Size = Carried.size(), Whole = 0;
  char *Text = nullptr;
  Block.IsOverlong = false;
  while (!Whole) {
    if (Error E = Block.Buffer.reserve(Size + Wanted + 2 * Padding + 1))
      return E;
    bool IsFirst = !std::exchange(Text, Block.Buffer.data() + Padding);
    if (IsFirst)
      llvm::copy(Carried, Text);
    Expected<size_t> Count = readText({Text + Size, Wanted});
    if (!Count)
      return Count.takeError();
    Size += *Count;
    bool Ended = *Count < Wanted;
    if (Ended && !Damage && Size && Text[Size - 1] != '\n')
      Text[Size++] = '\n';
    StringRef Read(Text, Size);
    Block.IsOverlong = Size > Longest && Read.find('\n') > Longest;
    Whole = Block.IsOverlong ? Size : Read.rfind('\n') + 1;
    if (!Whole && Damage)
      return makeBinaryError(getName(), DamageOffset, Damage);
    if (!Whole && Ended)
      return false;
    Wanted = std::min(2 * Size, Longest + 1) - std::min(Size, Longest);
  }

  if (Whole > Limit - Offset && !Block.IsOverlong)
    Whole = StringRef(Text, Whole).find('\n', Limit - Offset - 1) + 1;
  Carried.truncate(0);
  if (Error E = Carried.append({Text + Whole, Text + Size}))
    return E;
  std::fill_n(Text - Padding, Padding, '\n');
  std::fill_n(Text + Whole, Padding, '\n');
  Block.Text = {Text, Whole};
  Offset += Whole;
  return true;
}

Error LineSource::unread(StringRef Rest) {
  size_t Kept = Carried.size();
  if (Error E = Carried.resizeForOverwrite(Rest.size() + Kept))
    return E;
  std::copy_backward(Carried.begin(), Carried.begin() + Kept, Carried.end());
  llvm::copy(Rest, Carried.begin());
  Offset -= Rest.size();
  return Error::success();
}

Error LineSource::restart(uint64_t Begin) {
  if (!File.getSize() && !IsRecording && RawOffset > Recording.size())
    return makeFileError(getName(), "a pipe cannot be read twice");
  Carried.truncate(0);
  Offset = Begin;
  RawOffset = Gzip ? 0 : Begin;
  if (!Gzip)
    return Error::success();

  Compressed = {};
  InMember = false;
  Damage = nullptr;
  if (Error E = Inflater::create().moveInto(Gzip))
    return E;
  char Skipped[4096];
  for (uint64_t Done = 0; Done < Begin; Done += sizeof(Skipped))
    if (Error E =
            readText({Skipped, std::min<size_t>(sizeof(Skipped), Begin - Done)})
                .takeError())
      return E;
  return Error::success();
}

Error LineSource::seek(uint64_t Begin, uint64_t End) {
  Limit = End;
  return Begin == Offset ? Error::success() : restart(Begin);
}
