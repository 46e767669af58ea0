//===- MergeInputs.cpp - The files that merge reads -----------------------===//
//
// A missing file is a mistake in the command and not a bad profile, so as in
// llvm-profdata it is an error in every failure mode.
//
//===----------------------------------------------------------------------===//

#include "MergeInputs.h"
#include "Common/Tool.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;
namespace fs = llvm::sys::fs;

Error tool::forEachLine(StringRef Path,
                        function_ref<Error(MemoryBufferRef, StringRef)> Take) {
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Path);
  if (!File)
    return File.takeError();
  Expected<StringRef> Text = getText(**File);
  if (!Text)
    return Text.takeError();
  if (size_t Nul = Text->find('\0'); Nul != StringRef::npos)
    return makeTextError(**File, Text->data() + Nul,
                         "expected text, found a NUL byte");
  for (StringRef Line : split(*Text, '\n'))
    if (!Line.trim().empty())
      if (Error E = Take(**File, Line.trim()))
        return E;
  return Error::success();
}

static Error addInput(std::vector<WeightedFile> &Inputs, WeightedFile Input) {
  fs::file_status Status;
  if (Input.Path != "-")
    if (std::error_code EC = fs::status(Input.Path, Status))
      return makeSystemError(Input.Path, "read", EC);
  if (!fs::is_directory(Status)) {
    Inputs.push_back(std::move(Input));
    return Error::success();
  }
  // The first checksum wins, so the order must not be the file system's.
  std::vector<std::string> Paths;
  std::error_code EC;
  for (fs::recursive_directory_iterator Entry(Input.Path, EC), End;
       Entry != End && !EC; Entry.increment(EC))
    if (fs::is_regular_file(Entry->path()))
      Paths.push_back(Entry->path());
  if (EC)
    return makeSystemError(Input.Path, "read", EC);
  llvm::sort(Paths);
  for (std::string &Path : Paths)
    Inputs.push_back({std::move(Path), Input.Weight});
  return Error::success();
}

static std::optional<WeightedFile> parseWeighted(StringRef Text) {
  auto [Number, Path] = Text.split(',');
  uint64_t Weight = 0;
  if (Number.trim().getAsInteger(10, Weight) || Weight == 0 || Path.empty())
    return std::nullopt;
  return WeightedFile{(fs::exists(Path) ? Path : Path.ltrim()).str(), Weight};
}

static std::string explainBadWeight(StringRef Text) {
  return "input weight must be a positive integer: expected 'WEIGHT,FILE', "
         "found " +
         quote(Text);
}

Expected<std::vector<WeightedFile>>
tool::collectInputs(ArrayRef<std::string> Plain, ArrayRef<std::string> Weighted,
                    StringRef ListPath) {
  std::vector<WeightedFile> Inputs;
  for (const std::string &Path : Plain)
    if (Error E = addInput(Inputs, {Path}))
      return E;
  for (StringRef Text : Weighted) {
    std::optional<WeightedFile> Input = parseWeighted(Text);
    if (Error E = Input ? addInput(Inputs, *Input)
                        : makeError(explainBadWeight(Text)))
      return E;
  }
  auto AddLine = [&](MemoryBufferRef List, StringRef Line) -> Error {
    if (Line.starts_with("#"))
      return Error::success();
    if (std::optional<WeightedFile> Input = parseWeighted(Line))
      return addInput(Inputs, *Input);
    if (Line.contains(',') && !fs::exists(Line))
      return makeTextError(List, Line.data(), explainBadWeight(Line));
    return addInput(Inputs, {Line.str()});
  };
  if (!ListPath.empty())
    if (Error E = forEachLine(ListPath, AddLine))
      return E;
  if (Inputs.empty())
    return makeError(
        "no input files specified; try 'quoin-profdata merge --help'");
  return Inputs;
}
