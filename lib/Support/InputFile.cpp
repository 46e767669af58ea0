//===- InputFile.cpp - Files and standard input, read ---------------------===//
//
// LLVM does the reading. This adds names and errors in Quoin's form, and reads
// that do not come back short from a pipe.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/InputFile.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace quoin;
namespace fs = llvm::sys::fs;

static StringRef getInputName(StringRef Path) {
  return Path == "-" ? "<stdin>" : Path;
}

Expected<std::unique_ptr<MemoryBuffer>> quoin::readInput(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return makeSystemError(getInputName(Path), "read", Buffer.getError());
  return std::move(*Buffer);
}

void quoin::releaseInput(const MemoryBuffer &Buffer, StringRef Part) {
  if (Buffer.getBufferKind() != MemoryBuffer::MemoryBuffer_MMap)
    return;
  Align Page(sys::Process::getPageSizeEstimate());
  size_t Lead = offsetToAlignedAddr(Part.data(), Page);
  StringRef Pages = Part.substr(Lead);
  ::madvise(const_cast<char *>(Pages.data()),
            alignDown(Pages.size(), Page.value()), MADV_DONTNEED);
}

Expected<StringRef> quoin::getText(MemoryBufferRef Buffer) {
  StringRef Text = Buffer.getBuffer();
  // Without a mark, wide text shows as ASCII with a NUL beside each character.
  bool LooksWide = Text.size() >= 4 && (!Text[0] || !Text[1]) &&
                   (!Text[2] || !Text[3]) && Text.take_front(4).count('\0') < 4;
  if (LooksWide || hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return makeTextError(Buffer.getBufferIdentifier(), {1, 1},
                         "expected UTF-8 text, found UTF-16, UTF-32 or binary "
                         "data; save text as UTF-8");
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

Expected<InputFile> InputFile::open(StringRef Path) {
  InputFile File;
  File.Name = getInputName(Path).str();
  if (Path == "-") {
    File.Descriptor = fs::getStdinHandle();
    return File;
  }
  if (std::error_code EC = fs::openFileForRead(Path, File.Descriptor))
    return makeSystemError(Path, "read", EC);
  File.OwnsDescriptor = true;
  fs::file_status Status;
  if (std::error_code EC = fs::status(File.Descriptor, Status))
    return makeSystemError(Path, "read", EC);
  if (fs::is_regular_file(Status))
    File.Size = Status.getSize();
  return File;
}

InputFile::InputFile(InputFile &&Other) noexcept { *this = std::move(Other); }

InputFile &InputFile::operator=(InputFile &&Other) noexcept {
  std::swap(Name, Other.Name);
  std::swap(Size, Other.Size);
  std::swap(Descriptor, Other.Descriptor);
  std::swap(OwnsDescriptor, Other.OwnsDescriptor);
  return *this;
}

InputFile::~InputFile() {
  // fs::closeFile makes three system calls, so as to be sure of an error code.
  if (OwnsDescriptor)
    ::close(Descriptor);
}

/// Calls \p ReadSome with the count so far until \p Size bytes or the end.
static Expected<size_t> fill(StringRef Name, size_t Size,
                             function_ref<Expected<size_t>(size_t)> ReadSome) {
  size_t Done = 0;
  while (Done < Size) {
    Expected<size_t> Count = ReadSome(Done);
    if (!Count)
      return makeSystemError(Name, "read", errorToErrorCode(Count.takeError()));
    if (*Count == 0)
      break;
    Done += *Count;
  }
  return Done;
}

Expected<size_t> InputFile::read(MutableArrayRef<char> Block) {
  return fill(Name, Block.size(), [&](size_t Done) {
    return fs::readNativeFile(Descriptor, Block.drop_front(Done));
  });
}

Expected<size_t> InputFile::readAt(MutableArrayRef<char> Block,
                                   uint64_t Offset) const {
  return fill(Name, Block.size(), [&](size_t Done) {
    return fs::readNativeFileSlice(Descriptor, Block.drop_front(Done),
                                   Offset + Done);
  });
}
