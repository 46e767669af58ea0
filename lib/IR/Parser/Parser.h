//===- Parser.h - The parser of types and attributes ------------*- C++ -*-===//
//
// Recursive descent with one token of lookahead. A method that fails records a
// message and returns a null handle or failure(). Only the first message is
// kept, and its line and column are worked out by takeError().
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_PARSER_H
#define QUOIN_LIB_IR_PARSER_PARSER_H

#include "IR/Core/Uniquer.h"
#include "IR/Parser/Lexer.h"
#include "IR/Parser/NameMap.h"
#include "quoin/IR/Location.h"
#include "quoin/IR/Resource.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <array>

namespace quoin::ir {
class NamedAttrList;
} // namespace quoin::ir

namespace quoin::ir::detail {

using llvm::failure;
using llvm::ParseResult;
using llvm::success;

/// What reporting an error returns: failure(), or a null handle.
struct Failed {
  operator ParseResult() const { return failure(); }
  template <typename T, typename = std::enable_if_t<IsHandle<T>>>
  operator T() const {
    return T();
  }
};

/// One `key: value` of the `{-# ... #-}` section.
struct ResourceEntry {
  bool IsExternal;
  /// The group is a slice of the text, and the key lives in the context.
  llvm::StringRef Group, Key;
  /// The value as written, with its quotes.
  llvm::StringRef Text;
  /// Its blob, if the value is one.
  ResourceBlob *Blob;
};

/// One `#name = ...` or `!name = ...`.
struct AliasDefinition {
  /// With its `#` or `!`.
  llvm::StringRef Name;
  Handle Value;
};

class Parser {
public:
  /// Parses \p Range, a part of \p File; errors give their place in the file.
  Parser(Context &Ctx, llvm::MemoryBufferRef File, llvm::StringRef Range,
         unsigned Threads = 1);

  Context &Ctx;
  /// The threads that may parse one large literal; 0 means all cores.
  const unsigned Threads;
  /// As ParseOptions::Input.
  const llvm::MemoryBuffer *Input = nullptr;
  /// The number of the line that the file starts with.
  uint64_t FirstLine = 1;

  // Tokens.

  const Token &getToken() const { return Tok; }
  const char *getLoc() const { return Tok.getLoc(); }
  /// Returns the end of the token before the current one.
  const char *getPreviousEnd() const { return PreviousEnd; }
  llvm::StringRef getBuffer() const { return Lex.getBuffer(); }
  llvm::MemoryBufferRef getFile() const { return File; }
  bool at(Token::Kind K) const { return Tok.is(K); }
  void consume() {
    PreviousEnd = Tok.Text.end();
    // Assigning would copy the token with wider loads than the stores that just
    // wrote it, which stalls the processor.
    new (&Tok) Token(Lex.lex());
  }
  bool consumeIf(Token::Kind K) {
    if (!at(K))
      return false;
    consume();
    return true;
  }
  bool consumeIfKeyword(llvm::StringRef Word) {
    return Tok.isKeyword(Word) && consumeIf(Token::BareIdentifier);
  }
  /// Makes the current token the first one at or after \p Position.
  void resetTo(const char *Position) {
    Lex.resetTo(Position);
    Tok.Text = {Position, 0};
    consume();
  }
  /// Consumes a \p K, or reports \p Message as wrongToken() does.
  ParseResult expect(Token::Kind K, const char *Message) {
    return consumeIf(K) ? success() : ParseResult(wrongToken(Message));
  }
  /// Consumes \p Bracket, or reports "expected '('" and then \p Where.
  ParseResult expectBracket(Token::Kind Bracket, const char *Where);
  /// Consumes a string, symbol or bare identifier, and returns its value.
  StringAttr takeString();
  /// Parses `element (',' element)*`.
  ParseResult parseList(llvm::function_ref<ParseResult()> Element);
  /// Parses a list, which may be empty, after the opening token \p Open and up
  /// to its partner. \p Where, such as " in tuple type", ends each message.
  ParseResult parseList(Token::Kind Open,
                        llvm::function_ref<ParseResult()> Element,
                        const char *Where = "");
  /// Parses `element (',' element)* Close`, or just \p Close.
  ParseResult parseListUntil(Token::Kind Close,
                             llvm::function_ref<ParseResult()> Element);

  // Errors.

  /// Reports \p Message at \p Loc.
  Failed error(const char *Loc, const llvm::Twine &Message);
  /// Reports \p Message at the current token. If that is an Error token, the
  /// lexer's message is reported instead.
  Failed error(const llvm::Twine &Message);
  /// Reports that the current token is not the right one. As in MLIR, the caret
  /// goes at the end of the token before it.
  Failed wrongToken(const llvm::Twine &Message);
  /// Adds a note to the error that was just reported.
  Failed note(const char *Loc, const llvm::Twine &Message);
  /// Adds \p Text to the message of the error.
  void extendError(llvm::StringRef Text) { Messages.front().Text += Text; }
  /// Returns the value, or reports a builder's error at \p Loc.
  template <typename T> T check(const char *Loc, llvm::Expected<T> Value) {
    if (Value)
      return *Value;
    return error(Loc, toString(Value.takeError()));
  }
  bool hasError() const { return !Messages.empty(); }
  /// Returns the first error, if any, and forgets it.
  llvm::Error takeError();

  /// Counts a level of recursion while it lives.
  class Nesting {
  public:
    explicit Nesting(Parser &P) : P(P) { ++P.Depth; }
    Nesting(const Nesting &) = delete;
    ~Nesting() { --P.Depth; }
    /// Reports an error and returns true if this level is one too many.
    bool isTooDeep() const {
      return P.Depth > MaxNestingDepth && (P.tooDeep(P.getLoc()), true);
    }

  private:
    Parser &P;
  };
  Failed tooDeep(const char *Loc);
  /// Counts \p Bytes that were copied out of an alias. Fails if those and the
  /// values made so far are out of all proportion to the text.
  ParseResult charge(const char *Loc, uint64_t Bytes) {
    Charged += Bytes;
    if (LLVM_LIKELY(Ctx.getImpl().getNumBytes() + Charged <= Budget))
      return success();
    return overBudget(Loc);
  }
  /// Returns \p Value unless it is too large, or too deep, which aliases can
  /// make it without any recursion in the parser.
  template <typename T> T checkLimits(const char *Loc, T Value) {
    if (Value && Value.getImpl()->Depth > MaxNestingDepth)
      return tooDeep(Loc);
    return charge(Loc, 0) ? T() : Value;
  }
  Failed undefinedAlias(llvm::StringRef Name);

  // Grammar.

  /// Whether a type, or an attribute, can start with the current token.
  bool atType() const;
  bool atAttribute() const;
  /// Whether the current token is one such as `i8`, which is never a keyword.
  bool atIntegerType() const;

  Type parseType();
  /// Parses a type and appends it to \p Types.
  ParseResult parseType(llvm::SmallVectorImpl<Type> &Types);
  /// Parses a function type and appends its parts.
  ParseResult parseSignature(llvm::SmallVectorImpl<Type> &Inputs,
                             llvm::SmallVectorImpl<Type> &Results);
  /// If \p Ty is not null, it is the attribute's type and none is parsed.
  Attribute parseAttribute(Type Ty = {});
  /// Parses `{name = value, ...}` and appends the entries to \p Attributes.
  ParseResult parseAttributeDictionary(NamedAttrList &Attributes);
  /// Parses what stands between the parentheses of `loc(...)`.
  LocationAttr parseLocation();
  /// Returns \p Attr as a location, or null if it cannot be one.
  LocationAttr asLocation(Attribute Attr) const;
  /// Parses `affine_map<...>` or `affine_set<...>`.
  Attribute parseAffineAttr();
  /// Parses an alias, or a dialect's attribute or type, at `#` or `!`.
  Handle parseDialectSymbol(Type Ty = {});
  /// Parses `#name = attribute` or `!name = type`.
  ParseResult parseAliasDefinition();
  /// Parses `{-# ... #-}`, giving each builtin blob its data.
  ParseResult parseResourceSection();

  /// Returns the blob that \p Name means in this file, making it if it is new.
  ResourceBlob &getBlob(llvm::StringRef Name);

  std::vector<AliasDefinition> AliasDefinitions;
  /// Keyed by the name with its `#` or `!`.
  NameMap<Handle> Aliases;
  std::vector<ResourceEntry> Resources;
  bool HasResourceSection = false;
  /// By number and 0, since a DenseMap keeps two numbers alone for itself.
  llvm::DenseMap<std::pair<uint64_t, unsigned>, DistinctAttr> Distincts;
  /// A number past that of each `distinct[N]` seen in opaque text.
  uint64_t NextOpaqueDistinct = 0;

  /// Whether the text may be mlir-opt's output. Then an affine sum keeps its
  /// spelling, and a dialect's attribute is trusted where a location belongs.
  bool IsGenericModule = false;
  /// Whether two aliases of a generic module that have one spelling stay two
  /// values, and whether any did. mlir-opt prints `a + (b + c)` as it does
  /// `(a + b) + c`, but gives each map its own alias.
  bool AllowsTwins = false, HasTwins = false;

  /// While this is set, an undefined `#name` is added to ForwardAliasUses and
  /// stands for an unknown location.
  bool AllowsForwardAliases = false;
  std::vector<llvm::StringRef> ForwardAliasUses;

private:
  struct Message {
    const char *Loc;
    std::string Text;
  };

  struct RecentType {
    llvm::StringRef Text;
    Type Ty;
  };

  Type parseNonFunctionType();
  Handle separateFromOtherAliases(Handle Value);
  Failed overBudget(const char *Loc);

  llvm::MemoryBufferRef File;
  Lexer Lex;
  Token Tok;
  const char *PreviousEnd;
  unsigned Depth = 0;
  uint64_t Charged = 0, Budget;
  /// The first error and its notes.
  std::vector<Message> Messages;
  bool AcceptsNotes = false;
  llvm::StringMap<ResourceBlob *> Blobs;
  /// The values of the first NumAliased definitions.
  llvm::DenseSet<Handle> Aliased;
  size_t NumAliased = 0;
  llvm::SmallVector<char, 0> Unescaped;
  std::array<RecentType, 128> RecentTypes;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_PARSER_H
