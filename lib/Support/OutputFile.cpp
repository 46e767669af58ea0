//===- OutputFile.cpp - Output that is whole or absent --------------------===//
//
// llvm::writeToOutput replaces links, pipes and devices. It also takes over the
// program's signals, and keeps a record of every file for good, which makes
// writing many files quadratic. A file that gets its name last needs neither.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/OutputFile.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <climits>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace quoin;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The folder through which an open file can be given a name.
constexpr const char *OpenFiles = "/proc/self/fd/";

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

/// createUniquePath would take a '%' in a folder's name for a place to put a
/// random digit.
static std::string makeNameBeside(StringRef Destination) {
  uint64_t Random = uint64_t(sys::Process::GetRandomNumber()) << 32;
  Random |= sys::Process::GetRandomNumber();
  SmallString<128> Path(path::parent_path(Destination));
  path::append(Path, ".quoin-" + Twine::utohexstr(Random) + ".tmp");
  return Path.str().str();
}

/// Returns a new file with no name in the folder of \p Destination, or -1.
static int openUnnamed([[maybe_unused]] StringRef Destination) {
#ifdef O_TMPFILE
  SmallString<128> Folder(path::parent_path(Destination));
  path::append(Folder, ".");
  if (::access(OpenFiles, F_OK) == 0)
    return ::open(Folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

std::error_code OutputFile::openNamed() {
  Temporary = makeNameBeside(Destination);
  // Registered first, so that there is no moment at which a signal strands it.
  sys::RemoveFileOnSignal(Temporary);
  std::error_code EC =
      fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew);
  if (EC)
    sys::DontRemoveFileOnSignal(Temporary);
  return EC;
}

std::error_code OutputFile::open(bool MayBeUnnamed) {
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
  if (fs::exists(Status))
    if (std::error_code EC = fs::access(Destination, fs::AccessMode::Write))
      return EC;
  if (!MayBeUnnamed || (Descriptor = openUnnamed(Destination)) < 0)
    if (std::error_code EC = openNamed())
      return EC;
  Stream = std::make_unique<raw_fd_ostream>(Descriptor, /*shouldClose=*/true);
  // Some file systems have no permissions to keep, which is no reason to fail.
  if (fs::exists(Status))
    (void)fs::setPermissions(Descriptor, Status.permissions() & fs::all_all);
  return {};
}

Expected<OutputFile> OutputFile::create(StringRef Path, bool MayBeUnnamed) {
  OutputFile File;
  File.Name = Path.str();
  if (std::error_code EC = File.open(MayBeUnnamed))
    return makeSystemError(Path, "write", EC);
  File.Stream->SetBufferSize(size_t(64) << 10);
  return File;
}

/// A link cannot replace a file, so only a new one gets its final name here.
std::error_code OutputFile::giveName() {
  std::string Source = OpenFiles + std::to_string(Descriptor);
  auto LinkAs = [&](const std::string &Path) {
    if (::linkat(AT_FDCWD, Source.c_str(), AT_FDCWD, Path.c_str(),
                 AT_SYMLINK_FOLLOW) != 0)
      return errnoAsErrorCode();
    Temporary = Path;
    return std::error_code();
  };
  std::error_code EC = LinkAs(Destination);
  return EC == std::errc::file_exists ? LinkAs(makeNameBeside(Destination))
                                      : EC;
}

/// Puts the file in place if it is to be kept and no write has failed.
std::error_code OutputFile::close(bool Keep) {
  std::unique_ptr<raw_fd_ostream> OS = std::move(Stream);
  auto TakeError = [&] {
    // A stream destroyed with its error set ends the process.
    std::error_code EC = OS->error();
    OS->clear_error();
    return EC;
  };
  OS->flush();
  std::error_code EC = TakeError();
  if (Destination.empty())
    return EC;

  // An interrupt waits until the file has either its final name or none.
  withSignalsBlocked([&] {
    bool IsRegistered = !Temporary.empty();
    if (Keep && !EC && !IsRegistered)
      EC = giveName();
    OS->close();
    if (std::error_code Late = TakeError())
      EC = Late;
    if (Keep && !EC && Temporary != Destination)
      EC = fs::rename(Temporary, Destination);
    if ((!Keep || EC) && !Temporary.empty())
      (void)fs::remove(Temporary);
    if (IsRegistered)
      sys::DontRemoveFileOnSignal(Temporary);
  });
  return EC;
}

Error OutputFile::commit() {
  assert(Stream && "committed twice");
  if (std::error_code EC = close(/*Keep=*/true))
    return makeSystemError(Name == "-" ? "<stdout>" : Name, "write", EC);
  return Error::success();
}

OutputFile::~OutputFile() {
  if (Stream)
    (void)close(/*Keep=*/false);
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
