//===- ProfileHelpers.h - Profiles for tests --------------------*- C++ -*-===//
//
// Tests state profiles as text, which is short, and compare them as text, which
// is sorted and shows where two differ.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_SAMPLECONTEXT_PROFILEHELPERS_H
#define QUOIN_UNITTESTS_SAMPLECONTEXT_PROFILEHELPERS_H

#include "Support/ErrorChecks.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/ProfileWriter.h"
#include "quoin/Support/InputFile.h"
#include <random>

namespace quoin::sampleprof {

/// Reads \p Bytes as the file "in".
inline llvm::Expected<SampleProfile> tryRead(llvm::StringRef Bytes,
                                             const ReadOptions &Options = {}) {
  return readProfile(llvm::MemoryBufferRef(Bytes, "in"), Options);
}

inline SampleProfile fromBytes(llvm::StringRef Bytes,
                               const ReadOptions &Options = {}) {
  return valueOf(tryRead(Bytes, Options));
}

inline llvm::Expected<std::string> tryWrite(const SampleProfile &Profile,
                                            const WriteOptions &Options = {}) {
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  if (llvm::Error E = writeProfile(Profile, OS, Options))
    return E;
  return Bytes;
}

inline WriteOptions inFormat(ProfileFormat Format) {
  WriteOptions Options;
  Options.Format = Format;
  return Options;
}

inline std::string asText(const SampleProfile &Profile) {
  return valueOf(tryWrite(Profile, inFormat(ProfileFormat::Text)));
}

/// Returns the bytes of the file \p Name in test/SampleContext/Inputs.
inline std::string loadCase(llvm::StringRef Name) {
  return valueOf(readInput(QUOIN_TEST_DIR "/Inputs/" + Name.str()))
      ->getBuffer()
      .str();
}

/// Returns an unsorted profile of \p Records records, with contexts or else
/// inlinees. It has few names and places, so that they repeat and recur.
inline std::string makeRandomText(unsigned Seed, bool Contexts,
                                  unsigned Records = 40) {
  std::mt19937 Random(Seed);
  auto Number = [&](unsigned Limit) {
    return std::to_string(Random() % Limit);
  };
  auto Name = [&] { return "f" + Number(3 + Records / 10); };
  auto Place = [&] {
    return Number(4) + (Random() % 3 ? "" : "." + Number(3));
  };
  std::string Text;
  for (unsigned Record = 0; Record < Records; ++Record) {
    std::string Header = Name();
    for (unsigned Callers = Contexts ? Random() % 4 : 0; Callers; --Callers)
      Header.insert(0, "f" + Number(2) + ":" + Number(2) + " @ ");
    Text += Contexts ? "[" + Header + "]" : Header;
    Text += ":" + Number(1000) + ":" + Number(10) + "\n";
    for (unsigned Depth = 1, Lines = Random() % 12; Lines; --Lines) {
      Text += std::string(Depth, ' ') + Place() + ": ";
      unsigned Kind = Random() % 8;
      if (Kind < 2 && !Contexts) {
        Text += Name() + ":" + Number(500) + "\n";
        ++Depth;
        continue;
      }
      Text +=
          Kind == 2 ? "vtables V" + Number(3) + ":" + Number(9) : Number(1000);
      for (unsigned Targets = Random() % 3; Targets; --Targets)
        Text += " " + Name() + ":" + Number(4);
      Text += "\n";
      Depth -= Depth > 1 && Random() % 2;
    }
  }
  return Text;
}

} // namespace quoin::sampleprof

#endif // QUOIN_UNITTESTS_SAMPLECONTEXT_PROFILEHELPERS_H
