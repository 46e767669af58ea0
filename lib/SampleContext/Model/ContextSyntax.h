//===- ContextSyntax.h - A context, as text spells it -----------*- C++ -*-===//
//
// `main:3 @ f:2.1 @ g` is a context's spelling both in a text profile and in a
// query, so both are parsed here. Names may hold colons and spaces: a frame's
// location is what follows its last colon.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_MODEL_CONTEXTSYNTAX_H
#define QUOIN_LIB_SAMPLECONTEXT_MODEL_CONTEXTSYNTAX_H

#include "Support/Numbers.h"
#include "quoin/SampleContext/FunctionSamples.h"

namespace quoin::sampleprof {

/// Reads `LINE` or `LINE.DISCRIMINATOR` and returns the place after it, or null
/// if it is malformed or either part is too large.
inline const char *parseLocation(const char *Text, const char *End,
                                 LineLocation &Location) {
  uint64_t Line = 0, Discriminator = 0;
  Text = parseUnsigned(Text, End, Line);
  if (Text && Text != End && *Text == '.')
    Text = parseUnsigned(Text + 1, End, Discriminator);
  if (Line > MaxLineOffset || Discriminator > UINT32_MAX)
    return nullptr;
  Location = {uint32_t(Line), uint32_t(Discriminator)};
  return Text;
}

/// Says why `parseLocation` refuses the whole of \p Text.
std::string explainBadLocation(llvm::StringRef Text);

/// Whether \p Name could be the last frame of a context, and not be taken for
/// one that has a location, or for two frames that lack a separator.
bool isLeafFrameName(llvm::StringRef Name);

/// Takes a context apart, one frame at a time.
class FrameParser {
public:
  /// \p Context has no brackets around it.
  explicit FrameParser(llvm::StringRef Context) : Rest(Context) {}

  /// Reads the next frame. Returns false after the last, or at a malformed one.
  bool next();
  /// Whether `next` stopped at a malformed frame.
  bool failed() const { return Failed; }
  /// Says what is wrong with the malformed frame, which starts at Name.
  std::string explain() const;

  /// The frame's function.
  llvm::StringRef Name;
  /// Where the frame before calls this one; 0 for the first.
  LineLocation CallSite;

private:
  llvm::StringRef Rest;
  llvm::StringRef Frame;
  LineLocation NextCallSite;
  bool AtLeaf = false;
  bool Failed = false;
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_MODEL_CONTEXTSYNTAX_H
