//===- OutputFile.cpp - Output that is whole or absent --------------------===//
//
// llvm::writeToOutput replaces links, pipes and devices, and TempFile takes a
// '%' in a folder's name for a place to put a random digit. So we choose the
// destination and the temporary name, and leave the rest to LLVM.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/OutputFile.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <climits>
#include <unistd.h>

using namespace llvm;
using namespace quoin;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Returns the name at the end of the symbolic links from \p Path, which need
/// not exist. Returns nothing if they lead to an open descriptor, as
/// /dev/stdout does: whoever opened that file would not see its replacement.
static std::optional<std::string> followLinks(StringRef Path) {
  std::string Current = Path.str();
  char Buffer[PATH_MAX];
  ssize_t Length;
  while ((Length = ::readlink(Current.c_str(), Buffer, sizeof(Buffer))) > 0) {
    StringRef Target(Buffer, Length);
    SmallString<128> Next(path::parent_path(Current)), Folder;
    if (!fs::real_path(Next, Folder) && Folder.starts_with("/proc/"))
      return std::nullopt;
    if (path::is_absolute(Target))
      Next.clear();
    path::append(Next, Target);
    Current = Next.str().str();
  }
  return Current;
}

std::error_code OutputFile::openTemporary() {
  // createUniquePath would make a system call for each digit.
  uint64_t Random = uint64_t(sys::Process::GetRandomNumber()) << 32;
  Random |= sys::Process::GetRandomNumber();
  SmallString<128> Path(path::parent_path(Destination));
  path::append(Path, ".quoin-" + Twine::utohexstr(Random) + ".tmp");
  // Registered first, so that there is no moment at which a signal strands it.
  sys::RemoveFileOnSignal(Path);
  int Descriptor;
  if (std::error_code EC =
          fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew)) {
    sys::DontRemoveFileOnSignal(Path);
    return EC;
  }
  Temporary = Path.str().str();
  Stream = std::make_unique<raw_fd_ostream>(Descriptor, /*shouldClose=*/true);
  return {};
}

std::error_code OutputFile::open() {
  fs::file_status Status;
  if (Name != "-") {
    // This also refuses a loop of links, before followLinks can enter it.
    std::error_code EC = fs::status(Name, Status);
    if (EC && (Name.empty() || EC != std::errc::no_such_file_or_directory))
      return EC;
    if (EC || fs::is_regular_file(Status))
      Destination = followLinks(Name).value_or("");
  }

  if (Destination.empty()) {
    std::error_code EC;
    Stream = std::make_unique<raw_fd_ostream>(Name, EC, fs::OF_Append);
    return EC;
  }
  if (!fs::exists(Status))
    return openTemporary();
  if (std::error_code EC = fs::access(Destination, fs::AccessMode::Write))
    return EC;
  if (std::error_code EC = openTemporary())
    return EC;
  // Some file systems have no permissions to keep, which is no reason to fail.
  (void)fs::setPermissions(Temporary, Status.permissions() & fs::all_all);
  return {};
}

Expected<OutputFile> OutputFile::create(StringRef Path) {
  OutputFile File;
  File.Name = Path.str();
  if (std::error_code EC = File.open())
    return makeSystemError(Path, "write", EC);
  File.Stream->SetBufferSize(size_t(64) << 10);
  return File;
}

/// Closes the stream, and returns the error of any write that failed.
std::error_code OutputFile::close() {
  Stream->flush();
  if (!Temporary.empty())
    Stream->close();
  std::error_code EC = Stream->error();
  // A stream destroyed with its error set ends the process.
  Stream->clear_error();
  Stream.reset();
  return EC;
}

Error OutputFile::commit() {
  assert(Stream && "committed twice");
  std::error_code EC = close();
  if (!Temporary.empty()) {
    if (!EC)
      EC = fs::rename(Temporary, Destination);
    if (EC)
      (void)fs::remove(Temporary);
    sys::DontRemoveFileOnSignal(Temporary);
  }
  if (EC)
    return makeSystemError(Name == "-" ? "<stdout>" : Name, "write", EC);
  return Error::success();
}

OutputFile::~OutputFile() {
  if (!Stream)
    return;
  (void)close();
  if (!Temporary.empty()) {
    (void)fs::remove(Temporary);
    sys::DontRemoveFileOnSignal(Temporary);
  }
}

Error quoin::writeOutput(StringRef Path,
                         function_ref<Error(raw_ostream &)> Write) {
  Expected<OutputFile> File = OutputFile::create(Path);
  if (!File)
    return File.takeError();
  if (Error E = Write(File->os()))
    return E;
  return File->commit();
}
