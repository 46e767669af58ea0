//===- InputError.cpp - An error and its place in a file ------------------===//
//
// llvm::SourceMgr would do much of this, but it counts in 32 bits and copies
// the whole line, which in a file of model weights can be gigabytes.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/InputError.h"
#include "Support/Printable.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
using namespace quoin;

char InputError::ID;

/// Returns the part of the line that comes before \p Where.
static StringRef getLineBefore(StringRef Text, const char *Where) {
  assert(Where >= Text.begin() && Where <= Text.end() && "not in this text");
  StringRef Before = Text.take_front(Where - Text.begin());
  Before.consume_front("\xEF\xBB\xBF");
  return Before.substr(Before.rfind('\n') + 1);
}

TextPosition quoin::locate(StringRef Text, const char *Where) {
  return {Text.take_front(Where - Text.begin()).count('\n') + 1,
          getLineBefore(Text, Where).size() + 1};
}

static std::string makeExcerpt(StringRef Text, const char *Where) {
  constexpr size_t Reach = 100;
  auto Show = [](StringRef Part) {
    std::string Spaced = Part.str();
    std::replace(Spaced.begin(), Spaced.end(), '\t', ' ');
    return makePrintable(Spaced);
  };
  StringRef Before = getLineBefore(Text, Where);
  StringRef After = Text.substr(Where - Text.begin(), Reach + 1)
                        .take_until([](char C) { return C == '\n'; })
                        .rtrim('\r');
  std::string Left =
      (Before.size() > Reach ? "..." : "") + Show(Before.take_back(Reach));
  std::string Right =
      Show(After.take_front(Reach)) + (After.size() > Reach ? "..." : "");
  size_t Indent = std::max(0, sys::unicode::columnWidthUTF8(Left));
  return Left + Right + '\n' + std::string(Indent, ' ') + "^\n";
}

void InputError::printLocation(raw_ostream &OS) const {
  if (!File.empty())
    OS << File << ':';
  if (Position.Line)
    OS << Position.Line << ':';
  if (Position.Line && Position.Column)
    OS << Position.Column << ':';
  if (!File.empty() || Position.Line)
    OS << ' ';
}

void InputError::printMessage(raw_ostream &OS) const {
  OS << Message;
  if (ByteOffset)
    OS << " at byte " << *ByteOffset;
}

void InputError::log(raw_ostream &OS) const {
  printLocation(OS);
  if (!File.empty() || Position.Line || ByteOffset)
    OS << "error: ";
  printMessage(OS);
}

std::error_code InputError::convertToErrorCode() const {
  // llvm::errorToErrorCode aborts on an inconvertible error.
  if (Code == inconvertibleErrorCode())
    return std::make_error_code(std::errc::invalid_argument);
  return Code;
}

static std::unique_ptr<InputError> describe(StringRef File,
                                            const Twine &Message) {
  auto Info = std::make_unique<InputError>();
  Info->File = File.str();
  Info->Message = Message.str();
  return Info;
}

Error quoin::makeTextError(MemoryBufferRef Buffer, const char *Where,
                           const Twine &Message) {
  auto Info = describe(Buffer.getBufferIdentifier(), Message);
  Info->Position = locate(Buffer.getBuffer(), Where);
  Info->Excerpt = makeExcerpt(Buffer.getBuffer(), Where);
  return Error(std::move(Info));
}

Error quoin::makeTextError(StringRef File, TextPosition Position,
                           const Twine &Message) {
  auto Info = describe(File, Message);
  Info->Position = Position;
  return Error(std::move(Info));
}

Error quoin::makeBinaryError(StringRef File, uint64_t Offset,
                             const Twine &Message) {
  auto Info = describe(File, Message);
  Info->ByteOffset = Offset;
  return Error(std::move(Info));
}

Error quoin::makeFileError(StringRef File, const Twine &Message) {
  return Error(describe(File, Message));
}

Error quoin::makeError(const Twine &Message) {
  return Error(describe("", Message));
}

Error quoin::placeInFile(StringRef File, Error E) {
  return handleErrors(std::move(E), [&](std::unique_ptr<InputError> Info) {
    if (Info->File.empty())
      Info->File = File.str();
    return Error(std::move(Info));
  });
}

Error quoin::makeSystemError(StringRef File, const Twine &Action,
                             std::error_code Reason) {
  auto Info = describe(File, "cannot " + Action + ": " + Reason.message());
  Info->Code = Reason;
  return Error(std::move(Info));
}

std::string quoin::quote(StringRef Text) {
  constexpr size_t Longest = 200;
  return '\'' + makePrintable(Text.take_front(Longest)) +
         (Text.size() > Longest ? "...'" : "'");
}
