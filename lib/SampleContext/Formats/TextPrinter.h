//===- TextPrinter.h - Records as text, quickly -----------------*- C++ -*-===//
//
// Both a text profile and a report on one are millions of short lines. Batches
// of records are formatted on several threads and written in order, so only a
// few batches of the text exist at any time.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPRINTER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPRINTER_H

#include "SampleContext/Formats/ByteWriter.h"
#include "quoin/SampleContext/ProfileOrder.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

/// So many spaces, as a piece to print.
struct Spaces {
  size_t Count;
};

/// Formats the parts of one profile. Each thread has its own.
class alignas(64) TextPrinter : public ByteWriter {
public:
  /// \p Stream, if given, takes the text whenever much of it has built up.
  TextPrinter(const SampleProfile &Profile, llvm::raw_ostream *Stream)
      : Profile(Profile), Stream(Stream) {}

  /// Writes each of \p Pieces: text, a count, a name, a location or Spaces.
  template <typename... Piece>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void print(const Piece &...Pieces) {
    // A store of a char may change anything, so appending piece by piece would
    // reload the buffer's size and address after each.
    char *To = makeRoom((getRoom(Pieces) + ...));
    ((To = put(To, Pieces)), ...);
    keepUpTo(To);
  }
  template <typename... Piece>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void printLine(const Piece &...Pieces) {
    print(Pieces..., '\n');
    if (Stream && size() >= size_t(256) << 10)
      flush(*Stream);
  }
  /// Writes what `SampleProfile::getContextString` returns.
  void writeContext(NodeId Id);
  void flush(llvm::raw_ostream &OS);

private:
  static constexpr size_t SpacesAtOnce = 32;

  static size_t getRoom(char) { return 1; }
  static size_t getRoom(llvm::StringRef Text) { return Text.size(); }
  static size_t getRoom(uint32_t) { return MaxDigits; }
  static size_t getRoom(uint64_t) { return MaxDigits; }
  static size_t getRoom(LineLocation) { return 2 * MaxDigits; }
  static size_t getRoom(Spaces Run) { return Run.Count + SpacesAtOnce; }
  size_t getRoom(NameId Name) const {
    return Profile.Names.getText(Name).size() + MaxDigits;
  }

  static char *put(char *To, char C) {
    *To = C;
    return To + 1;
  }
  static char *put(char *To, llvm::StringRef Text) {
    return std::copy(Text.begin(), Text.end(), To);
  }
  static char *put(char *To, uint32_t Count) {
    return writeUnsigned(To, Count);
  }
  static char *put(char *To, uint64_t Count) {
    return writeUnsigned(To, Count);
  }
  static char *put(char *To, LineLocation Location) {
    To = put(To, Location.LineOffset);
    return Location.Discriminator ? put(put(To, '.'), Location.Discriminator)
                                  : To;
  }
  static char *put(char *To, Spaces Run) {
    for (size_t Done = 0; Done <= Run.Count; Done += SpacesAtOnce)
      std::memset(To + Done, ' ', SpacesAtOnce);
    return To + Run.Count;
  }
  char *put(char *To, NameId Name) const {
    const NameTable &Names = Profile.Names;
    return Names.isSpelled(Name) ? put(To, Names.getText(Name))
                                 : put(To, Names.getMD5(Name));
  }

  const SampleProfile &Profile;
  llvm::raw_ostream *Stream;
};

/// Returns the last inlinee of \p Caller at \p Location, which is the one that
/// the vtables there follow; or None.
NodeId findLastInlineeAt(const ProfileOrder &Order, NodeId Caller,
                         LineLocation Location);

/// Fails if the inlinees of \p Order nest too deep to be shown by indentation.
llvm::Error checkDepthFitsText(const ProfileOrder &Order);

/// Writes to \p OS what \p Print formats for each of \p Records, in order.
/// \p Print may be called on several threads at once.
void printRecords(const ProfileOrder &Order, llvm::ArrayRef<NodeId> Records,
                  unsigned Threads, llvm::raw_ostream &OS,
                  llvm::function_ref<void(TextPrinter &, NodeId)> Print);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPRINTER_H
