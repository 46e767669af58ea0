//===- NameTable.h - Each function name, stored once ------------*- C++ -*-===//
//
// A profile repeats a few thousand names millions of times. Storing each once
// lets everything else hold a four-byte index and compare names as integers.
// Equal hashes never stand in for equal names: a collision would silently
// credit one function with another's samples. The one exception is a name that
// a file gives only as its MD5, which is the same function as the name with
// that MD5.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_NAMETABLE_H
#define QUOIN_SAMPLECONTEXT_NAMETABLE_H

#include "quoin/SampleContext/IndexTable.h"
#include "quoin/Support/Arena.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace quoin::sampleprof {

/// An index into the NameTable that issued it. Ids count up from zero in order
/// of first use.
enum class NameId : uint32_t { None = UINT32_MAX };

/// Owns its names. Const members may be called from several threads at once.
///
/// A name that spells a decimal number of 2^32 or more is taken as an MD5,
/// because that is how text profiles write them.
class NameTable {
public:
  /// Returns the id of \p Name, adding it if new.
  NameId intern(llvm::StringRef Name) { return intern(Name, hash(Name)); }
  /// The same, for a caller that already has `hash(Name)`.
  NameId intern(llvm::StringRef Name, uint64_t Hash);
  /// Gets ready to look up a name that has \p Hash.
  void prefetch(uint64_t Hash) const { ByText.prefetch(Hash); }
  /// Returns the id of the name whose MD5 is \p MD5, adding it if new.
  NameId internMD5(uint64_t MD5);
  /// Returns the id here of what \p Other calls \p Id, adding it if new.
  NameId intern(const NameTable &Other, NameId Id);

  /// Returns the id of \p Name, or None. Also finds a name that is stored only
  /// as its MD5.
  NameId find(llvm::StringRef Name) const;
  /// Returns the id here of what \p Other calls \p Id, or None. An MD5 finds a
  /// spelled name only in a table that has MD5 names.
  NameId find(const NameTable &Other, NameId Id) const;

  /// Whether the name's spelling is known, and not just its MD5.
  bool isSpelled(NameId Id) const { return getText(Id).data() != nullptr; }
  /// Returns the name's spelling, which is empty if only its MD5 is known.
  llvm::StringRef getText(NameId Id) const { return Texts[uint32_t(Id)]; }
  /// Gets ready for `getText(Id)`.
  void prefetchEntry(NameId Id) const { prefetchAddress(&Texts[uint32_t(Id)]); }
  /// Returns the low 64 bits of the name's MD5, which LLVM calls its GUID.
  uint64_t getMD5(NameId Id) const;
  /// Returns the spelling if it is known, and otherwise the MD5 in decimal.
  std::string str(NameId Id) const;
  /// Prints `str(Id)`.
  void print(llvm::raw_ostream &OS, NameId Id) const;

  /// Whether \p A comes before \p B in LLVM's order: MD5s by value, then
  /// spellings by their bytes.
  bool isBefore(NameId A, NameId B) const;

  /// Sorts \p Ids as `isBefore` would, only faster.
  void sort(llvm::MutableArrayRef<NameId> Ids) const;

  /// Whether any name was given as an MD5.
  bool hasMD5Names() const { return !MD5s.empty(); }
  size_t size() const { return Texts.size(); }
  /// Makes room for \p Count names in all.
  void reserve(size_t Count);

  /// The hash that `intern` takes. It may differ between hosts and releases.
  static uint64_t hash(llvm::StringRef Name);
  /// Returns the MD5 that \p Name spells, if it spells one.
  static std::optional<uint64_t> parseMD5(llvm::StringRef Name);

private:
  NameId findText(llvm::StringRef Name, uint64_t Hash) const;
  NameId findMD5(uint64_t MD5) const;
  void prefetchAfter(const NameTable &Other, NameId Id) const;
  NameId addEntry();
  void recordMD5(NameId Id, uint64_t MD5);

  Arena Storage;
  std::vector<llvm::StringRef> Texts;
  IndexTable ByText;
  // Empty until the first MD5 arrives, and then kept for every name.
  std::vector<uint64_t> MD5s;
  IndexTable ByMD5;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_NAMETABLE_H
