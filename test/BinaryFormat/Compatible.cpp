//===- Compatible.cpp - One program for either library --------------------===//
//
// This is built once against llvm::msgpack and once against quoin::msgpack,
// with only the includes and the namespace changed. It makes seeded use of the
// whole API, on values of which LLVM loses nothing, and prints all that it
// sees.
//
//===----------------------------------------------------------------------===//

#ifdef USE_LLVM
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
namespace mp = llvm::msgpack;
#else
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/BinaryFormat/MsgPackReader.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
namespace mp = quoin::msgpack;
#endif

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <numeric>
#include <random>

using llvm::outs;
using llvm::StringRef;
using mp::DocNode;
using mp::Document;
using mp::Type;

static std::mt19937_64 Random;

static unsigned below(size_t Limit) { return Random() % Limit; }

constexpr const char *Keys[] = {"a",
                                "b",
                                "n",
                                "null",
                                ".name",
                                ".vgpr_count",
                                "a b",
                                "a:b",
                                "-x",
                                "it's",
                                "é",
                                "x\ty",
                                "True",
                                "~",
                                "fifteen_letters",
                                "sixteen_letters_",
                                "a_key_that_is_longer_than_a_fixstr"};
constexpr const char *Words[] = {"",
                                 "1",
                                 "-1",
                                 "0x1F",
                                 "010",
                                 "0o7",
                                 "1e3",
                                 "+1",
                                 " 1",
                                 "1 ",
                                 "true",
                                 "false",
                                 "False",
                                 "FALSE",
                                 "y",
                                 "No",
                                 "inf",
                                 "Infinity",
                                 "nan",
                                 "nano",
                                 ".inf",
                                 ".5",
                                 ".",
                                 "...",
                                 "Null",
                                 "int*",
                                 "a/b",
                                 "a, b",
                                 "#",
                                 "x\ny",
                                 "\x01",
                                 "😀",
                                 "1_0",
                                 "0x1p3",
                                 "18446744073709551616",
                                 "-9223372036854775809"};

static void writeKey(mp::Writer &Out, size_t Index) {
  if (Index < std::size(Keys))
    Out.write(StringRef(Keys[Index]));
  else if (Index % 8 == 0)
    Out.write(double(Index) / 64 - 1.25);
  else
    Out.write(int64_t(Index) * 9 - 200);
}

static void writeScalar(mp::Writer &Out) {
  unsigned Shift = below(64);
  switch (below(7)) {
  case 0:
    return Out.writeNil();
  case 1:
    return Out.write(Shift % 2 == 0);
  case 2:
    return Out.write(uint64_t(Random() >> Shift));
  case 3:
    return Out.write(int64_t(Random()) >> Shift);
  case 4:
    return Out.write((double(below(4000)) - 2000) / 8);
  case 5:
    return Out.write(StringRef(Keys[below(std::size(Keys))]));
  default:
    return Out.write(StringRef(Words[below(std::size(Words))]));
  }
}

static void writeMap(mp::Writer &Out, unsigned Depth);

static void writeValue(mp::Writer &Out, unsigned Depth) {
  unsigned Choice = Depth == 0 ? 2 : below(4);
  if (Choice == 0)
    return writeMap(Out, Depth - 1);
  if (Choice != 1)
    return writeScalar(Out);
  unsigned Size = 1 + below(below(8) == 0 ? 20 : 3);
  Out.writeArraySize(Size);
  for (; Size != 0; --Size)
    writeValue(Out, Depth - 1);
}

static void writeMap(mp::Writer &Out, unsigned Depth) {
  std::vector<size_t> Indices(40);
  std::iota(Indices.begin(), Indices.end(), 0);
  std::shuffle(Indices.begin(), Indices.end(), Random);
  Indices.resize(Depth == 2 ? 3 + below(35) : below(8));
  Out.writeMapSize(Indices.size());
  for (size_t Index : Indices) {
    writeKey(Out, Index);
    writeValue(Out, Depth);
  }
}

static std::string makeBlob() {
  std::string Blob;
  llvm::raw_string_ostream OS(Blob);
  mp::Writer Out(OS, /*Compatible=*/below(2));
  writeMap(Out, 2);
  outs() << "written " << llvm::toHex(Blob) << '\n';
  return Blob;
}

static void printObjects(StringRef Blob) {
  mp::Reader In(Blob);
  for (mp::Object Obj; llvm::cantFail(In.read(Obj));) {
    outs() << ' ' << int(Obj.Kind) << ':';
    if (Obj.Kind == Type::String || Obj.Kind == Type::Binary)
      outs() << Obj.Raw;
    else if (Obj.Kind == Type::Extension)
      outs() << int(Obj.Extension.Type) << Obj.Extension.Bytes;
    else if (Obj.Kind == Type::Array || Obj.Kind == Type::Map)
      outs() << Obj.Length;
    else if (Obj.Kind == Type::Int)
      outs() << Obj.Int;
    else if (Obj.Kind == Type::UInt)
      outs() << Obj.UInt;
    else if (Obj.Kind == Type::Float)
      outs() << Obj.Float;
    else if (Obj.Kind == Type::Boolean)
      outs() << Obj.Bool;
  }
  outs() << '\n';
}

static void print(DocNode Node) {
  outs() << ' ' << int(Node.getKind()) << ':';
  if (Node.isMap()) {
    outs() << Node.getMap().size();
    for (auto &[Key, Value] : Node.getMap()) {
      print(Key);
      print(Value);
    }
  } else if (Node.isArray()) {
    outs() << Node.getArray().size();
    llvm::for_each(Node.getArray(), print);
  } else if (!Node.isEmpty()) {
    outs() << Node.toString();
  }
}

static void printDocument(Document &Doc) {
  std::string Blob, YAML;
  llvm::raw_string_ostream OS(YAML);
  Doc.writeToBlob(Blob);
  Doc.toYAML(OS);
  print(Doc.getRoot());
  outs() << '\n' << llvm::toHex(Blob) << '\n' << YAML;
  Document Again;
  outs() << Again.fromYAML(YAML);
  print(Again.getRoot());
  outs() << '\n';
}

static int settle(DocNode *Dest, DocNode Src, DocNode MapKey) {
  outs() << "conflict";
  for (DocNode Node : {MapKey, *Dest, Src})
    print(Node);
  outs() << '\n';
  // LLVM goes wrong if a callback keeps a value of another kind.
  if (Src.isScalar() || Dest->getKind() != Src.getKind())
    *Dest = Src;
  return Src.isArray() ? int(below(Dest->getArray().size() + 1)) : 0;
}

static void edit(Document &Doc, mp::MapDocNode Map) {
  StringRef Key = Keys[below(std::size(Keys))];
  DocNode::MapTy::iterator Found = Map.find(Key);
  switch (below(6)) {
  case 0:
    outs() << Map.erase(Doc.getNode(Key));
    break;
  case 1:
    if (Found != Map.end() && (Found = Map.erase(Found)) != Map.end())
      print(Found->first);
    break;
  case 2:
    outs() << Map[Key].isEmpty();
    Map[Key].getMap(/*Convert=*/true)[-int(below(9)) - 1] = below(9);
    break;
  case 3: {
    mp::ArrayDocNode &Array = Map[Key].getArray(/*Convert=*/true);
    Array.push_back(Doc.getNode(Key.str(), /*Copy=*/true));
    Array[Array.size()] = int(below(9));
    print(Array.back());
    break;
  }
  case 4:
    outs() << Map[Key].fromString(Words[below(std::size(Words))],
                                  below(2) ? "!str" : "");
    if (Map[Key].getKind() == Type::Float)
      Map[Key] = 0.5;
    break;
  default:
    Map[uint64_t(below(500))] = Found == Map.end();
  }
}

static Document makeRest() {
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  mp::Writer Out(OS);
  for (size_t Size : {0, 1, 3, 16, 300}) {
    std::string Payload(Size, 'x');
    Out.write(llvm::MemoryBufferRef(Payload, ""));
    Out.writeExt(-5, llvm::MemoryBufferRef(Payload, ""));
  }
  printObjects(Bytes);

  Document Doc;
  outs() << Doc.readFromBlob("\x01\x92\xc3\xc0\xa1x", /*Multi=*/true);
  for (StringRef Word : Words) {
    DocNode Node = Doc.getEmptyNode();
    for (StringRef Tag : {"", "!int", "!bool", "!float", "!nil", "!str"})
      if (StringRef Fault = Node.fromString(Word, Tag); Fault.empty())
        outs() << int(Node.getKind()) << (Node < Doc.getNode(5U))
               << (Node == Doc.getNode(true));
      else
        outs() << Fault;
    outs() << '\n';
  }
  return Doc;
}

/// Uses iterators and member types as those of the standard containers.
static void useAsContainers() {
  Document Doc;
  Doc.fromYAML("{b: [3, 1, 2], a: 4}");
  mp::MapDocNode Map = Doc.getRoot().getMap();
  mp::ArrayDocNode Array = Map["b"].getArray();
  llvm::sort(Array);
  DocNode::ArrayTy::const_iterator Second = ++Array.begin();
  DocNode::ArrayTy::size_type Rest = Array.end() - Second;
  outs() << Rest << (Second == Array.begin()) << (Array.end() != Second)
         << (Array.begin() < Second) << Second[1].getUInt()
         << (1 + Second)->getUInt() << (--Array.end())->getUInt();
  print(*DocNode::ArrayTy::reverse_iterator(Array.end()));
  print(DocNode::MapTy::reverse_iterator(Map.end())->first);
  for (DocNode::MapTy::const_reference Entry :
       std::map<DocNode, DocNode>(Map.begin(), Map.end()))
    print(Entry.first);
  llvm::support::endian::write<uint16_t>(outs(), 0x4142, llvm::endianness::big);
}

/// Merges large maps with a callback that looks at the map, in each way that
/// there is, halfway through. It must see only the keys that were read by then.
static void watchLargeMerges() {
  std::string Blob;
  llvm::raw_string_ostream OS(Blob);
  mp::Writer Out(OS);
  Out.writeMapSize(1000);
  for (uint64_t I = 0; I != 1000; ++I) {
    Out.write(I * 7 % 1000);
    Out.write(I);
  }
  for (unsigned Way = 0; Way != 9; ++Way) {
    Document Doc;
    mp::MapDocNode Map = Doc.getRoot().getMap(/*Convert=*/true);
    for (unsigned Key = 0; Key != 1000; Key += 10)
      Map[Key] = true;
    auto Held = Map.find(Doc.getNode(990U));
    auto Watch = [&](DocNode *, DocNode, DocNode Key) {
      if (Key != Doc.getNode(500U))
        return 0;
      if (Way == 0)
        outs() << Map.size();
      else if (Way == 1)
        outs() << (Map.find(Doc.getNode(993U)) == Map.end());
      else if (Way == 2)
        print(std::next(Map.begin(), 2)->first);
      else if (Way == 3)
        print(std::prev(Map.end())->first);
      else if (Way == 4)
        print(std::prev(Held)->first);
      else if (Way == 5)
        Map[993U] = true;
      else if (Way == 6)
        Map.erase(Held);
      else if (Way == 7)
        outs() << Map.erase(Doc.getNode(993U));
      else
        outs() << Doc.readFromBlob(
                      "\x81\xcd\x03\xe1\xc2", /*Multi=*/false,
                      [](DocNode *, DocNode, DocNode) { return 0; })
               << Map.size();
      return 0;
    };
    outs() << Doc.readFromBlob(Blob, /*Multi=*/false, Watch);
    printDocument(Doc);
  }
}

int main() {
  useAsContainers();
  watchLargeMerges();
  Document Rest = makeRest();
  printDocument(Rest);
  for (unsigned Seed = 0; Seed != 150; ++Seed) {
    Random.seed(Seed);
    std::string First = makeBlob(), Second = makeBlob();
    printObjects(First);
    Document Doc;
    Doc.setHexMode(Seed % 4 == 0);
    outs() << Doc.readFromBlob(First, /*Multi=*/false);
    printDocument(Doc);

    mp::MapDocNode Map = Doc.getRoot().getMap();
    DocNode &Held = Map["held"] = Seed;
    DocNode::MapTy::const_iterator Place = Map.find("held");
    outs() << Doc.readFromBlob(Second, /*Multi=*/false, settle);
    for (unsigned Step = 0; Step != 30; ++Step)
      edit(Doc, Map);
    ++Held.getUInt();
    for (; Place != Map.end(); ++Place)
      print(Place->first);
    for (std::pair<const DocNode, DocNode> &Entry : llvm::reverse(Map))
      print(Entry.first);
    printDocument(Doc);
  }
  return 0;
}
