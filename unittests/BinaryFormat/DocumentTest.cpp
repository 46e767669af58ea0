//===- DocumentTest.cpp - Tests of nodes and containers -------------------===//
//
// Maps are checked against std::map, whose guarantees they must keep.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Helpers.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
#include <map>
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;

static_assert(sizeof(DocNode) <= 16);

TEST(Document, EmptyIsNotNilAndIsNeverWritten) {
  Document Doc;
  EXPECT_EQ(hexOf(Doc), "c0");
  EXPECT_EQ(yamlOf(Doc), "---\n!nil ''\n...\n");
  MapDocNode Map = Doc.getRoot().getMap(/*Convert=*/true);
  EXPECT_TRUE(Map["x"].isEmpty());
  EXPECT_NE(Map["x"], Doc.getNode());
  EXPECT_EQ(Map.size(), 1U);
  EXPECT_EQ(hexOf(Doc), "80");
  EXPECT_EQ(yamlOf(Doc), "---\n{}\n...\n");
  Map["holes"].getArray(/*Convert=*/true)[2] = true;
  EXPECT_EQ(hexOf(Doc), "81a5686f6c657393c0c0c3");

  Document Read = parse("{a: 1, b: 2}");
  Read.getRoot().getMap()["a"] = DocNode();
  EXPECT_EQ(hexOf(Read), "81a16202");
}

TEST(Document, ComparesByValueAcrossDocuments) {
  const char *Ascending[] = {
      "-2",          "!signed 5",  "1",      "2",        "null",
      "false",       "true",       "-INF",   "1.5",      "INF",
      "nan",         "''",         "a",      "\"a\\0\"", "aaaaaaaa",
      "aaaaaaaaa",   "aaaaaaaab",  "b",      "é",        "!!binary AA==",
      "[]",          "[2]",        "[1, 1]", "[1, [1]]", "[1, [2]]",
      "{}",          "{a: 1}",     "{a: 2}", "{b: 1}",   "!ext -1:AA==",
      "!ext 1:AA==", "!ext 1:AQ=="};
  for (auto [I, A] : enumerate(Ascending)) {
    Document First = parse(A);
    EXPECT_LT(DocNode(), First.getRoot());
    for (auto [J, B] : enumerate(Ascending)) {
      Document Second = parse(B);
      EXPECT_EQ(First.getRoot() < Second.getRoot(), I < J) << A << " " << B;
      EXPECT_EQ(First.getRoot() == Second.getRoot(), I == J) << A << " " << B;
    }
  }
}

TEST(Document, TakesKeysOfOtherDocuments) {
  Document Doc = parse("{1: a, 2: b}");
  MapDocNode Map = Doc.getRoot().getMap();
  {
    Document Other;
    EXPECT_EQ(Map.find(Other.getNode(2U))->second.getString(), "b");
    EXPECT_EQ(Map.find(Other.getNode(3U)), Map.end());
    Map[Other.getNode("new", /*Copy=*/true)] = "c";
  }
  EXPECT_EQ(show(Doc), "{1: a, 2: b, new: c}");
}

TEST(Document, CopyNodeSharesNothing) {
  const char *Text = "{a: [1, -1, 1.500000e+00, true, {}], b: !!binary 'AP8=', "
                     "c: !ext '1:AA==', d: text}";
  Document Doc;
  {
    Document Source = parse(Text);
    Doc.getRoot() = Doc.copyNode(Source.getRoot());
    EXPECT_EQ(Doc.getRoot(), Source.getRoot());
    Source.getRoot().getMap()["a"].getArray()[0] = 9;
    EXPECT_NE(Doc.getRoot().getMap()["d"].getString().data(),
              Source.getRoot().getMap()["d"].getString().data());
  }
  EXPECT_EQ(show(Doc), Text);
  EXPECT_EQ(Doc.getRoot().getMap()["a"].getArray()[0].getDocument(), &Doc);
}

TEST(Document, NodesFollowAMove) {
  Document First = parse("[1]");
  ArrayDocNode Array = First.getRoot().getArray();
  Document Second = std::move(First);
  EXPECT_EQ(Array.getDocument(), &Second);
  Array.push_back(Second.getNode(2));
  EXPECT_EQ(show(Second), "[1, 2]");
}

TEST(Document, AnIntAndAUIntKeyStayApart) {
  Document Doc;
  MapDocNode Map = Doc.getRoot().getMap(/*Convert=*/true);
  Map[1] = Map[2] = Map[200] = Map[1U] = Map[200U] = true;
  EXPECT_EQ(hexOf(Doc), "85d001c302c3d100c8c301c3ccc8c3");
}

TEST(Document, LongKeys) {
  Document Doc;
  MapDocNode Map = Doc.getRoot().getMap(/*Convert=*/true);
  std::string Text(300, 'k');
  for (unsigned Size = 230; Size != 300; ++Size)
    Map[StringRef(Text).take_front(Size)] = Size;
  Document Read = load(blobOf(Doc));
  for (unsigned Size = 230; Size != 300; ++Size)
    EXPECT_EQ(Read.getRoot().getMap()[std::string(Size, 'k')].getUInt(), Size);
  EXPECT_EQ(Read.getRoot().getMap().find(Text), Read.getRoot().getMap().end());
}

TEST(Document, MapsKeepThePromisesOfStdMap) {
  std::mt19937 Random(1);
  for (unsigned Range : {6, 40, 150, 3000}) {
    Document Built;
    for (unsigned Key = 0; Key < Range; Key += 2)
      Built.getRoot().getMap(/*Convert=*/true)[Key] = Key;
    Document Doc = load(blobOf(Built));
    MapDocNode Map = Doc.getRoot().getMap();
    // The model keeps an iterator to each entry from when it was new.
    std::map<uint64_t, DocNode::MapTy::iterator> Model;
    for (auto I = Map.begin(); I != Map.end(); ++I)
      Model[I->first.getUInt()] = I;

    for (unsigned Step = 0; Step != 16 * Range; ++Step) {
      uint64_t Key = Random() % Range;
      // Phases of growth and of clearing make leaves split and vanish.
      if (Step / (4 * Range) % 2 == 0 && Random() % 4 != 0) {
        Map[Key] = Key;
        Model.try_emplace(Key, Map.find(Doc.getNode(Key)));
      } else if (auto First = Model.lower_bound(Key);
                 Step % 64 == 1 && First != Model.end()) {
        auto Last = Model.lower_bound(Key + 100);
        auto End = Last == Model.end() ? Map.end() : Last->second;
        ASSERT_EQ(Map.erase(First->second, End), End);
        Model.erase(First, Last);
      } else {
        ASSERT_EQ(Map.erase(Doc.getNode(Key)), Model.erase(Key));
      }
      ASSERT_EQ(Map.size(), Model.size());
      ASSERT_EQ(Map.begin(), Model.empty() ? Map.end() : Model.begin()->second);
      auto Here = Model.lower_bound(Random() % Range);
      if (Here == Model.end())
        continue;
      auto Next =
          std::next(Here) == Model.end() ? Map.end() : std::next(Here)->second;
      ASSERT_EQ(Here->second->second.getUInt(), Here->first);
      ASSERT_EQ(std::next(Here->second), Next);
      ASSERT_EQ(std::prev(Next), Here->second);
    }
  }
}

TEST(Document, ReadingSortsKeysInAnyOrder) {
  std::mt19937 Random(2);
  for (unsigned Count : {2, 3, 31, 32, 33, 700}) {
    for (size_t PrefixSize : {0, 7, 20, 300}) {
      Document Expected;
      std::vector<DocNode> Keys;
      for (unsigned I = 0; I != Count; ++I) {
        std::string Text = std::string(PrefixSize, 'p') + utostr(I / 2) +
                           std::string(I % 2, '\0');
        Keys.push_back(I % 7 == 3   ? Expected.getNode(-int(I))
                       : I % 7 == 4 ? Expected.getNode(I)
                       : I % 7 == 5 ? Expected.getNode(I + 0.5)
                                    : Expected.getNode(Text, /*Copy=*/true));
        Expected.getRoot().getMap(/*Convert=*/true)[Keys.back()] = Keys.back();
      }
      auto Write = [&] {
        std::string Blob;
        raw_string_ostream OS(Blob);
        std::shuffle(Keys.begin(), Keys.end(), Random);
        Writer(OS).writeMapSize(Keys.size());
        for (DocNode Key : Keys) {
          writeBlob(Key, OS);
          writeBlob(Key, OS);
        }
        return Blob;
      };
      // The second of each pair can use the order that sorted the first.
      std::string First = Write(), Second = Write();
      Document Doc = load(join_items("", "\x94", First, First, Second, Second));
      for (DocNode Map : Doc.getRoot().getArray())
        EXPECT_TRUE(Map == Expected.getRoot()) << Count << " " << PrefixSize;
      Keys.push_back(Keys[Random() % Count]);
      EXPECT_FALSE(Document().readFromBlob(Write(), /*Multi=*/false));
    }
  }
}

TEST(Document, DepthHasNoLimit) {
  for (StringRef Level : {"\x91", "\x81\xa1k"}) {
    std::string Blob;
    for (unsigned I = 0; I != 100000; ++I)
      Blob += Level;
    Document Doc = load(Blob += '\x01'), Copy, FromJSON;
    EXPECT_TRUE(blobOf(Doc) == Blob);
    Copy.getRoot() = Copy.copyNode(Doc.getRoot());
    EXPECT_EQ(messageOf(Copy.merge(Doc, MergePolicy::strict())), "");
    EXPECT_TRUE(Copy.getRoot() == Doc.getRoot());
    EXPECT_TRUE(parse(yamlOf(Doc)).getRoot() == Doc.getRoot());
    std::string JSON;
    raw_string_ostream OS(JSON);
    EXPECT_EQ(messageOf(Doc.toJSON(OS)), "");
    EXPECT_EQ(messageOf(FromJSON.mergeJSON(JSON)), "");
    EXPECT_TRUE(FromJSON.getRoot() == Doc.getRoot());
  }
}

TEST(Document, Pointers) {
  Document Doc = parse(
      "{a: [x, y], 'a/b~': 1, '': 2, 16: 3, !str 7: 4, 7: 5, -1: 6, true: 7}");
  const std::pair<const char *, const char *> Cases[] = {
      {"/a/1", "y"},
      {"/a~1b~0", "1"},
      {"/", "2"},
      {"/16", "3"},
      {"/0x10", "3"},
      {"/7", "4"},
      {"/-1", "6"},
      {"/true", "7"},
      {"a", "the pointer 'a' must be empty or start with '/'"},
      {"/~2", "the step '~2' has a '~' that is not '~0' or '~1'"},
      {"/b", "cannot find 'b' in the root, which is a map without that key"},
      {"/a/2", "cannot find '2' in '/a', which is an array of size 2"},
      {"/a/01", "cannot find '01' in '/a', which is an array of size 2"},
      {"/a/0/0", "cannot find '0' in '/a/0', which is 'x'"}};
  for (auto [Pointer, Result] : Cases) {
    Expected<DocNode> Node = lookUpPointer(Doc.getRoot(), Pointer);
    EXPECT_EQ(Node ? Node->toString() : messageOf(Node.takeError()), Result);
  }
  EXPECT_EQ(valueOf(lookUpPointer(Doc.getRoot(), "")), Doc.getRoot());
}
