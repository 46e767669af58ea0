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

/// Formats the parts of one profile. Each thread has its own.
class alignas(64) TextPrinter : public ByteWriter {
public:
  /// \p Stream, if given, takes the text whenever much of it has built up.
  TextPrinter(const SampleProfile &Profile, llvm::raw_ostream *Stream)
      : Profile(Profile), Stream(Stream) {}

  void writeName(NameId Name) {
    if (Profile.Names.isSpelled(Name))
      write(Profile.Names.getText(Name));
    else
      writeDecimal(Profile.Names.getMD5(Name));
  }
  void writeLocation(LineLocation Location) {
    writeDecimal(Location.LineOffset);
    if (Location.Discriminator) {
      write('.');
      writeDecimal(Location.Discriminator);
    }
  }
  /// Writes what `SampleProfile::getContextString` returns.
  void writeContext(NodeId Id);
  void endLine() {
    write('\n');
    if (Stream && size() >= size_t(256) << 10)
      flush(*Stream);
  }
  void flush(llvm::raw_ostream &OS);

  /// Writes each of \p Pieces: text, a count, a name or a location.
  template <typename... Piece> void print(const Piece &...Pieces) {
    (put(Pieces), ...);
  }
  template <typename... Piece> void printLine(const Piece &...Pieces) {
    print(Pieces...);
    endLine();
  }

private:
  void put(char C) { write(C); }
  void put(llvm::StringRef Text) { write(Text); }
  void put(uint32_t Count) { writeDecimal(Count); }
  void put(uint64_t Count) { writeDecimal(Count); }
  void put(NameId Name) { writeName(Name); }
  void put(LineLocation Location) { writeLocation(Location); }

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
