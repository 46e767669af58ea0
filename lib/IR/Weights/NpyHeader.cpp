//===- NpyHeader.cpp - The header of a NumPy file -------------------------===//
//
// NumPy evaluates the dictionary as Python. Other writers differ from it only
// in spaces, quotes, commas and the order of keys, so that much is accepted.
//
//===----------------------------------------------------------------------===//

#include "IR/Weights/NpyHeader.h"
#include "IR/Elements/ElementBuffer.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
namespace endian = llvm::support::endian;

namespace quoin::ir::detail {

static constexpr StringLiteral Magic = "\x93NUMPY";

uint32_t DType::getWordSize() const {
  if (Kind == Bytes || Kind == Void)
    return 1;
  return Kind == Complex ? Size / 2 : Size;
}

std::string DType::getName() const {
  std::string Bits = utostr(uint64_t(Size) * 8);
  switch (Kind) {
  case Bool:
    return "bool";
  case Signed:
    return "int" + Bits;
  case Unsigned:
    return "uint" + Bits;
  case Float:
    return "float" + Bits;
  case Complex:
    return "complex" + Bits;
  case Bytes:
  case Void:
    return char(Kind) + utostr(Size);
  }
  llvm_unreachable("unknown dtype");
}

std::string spellTuple(ArrayRef<int64_t> Shape) {
  return "(" + joinSizes(Shape) + (Shape.size() == 1 ? ",)" : ")");
}

namespace {
class DictionaryReader {
public:
  DictionaryReader(MemoryBufferRef File, StringRef Text)
      : File(File), Rest(Text) {}
  Error read(NpyHeader &Header);

private:
  bool consume(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }
  std::optional<StringRef> consumeString();
  Error failAt(StringRef Text, const Twine &Message) const {
    return makeBinaryError(File.getBufferIdentifier(),
                           Text.data() - File.getBufferStart(), Message);
  }
  Error expected(const Twine &What) const {
    return failAt(Rest, "expected " + What + " in the .npy header, found " +
                            quote(Rest.rtrim()));
  }
  Error readElementType(NpyHeader &Header);
  Error readOrder(NpyHeader &Header);
  Error readShape(NpyHeader &Header);

  MemoryBufferRef File;
  StringRef Rest;
};
} // namespace

std::optional<StringRef> DictionaryReader::consumeString() {
  Rest = Rest.ltrim();
  if (!Rest.starts_with("'") && !Rest.starts_with("\""))
    return std::nullopt;
  size_t Close = Rest.find(Rest.front(), 1);
  if (Close == StringRef::npos)
    return std::nullopt;
  StringRef Text = Rest.slice(1, Close);
  Rest = Rest.drop_front(Close + 1);
  return Text;
}

Error DictionaryReader::readElementType(NpyHeader &Header) {
  std::optional<StringRef> Spelling = consumeString();
  if (!Spelling)
    return expected("a dtype without fields, such as '<f4',");
  StringRef Text = *Spelling;
  Header.IsBigEndian = Text.starts_with(">");
  bool HasOrder = Text.consume_front("<") || Text.consume_front(">");
  if (!HasOrder && !Text.consume_front("|"))
    Text.consume_front("=");
  if (Text.starts_with("U"))
    return failAt(
        *Spelling,
        "expected strings as bytes, which numpy.char.encode makes, found " +
            quote(*Spelling));
  if (Text.empty() || !StringRef("biufcSV").contains(Text.front()) ||
      Text.drop_front().getAsInteger(10, Header.Element.Size))
    return failAt(*Spelling, "expected a dtype of numbers or bytes, found " +
                                 quote(*Spelling));
  Header.Element.Kind = static_cast<DType::Letter>(Text.front());
  if (!HasOrder && Header.Element.getWordSize() > 1)
    return failAt(*Spelling, "dtype " + quote(*Spelling) +
                                 " does not give its byte order, '<' or '>'");
  return Error::success();
}

Error DictionaryReader::readOrder(NpyHeader &Header) {
  Header.IsFortranOrder = consume("True");
  return Header.IsFortranOrder || consume("False") ? Error::success()
                                                   : expected("True or False");
}

Error DictionaryReader::readShape(NpyHeader &Header) {
  if (!consume("("))
    return expected("'('");
  while (!consume(")")) {
    int64_t Size = 0;
    if (Rest.starts_with("-") || Rest.consumeInteger(10, Size))
      return expected("a size");
    Header.Shape.push_back(Size);
    // Python 2 marked long integers.
    consume("L");
    if (!consume(",") && !Rest.starts_with(")"))
      return expected("',' or ')'");
  }
  return Error::success();
}

Error DictionaryReader::read(NpyHeader &Header) {
  SmallVector<StringRef, 3> Missing = {"descr", "fortran_order", "shape"};
  if (!consume("{"))
    return expected("'{'");
  while (!Missing.empty()) {
    StringRef Start = Rest.ltrim();
    std::optional<StringRef> Key = consumeString();
    if (!Key || !is_contained(Missing, *Key) || !consume(":")) {
      Rest = Start;
      return expected("the key '" + Missing.front() + "'");
    }
    erase(Missing, *Key);
    if (Error E = *Key == "descr"   ? readElementType(Header)
                  : *Key == "shape" ? readShape(Header)
                                    : readOrder(Header))
      return E;
    consume(",");
  }
  return consume("}") ? Error::success() : expected("'}'");
}

Expected<NpyHeader> NpyHeader::read(MemoryBufferRef File) {
  auto Fail = [&](uint64_t Offset, const Twine &Message) {
    return makeBinaryError(File.getBufferIdentifier(), Offset, Message);
  };
  StringRef Bytes = File.getBuffer();
  if (Bytes.starts_with("PK\x03\x04"))
    return Fail(0, "expected a .npy file, found a zip archive such as .npz");
  if (!Bytes.starts_with(Magic))
    return Fail(0, "expected a .npy file, which starts with '\\93NUMPY', "
                   "found " +
                       quote(Bytes.take_front(Magic.size())));
  static constexpr char CutShort[] = "the file ends inside the .npy header";
  if (Bytes.size() < 12)
    return Fail(Bytes.size(), CutShort);
  unsigned Major = Bytes.bytes_begin()[6], Minor = Bytes.bytes_begin()[7];
  if (Major < 1 || Major > 3 || Minor != 0)
    return Fail(6, "expected .npy version 1.0, 2.0 or 3.0, found " +
                       Twine(Major) + "." + Twine(Minor));
  size_t Start = Major == 1 ? 10 : 12;
  size_t Length = Major == 1 ? endian::read16le(Bytes.data() + 8)
                             : endian::read32le(Bytes.data() + 8);
  if (Length > Bytes.size() - Start)
    return Fail(Bytes.size(), CutShort);

  NpyHeader Header;
  if (Error E =
          DictionaryReader(File, Bytes.substr(Start, Length)).read(Header))
    return E;
  Header.Data = Bytes.drop_front(Start + Length);
  uint64_t Needed = Header.Element.Size;
  for (uint64_t Size : Header.Shape)
    Needed = SaturatingMultiply(Needed, Size);
  if (Needed != Header.Data.size())
    return Fail(Start + Length,
                Header.Element.getName() + " of shape " +
                    spellTuple(Header.Shape) + " needs " +
                    (Needed == UINT64_MAX ? "over 2^64" : utostr(Needed)) +
                    " bytes of data, found " + Twine(Header.Data.size()));
  return Header;
}

void writeNpyHeader(DType Element, ArrayRef<int64_t> Shape, raw_ostream &OS) {
  std::string Text;
  raw_string_ostream(Text) << "{'descr': '"
                           << (Element.getWordSize() > 1 ? '<' : '|')
                           << char(Element.Kind) << Element.Size
                           << "', 'fortran_order': False, 'shape': "
                           << spellTuple(Shape) << ", }";
  // NumPy leaves room for the first size to grow, and aligns the data.
  constexpr size_t MaxDigits = 21, Alignment = 64;
  if (!Shape.empty())
    Text.append(MaxDigits - itostr(Shape[0]).size(), ' ');
  bool IsLong = Text.size() + Alignment >= UINT16_MAX;
  size_t Unpadded = (IsLong ? 12 : 10) + Text.size() + 1;
  Text.append(Alignment - Unpadded % Alignment, ' ').push_back('\n');

  OS << Magic << char(IsLong ? 2 : 1) << '\0';
  if (IsLong)
    endian::write(OS, static_cast<uint32_t>(Text.size()), endianness::little);
  else
    endian::write(OS, static_cast<uint16_t>(Text.size()), endianness::little);
  OS << Text;
}

} // namespace quoin::ir::detail
