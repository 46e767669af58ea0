//===- Printable.cpp - Bytes from a file, safe to show --------------------===//
//
// Characters beyond ASCII pass through, so that accented names stay readable.
//
//===----------------------------------------------------------------------===//

#include "Support/Printable.h"
#include "quoin/Support/Markup.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

/// Returns the length of the character that starts \p Text, or 0 if it is
/// invalid or invisible.
static size_t measurePrintable(StringRef Text) {
  if (isASCII(Text.front()))
    return isPrint(Text.front());
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Character;
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                          strictConversion) != conversionOK ||
      !sys::unicode::isPrintable(static_cast<int>(Character)))
    return 0;
  return Next - Text.bytes_begin();
}

std::string quoin::makePrintable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    size_t Length = measurePrintable(Text);
    if (Length)
      Result += Text.take_front(Length);
    else
      Result += '\\' + toHex(Text.take_front());
    Text = Text.drop_front(std::max<size_t>(Length, 1));
  }
  return Result;
}

std::string quoin::escapeXML(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  printHTMLEscaped(makePrintable(Text), OS);
  return Result;
}
