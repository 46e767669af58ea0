//===- ResourceParser.cpp - Parsing the resource section ------------------===//
//
// `{-# dialect_resources: {group: {key: value}}, external_resources: ... #-}`.
// A value is a boolean, a string, or a blob: a string of hex whose first four
// bytes are an alignment.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Literals.h"
#include "IR/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace quoin::ir::detail {

ResourceBlob &Parser::getBlob(StringRef Name) {
  ResourceBlob *&Blob = Blobs[Name];
  if (!Blob)
    Blob = &ResourceBlob::create(Ctx, Name);
  return *Blob;
}

ParseResult decodeBlob(Parser &P, const Token &Value, ResourceBlob &Blob) {
  auto Fail = [&](const Twine &Detail) {
    return P.error(Value.getLoc(), "expected hex string blob for key " +
                                       quote(Blob.getName()) + Detail);
  };
  StringRef Digits = Value.Text;
  if (!Digits.consume_front("\"0x") || !Digits.consume_back("\""))
    return Fail("");
  std::string Header;
  if (Digits.size() % 2 || !tryGetFromHex(Digits.take_front(8), Header))
    return Fail("");
  if (Header.size() < 4)
    return Fail(" to encode alignment in first 4 bytes");

  Expected<std::unique_ptr<MemoryBuffer>> Data =
      decodeHexBuffer(P, Digits.drop_front(8));
  if (!Data)
    return Fail(": " + toString(Data.takeError()));
  uint32_t Alignment = support::endian::read32le(Header.data());
  // MLIR writes 0 for a blob of no bytes.
  if (Alignment == 0 && Digits.size() == 8)
    Alignment = 1;
  if (errorToBool(Blob.setData(std::move(*Data), Alignment)))
    return Fail(" to encode alignment in first 4 bytes, but got "
                "non-power-of-2 value: " +
                Twine(Alignment));
  return success();
}

static ParseResult parseEntry(Parser &P, bool IsExternal, StringRef Group) {
  const char *KeyLoc = P.getLoc();
  if (!P.at(Token::BareIdentifier) && !P.at(Token::String))
    return P.error("expected identifier key for '" +
                   Twine(IsExternal ? "external_resources" : "resource") +
                   "' entry");
  StringRef Key = P.takeString().getValue();
  if (P.expect(Token::Colon, "expected ':'"))
    return failure();
  Token Value = P.getToken();
  if (Value.is(Token::Error))
    return P.error("expected a resource's value");
  P.consume();

  ResourceBlob *Blob = nullptr;
  if (!IsExternal && Group == "builtin") {
    Blob = &P.getBlob(Key);
    if (Blob->hasData())
      return P.error(KeyLoc, "redefinition of resource " + quote(Key));
  } else if (Value.Text.starts_with("\"0x")) {
    Blob = &ResourceBlob::create(P.Ctx, Key);
  } else if (!Value.is(Token::String) && !Value.isKeyword("true") &&
             !Value.isKeyword("false")) {
    return P.error(Value.getLoc(),
                   "expected string value for key " + quote(Key));
  }
  if (Blob && decodeBlob(P, Value, *Blob))
    return failure();
  P.Resources.push_back({IsExternal, Group, Key, Value.Text, Blob});
  return success();
}

static ParseResult parseGroups(Parser &P, bool IsExternal) {
  if (P.expect(Token::LBrace, "expected '{'"))
    return failure();
  return P.parseListUntil(Token::RBrace, [&]() -> ParseResult {
    StringRef Group = P.getToken().Text;
    if (!P.consumeIf(Token::BareIdentifier))
      return P.error("expected identifier key for 'resource' entry");
    return failure(P.expect(Token::Colon, "expected ':'") ||
                   P.expect(Token::LBrace, "expected '{'") ||
                   P.parseListUntil(Token::RBrace, [&] {
                     return parseEntry(P, IsExternal, Group);
                   }));
  });
}

ParseResult Parser::parseResourceSection() {
  HasResourceSection = true;
  consume();
  return parseListUntil(Token::MetadataEnd, [&]() -> ParseResult {
    StringRef Key = Tok.Text;
    if (!consumeIf(Token::BareIdentifier))
      return error("expected identifier key in file metadata dictionary");
    if (expect(Token::Colon, "expected ':'"))
      return failure();
    if (Key != "dialect_resources" && Key != "external_resources")
      return error(Key.data(), "unknown key " + quote(Key) +
                                   " in file metadata dictionary");
    return parseGroups(*this, Key == "external_resources");
  });
}

} // namespace quoin::ir::detail
