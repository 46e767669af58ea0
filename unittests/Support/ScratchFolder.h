//===- ScratchFolder.h - Files that last for one test -----------*- C++ -*-===//
//
// The folder's name holds a space, an accent and a '%', so that every test that
// writes a file also tests such paths.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_SUPPORT_SCRATCHFOLDER_H
#define QUOIN_UNITTESTS_SUPPORT_SCRATCHFOLDER_H

#include "Support/ErrorChecks.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/OutputFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

namespace quoin {

/// A new, empty folder that is removed with its contents at the end.
class ScratchFolder {
public:
  ScratchFolder() {
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("quoin", Root));
    EXPECT_FALSE(llvm::sys::fs::create_directory(path("")));
  }
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder() { (void)llvm::sys::fs::remove_directories(Root); }

  /// Returns the path of \p Name in the folder.
  std::string path(llvm::StringRef Name) const {
    return (Root + "/100% caf\xC3\xA9/" + Name).str();
  }

  /// Writes the file \p Name and returns its path.
  std::string write(llvm::StringRef Name, llvm::StringRef Contents) const {
    EXPECT_EQ(messageOf(writeOutput(path(Name),
                                    [&](llvm::raw_ostream &OS) {
                                      OS << Contents;
                                      return llvm::Error::success();
                                    })),
              "");
    return path(Name);
  }

  /// Returns what the file \p Name holds.
  std::string read(llvm::StringRef Name) const {
    return valueOf(readInput(path(Name)))->getBuffer().str();
  }

private:
  llvm::SmallString<128> Root;
};

} // namespace quoin

#endif // QUOIN_UNITTESTS_SUPPORT_SCRATCHFOLDER_H
