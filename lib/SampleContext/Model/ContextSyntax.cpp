//===- ContextSyntax.cpp - A context, as text spells it -------------------===//
//
// Frames are long names, so the work is finding separators, which memchr does
// many bytes at a time.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Model/ContextSyntax.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static bool isNumber(StringRef Text) {
  return !Text.empty() && all_of(Text, isDigit);
}

std::string sampleprof::explainBadLocation(StringRef Text) {
  auto [Line, Discriminator] = Text.split('.');
  if (!isNumber(Line) || (Line != Text && !isNumber(Discriminator)))
    return "expected a location such as '3' or '3.1', found " + quote(Text);
  uint64_t Value = 0;
  if (Line.getAsInteger(10, Value) || Value > MaxLineOffset)
    return "line offset " + quote(Line) + " is above the largest, 65535";
  return "discriminator " + quote(Discriminator) + " does not fit in 32 bits";
}

bool sampleprof::isLeafFrameName(StringRef Name) {
  for (size_t Colon = Name.find(':'); Colon != StringRef::npos;
       Colon = Name.find(':')) {
    Name = Name.drop_front(Colon + 1);
    StringRef After = Name.ltrim("-.0123456789");
    if (After.size() != Name.size() &&
        (After.empty() || After[0] == ' ' || After[0] == '@'))
      return false;
  }
  return true;
}

/// Returns where the first " @ " of \p Text starts, or npos.
static size_t findSeparator(StringRef Text) {
  size_t At = Text.find('@', 1);
  while (At != StringRef::npos &&
         (Text[At - 1] != ' ' || At + 1 == Text.size() || Text[At + 1] != ' '))
    At = Text.find('@', At + 1);
  return At == StringRef::npos ? At : At - 1;
}

bool FrameParser::next() {
  if (AtLeaf)
    return false;
  CallSite = NextCallSite;
  size_t Separator = findSeparator(Rest);
  Name = Frame = Rest.take_front(Separator);
  AtLeaf = Separator == StringRef::npos;
  if (AtLeaf) {
    Failed = !isLeafFrameName(Name);
  } else {
    Rest = Rest.drop_front(Separator + 3);
    size_t Colon = Frame.rfind(':');
    Name = Frame.take_front(Colon);
    Failed =
        Colon == StringRef::npos ||
        parseLocation(Name.end() + 1, Rest.end(), NextCallSite) != Frame.end();
  }
  Failed |= Name.empty() || Name.front() == ' ' || Name.back() == ' ';
  return !Failed;
}

std::string FrameParser::explain() const {
  if (Name.empty() || Name.trim(' ') != Name)
    return "expected a function name in the context, found " + quote(Name);
  if (AtLeaf)
    return "expected ' @ ' after a location, and none in a context's last "
           "frame, found " +
           quote(Frame);
  if (Name == Frame)
    return "expected a frame such as 'main:3' before ' @ ', found " +
           quote(Frame);
  return explainBadLocation(Frame.drop_front(Name.size() + 1));
}
