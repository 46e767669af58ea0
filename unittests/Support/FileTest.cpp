//===- FileTest.cpp - Reading and writing files ---------------------------===//
//
// Full disks and closed pipes are tested through the tools.
//
//===----------------------------------------------------------------------===//

#include "Support/ScratchFolder.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace quoin;
namespace fs = llvm::sys::fs;

static int countEntries(const ScratchFolder &Folder) {
  std::error_code EC;
  int Count = 0;
  for (fs::directory_iterator It(Folder.path(""), EC), End; It != End;
       It.increment(EC))
    ++Count;
  return Count;
}

TEST(InputFile, ReadsBlocksAndSlices) {
  ScratchFolder Folder;
  InputFile File = valueOf(InputFile::open(Folder.write("in", "abcdefg")));
  EXPECT_EQ(File.getSize(), 7u);
  char Block[4];
  EXPECT_EQ(StringRef(Block, valueOf(File.read(Block))), "abcd");
  EXPECT_EQ(StringRef(Block, valueOf(File.readAt(Block, 1))), "bcde");
  EXPECT_EQ(StringRef(Block, valueOf(File.read(Block))), "efg");
  EXPECT_EQ(valueOf(File.read(Block)), 0u);
}

TEST(InputFile, NamesAMissingFile) {
  const char *Message =
      "no/such: error: cannot read: No such file or directory";
  EXPECT_EQ(messageOf(InputFile::open("no/such")), Message);
  EXPECT_EQ(messageOf(readInput("no/such")), Message);
}

TEST(InputFile, ReleasedBytesStayReadable) {
  ScratchFolder Folder;
  for (size_t Size : {10, 100'001}) {
    std::string Contents(Size, 'x');
    auto Buffer = valueOf(readInput(Folder.write("in", Contents)));
    releaseInput(*Buffer, Buffer->getBuffer().drop_front(3));
    EXPECT_EQ(Buffer->getBuffer(), Contents);
  }
}

TEST(InputFile, TextIsUTF8) {
  EXPECT_EQ(valueOf(getText({"\xEF\xBB\xBFhi", "f"})), "hi");
  EXPECT_EQ(valueOf(getText({"", "f"})), "");
  for (const char *Wide :
       {"\xFF\xFEh\0", "\xFE\xFF\0h", "h\0i\0", "\0h\0i", "h\0\0\0"})
    EXPECT_EQ(messageOf(getText({StringRef(Wide, 4), "f"})),
              "f:1:1: error: expected UTF-8 text, found UTF-16, UTF-32 or "
              "binary data; save text as UTF-8");
}

TEST(InputFile, ForeignFilesAreNamed) {
  std::string Tar(257, 'x');
  for (const auto &[Start, Kind] :
       {std::pair<std::string, StringRef>("\x1F\x8B\x08", "gzip data"),
        {"BZh91AY&SY", "bzip2 data"},
        {"BZh9\x17rE8P\x90", "bzip2 data"},
        {{"\3757zXZ", 6}, "xz data"},
        {"MATLAB 5.0 MAT-file, Platform: GLNXA64", "a MATLAB file"},
        {Tar + "ustar" + '\0' + "00", "a tar archive"},
        {Tar + "ustar  " + '\0', "a tar archive"},
        // Text that only starts like one of those.
        {"MATLAB: 1", ""},
        {"BZh:1:0", ""},
        {"id: 1AY&SY", ""},
        {"// Source: MAT-file, Platform: GLNXA64", ""},
        {Tar + "ustard", ""},
        {"", ""}})
    EXPECT_EQ(describeForeignFile(Start).split(';').first, Kind);
}

TEST(OutputFile, AFailureLeavesTheOldFile) {
  ScratchFolder Folder;
  Error E = writeOutput(Folder.write("out", "old"), [](raw_ostream &OS) {
    OS << "new";
    OS.flush();
    return createStringError(inconvertibleErrorCode(), "stop");
  });
  EXPECT_EQ(messageOf(std::move(E)), "stop");
  EXPECT_EQ(Folder.read("out"), "old");
  EXPECT_EQ(countEntries(Folder), 1);
}

namespace quoin {
/// The parameter says whether the temporary file may be one without a name.
class OutputFileTest : public testing::TestWithParam<bool> {
protected:
  OutputFile start(StringRef Name) const {
    OutputFile File =
        valueOf(OutputFile::create(Folder.path(Name), GetParam()));
    File.os() << "new";
    File.os().flush();
    return File;
  }

  ScratchFolder Folder;
};
} // namespace quoin

INSTANTIATE_TEST_SUITE_P(Temporaries, OutputFileTest, testing::Bool());

TEST_P(OutputFileTest, AppearsOnlyWhenCommitted) {
  start("out");
  EXPECT_EQ(countEntries(Folder), 0);
  OutputFile File = start("out");
  EXPECT_FALSE(fs::exists(Folder.path("out")));
  EXPECT_EQ(messageOf(File.commit()), "");
  EXPECT_EQ(Folder.read("out"), "new");
  EXPECT_EQ(countEntries(Folder), 1);
}

TEST_P(OutputFileTest, AnInterruptLeavesTheOldFile) {
  Folder.write("out", "old");
  auto Interrupt = [&](int Signal) {
    // The shell that runs the tests may have set the signal to be ignored.
    llvm::sys::unregisterHandlers();
    std::signal(Signal, SIG_DFL);
    OutputFile File = start("out");
    std::raise(Signal);
  };
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EXIT(Interrupt(Signal), testing::KilledBySignal(Signal), "");
    EXPECT_EQ(Folder.read("out"), "old");
    EXPECT_EQ(countEntries(Folder), 1);
  }
}

TEST_P(OutputFileTest, AFailedCommitLeavesNoTemporaryFile) {
  OutputFile File = start("out");
  ASSERT_FALSE(fs::create_directory(Folder.path("out")));
  EXPECT_EQ(messageOf(File.commit()),
            Folder.path("out") + ": error: cannot write: Is a directory");
  EXPECT_EQ(countEntries(Folder), 1);
}

TEST_P(OutputFileTest, KeepsPermissions) {
  std::string Path = Folder.write("out", "old");
  ASSERT_FALSE(fs::setPermissions(Path, fs::owner_read | fs::owner_write));
  EXPECT_EQ(messageOf(start("out").commit()), "");
  EXPECT_EQ(Folder.read("out"), "new");
  EXPECT_EQ(*fs::getPermissions(Path), fs::owner_read | fs::owner_write);
}

TEST(OutputFile, WritesThroughLinks) {
  ScratchFolder Folder;
  ASSERT_FALSE(fs::create_link("second", Folder.path("first")));
  ASSERT_FALSE(fs::create_link(Folder.path("target"), Folder.path("second")));
  for (const char *Contents : {"made", "replaced"}) {
    Folder.write("first", Contents);
    EXPECT_EQ(Folder.read("target"), Contents);
    EXPECT_TRUE(fs::is_symlink_file(Folder.path("first")));
    EXPECT_EQ(countEntries(Folder), 3);
  }
}

TEST(OutputFile, WritesIntoAPipe) {
  ScratchFolder Folder;
  ASSERT_EQ(::mkfifo(Folder.path("pipe").c_str(), 0600), 0);
  int Reader = ::open(Folder.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  Folder.write("pipe", "abc");
  char Block[8];
  EXPECT_EQ(::read(Reader, Block, sizeof(Block)), 3);
  ::close(Reader);
}

TEST(OutputFile, RefusesWhatCannotBeWritten) {
  ScratchFolder Folder;
  ASSERT_FALSE(fs::create_link("loop", Folder.path("loop")));
  for (auto [Name, Reason] : {std::pair("no/out", "No such file or directory"),
                              {"", "Is a directory"},
                              {"loop", "Too many levels of symbolic links"}})
    EXPECT_EQ(messageOf(OutputFile::create(Folder.path(Name))),
              Folder.path(Name) + ": error: cannot write: " + Reason);
}
